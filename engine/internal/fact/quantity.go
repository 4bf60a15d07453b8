package fact

import (
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/sdk/units"
)

// A quantity is a Quantity linked to the others that it refers to.
type quantity struct {
	Quantity
	index int // among those of all packs
	unit  units.Unit
	signs []units.Unit
	// words holds those of its own phrases, which never mark a figure as some other thing's. kin adds
	// those of every quantity on its topic.
	words, kin map[string]bool

	leads, followers, beside               []*quantity
	until, bound, floor, scales, subscript *quantity
}

func (r *Reader) addQuantities(visible func(Quantity) bool) error {
	named := map[string]*quantity{}
	for i, d := range r.declared {
		if !visible(d) {
			continue
		}
		parsed, err := parseUnits(append([]string{d.Unit}, d.Signs...)...)
		if err != nil {
			return fmt.Errorf("quantity %s: %w", d.Name, err)
		}
		q := &quantity{Quantity: d, index: i, unit: parsed[0], signs: parsed[1:], words: map[string]bool{}, kin: map[string]bool{}}
		r.quantities, named[d.Name] = append(r.quantities, q), q
		r.addPhrases(q)
	}
	for _, q := range r.quantities {
		for _, name := range q.references() {
			if name != "" && named[name] == nil {
				return fmt.Errorf("quantity %s: there is no quantity %q", q.Name, name)
			}
		}
		q.until, q.bound, q.scales, q.subscript = named[q.Until], named[q.Bound], named[q.Scales], named[q.Subscript]
		q.floor = named[q.Floor]
		for _, name := range q.Beside {
			q.beside = append(q.beside, named[name])
		}
		for _, name := range q.Shares {
			q.leads, named[name].followers = append(q.leads, named[name]), append(named[name].followers, q)
			for _, text := range named[name].Topic {
				for _, word := range wordsOf(text) {
					q.words[word] = true
				}
			}
		}
	}
	for _, q := range r.quantities {
		for _, relative := range r.quantities {
			if q.related(relative) {
				for word := range relative.words {
					q.kin[word] = true
				}
			}
		}
	}
	return nil
}

func (r *Reader) addPhrases(q *quantity) {
	for _, list := range []struct {
		cue   Cue
		texts []string
	}{{name, q.Names}, {hint, q.Hints}, {symbol, q.Symbols}, {topic, q.Topic}, {leaves, q.Leaves}, {other, q.Others}, {part, q.Parts}} {
		for _, text := range list.texts {
			words := r.add(text, phrase{cue: list.cue, of: q})
			for _, word := range words {
				if list.cue != other && list.cue != leaves {
					q.words[word] = true
				}
			}
			if list.cue == name || list.cue == other || list.cue == part {
				r.addPlurals(words, phrase{cue: list.cue, of: q})
			}
			if list.cue == hint && q.Reach == InSentence && len(words) == 1 {
				r.entry(words[0]).multiplied = true
			}
		}
	}
}

// related reports whether two quantities have a topic in common.
func (q *quantity) related(to *quantity) bool {
	return q == to || slices.Contains(q.leads, to) || slices.Contains(to.leads, q) ||
		slices.ContainsFunc(q.leads, func(lead *quantity) bool { return slices.Contains(to.leads, lead) })
}

// typical reports whether f is a value that q could well have.
func (q *quantity) typical(f Figure) bool {
	if q.Difference {
		f = f.AsDifference()
	}
	v := q.unit.FromSI(f.SI())
	return q.Typical == [2]float64{} || q.Typical[0] <= v && v <= q.Typical[1]
}

// impliedBy returns the unit that a bare value of q is in. A fraction above one is a percentage.
func (q *quantity) impliedBy(f Figure) units.Unit {
	if q.Unit == "" && f.Value > 1 {
		percent, _ := units.Lookup("%")
		return percent
	}
	return q.unit
}

func (q *quantity) measures(f Figure) bool { return q.unit.Dimension == f.Unit.Dimension }

func (q *quantity) fits(f Figure) bool { return q.measures(f) && q.typical(f) }

// isFixedInput reports whether q is an input of which a design has just one value.
func (q *quantity) isFixedInput() bool { return !q.Result && !q.Varies && !q.Limit }
