package console

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/schema"
)

// An input is a value that a run was given, and where it came from.
type input struct {
	Name, Value string
	// From is the source text behind it. Origin accounts for one that has none.
	From   *excerpt
	Origin span
	Chosen bool
}

type output struct {
	Name, Value string
	Chosen      bool
}

type check struct {
	Name, Expected, Actual string
	Pass, Chosen           bool
}

const mostOperands = 60

// An operand is an input before its source has been read.
type operand struct {
	name, value string
	origin      evidence.Reference
}

// layOut fills in what went into a run and what came out.
func (v *visit) layOut(shown *runView, run *evidence.Run, focus evidence.Reference) error {
	inputUnits, outputUnits := v.unitsOf(run)
	var request any
	if err := json.Unmarshal(run.Inputs, &request); err != nil {
		return err
	}
	given := leaves(request)
	operands, outputs, err := v.workingsOf(run, given, focus)
	if err != nil {
		return err
	}
	if operands == nil && outputs == nil {
		var response any
		_ = json.Unmarshal(run.Outputs, &response) // a failed run has none
		operands, outputs = givenOperands(run, given, inputUnits), allOutputs(leaves(response), outputUnits, focus)
	}
	shown.MoreInputs = max(0, len(operands)-mostOperands)
	for _, o := range operands[:len(operands)-shown.MoreInputs] {
		in := input{Name: o.name, Value: o.value, Chosen: samePlace(o.origin, focus) || o.origin == focus}
		switch o.origin.To {
		case evidence.Figure, evidence.Quote:
			if run.Occasion.Unposted && o.origin.Source == run.Occasion.Message {
				in.Origin = span{Text: "Typed on the Design page"}
			} else if in.From, err = v.excerpt(o.origin.Source, o.origin.Span, shown.At); err != nil {
				return err
			}
		case evidence.Whole:
			in.Origin = span{Text: "A source, given whole", Link: documentLink(o.origin.Source)}
			if strings.Count(o.origin.Source, "/") < 2 {
				in.Origin = span{Text: "A message, given whole"}
			}
		case evidence.Output, evidence.Program:
			in.Origin = span{Text: "An output of " + o.origin.Run, Link: runLink(o.origin.Run)}
		default:
			in.Origin = span{Text: "A constant that the policy declares", Link: "/policies"}
		}
		shown.Inputs = append(shown.Inputs, in)
	}
	for i, o := range outputs {
		if i < mostOperands || o.Chosen {
			shown.Outputs = append(shown.Outputs, o)
		}
	}
	shown.MoreOutputs = len(outputs) - len(shown.Outputs)
	if len(outputs) == 1 && outputs[0].Chosen && strings.HasPrefix(focus.Path, "/results/") {
		return nil // the calculator's checks are of all its results, and would be taken for this one's
	}
	for _, c := range run.Checks {
		shown.Checks = append(shown.Checks, check{c.Name, plain(c.Expected), plain(c.Actual), c.Pass, focus.To == evidence.Check && focus.Path == c.Name})
	}
	return nil
}

func givenOperands(run *evidence.Run, given map[string]any, units *schema.Schema) (operands []operand) {
	for _, pointer := range slices.SortedFunc(maps.Keys(run.Origins), comparePointers) {
		if origin := run.Origins[pointer]; origin.To != evidence.Limit {
			value := measure(given[pointer], units, pointer)
			if !strings.Contains(value, " ") && origin.As == "" && origin.Unit != "" {
				value += " " + origin.Unit
			}
			operands = append(operands, operand{nameOf(pointer), value, origin})
		}
	}
	return operands
}

func allOutputs(got map[string]any, units *schema.Schema, focus evidence.Reference) (outputs []output) {
	for _, pointer := range slices.SortedFunc(maps.Keys(got), comparePointers) {
		outputs = append(outputs, output{nameOf(pointer), measure(got[pointer], units, pointer), focus.To == evidence.Output && focus.Path == pointer})
	}
	return outputs
}

// unitsOf returns the schemas of a run's checker, if its module is still the one in force.
func (v *visit) unitsOf(run *evidence.Run) (inputs, outputs *schema.Schema) {
	if m := v.policies.Checkers[run.Checker].Module; m.SHA256 == run.Module {
		// Without a description the values are only shown bare.
		described, _ := v.engine.Reviewer.Sandbox.Describe(v.ctx, m)
		inputs, _ = schema.Parse(described.Inputs)
		outputs, _ = schema.Parse(described.Outputs)
	}
	return inputs, outputs
}

var (
	escaper   = strings.NewReplacer("~", "~0", "/", "~1")
	unescaper = strings.NewReplacer("/", " › ", "~1", "/", "~0", "~")
)

// leaves returns the scalars in a JSON value, by their pointers.
func leaves(value any) map[string]any {
	found := map[string]any{}
	var walk func(pointer string, value any)
	walk = func(pointer string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, field := range value {
				walk(pointer+"/"+escaper.Replace(name), field)
			}
		case []any:
			for i, item := range value {
				walk(pointer+"/"+strconv.Itoa(i), item)
			}
		case nil:
		default:
			found[pointer] = value
		}
	}
	walk("", value)
	return found
}

// comparePointers puts item 2 before item 10.
func comparePointers(a, b string) int {
	return slices.CompareFunc(schema.Steps(a), schema.Steps(b), func(a, b string) int {
		i, _ := strconv.Atoi(a)
		j, _ := strconv.Atoi(b)
		return cmp.Or(cmp.Compare(i, j), cmp.Compare(a, b))
	})
}

func nameOf(pointer string) string { return unescaper.Replace(strings.TrimPrefix(pointer, "/")) }

func measure(value any, units *schema.Schema, pointer string) string {
	if field := units.At(pointer); field != nil && field.Unit != "" && field.Unit != "1" {
		return plain(value) + " " + field.Unit
	}
	return plain(value)
}

// plain writes a value, and a number to ten digits, which hides a float's noise and nothing else.
func plain(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'g', 10, 64)
	}
	return clip(fmt.Sprint(value), 200)
}
