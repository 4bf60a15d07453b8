package fact

import (
	"cmp"
	"iter"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// Each pack of policies reads a text by itself, with its own quantities and those
// that it borrows. So no pack's names can take a figure from another's, unless that was only a guess.

// visibleTo returns the quantities that a pack reads with: its own, those that it borrows, and those that these refer to.
func (v Vocabulary) visibleTo(pack int) func(Quantity) bool {
	visible := map[string]bool{}
	var add func(names ...string)
	add = func(names ...string) {
		for _, q := range v.Quantities {
			if !visible[q.Name] && slices.Contains(names, q.Name) {
				visible[q.Name] = true
				add(q.references()...)
			}
		}
	}
	for _, q := range v.Quantities {
		if q.Pack == pack {
			add(q.Name)
		}
	}
	add(v.Borrowed[pack]...)
	return func(q Quantity) bool { return visible[q.Name] }
}

func (q Quantity) references() []string {
	return slices.Concat(q.Shares, q.Beside, []string{q.Until, q.Bound, q.Floor, q.Scales, q.Subscript})
}

// For returns the fact as a pack reads it.
func (f Fact) For(pack int) Fact {
	for reading := range f.Readings() {
		if reading.Pack == pack {
			return *reading
		}
	}
	f.Quantity, f.Suggests = "", ""
	return f
}

// As returns the fact as it is read by the pack that has a quantity, and whether that takes it for the quantity.
func (f Fact) As(quantity string) (Fact, bool) {
	if i := slices.IndexFunc(f.Others, func(other Fact) bool { return other.Quantity == quantity }); i >= 0 && quantity != "" {
		return f.Others[i], true
	}
	return f, f.Quantity == quantity && quantity != ""
}

// Readings yields the fact, and then the other packs' readings of its figure.
func (f *Fact) Readings() iter.Seq[*Fact] {
	return func(yield func(*Fact) bool) {
		more := yield(f)
		for i := 0; more && i < len(f.Others); i++ {
			more = yield(&f.Others[i])
		}
	}
}

// Readings yields every pack's readings of some facts.
func Readings(facts []Fact) iter.Seq[*Fact] {
	return func(yield func(*Fact) bool) {
		for i := range facts {
			for reading := range facts[i].Readings() {
				if !yield(reading) {
					return
				}
			}
		}
	}
}

// Once yields each figure once, unless several packs have a name for it.
func Once(facts []Fact) iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		for i := range facts {
			for reading := range facts[i].Readings() {
				if (reading.Quantity != "" || reading == &facts[i] && !reading.IsNamed()) && !yield(*reading) {
					return
				}
			}
		}
	}
}

// Of yields the facts that are taken for a quantity.
func Of(facts []Fact, quantity string) iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		for reading := range Readings(facts) {
			if reading.Quantity == quantity && quantity != "" && !yield(*reading) {
				return
			}
		}
	}
}

// IsNamed reports whether any pack takes the figure for one of its quantities.
func (f Fact) IsNamed() bool {
	return f.Quantity != "" || slices.ContainsFunc(f.Others, func(other Fact) bool { return other.Quantity != "" })
}

// merge adds one more pack's reading of a text to the facts so far. It keeps what that
// pack makes of a figure that it has no name for only in chat, where a figure may change a value without one.
func (r *Reader) merge(facts, read []Fact, chat bool) []Fact {
	type place struct {
		block, start int
		value        float64
	}
	at := map[place]int{}
	for i, f := range slices.Backward(facts) {
		at[place{f.Span.Block, f.Span.Start, f.Value}], at[place{f.Span.Block, f.Span.Start, 0}] = i, i
	}
	known := len(facts)
	for _, f := range read {
		if f.Pack = r.pack; f.Quantity != "" && r.Quantity(f.Quantity).Pack != r.pack {
			f.Quantity, f.MaybeOther, f.PlainlyOther = "", true, true // its own pack reads it
		}
		i, found := at[place{f.Span.Block, f.Span.Start, f.Value}]
		if !found {
			i, found = at[place{f.Span.Block, f.Span.Start, 0}]
		}
		if found && (chat || f.Quantity != "") {
			facts[i].Others = append(facts[i].Others, f)
		} else if f.Quantity != "" {
			facts = append(facts, f)
		}
	}
	if len(facts) > known {
		slices.SortStableFunc(facts, func(a, b Fact) int { return cmp.Or(a.Span.Block-b.Span.Block, a.Span.Start-b.Span.Start) })
	}
	return slices.Clip(facts)
}

// alignExamples numbers a document's examples by where they start, so that two packs give one example the same number.
func alignExamples(facts []Fact, numbers map[document.Span]int) {
	renumbered := map[int]int{0: 0}
	for i, f := range facts {
		if _, known := renumbered[f.Example]; !known {
			start := document.Span{Block: f.Span.Block, Start: f.Span.Start}
			numbers[start] = cmp.Or(numbers[start], len(numbers)+1)
			renumbered[f.Example] = numbers[start]
		}
		facts[i].Example = renumbered[f.Example]
	}
}

// Names reports whether some words have one of a quantity's names.
func (r *Reader) Names(words, quantity string) bool {
	if i := slices.IndexFunc(r.others, func(other *Reader) bool { return other.pack == r.Quantity(quantity).Pack }); i >= 0 {
		r = r.others[i]
	}
	return slices.ContainsFunc(r.match(r.tokenize(words, nil)), func(m mark) bool { return m.cue == name && m.of.Name == quantity })
}
