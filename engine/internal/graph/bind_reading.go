package graph

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A sharedName is what two sources must have in common to state one quantity.
type sharedName struct {
	name      string
	dimension units.Dimension
}

// bindReading joins what a checker has read in a source to the graph.
func (b *binder) bindReading(s *party) {
	r := s.Reading
	roles, labels := rolesOf(r), map[string]int{}
	for _, read := range r.Quantities {
		labels[label(read)]++
	}
	named := b.policyValues(s.Origin)
	r.Bound = make([]*Quantity, len(r.Quantities))
	for i, read := range r.Quantities {
		if !s.takes(i) {
			continue
		}
		statements := s.statements(i)
		if b.label(read); len(statements) == 0 {
			continue
		}
		q := cmp.Or(b.placed(statements), named.repeatedBy(read, statements[0]), b.sharedWith(s, read, statements[0]))
		if q == nil {
			q = b.ownOf(s, i, statements[0], labels[label(read)] == 1)
			q.Role = roles[i]
		} else if q.Role == Unused || r.OfWorkbook && q.Home == s.Origin && yieldsToCell(q.Role, roles[i]) {
			q.Role = roles[i]
		}
		if r.OfWorkbook && b.At(s.Key, statements[0].Span) == q {
			b.rename(q, s, i)
		}
		for _, statement := range statements {
			// What a message says of a policy's quantity is resolved like any other word in chat.
			if statement.Of = q; b.At(s.Key, statement.Span) == nil && statement.Unit.Dimension == q.Unit.Dimension && (s.IsDocument() || !q.FromPolicy()) {
				b.state(statement)
			}
		}
		r.Bound[i] = q
	}
	s.reading, b.Readings = len(b.Readings), append(b.Readings, r)
	b.bindDerivations(s, r)
}

func (b *binder) label(read sdk.Quantity) {
	unit := read.Unit
	if len(read.Statements) > 0 {
		unit = read.Statements[0].Unit
	}
	for _, name := range slices.Concat(read.Names, read.Aliases) {
		if n := b.reader.Name(name); len(n.Key()) > 1 {
			b.Labels = append(b.Labels, Label{n.Keyword, parseUnit(unit).Dimension})
		}
	}
}

func (b *binder) bindDerivations(s *party, r Reading) {
	for i, read := range r.Derivations {
		if !s.takes(read.Of) {
			continue
		}
		d := &Derivation{Of: r.Bound[read.Of], Reading: s.reading, Index: i}
		for _, operand := range read.Operands {
			binding := Binding{Quantity: r.Bound[operand.Quantity], At: document.Span(operand.At), By: operand.By}
			for _, other := range operand.Or {
				binding.Or = append(binding.Or, r.Bound[other])
			}
			d.Operands = append(d.Operands, binding)
		}
		if b.Derivations = append(b.Derivations, d); d.Of != nil {
			printed := r.Quantities[read.Of].Statements[0]
			d.Of.Computed = parseUnit(printed.Unit).ToSI(read.Computed)
			b.claim(float32(printed.Value), printed.Unit, float32(read.Computed))
			d.markSum()
		}
	}
	for _, remark := range slices.Concat(r.Unchecked, r.Faults) {
		if !s.Neighbour {
			b.claim(remark.Reason)
		}
	}
}

// markSum notes a result that only adds up its operands, as a budget's total does.
func (d *Derivation) markSum() {
	sum := 0.0
	for _, operand := range d.Operands {
		if q := operand.Quantity; q == nil || len(q.Expected) == 0 || q.Unit.Dimension != d.Of.Unit.Dimension {
			return
		}
		sum += operand.Quantity.Expected[0].SI()
	}
	if len(d.Operands) > 1 && fact.Within(1.001, sum, d.Of.Computed) {
		d.Of.Total = len(d.Operands) > 2 // two terms are as often a formula as a budget
		for _, operand := range d.Operands {
			operand.Quantity.Part = true
		}
	}
}

// yieldsToCell reports whether the role that a workbook's text gives a figure gives way to the one that its formulas do.
func yieldsToCell(ofText, ofCell Role) bool { return ofText != Result && ofCell != Bound }

func rolesOf(r Reading) []Role {
	roles := slices.Repeat([]Role{Unused}, len(r.Quantities))
	if r.OfWorkbook {
		clear(roles) // each cell that it lists is the input of some formula, if only of one that gives words
	}
	for _, l := range r.Limits {
		roles[l.Bound] = Bound
	}
	for _, l := range r.Limits {
		roles[l.Of] = Input
	}
	for _, d := range r.Derivations {
		for _, operand := range d.Operands {
			for _, i := range append(operand.Or, operand.Quantity) {
				roles[i] = Input
			}
		}
	}
	for _, d := range r.Derivations {
		roles[d.Of] = Result
	}
	return roles
}

// statements returns those of one of the reading's quantities. A hidden value has no text, and makes none.
func (s *party) statements(quantity int) (statements []Statement) {
	for i, read := range s.Reading.Quantities[quantity].Statements {
		at, unit := document.Span(read.At), parseUnit(read.Unit)
		if at.Start == at.End && !read.Unprinted {
			continue
		}
		statement := Statement{Fact: fact.Fact{Stance: fact.Asserted, Sentence: at}, Source: s.Origin}
		f, found := s.FigureAt(at)
		if _, unknown := units.Parse(read.Unit); found && unknown == nil && f.Bare() {
			f.Unit = unit
		}
		if !found || !fact.Same(f.Value, read.Value) || !fact.Same(f.SI(), unit.ToSI(read.Value)) || f.Unit.Dimension != unit.Dimension {
			f = fact.Figure{Span: at, Number: strconv.FormatFloat(read.Value, 'g', -1, 64), Value: read.Value, Unit: unit}
			statement.Output = new(s.Reading.Output(read.Unit, "quantities", quantity, "statements", i, "value"))
		}
		statement.Figure = f
		statements = append(statements, statement)
	}
	return statements
}

