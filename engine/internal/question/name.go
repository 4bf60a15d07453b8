package question

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

type word struct {
	fact.Placed

	// filler marks one that names nothing by itself, and link one that may stand inside a name.
	filler, link bool
	inFigure     bool
}

func (w word) span() span { return span{w.Start, w.End} }

// A name is a run of words that may stand for some things.
type name struct {
	span

	// fits has the best first.
	fits []fit
	// telling counts its words that are no fillers. A weak name has none, and counts only where nothing else is named.
	telling, size int
	weak          bool
	// phrase takes in any word beside it that makes it the name of something else: "fan voltage", or "pad thickness".
	phrase span
}

// A fit says how well some words name a thing.
type fit struct {
	*Thing

	whole, exact, spelled bool
}

func (f fit) rank() (rank int) {
	for _, is := range []bool{f.whole, f.exact, f.spelled, f.Role != Stated && !f.Minor} {
		if rank *= 2; is {
			rank++
		}
	}
	return rank
}

func (n *name) isWhole() bool { return n.fits[0].whole }

// best returns the things that the name fits best, among those that are wanted.
func (n *name) best(wanted func(*Thing) bool) (things []*Thing) {
	top := 0
	for _, f := range n.fits {
		if wanted(f.Thing) && f.rank() >= top {
			things, top = append(things, f.Thing), f.rank()
		}
	}
	return things
}

// isBestFor reports whether n is no weak name, and a wanted thing is among those that it fits best.
func (n *name) isBestFor(wanted func(*Thing) bool) bool {
	return !n.weak && slices.ContainsFunc(n.best(anything), wanted)
}

func isMajor(t *Thing) bool  { return !t.Minor }
func anything(*Thing) bool   { return true }
func isInput(t *Thing) bool  { return t.Role == Input }
func isResult(t *Thing) bool { return t.Role == Result }

func (rd *Reader) index() {
	rd.named = map[string][]int{}
	for i, t := range rd.Things {
		for _, w := range slices.Concat(slices.Concat(t.Names...), slices.Concat(t.Titles...), t.Hints, t.Places) {
			rd.named[w] = append(rd.named[w], i)
		}
	}
}

// thingsWith returns those that have a word, or one like it, in a name.
func (r *reading) thingsWith(w word) (things []*Thing) {
	if r.named == nil {
		r.index()
	}
	var indexes []int
	for known, with := range r.named {
		if w.matches(known) {
			indexes = append(indexes, with...)
		}
	}
	slices.Sort(indexes)
	for _, i := range slices.Compact(indexes) {
		things = append(things, r.Things[i])
	}
	return things
}

func (w word) matches(known string) bool {
	return w.Text == known || !w.filler && !w.inFigure && fact.Alike(w.Text, known)
}

// findNames takes the best runs of words first, and drops the figures that turn out to be parts of names.
func (r *reading) findNames() {
	for _, p := range r.Facts.Place(r.text) {
		typed := strings.ToLower(strings.ReplaceAll(r.text[p.Start:p.End], "’", "'"))
		w := word{Placed: p, link: p.Small || slices.Contains(r.Links, typed)}
		w.filler = w.link || slices.Contains(r.Fillers, typed) || slices.Contains(r.Fillers, strings.TrimSuffix(strings.TrimSuffix(typed, "s"), "'"))
		w.inFigure = strings.Trim(typed, "0123456789") == "" || slices.ContainsFunc(r.figures, func(f *figure) bool { return f.overlaps(w.span()) })
		r.words = append(r.words, w)
	}
	var found []*name
	for i := range r.words {
		found = append(found, r.namesFrom(i)...)
	}
	slices.SortStableFunc(found, func(a, b *name) int {
		return cmp.Or(b.telling-a.telling, b.fits[0].rank()/8-a.fits[0].rank()/8, b.size-a.size)
	})
	for _, n := range found {
		if !slices.ContainsFunc(r.mentions, func(taken *name) bool { return taken.overlaps(n.span) }) {
			r.mentions = append(r.mentions, n)
		}
	}
	slices.SortFunc(r.mentions, func(a, b *name) int { return a.start - b.start })
	r.figures = slices.DeleteFunc(r.figures, func(f *figure) bool {
		return slices.ContainsFunc(r.mentions, func(n *name) bool { return !n.weak && n.overlaps(f.span) })
	})
}

