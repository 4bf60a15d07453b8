package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/schema"
	"github.com/threadrev/threadrev/sdk/units"
)

type checkArgs struct {
	Checker string `json:"checker"`
	WhatIf  bool   `json:"what_if"`
	Inputs  []struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"inputs"`
	Formula string `json:"formula"`
	Unit    string `json:"unit"`
}

// A trial is a run that the model asked for.
type trial struct {
	*evidence.Run

	whatIf, formula bool
	unit            string
	// values are its numeric inputs, and readings says how the model read them.
	values   []evidence.Reference
	readings []finding.Phrase
	// disputed holds those inputs that are in dispute.
	disputed []*graph.Quantity
}

func (v *view) runCheck(ctx context.Context, args checkArgs) (any, error) {
	t := &trial{whatIf: args.WhatIf, formula: args.Checker == v.Policies.Calculator}
	bind := v.bindFields
	if t.formula {
		bind = v.bindFormula
	}
	inputs, err := bind(t, args)
	if err == nil {
		err = v.admit(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	run := v.RunCheck
	if t.whatIf {
		run = v.Probe
	}
	if t.Run, err = run(ctx, args.Checker, inputs); err != nil {
		return nil, err
	}
	v.made[t.RunID] = t
	return v.showRun(t.Run), nil
}

// bindFields builds a checker's inputs by its schema, which sets each one's unit.
func (v *view) bindFields(t *trial, args checkArgs) (object, error) {
	var tree any = object{}
	for _, input := range args.Inputs {
		field := v.checkers[args.Checker].inputs.At(input.Name)
		var value any = input.Value
		switch {
		case field == nil || !strings.ContainsFunc(schema.Steps(input.Name)[0], func(r rune) bool { return r > '9' }):
			return nil, refuse("%s has no input %q", args.Checker, input.Name)
		case field.Type.String() == "boolean":
			value = input.Value == "true"
		case slices.Contains(field.Enum, value):
		case field.Type.String() == "string":
			if !plainName.MatchString(input.Value) || v.vetWords(input.Value) != nil {
				return nil, refuse("%s must be a short name of letters that spells no number", input.Name)
			}
		default:
			ref, err := v.number(t, input.Value, cmp.Or(field.Unit, "1"), finding.Say(lettersOf(input.Name)))
			if value = ref; err != nil {
				return nil, err
			}
		}
		var ok bool
		if tree, ok = put(tree, schema.Steps(input.Name), value); !ok {
			return nil, refuse("%s is given twice, or before the items that precede it", input.Name)
		}
	}
	return tree.(object), nil
}

// lettersOf names an input on a card, where its path's digits cannot go.
func lettersOf(path string) string {
	last := slices.DeleteFunc(schema.Steps(path), func(step string) bool { return strings.Trim(step, "0123456789") == "" })
	return strings.Join(strings.FieldsFunc(last[len(last)-1], func(r rune) bool { return r > 0x7F || '0' <= r && r <= '9' || r == '{' }), "")
}

func (v *view) bindFormula(t *trial, args checkArgs) (object, error) {
	unit, err := units.Parse(args.Unit)
	if err != nil {
		return nil, refusal{err}
	}
	lostInParsing := unit.Symbol == "" && strings.Trim(args.Unit, "1- ") != ""
	hasFactor := strings.IndexAny(unit.Symbol, "0123456789") == 0 && !strings.HasPrefix(unit.Symbol, "1/")
	if lostInParsing || hasFactor {
		return nil, refuse("%q is not a plain unit", args.Unit)
	}
	var names []string
	var values []any
	for _, input := range args.Inputs {
		if !plainName.MatchString(input.Name) || slices.Contains(names, input.Name) || v.vetWords(input.Name) != nil {
			return nil, refuse("%q must be a new, short name of letters that spells no number", input.Name)
		}
		ref, err := v.number(t, input.Value, "", finding.Say(input.Name))
		if err != nil {
			return nil, err
		}
		if slices.Contains(t.values[:len(t.values)-1], ref) {
			return nil, refuse("%s is given under two names", input.Value)
		}
		names, values = append(names, input.Name), append(values, object{"name": input.Name, "value": ref, "unit": cmp.Or(ref.As, ref.Unit)})
	}
	t.unit = unit.Symbol
	return object{"derive": []any{object{"label": "value", "formula": args.Formula, "unit": t.unit, "values": values}}}, vetFormula(args.Formula, names)
}

// number binds one numeric input, converted to unit unless that is empty.
func (v *view) number(t *trial, name, unit string, role finding.Phrase) (evidence.Reference, error) {
	ref, err := v.value(name)
	if err != nil {
		return ref, err
	}
	t.values = append(t.values, ref)
	if ref.To == evidence.Figure {
		place := evidence.Reference{To: evidence.Place, Source: ref.Source, Span: ref.Span}
		t.readings = append(t.readings, finding.Say("{} as {} ({})", role, finding.Cite(ref), finding.Cite(place)))
	} else {
		t.readings = append(t.readings, finding.Say("{} as {}", role, finding.Cite(ref)))
	}
	// A figure with no unit, such as the 750e-6 in a working, is taken as it stands.
	if unit != "" && (ref.Unit != "" || ref.To == evidence.Output) {
		ref.As = unit
	}
	if _, err := v.Number(ref); err != nil {
		return ref, refuse("%s: %w", name, err)
	}
	return ref, nil
}
