package policy

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/zclconf/go-cty/cty"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// quantity declares a quantity, or adds to one that an earlier pack declared.
func (l *loader) quantity(block *hcl.Block) {
	name := block.Labels[0]
	q, extends := l.set.Quantities[name]
	spec := struct {
		Unit       *string   `hcl:"unit"`
		UnitAt     hcl.Range `hcl:"unit,attr_value_range"`
		Label      string    `hcl:"label,optional"`
		Names      []string  `hcl:"names,optional"`
		Hints      []string  `hcl:"hints,optional"`
		Symbols    []string  `hcl:"symbols,optional"`
		Topic      []string  `hcl:"topic,optional"`
		Shares     []string  `hcl:"shares,optional"`
		Signs      []string  `hcl:"signs,optional"`
		SignsAt    hcl.Range `hcl:"signs,attr_value_range"`
		Leaves     []string  `hcl:"leaves,optional"`
		Others     []string  `hcl:"others,optional"`
		Parts      []string  `hcl:"parts,optional"`
		Terms      []string  `hcl:"terms,optional"`
		Remainders []string  `hcl:"remainders,optional"`
		Subscript  string    `hcl:"subscript,optional"`
		Beside     []string  `hcl:"beside,optional"`
		Bound      string    `hcl:"bound,optional"`
		Scales     string    `hcl:"scales,optional"`
		Spread     float64   `hcl:"spread,optional"`
		SpreadAt   hcl.Range `hcl:"spread,attr_value_range"`
		Implied    bool      `hcl:"implied,optional"`
		Typical    []float64 `hcl:"typical,optional"`
		TypicalAt  hcl.Range `hcl:"typical,attr_value_range"`
		Unnamed    string    `hcl:"unnamed,optional"`
		UnnamedAt  hcl.Range `hcl:"unnamed,attr_value_range"`
		Reach      string    `hcl:"reach,optional"`
		ReachAt    hcl.Range `hcl:"reach,attr_value_range"`
		Until      string    `hcl:"until,optional"`
		Sums       bool      `hcl:"sums,optional"`
		Limit      bool      `hcl:"limit,optional"`
		Varies     bool      `hcl:"varies,optional"`
	}{
		Label: q.Label, Unnamed: string(q.Unnamed), Reach: string(cmp.Or(q.Reach, fact.InScope)), Scales: q.Scales, Subscript: q.Subscript,
		Until: q.Until, Sums: q.Sums, Limit: q.Limit, Varies: q.Varies, Bound: q.Bound, Spread: q.Spread, Implied: q.Implied,
	}
	// A quantity with a fault is still declared, or each use of it would be reported too.
	defer func() { l.set.Quantities[name] = q }()
	if !l.decode(block, &spec) {
		return
	}
	q.Name, q.Label = name, cmp.Or(spec.Label, strings.ReplaceAll(name, "_", " "))
	q.Names, q.Hints, q.Symbols = append(q.Names, spec.Names...), append(q.Hints, spec.Hints...), append(q.Symbols, spec.Symbols...)
	q.Topic, q.Others, q.Terms = append(q.Topic, spec.Topic...), append(q.Others, spec.Others...), append(q.Terms, spec.Terms...)
	q.Unnamed, q.Reach, q.Until = fact.Unnamed(spec.Unnamed), fact.Reach(spec.Reach), spec.Until
	q.Shares, q.Leaves, q.Beside = append(q.Shares, spec.Shares...), append(q.Leaves, spec.Leaves...), append(q.Beside, spec.Beside...)
	q.Parts, q.Sums, q.Limit, q.Varies = append(q.Parts, spec.Parts...), spec.Sums, spec.Limit, spec.Varies
	q.Bound, q.Scales, q.Spread, q.Implied = spec.Bound, spec.Scales, spec.Spread, spec.Implied
	q.Remainders, q.Subscript = append(q.Remainders, spec.Remainders...), spec.Subscript
	if spec.Signs != nil {
		q.Signs = spec.Signs
	}
	for _, sign := range spec.Signs {
		l.unit(spec.SignsAt, sign)
	}
	if q.Spread != 0 && q.Spread < 1 {
		l.errorf(spec.SpreadAt, "Invalid spread", "A spread is a factor, and so is at least 1.")
	}

	switch {
	case spec.Unit != nil && extends && *spec.Unit != q.Unit:
		l.errorf(spec.UnitAt, "Changed unit", "Reviews already take %s in %q. Declare a new quantity instead.", name, q.Unit)
	case spec.Unit != nil:
		q.Unit = *spec.Unit
		l.unit(spec.UnitAt, q.Unit)
	case !extends:
		l.errorf(block.DefRange, "Missing unit", `A quantity needs a unit. Use "" for a plain number.`)
	}
	if len(spec.Typical) == 2 && spec.Typical[0] < spec.Typical[1] {
		q.Typical = [2]float64(spec.Typical)
	} else if spec.Typical != nil {
		l.errorf(spec.TypicalAt, "Invalid range", "Give the least and then the greatest typical value.")
	}
	if spec.Unnamed != "" {
		l.oneOf(spec.UnnamedAt, "rule for unnamed values", spec.Unnamed, string(fact.Sole), string(fact.Near))
	}
	l.oneOf(spec.ReachAt, "reach", spec.Reach, string(fact.InScope), string(fact.InThread), string(fact.InSentence))
	if len(q.Names) == 0 && (len(q.Topic)+len(q.Shares)+len(q.Signs) == 0 || len(q.Hints)+len(q.Symbols) == 0) {
		l.errorf(block.DefRange, "Quantity is never read", "Give it names, or else a topic with hints or symbols.")
	}
}