// namesFrom returns each run of words that starts with one, and that some thing has all of.
func (r *reading) namesFrom(first int) (names []*name) {
	const longest = 10
	things, run := r.thingsWith(r.words[first]), []word{}
	for i := first; i < len(r.words) && len(run) < longest && len(things) > 0; i++ {
		w := r.words[i]
		if i > first && strings.ContainsAny(r.text[r.words[i-1].End:w.Start], ",;?=±+*×\n") {
			break
		}
		having := slices.DeleteFunc(slices.Clone(things), func(t *Thing) bool { return !t.has(w) })
		if len(having) == 0 && w.link && i > first {
			continue
		}
		things, run = having, append(run, w)
		if n := r.nameOf(run, things); n != nil {
			n.phrase = r.phraseAround(first, i)
			names = append(names, n)
		}
	}
	return names
}

func (r *reading) phraseAround(first, last int) span {
	phrase := span{r.words[first].Start, r.words[last].End}
	joins := func(i int) bool {
		return i >= 0 && i+1 < len(r.words) && r.text[r.words[i].End:r.words[i+1].Start] == " "
	}
	if joins(first-1) && r.isStrange(r.words[first-1]) && (r.Occurs == nil || !r.Occurs(r.words[first-1].Text)) {
		phrase.start = r.words[first-1].Start
	}
	if joins(last) && r.isMeasure(r.words[last+1]) {
		phrase.end = r.words[last+1].End
	}
	return phrase
}

func (r *reading) isStrange(w word) bool {
	return w.Thing && !w.filler && !w.inFigure && !slices.Contains(r.Familiar, w.Text)
}

func (r *reading) isMeasure(w word) bool {
	return w.Common && !w.filler && !w.inFigure && !slices.Contains(r.Familiar, w.Text)
}

func (t *Thing) has(w word) bool {
	return t.isCalled(w) || slices.Contains(t.Places, w.Text) || slices.ContainsFunc(t.Titles, func(title []string) bool { return slices.Contains(title, w.Text) })
}

func (t *Thing) lacks(w word) bool { return !t.isCalled(w) && !slices.Contains(t.Places, w.Text) }

func (t *Thing) isCalled(w word) bool {
	return slices.ContainsFunc(t.Hints, w.matches) || slices.ContainsFunc(t.Names, func(name []string) bool { return slices.ContainsFunc(name, w.matches) })
}

// nameOf returns nil if a run names none of the things.
func (r *reading) nameOf(run []word, things []*Thing) *name {
	n := &name{span: span{run[0].Start, run[len(run)-1].End}, size: len(run)}
	var texts []string
	numbered := false
	for _, w := range run {
		if texts, numbered = append(texts, w.Text), numbered || w.inFigure; !w.filler && !w.inFigure {
			n.telling++
		}
	}
	n.weak = n.telling == 0
	const symbol = 3 // bytes; in a longer word, the case of a letter means nothing
	typed := squeezed(r.text[n.start:n.end])
	for _, t := range things {
		f := fit{Thing: t, exact: true, spelled: len(typed) <= symbol && slices.ContainsFunc(t.Spellings, func(s string) bool { return squeezed(s) == typed })}
		f.whole = slices.ContainsFunc(t.Names, func(name []string) bool { return r.covers(run, name) })
		for _, w := range run {
			f.exact = f.exact && slices.ContainsFunc(t.Names, func(name []string) bool { return slices.Contains(name, w.Text) })
		}
		// A number is part of a name only where the name has it: "pump 3", but not "current 5 V" for "5 V rail current".
		inOrder := func(name []string) bool {
			return strings.Contains(" "+strings.Join(name, " ")+" ", " "+strings.Join(texts, " ")+" ")
		}
		if slices.ContainsFunc(t.Titles, func(title []string) bool { return r.covers(run, title) }) {
			n.fits = append(n.fits, fit{Thing: t, whole: true, exact: true})
			continue
		}
		called := (f.whole || !n.weak) && slices.ContainsFunc(run, t.isCalled) && !slices.ContainsFunc(run, t.lacks)
		if called && (!numbered || !n.weak && slices.ContainsFunc(t.Names, inOrder)) {
			n.fits = append(n.fits, f)
		}
	}
	if n.fits == nil {
		return nil
	}
	slices.SortStableFunc(n.fits, func(a, b fit) int { return b.rank() - a.rank() })
	return n
}

// covers reports whether some words have all of a name, or all that it takes: "bolts" for "number of bolts".
func (r *reading) covers(run []word, name []string) bool {
	said := func(part string) bool { return slices.ContainsFunc(run, func(w word) bool { return w.matches(part) }) }
	return slices.ContainsFunc(name, said) && !slices.ContainsFunc(name, func(part string) bool { return !said(part) && !r.Facts.IsIncidental(part) })
}

