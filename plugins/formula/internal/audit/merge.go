package audit

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// A group is all the statements of one thing, which a reading gives as one quantity.
type group struct {
	members []*quantity // the first gives the unit
	results []*result
	shared  string
	index   int // in the reading
}

// groups puts together the figures of a document that are one thing, and returns them in the order of the text.
func (p *page) groups() []*group {
	all := make([]*group, 0, p.numbered)
	placed := make(map[[2]int]*quantity, p.numbered)
	add := func(q *quantity) {
		if q.group != nil {
			return
		}
		q.group = &group{members: []*quantity{q}}
		all = append(all, q.group)
		// A figure has one identity, though it may be both a statement and a result.
		if at := [2]int{q.Block, q.Start}; q.isPrinted() && placed[at] != nil {
			merge(placed[at], q)
		} else if q.isPrinted() {
			placed[at] = q
		}
	}
	for _, r := range p.results {
		add(r.value)
		r.value.group.results = append(r.value.group.results, r)
	}
	for _, q := range p.inputs {
		add(q)
	}
	for i := range p.limits {
		p.limits[i].figures(add)
	}
	p.recent = slices.DeleteFunc(p.recent, (*quantity).isCalculated)
	unused := 0
	for _, q := range p.recent {
		switch {
		case q.group != nil:
		case placed[[2]int{q.Block, q.Start}] != nil:
			add(q)
		case unused < mostUnused && p.isNamed(q):
			add(q)
			unused++
		}
	}
	p.mergeSummaries()
	order, statements := p.subjects()
	p.findConflicts(order, statements)
	p.listUndecided(p.findRestated())
	for _, conflict := range p.conflicts {
		for _, q := range conflict {
			add(q)
			merge(conflict[0], q)
		}
	}
	for _, s := range order {
		if listed := keep(statements[s], func(q *quantity) bool { return q.group != nil }); len(listed) > 0 {
			p.mergeRepeats(s, listed)
		}
	}
	all = slices.DeleteFunc(all, func(g *group) bool { return len(g.members) == 0 })
	for _, g := range all {
		slices.SortStableFunc(g.members, func(x, y *quantity) int { return cmp.Or(x.rank()-y.rank(), x.Block-y.Block, x.Start-y.Start) })
	}
	slices.SortFunc(all, func(x, y *group) int {
		a, b := x.members[0], y.members[0]
		if a.Block != b.Block {
			return a.Block - b.Block
		}
		return cmp.Or(a.Start-b.Start, a.number-b.number)
	})
	return all
}

// mostUnused bounds the quantities that a reading lists though nothing is worked out from them.
const mostUnused = 10_000

// isNamed reports whether someone could speak of q by the words that the document has for it.
func (p *page) isNamed(q *quantity) bool {
	if grid := q.table(); grid != nil {
		return !grid.IsData() && q.Name() != ""
	}
	return q.Noun+q.Owner != "" || q.Name() != "" && (!q.Bare() || q.Form >= chain.Prose)
}

func (q *quantity) isPrinted() bool { return q.result == nil || !q.result.unprinted }

// rank puts a result first among the statements of one thing, and then those that workings use.
func (q *quantity) rank() int {
	switch {
	case q.result != nil:
		return 0
	case len(q.users) > 0:
		return 1
	}
	return 2
}

// merge moves y's group into x's.
func merge(x, y *quantity) {
	into, from := x.group, y.group
	if into == from {
		return
	}
	for _, q := range from.members {
		q.group = into
	}
	into.members, into.results = append(into.members, from.members...), append(into.results, from.results...)
	*from = group{}
}

// mergeSummaries merges each result with the prose beside it that gives the same figure under a name.
func (p *page) mergeSummaries() {
	const reach = 8 // figures
	for i, r := range p.recent {
		if r.result == nil || r.Unit.Dimension.IsZero() || p.isCell(r) || significant(&expr.Operand{Figure: *r.Figure}) < 2 {
			continue
		}
		for _, q := range p.recent[max(0, i-reach):min(len(p.recent), i+reach)] {
			beside := max(q.Block-r.Block, r.Block-q.Block) <= 1 && p.blocks[q.Block].Kind == sdk.Paragraph
			if !beside || q.group == nil || len(q.group.results)+len(q.users) > 0 {
				continue
			}
			if q.Unit.Dimension != r.Unit.Dimension || !equal(q.SI(), r.SI()) || q.Value*r.Value < 0 {
				continue
			}
			sameName := (q.Written == "" || q.Written == r.Written) && (r.Phrase == "" || sharesWord(q.Phrase, r.Phrase))
			if sameName && !q.NamesBound() {
				merge(r, q)
			}
		}
	}
}

// mergeRepeats merges the statements that give a subject one value again.
// If that leaves one thing under the name, other documents may mean the same by it.
func (p *page) mergeRepeats(s subject, statements []*quantity) {
	first, alone := statements[0], true
	for _, q := range statements[1:] {
		if equal(q.SI(), first.SI()) && q.SI()*first.SI() >= 0 && p.isOneThing(first, q) && len(q.group.results) == 0 {
			merge(first, q)
		}
		alone = alone && (q.group == first.group || !q.differs(first))
	}
	if section := p.sections[first.Block]; alone && (!isGeneric(first) || section.isAspect() || section.parent.isRoot()) {
		first.group.shared = cmp.Or(first.group.shared, s.name)
	}
}
