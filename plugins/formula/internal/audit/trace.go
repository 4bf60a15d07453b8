package audit

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A stray is a number in a working that is bound to no earlier figure. If it does come from one,
// a change to that figure would go unnoticed, so its source is sought once the whole document is known.
type stray struct {
	*expr.Operand
	own     *quantity
	in      *result
	at      int  // among the operands
	digits  int  // that are significant
	doubted bool // it equals figures that it may or may not repeat

	// tried caches the latest answer of unitsAllow.
	tried struct {
		unit, as units.Unit
		done     bool
		fit      evidence
	}
}

// Leads are the likeliest sources that have been found for a stray.
type leads struct {
	best  evidence
	links []link
}

func (l *leads) add(e evidence, to link) {
	if e > l.best {
		l.best, l.links = e, l.links[:0]
	}
	if e == l.best && e != chance && !slices.ContainsFunc(l.links, func(other link) bool { return other.from == to.from }) {
		l.links = append(l.links, to)
	}
}

// traceStrays looks for the sources of strays, now that the whole document is known. It changes no verdict.
func (p *page) traceStrays() []stray {
	for _, q := range p.recent {
		if q.unused = len(q.users) == 0; !q.Bare() {
			q.otherUnits = otherUnitsOf()[q.Unit.Dimension]
		}
	}
	strays := p.strays()
	p.bindSetOut(strays)
	var left []stray
	for _, s := range strays {
		var found leads
		if s.own.replaced {
			continue
		}
		if s.doubted {
			p.findCombined(&s, &found)
			p.followLeads(&s, &found)
			continue
		}
		p.findConverted(&s, &found)
		p.findDistant(&s, &found)
		p.findLater(&s, &found)
		if found.best == chance {
			left = append(left, s)
		}
		if found.best < likely {
			p.findCombined(&s, &found)
		}
		p.followLeads(&s, &found)
	}
	p.tieRepeats(left)
	p.openRoundings()
	p.openDoubledCounts()
	return strays
}

func (p *page) strays() []stray {
	strays := make([]stray, 0, len(p.inputs))
	taken := map[*quantity]bool{}
	for _, conflict := range p.conflicts {
		for _, q := range conflict {
			taken[q] = true
		}
	}
	for _, r := range p.results {
		for i := range r.searched() {
			l, o := &r.links[i], &r.claim.Expr.Operands[i]
			// A second unit for a result shares its working, and a total adds figures that are statements already.
			firstUse := l.isOwn(o) && l.from.users[0] == r && p.recorded(l.from.Figure) != l.from
			if firstUse && !taken[l.from] && l.from.Value != 0 {
				printed := &expr.Operand{Figure: *l.from.Figure, Divides: o.Divides} // without any unit that was supplied for it
				strays = append(strays, stray{Operand: printed, own: l.from, in: r, at: i, digits: significant(printed), doubted: l.or != nil})
			}
		}
	}
	return strays
}

// followLeads binds s to its one likely source, or opens it to those that are possible.
func (p *page) followLeads(s *stray, found *leads) {
	sources := make([]*quantity, len(found.links))
	for i, l := range found.links {
		sources[i] = l.from
	}
	if found.best >= likely && len(sources) > 1 && !slices.ContainsFunc(sources, func(q *quantity) bool { return !equal(q.SI(), sources[0].SI()) }) {
		sources = p.distinct(s.Operand, sources)
	}
	if found.best >= likely && len(sources) == 1 {
		p.replace(s.own, found.links[slices.IndexFunc(found.links, func(l link) bool { return l.from == sources[0] })])
	} else {
		p.open(s.own, sources...)
	}
}

// replace binds whatever is bound to own to its source.
func (p *page) replace(own *quantity, source link) {
	q := source.from
	for _, r := range own.users {
		for i, l := range r.links {
			if l.from == own {
				r.links[i] = link{from: q, by: source.by, gain: l.gain * source.gain, offset: l.offset + l.gain*source.offset}
			}
		}
	}
	if q.Symbol == "" && q.result == nil && len(q.aliases) == 0 && source.gain == 1 {
		q.aliases = own.aliases
	}
	q.users, own.replaced = append(q.users, own.users...), true
	p.list(q)
}

// open records that own may be any of some other quantities.
func (p *page) open(own *quantity, others ...*quantity) {
	for _, q := range others {
		p.list(q)
	}
	for _, r := range own.users {
		for i := range r.links {
			if l := &r.links[i]; l.from == own {
				l.or = append(l.or, others...)
			}
		}
	}
}

// mayBe reports whether nothing that s is called rules q out.
func (s *stray) mayBe(q *quantity) bool {
	if q.Block == s.in.value.Block && q.Start == s.in.value.Start {
		return false
	}
	if meant := s.in.standsFor(s.at); meant != nil {
		return q == meant
	}
	if label := q.page.wordsAfter(s.Operand); len(label) > 0 && q.Bare() && q.Noun != "" && !q.isCalled(label) {
		return false // it counts other things
	}
	return len(s.own.aliases) == 0 || q.Written == "" || initial(q.Symbol) == initial(s.own.aliases[0])
}

// restsOn reports whether r may follow from other. A chain that is too long to search counts as following.
func (r *result) restsOn(other *result) bool {
	const most = 64
	queue := []*result{r}
	for i := 0; i < len(queue); i++ {
		if queue[i] == other || len(queue) > most || len(queue[i].links) > most {
			return true
		}
		queue[i].sources(func(q *quantity) {
			if giver := cmp.Or(q.result, q.twin); giver != nil && !slices.Contains(queue, giver) {
				queue = append(queue, giver)
			}
		})
	}
	return false
}

// tieRepeats binds to each other, or opens, the equal strays that several workings have, though the document states them nowhere.
func (p *page) tieRepeats(strays []stray) {
	const lookBack = 8
	earlier := map[float32][]*stray{}
	for i := range strays {
		s := &strays[i]
		if s.Bare() && (!isDistinctive(s.Operand) || isConversionFactor(s.Value)) || isGravity(s.Value) {
			continue
		}
		key := float32(s.SI())
		for _, t := range slices.Backward(earlier[key][max(0, len(earlier[key])-lookBack):]) {
			near, measures := p.inPassage(s.Operand, t.own), !s.Bare() && !t.Bare()
			switch {
			case measures && s.Unit.Dimension != t.Unit.Dimension, s.own.aliases != nil && t.own.aliases != nil && s.own.aliases[0] != t.own.aliases[0]:
			case s.digits >= 3 && measures && !s.isOpen():
				p.replace(s.own, linkTo(t.own, s.Operand, sdk.ByUnit))
			case s.digits >= 3 && near && !s.isOpen():
				p.replace(s.own, linkTo(t.own, s.Operand, sdk.ByPassage))
			case near || s.digits >= 3 || measures && s.digits == 2:
				p.open(s.own, t.own)
				p.open(t.own, s.own)
			}
			if s.own.replaced {
				break
			}
		}
		if !s.own.replaced {
			earlier[key] = append(earlier[key], s)
		}
	}
}

func (s *stray) isOpen() bool { return len(s.in.links[s.at].or) > 0 }