func squeezed(name string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(" _{}$\\", c) {
			return -1
		}
		return c
	}, name)
}

// choose returns the one of some things that is meant. If that is open, it notes the doubt and returns the first.
func (r *reading) choose(at span, things []*Thing) *Thing {
	if i := slices.IndexFunc(things, func(t *Thing) bool { return slices.Contains(r.Meant, t.ID) }); i >= 0 {
		return things[i]
	} else if len(things) > 1 {
		r.noteDoubt(Ambiguous, at, things...)
	}
	return things[0]
}

// take uses a name up, and returns the one of some things that it stands for.
func (r *reading) take(n *name, things []*Thing) *Thing {
	r.mentions, r.used = slices.DeleteFunc(r.mentions, func(other *name) bool { return other == n }), append(r.used, n.phrase)
	if n.phrase != n.span && !slices.ContainsFunc(things, func(t *Thing) bool { return slices.Contains(r.Meant, t.ID) }) {
		r.noteDoubt(Unfamiliar, n.phrase, things...)
	}
	return r.choose(n.span, things)
}

// subject takes the first name that stands for a thing which is wanted, or returns nil. One that fits something else better comes later, and a weak one last.
func (r *reading) subject(wanted func(*Thing) bool) *Thing {
	for _, fits := range []func(*name) bool{
		func(n *name) bool { return n.isBestFor(wanted) },
		func(n *name) bool { return !n.weak },
		func(n *name) bool { return n.end-n.start > 1 || n.fits[0].spelled },
	} {
		if i := slices.IndexFunc(r.mentions, func(n *name) bool { return fits(n) && n.best(wanted) != nil }); i >= 0 {
			things := r.mentions[i].best(wanted)
			valued := r.valued(things)
			return r.take(r.mentions[i], preferring(things, func(t *Thing) bool { return slices.Contains(valued, t) }))
		}
	}
	return nil
}

// names reports whether some name is best taken for a thing that is wanted.
func (r *reading) names(wanted func(*Thing) bool) bool {
	return slices.ContainsFunc(r.mentions, func(n *name) bool { return n.isBestFor(wanted) })
}

// focus returns all that the remaining names could stand for.
func (r *reading) focus() (things []*Thing) {
	for _, n := range r.mentions {
		if !n.weak && n.phrase == n.span {
			things = append(things, n.best(func(t *Thing) bool { return t.Role != Stated })...)
		}
	}
	return things
}

// foreign returns a remaining name that is of something which the design lacks: the "shear stress" of one with only a bending stress.
func (r *reading) foreign() span {
	if i := slices.IndexFunc(r.mentions, func(n *name) bool { return n.phrase != n.span }); i >= 0 {
		return r.mentions[i].phrase
	}
	return span{}
}

// strays reports whether the question has a word that nothing accounts for.
func (r *reading) strays() bool {
	return slices.ContainsFunc(r.words, func(w word) bool {
		return !w.filler && !w.inFigure && !slices.Contains(r.Familiar, w.Text) && !slices.ContainsFunc(r.used, w.span().overlaps)
	})
}

// straysFar reports whether the question has a word that may name something which the design does not have.
func (r *reading) straysFar() bool {
	return slices.ContainsFunc(r.words, func(w word) bool {
		return (r.isStrange(w) || r.isMeasure(w)) && !slices.ContainsFunc(r.used, w.span().overlaps) && !slices.ContainsFunc(r.mentions, func(n *name) bool { return n.overlaps(w.span()) })
	})
}

// unread returns a later clause that has a strange word, and neither a name nor a figure: "and if it is steel".
func (r *reading) unread() (clause span) {
	for _, w := range r.words {
		if !r.isStrange(w) {
			continue
		}
		clause = r.whole()
		for _, pattern := range r.Patterns[Break] {
			for _, m := range pattern.FindAllStringIndex(r.text, -1) {
				if m[1] <= w.Start {
					clause.start = max(clause.start, m[1])
				} else if m[0] >= w.End {
					clause.end = min(clause.end, m[0])
				}
			}
		}
		named := slices.ContainsFunc(r.mentions, func(n *name) bool { return !n.weak && n.overlaps(clause) })
		valued := slices.ContainsFunc(r.figures, func(f *figure) bool { return f.overlaps(clause) })
		if !named && !valued && len(r.figures) > 0 && r.figures[0].end <= clause.start {
			return r.trimmed(clause)
		}
	}
	return span{}
}
