package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// counted returns the things that q counts, in the singular, or "" if it is no count: the "core" of "Cores per node: 8".
func (q *quantity) counted() string {
	if !q.Bare() || q.Step != 1 || q.Noun == "" && (q.Form < chain.Adjacent || !q.NamesCount()) {
		return ""
	}
	name := q.Noun
	if name == "" {
		name = strings.TrimSuffix(strings.TrimPrefix(q.Phrase, "number of "), " count")
	}
	if head := nouns(chain.Head(name)); len(head) > 0 {
		return head[0]
	}
	return ""
}

// isPer reports whether text gives a figure for one of some things: "per node", "each node" or "$40/node".
func isPer(text, thing string) bool {
	name := words(strings.ReplaceAll(text, "/", " per "))
	for i, word := range name {
		if word != "per" && word != "each" && word != "every" && word != "one" && word != "single" {
			continue
		}
		if slices.Contains(nouns(strings.Join(name[i+1:min(len(name), i+3)], " ")), thing) {
			return true
		}
	}
	return false
}

// isForEach is as isPer, but also takes a name that has the thing in it: "module voltage".
func (q *quantity) isForEach(thing string) bool {
	return q.isPer(thing) || (q.result != nil || q.counted() != thing) && slices.Contains(nouns(q.Owner+" "+q.Phrase), thing)
}

// isPer reports whether q is given for one of the things: by its name, its unit, or an "each" after it.
func (q *quantity) isPer(thing string) bool {
	after := q.page.blocks[q.Block].Text[q.NumberEnd:]
	name := q.Owner + " " + strings.Join(q.Words(), " ") + " " + after[:q.End-q.NumberEnd]
	if q.result == nil && strings.HasPrefix(after[q.End-q.NumberEnd:], " each") {
		before := q.page.blocks[q.Block].Text[max(0, q.Start-80):q.Start]
		return slices.Contains(nouns(before), thing)
	}
	return isPer(name, thing) || thing == "day" && (strings.Contains(strings.ToLower(name), "daily") || strings.HasSuffix(q.Unit.Symbol, "/d"))
}

// cancels reports whether the count q multiplies a figure for one of the things that it counts, as 9 nodes do 8 cores per node.
func (b *binder) cancels(s *slot, q *quantity) bool {
	thing := q.counted()
	if thing == "" || s.Divides || len(b.slots) > mostFitted || b.isAmongSymbols(s) && s.stands != nil {
		return false
	}
	for i := range b.slots {
		other := &b.slots[i]
		if other == s || other.Divides || !areFactors(b.working, s.Operand, other.Operand) {
			continue
		}
		sources := other.candidates
		if other.link.from != nil && other.link.or == nil {
			sources = []*quantity{other.link.from}
		}
		if slices.ContainsFunc(sources, func(source *quantity) bool {
			return source != q && source.isForEach(thing) && (source.result == nil || !source.result.uses(q)) // nobody multiplies a share back
		}) {
			return true
		}
	}
	return false
}

// areFactors reports whether two operands of e are multiplied or divided by each other directly.
func areFactors(e *expr.Expr, x, y *expr.Operand) (found bool) {
	e.Root.Walk(func(n *expr.Node) {
		has := func(o *expr.Operand) bool {
			return slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return arg.Kind == expr.Leaf && &e.Operands[arg.Operand] == o })
		}
		found = found || n.Kind == expr.Product && has(x) && has(y)
	})
	return found
}

// isForOneOf reports whether the result is for one of the things that q counts, as a loss per motor is, and a
// module voltage may be. Such a result may be divided by their number, but is not multiplied by it.
func (b *binder) isForOneOf(s *slot, q *quantity) bool {
	thing := q.counted()
	if thing == "" {
		return false
	}
	c := &b.chains[b.at]
	name := words(c.Phrase)
	singular := slices.IndexFunc(name, func(word string) bool { return strings.TrimSuffix(word, "e") == thing })
	return b.isResultPer(thing) || q.result == nil && singular >= 0 && singular < len(name)-1 && c.Cues&chain.Total == 0 && !c.NamesCount() && !b.cancels(s, q)
}

// isResultPer reports whether the words around the working say that its result is for one of some things.
func (b *binder) isResultPer(thing string) bool {
	if b.printed == nil {
		return false
	}
	const reach = 24 // bytes
	c, after := &b.chains[b.at], b.blocks[b.printed.Block].Text[b.printed.NumberEnd:]
	before := b.blocks[c.Block].Text[c.Sentence:max(c.Sentence, c.Sides[0].Start)]
	after, _, _ = strings.Cut(after[:min(len(after), reach)], ",")
	return isPer(before[max(0, len(before)-2*reach):]+" is "+after, thing) || strings.HasSuffix(strings.TrimRight(after, ". "), " each")
}

