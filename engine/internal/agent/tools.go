package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/threadrev/threadrev/engine/internal/workspace"
)

type tool struct {
	name, doc  string
	parameters func(checkers []string) object
	call       func(v *view, ctx context.Context, args json.RawMessage) (any, error)
}

// decoding gives a tool its arguments as a struct, in which a null is a zero.
func decoding[Args any](f func(*view, context.Context, Args) (any, error)) func(*view, context.Context, json.RawMessage) (any, error) {
	return func(v *view, ctx context.Context, raw json.RawMessage) (any, error) {
		var args Args
		if err := json.Unmarshal(raw, &args); err != nil {
			return nil, refusal{err}
		}
		return f(v, ctx, args)
	}
}

// A strict schema requires every field of an object, and allows no other.
func fields(properties object) object {
	return object{"type": "object", "properties": properties, "required": append([]string{}, slices.Sorted(maps.Keys(properties))...), "additionalProperties": false}
}

func fixed(properties object) func([]string) object {
	return func([]string) object { return fields(properties) }
}

func text(doc string) object { return object{"type": "string", "description": doc} }
func optional(doc string) object {
	return object{"type": []string{"string", "null"}, "description": doc}
}
func list(item object) object { return object{"type": "array", "items": fields(item)} }

var tools = []tool{
	{"read_thread", "Read the thread's messages again. The first message already has them.", fixed(object{}), decoding((*view).readThread)},
	{"search_workspace", "Find earlier messages and files in this project's channels. Every filter given must match.", fixed(object{
		"unit":     optional("A unit. It finds every unit of the same dimension."),
		"document": optional("A file's name. Without a version it finds every version."),
		"quantity": optional("A quantity's name, as figures give it."),
		"from":     optional("An author's name."),
		"changes":  object{"type": "boolean", "description": "Only messages that change a value or a version."},
	}), decoding((*view).search)},
	{"read_evidence", "Read a source, or more of it.", fixed(object{
		"source": text("Such as S2."), "from_block": object{"type": "integer"},
	}), decoding((*view).readEvidence)},
	{"run_check", "Run a checker.", func(checkers []string) object {
		return fields(object{
			"checker": object{"type": "string", "enum": checkers},
			"what_if": object{"type": "boolean", "description": "Set if an input is only supposed."},
			"inputs": list(object{
				"name":  text("A path in the checker's inputs, such as items/0/length_m, or a name in the formula."),
				"value": text("For a number, a reference. For a label, a short name of letters."),
			}),
			"formula": optional("For the calculator only."),
			"unit":    optional("For the calculator only: the unit of the result."),
		})
	}, decoding((*view).runCheck)},
	{"propose_edit", "Offer to replace a wrong printed result with a run's output, in a copy of its document.", fixed(object{
		"printed": text("A reference to the printed figure."), "computed": text("A reference to the output."),
	}), decoding((*view).proposeEdit)},
	{"publish_result", "Add to the rules' draft, and end the review. Leave out what the draft already says.", fixed(object{
		"rows": list(object{
			"label": text("Prose: what the value is."), "computed": text("A reference to an output."),
			"printed": optional("A reference to the figure that a source prints for it. The engine decides whether they agree."),
		}),
		"remarks":        list(object{"level": object{"type": "string", "enum": []string{"note", "unchecked", "conflict"}}, "text": text("Prose. A conflict cites both values.")}),
		"questions":      list(object{"to": text("The source whose author can decide, such as S1."), "ask": text("Prose.")}),
		"why_it_matters": optional("Prose: the consequence of what is wrong."),
		"answer":         optional("Prose: the reply to a question that the request asks."),
	}), decoding((*view).publish)},
}

func toolParams(checkers []string) []responses.ToolUnionParam {
	params := make([]responses.ToolUnionParam, len(tools))
	for i, t := range tools {
		params[i] = responses.ToolParamOfFunction(t.name, t.parameters(checkers), true)
		params[i].OfFunction.Description = param.NewOpt(t.doc)
	}
	return params
}

// call validates the arguments itself, since not every server enforces a strict
// schema. It returns the name to log, which is never the model's own text.
func (v *view) call(ctx context.Context, name string, args json.RawMessage) (logged string, output any, err error) {
	i := slices.IndexFunc(tools, func(t tool) bool { return t.name == name })
	if i < 0 {
		return "unknown", nil, refuse("there is no tool %q", name)
	}
	if err := validate(tools[i].parameters(v.checkerNames()), args); err != nil {
		return name, nil, refuse("the arguments do not fit the schema: %w", err)
	}
	output, err = tools[i].call(v, ctx, args)
	return name, output, err
}

func validate(parameters object, args []byte) error {
	const name = "urn:tool"
	encoded, errEncode := json.Marshal(parameters)
	declared, errSchema := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	instance, errInstance := jsonschema.UnmarshalJSON(bytes.NewReader(args))
	compiler := jsonschema.NewCompiler()
	if err := errors.Join(errEncode, errSchema, errInstance, compiler.AddResource(name, declared)); err != nil {
		return err
	}
	compiled, err := compiler.Compile(name)
	if err != nil {
		return err
	}
	return compiled.Validate(instance)
}

func (v *view) readThread(ctx context.Context, _ struct{}) (any, error) {
	if err := v.ReadThread(ctx); err != nil {
		return nil, err
	}
	return v.thread(new(briefingBytes)), nil
}

type searchArgs struct {
	Unit, Document, Quantity, From string
	Changes                        bool
}

func (v *view) search(ctx context.Context, args searchArgs) (any, error) {
	const most = 20
	q := workspace.Query{Unit: args.Unit, Document: args.Document, Quantity: args.Quantity, From: args.From, Changes: args.Changes, Limit: most}
	hits, truncated, err := v.SearchWorkspace(ctx, q)
	if errors.Is(err, workspace.ErrQuery) {
		return nil, refusal{err}
	}
	shown := make([]object, len(hits))
	for i, hit := range hits {
		shown[i] = v.show(hit, 0, new(pageBytes/most))
	}
	return object{"hits": shown, "truncated": truncated}, err
}

type evidenceArgs struct {
	Source string `json:"source"`
	From   int    `json:"from_block"`
}

func (v *view) readEvidence(_ context.Context, args evidenceArgs) (any, error) {
	known, ok := numbered(v.sources, strings.TrimPrefix(args.Source, "S"))
	if !ok {
		return nil, refuse("%q is not a source that you have been shown", args.Source)
	}
	s, err := v.ReadEvidence(known.Key)
	if err != nil {
		return nil, err
	}
	return v.show(s, max(0, args.From), new(pageBytes)), nil
}