func (l *loader) unit(at hcl.Range, unit string) {
	if _, err := units.Parse(unit); err != nil {
		l.errorf(at, "Unknown unit", "%s.", err)
	}
}

// phrases adds a wording block to what earlier ones gave.
func (l *loader) phrases(block *hcl.Block) {
	in := &l.set.instructions
	patterns := map[string]*[]pattern{"instructions": &in.outright, "directives": &in.directives, "addressees": &in.addressees}
	schema := &hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "channel_prefixes"}}}
	for _, name := range slices.Sorted(maps.Keys(patterns)) {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: name})
	}
	for _, cue := range slices.Concat(fact.Cues, fact.Glossaries) {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: string(cue)})
	}
	content, diags := block.Body.Content(schema)
	l.report(diags)
	for _, declared := range schema.Attributes {
		attr := content.Attributes[declared.Name]
		if attr != nil && slices.Contains(fact.Glossaries, fact.Cue(attr.Name)) {
			l.glossary(attr)
			continue
		}
		if attr == nil {
			continue
		}
		phrases := l.texts(attr.Expr)
		switch list := patterns[attr.Name]; {
		case attr.Name == "channel_prefixes":
			l.set.genericPrefixes = append(l.set.genericPrefixes, phrases...)
		case list != nil:
			*list = append(*list, l.textPatterns(attr.Expr.Range(), phrases)...)
		default:
			l.wording[fact.Cue(attr.Name)] = append(l.wording[fact.Cue(attr.Name)], phrases...)
		}
	}
}

// texts decodes a list of strings. HCL's own conversion takes quadratic time,
// so it is kept for a list that is more than plain strings.
func (l *loader) texts(expr hcl.Expression) (texts []string) {
	items, diags := hcl.ExprList(expr)
	for _, item := range items {
		if v, _ := item.Value(nil); v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
			texts = append(texts, v.AsString())
		}
	}
	if diags.HasErrors() || len(texts) < len(items) {
		l.report(gohcl.DecodeExpression(expr, nil, &texts))
	}
	return texts
}

// glossary adds phrases that each stand for a unit or a number.
func (l *loader) glossary(attr *hcl.Attribute) {
	var meanings map[string]string
	if l.report(gohcl.DecodeExpression(attr.Expr, nil, &meanings)) {
		return
	}
	cue := fact.Cue(attr.Name)
	for _, phrase := range slices.Sorted(maps.Keys(meanings)) {
		switch cue {
		case fact.Spelling:
			l.unit(attr.Expr.Range(), meanings[phrase])
		case fact.Ambiguous:
			for symbol := range strings.FieldsSeq(meanings[phrase]) {
				l.unit(attr.Expr.Range(), symbol)
			}
		case fact.Numeral, fact.Factor:
			if len(units.Scan(meanings[phrase], units.Style{})) != 1 {
				l.errorf(attr.Expr.Range(), "Invalid number", "%q must stand for one number, with or without a unit.", phrase)
			}
		default:
			if n, err := strconv.Atoi(meanings[phrase]); err != nil || n < 1 {
				l.errorf(attr.Expr.Range(), "Invalid number", "%q must stand for a whole number above zero.", phrase)
			}
		}
		l.wording[cue] = append(l.wording[cue], phrase+"="+meanings[phrase])
	}
}
