package graph

import "slices"

// A Feed says that a figure in one source is a result of another.
type Feed struct {
	From *Quantity
	Copy Statement
}

// A Namesake is an input that has the name of another source's result and not its value, with too little to show that they are one.
type Namesake struct{ Input, Result Statement }

// joinParties binds what a checker has read in each source, and then what the sources take from each other.
// A neighbour gives the graph only what some subject rests on or is bounded by.
func (b *binder) joinParties() {
	feeds, doubts := b.joiner.feeds()
	bounded, feeders := b.joiner.bounded(), map[*end]*end{}
	circular := ownBounds(slices.Concat(bounded, feeds))
	feeds, doubts = slices.DeleteFunc(feeds, circular), slices.DeleteFunc(doubts, circular)
	for _, f := range feeds {
		feeders[f.to] = f.from
	}
	for _, p := range b.joiner.parties {
		for i := 0; i < len(p.ends) && !p.Neighbour; i++ {
			p.ends[i].need(feeders)
		}
	}
	bounded = slices.DeleteFunc(bounded, func(j join) bool { return j.from.Neighbour && j.to.Neighbour || j.restates() })
	subjects := map[*end][]*end{}
	for _, j := range bounded {
		subjects[j.to] = append(subjects[j.to], j.from)
		j.from.need(feeders)
	}
	for _, p := range b.joiner.parties {
		for i := 0; i < len(p.Reading.Limits) && p.ends != nil; i++ {
			if l := p.Reading.Limits[i]; subjects[&p.ends[l.Of]] != nil {
				p.ends[l.Bound].need(feeders)
			}
		}
	}
	for _, p := range b.joiner.parties {
		b.bindReading(p)
	}
	for _, p := range b.joiner.parties {
		b.bindLimits(p, subjects)
	}
	b.markCircles()
	b.bindFeeds(feeds)
	for _, d := range doubts {
		if d.to.figure.Of = b.bound(d.to); d.to.figure.Of != nil {
			b.Namesakes = append(b.Namesakes, Namesake{d.to.figure, d.from.figure})
		}
	}
}

// ownBounds returns a test of whether a join would make a result its own bound, given the joins to what limits are about.
// A bound goes by the name of what it bounds, so the names alone would.
func ownBounds(subjects []join) func(join) bool {
	own, bounds := map[join]bool{}, map[*end][]*end{}
	indexed := map[*party]bool{}
	for _, j := range subjects {
		for i, p := 0, j.to.party; !indexed[p] && i < len(p.Reading.Limits); i++ {
			of := &p.ends[p.Reading.Limits[i].Of]
			bounds[of] = append(bounds[of], &p.ends[p.Reading.Limits[i].Bound])
		}
		indexed[j.to.party] = true
		for _, bound := range bounds[j.to] {
			own[join{j.from, bound}] = true
		}
	}
	return func(j join) bool { return own[j] }
}

// restates reports whether a message only speaks of a limit that its subject's own source has. It then moves that bound.
func (j join) restates() bool {
	sides := func(p *party, of int) (relations []byte) {
		for _, l := range p.Reading.Limits {
			if l.Of == of && !l.Chosen {
				relations = append(relations, l.Relation[0])
			}
		}
		return relations
	}
	return !j.to.IsDocument() && slices.ContainsFunc(sides(j.to.party, j.to.index), func(side byte) bool { return slices.Contains(sides(j.from.party, j.from.index), side) })
}

// need marks a quantity, and all that it follows from.
func (e *end) need(feeders map[*end]*end) {
	for waiting := []*end{e}; len(waiting) > 0; {
		e, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		if e.needed[e.index] {
			continue
		}
		if e.needed[e.index] = true; feeders[e] != nil {
			waiting = append(waiting, feeders[e])
		}
		if e.twin != nil {
			waiting = append(waiting, e.twin)
		}
		for i := 0; e.derivation >= 0 && i < len(e.Reading.Derivations[e.derivation].Operands); i++ {
			operand := e.Reading.Derivations[e.derivation].Operands[i]
			for _, q := range append(slices.Clip(operand.Or), operand.Quantity) {
				waiting = append(waiting, &e.ends[q])
			}
		}
	}
}

// takes reports whether the graph has one of the party's quantities.
func (p *party) takes(quantity int) bool { return !p.Neighbour || p.needed[quantity] }

func (b *binder) bound(e *end) *Quantity { return b.Readings[e.reading].Bound[e.index] }

// bindLimits gives an open limit once for each quantity that it bounds.
func (b *binder) bindLimits(p *party, subjects map[*end][]*end) {
	r := b.Readings[p.reading]
	for i, l := range r.Limits {
		var bounded []*Quantity
		if p.ends != nil {
			bounded = each(subjects[&p.ends[l.Of]], b.bound)
		}
		if bounded == nil && !p.Neighbour {
			bounded = []*Quantity{r.Bound[l.Of]}
		}
		for _, q := range bounded {
			b.Limits = append(b.Limits, &Limit{Of: q, Bound: r.Bound[l.Bound], Reading: p.reading, Index: i})
			if b.claim(l.Relation, float32(l.Computed)); q != nil && q.Role == Unused {
				q.Role = Input
			}
		}
	}
}

// bindFeeds leaves out each feed that would close a cycle.
func (b *binder) bindFeeds(joins []join) {
	if len(joins) == 0 {
		return
	}
	sources := b.operandsOf()
	for _, j := range joins {
		feed := Feed{From: b.bound(j.from), Copy: j.to.figure}
		feed.Copy.Of = b.bound(j.to)
		switch to := feed.Copy.Of; {
		case feed.From == nil || to == nil || feed.From == to:
		case reaches(feed.From, to, sources, map[*Quantity]bool{nil: true}):
			b.Cycles = append(b.Cycles, feed)
		default:
			b.Feeds, sources[to], to.Feeder = append(b.Feeds, feed), append(sources[to], feed.From), feed.From.ID
			if to.Role == Unused {
				to.Role = Input
			}
		}
	}
}

// operandsOf returns what each result is worked out from.
func (b *binder) operandsOf() map[*Quantity][]*Quantity {
	operands := map[*Quantity][]*Quantity{}
	for _, d := range b.Derivations {
		operands[d.Of] = append(operands[d.Of], each(d.Operands, func(operand Binding) *Quantity { return operand.Quantity })...)
	}
	return operands
}

// reaches reports whether q follows from a target.
func reaches(q, target *Quantity, sources map[*Quantity][]*Quantity, seen map[*Quantity]bool) bool {
	if q == target || seen[q] {
		return q == target
	}
	seen[q] = true
	return slices.ContainsFunc(sources[q], func(source *Quantity) bool { return reaches(source, target, sources, seen) })
}