// Output refers to a part of the reading, by the steps that lead to it.
func (r Reading) Output(unit string, path ...any) evidence.Reference {
	return evidence.OutputOf(r.Run, unit, append([]any{"readings", r.Index}, path...)...)
}

// placed returns the quantity that already has one of the figures. The 250 in "3 × 250 µF" is not the whole's value.
func (b *binder) placed(statements []Statement) *Quantity {
	for _, s := range statements {
		for _, known := range b.stated[line{s.Source.Key, s.Span.Block}] {
			whole := known.Times == nil && known.Shift == "" && !known.Remainder
			overlaps := known.Span.Start < s.Span.End && s.Span.Start < known.Span.End
			if whole && overlaps && known.Unit.Dimension == s.Unit.Dimension && fact.Same(known.SI(), s.SI()) {
				return known.Of
			}
		}
	}
	return nil
}

// policyValues holds the policy's quantity that a source gives each value to, or nil if there are two.
type policyValues map[string]*Quantity

func (b *binder) policyValues(source *Origin) policyValues {
	values := policyValues{}
	for _, f := range source.Facts {
		if q := b.At(source.Key, f.Span); f.IsNamed() && q != nil && f.Times == nil && !f.Unit.Dimension.IsZero() {
			if known, seen := values[valueKey(f.Figure)]; seen && known != q {
				q = nil
			}
			values[valueKey(f.Figure)] = q
		}
	}
	return values
}

// repeatedBy binds a figure that has no words of its own by its value together with its unit.
func (values policyValues) repeatedBy(read sdk.Quantity, first Statement) *Quantity {
	if read.Instance != "" || slices.ContainsFunc(read.Names, func(name string) bool { return strings.Contains(name, " ") }) {
		return nil
	}
	return values[valueKey(first.Figure)]
}

// A sharer is a quantity that a party states as a fact of its design.
type sharer struct {
	*party
	*Quantity
}

// sharedWith returns the quantity that another source states as the same fact of the same design.
// Two values are a conflict, and more are a series.
func (b *binder) sharedWith(s *party, read sdk.Quantity, first Statement) *Quantity {
	others := b.shared[sharedName{read.Shared, first.Unit.Dimension}]
	for i := 0; i < min(len(others), mostNamesakes) && s.UnderReview; i++ {
		other, q := others[i].party, others[i].Quantity
		noSeries := len(q.Expected) == 1 || len(q.Expected) > 1 && q.knows(first.Figure) != nil
		if other.Family != s.Family && noSeries && b.joiner.share(s, other, b.reader.Name(read.Shared), first.Figure, q.Expected[0]) {
			return q
		}
	}
	return nil
}

// ownOf adds one of the reading's quantities. If its name is unique, its id survives a new version with another value.
func (b *binder) ownOf(s *party, i int, first Statement, unique bool) *Quantity {
	read := s.Reading.Quantities[i]
	q, key := &Quantity{Unit: first.Unit, Home: s.Origin}, strings.ToLower(label(read))+" "+first.Unit.Dimension.String()
	if !unique || label(read) == "" {
		key += " " + valueKey(first.Figure)
	}
	names := s.call(q, i)
	if name := (sharedName{read.Shared, first.Unit.Dimension}); read.Shared != "" && s.UnderReview {
		b.shared[name] = append(b.shared[name], sharer{s, q})
	}
	return b.own(q, key, names...)
}

// call labels q after one of the reading's quantities, and returns the names that chat may use for it.
func (s *party) call(q *Quantity, i int) []string {
	read := s.Reading.Quantities[i]
	names := slices.Clone(read.Names)
	if q.Label = label(read); instanceOf(read) != "" {
		q.Called, names = append(q.Called, s.Reading.Output("", "quantities", i, "instance")), []string{read.Instance, q.Label} // its column names the others too
	}
	if read.Instance == "" {
		q.Aliases = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == q.Label })
	}
	if len(read.Names) > 0 {
		q.Called = append(q.Called, s.Reading.Output("", "quantities", i, "names", longest(read.Names)))
	}
	return append(names, read.Aliases...)
}

// namesOf returns all that another source may call a quantity.
func namesOf(read sdk.Quantity) []string {
	if instanceOf(read) == "" || len(read.Names) == 0 {
		return slices.Concat(read.Names, read.Aliases)
	}
	return slices.Concat(read.Names, read.Aliases, []string{label(read)})
}

// label prefers a description to a symbol.
func label(q sdk.Quantity) string {
	if len(q.Names) == 0 {
		return q.Instance
	}
	return strings.TrimSpace(instanceOf(q) + " " + q.Names[longest(q.Names)])
}

// instanceOf is empty where a row and a column have one name, as the corner of two totals does.
func instanceOf(q sdk.Quantity) string {
	if len(q.Names) > 0 && strings.EqualFold(q.Instance, q.Names[longest(q.Names)]) {
		return ""
	}
	return q.Instance
}

func longest(names []string) int {
	return slices.Index(names, slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) }))
}