// bySides binds the equal factors of an area or a volume to as many equal sides. Their order makes no difference.
func (b *binder) bySides() {
	for i := range b.slots[:min(len(b.slots), mostFitted)] {
		s := &b.slots[i]
		sides := s.link.or
		if len(sides) < 2 || slices.ContainsFunc(sides, func(q *quantity) bool { return !q.isSideOf(sides[0]) }) {
			continue
		}
		factors := []*slot{s}
		for j := i + 1; j < min(len(b.slots), mostFitted); j++ {
			if other := &b.slots[j]; slices.Equal(other.link.or, sides) && other.Divides == s.Divides && areFactors(b.working, s.Operand, other.Operand) {
				factors = append(factors, other)
			}
		}
		for j := 0; len(factors) == len(sides) && j < len(sides); j++ {
			factors[j].bind(sides[len(sides)-1-j], sdk.ByUnit)
		}
	}
}

// isSideOf reports whether q and other are lengths of one thing in different directions, or are the same.
func (q *quantity) isSideOf(other *quantity) bool {
	side := func(q *quantity) (thing, direction string) {
		direction = chain.Head(q.Phrase)
		if !slices.Contains([]string{"length", "width", "breadth", "depth", "height"}, direction) {
			return "", ""
		}
		return strings.TrimSpace(strings.Replace(strings.ToLower(q.Phrase), direction, "", 1)), direction
	}
	x, along := side(q)
	y, across := side(other)
	return along != "" && (q == other || along != across && (x == y || q.Block == other.Block && (x == "" || y == "")))
}

// openDoubledCounts finds a count that seems to multiply a result twice over, as 4 modules would in 4 × (4 × 3.7 V).
// One of the two numbers counts something else. If only the first is in doubt, it is that one.
func (p *page) openDoubledCounts() {
	for _, r := range p.results {
		for i := range r.links[:min(len(r.links), mostFitted)] {
			l, e := &r.links[i], r.claim.Expr
			if l.from == nil || l.by != sdk.ByPassage && l.by != sdk.ByName || e.Operands[i].Name != "" || e.Operands[i].Divides || l.from.counted() == "" {
				continue
			}
			for j, factor := range r.links[:min(len(r.links), mostFitted)] {
				if factor.from != nil && factor.from.result != nil && !e.Operands[j].Divides && areFactors(e, &e.Operands[i], &e.Operands[j]) && p.releaseCount(factor.from.result, l.from) {
					p.unbind(r, i)
					break
				}
			}
		}
	}
}

// releaseCount rules a count out where the product r only may have it. It opens any binding that r has to it, and reports that.
func (p *page) releaseCount(r *result, count *quantity) (bound bool) {
	for i := range r.links[:min(len(r.links), mostFitted)] {
		l, o := &r.links[i], &r.claim.Expr.Operands[i]
		switch {
		case o.Divides || adds(r.claim.Expr):
		case l.from == count && l.by == sdk.ByPassage:
			p.unbind(r, i)
			bound = true
		case slices.Contains(l.or, count):
			l.or = keep(l.or, func(q *quantity) bool { return q != count })
		}
	}
	return bound
}

// unbind makes operand i of r a quantity of its own, which may or may not be the one that it was bound to.
func (p *page) unbind(r *result, i int) {
	own := &quantity{Figure: new(r.claim.Expr.Operands[i].Figure), page: p, users: []*result{r}}
	r.links[i] = link{from: own, by: sdk.ByPlace, gain: 1, or: []*quantity{r.links[i].from}}
	p.list(own)
}

// bindSetOut binds a bare number to a distant input with its value, where nothing else could be meant: the document
// sets the input out and has no other use for it, and the working takes all its other numbers from the document too.
func (p *page) bindSetOut(strays []stray) {
	wanted := map[float64]int{}
	for i := range strays {
		wanted[strays[i].Value]++
	}
	for i := range strays {
		s := &strays[i]
		q := s.in.links[s.at].distant
		if q == nil || !q.spare || s.digits < 2 && (wanted[s.Value] > 1 || len(keep(p.values[float32(s.Value)], func(q *quantity) bool { return q.spare })) > 1) {
			continue
		}
		grounded := true
		for j, l := range s.in.links {
			o := &s.in.claim.Expr.Operands[j]
			grounded = grounded && (!l.isOwn(o) || l.distant != nil || o.Bare() && (o.Value == 1 || isConversionFactor(o.Value)))
		}
		if grounded {
			p.replace(s.own, linkTo(q, s.Operand, sdk.ByPassage))
		}
	}
}
