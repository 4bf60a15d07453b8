package policy

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"github.com/threadrev/threadrev/engine/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// quantity declares a quantity, or adds to one that an earlier pack declared.
func (l *loader) quantity(block *hcl.Block) {
	name := block.Labels[0]
	q, extends := l.set.Quantities[name]
	spec := struct {
		Unit      *string   `hcl:"unit"`
		UnitAt    hcl.Range `hcl:"unit,attr_value_range"`
		Label     string    `hcl:"label,optional"`
		Names     []string  `hcl:"names,optional"`
		Hints     []string  `hcl:"hints,optional"`
		Symbols   []string  `hcl:"symbols,optional"`
		Topic     []string  `hcl:"topic,optional"`
		Others    []string  `hcl:"others,optional"`
		Typical   []float64 `hcl:"typical,optional"`
		TypicalAt hcl.Range `hcl:"typical,attr_value_range"`
		Unnamed   string    `hcl:"unnamed,optional"`
		UnnamedAt hcl.Range `hcl:"unnamed,attr_value_range"`
		Reach     string    `hcl:"reach,optional"`
		ReachAt   hcl.Range `hcl:"reach,attr_value_range"`
		Until     string    `hcl:"until,optional"`
		Sums      bool      `hcl:"sums,optional"`
		Limit     bool      `hcl:"limit,optional"`
		Varies    bool      `hcl:"varies,optional"`
	}{
		Label: q.Label, Unnamed: string(q.Unnamed), Reach: string(cmp.Or(q.Reach, fact.InScope)),
		Until: q.Until, Sums: q.Sums, Limit: q.Limit, Varies: q.Varies,
	}
	// A quantity with a fault is still declared, or each use of it would be reported too.
	defer func() { l.set.Quantities[name] = q }()
	if !l.decode(block, &spec) {
		return
	}
	q.Name, q.Label = name, cmp.Or(spec.Label, strings.ReplaceAll(name, "_", " "))
	q.Names, q.Hints, q.Symbols = append(q.Names, spec.Names...), append(q.Hints, spec.Hints...), append(q.Symbols, spec.Symbols...)
	q.Topic, q.Others = append(q.Topic, spec.Topic...), append(q.Others, spec.Others...)
	q.Unnamed, q.Reach, q.Until = fact.Unnamed(spec.Unnamed), fact.Reach(spec.Reach), spec.Until
	q.Sums, q.Limit, q.Varies = spec.Sums, spec.Limit, spec.Varies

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
	if len(q.Names) == 0 && (len(q.Topic) == 0 || len(q.Hints)+len(q.Symbols) == 0) {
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
	schema := &hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "channel_prefixes"}, {Name: "instructions"}}}
	for _, cue := range fact.Cues {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: string(cue)})
	}
	content, diags := block.Body.Content(schema)
	l.report(diags)
	for _, declared := range schema.Attributes {
		var phrases []string
		attr := content.Attributes[declared.Name]
		if attr == nil || l.report(gohcl.DecodeExpression(attr.Expr, nil, &phrases)) {
			continue
		}
		switch attr.Name {
		case "channel_prefixes":
			l.set.genericPrefixes = append(l.set.genericPrefixes, phrases...)
		case "instructions":
			l.instructions(attr.Expr.Range(), phrases)
		default:
			l.wording[fact.Cue(attr.Name)] = append(l.wording[fact.Cue(attr.Name)], phrases...)
		}
	}
}

func (l *loader) instructions(at hcl.Range, patterns []string) {
	for _, pattern := range patterns {
		if compiled, err := regexp.Compile("(?i)" + pattern); err != nil {
			l.errorf(at, "Invalid regular expression", "%s.", err)
		} else {
			l.set.instructions = append(l.set.instructions, compiled)
		}
	}
}
