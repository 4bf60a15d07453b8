package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// counted returns the things that q counts, in the singular, or "" if it is no count: the "core" of "Cores per node: 8".
func (q *quantity) counted() string {
	if !isWholeNumber(q.Figure) || q.Noun == "" && (q.Form < chain.Adjacent || !q.NamesCount()) {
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
		if !slices.Contains([]string{"per", "each", "every", "one", "single"}, word) {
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
	ofFormula := s.stands != nil && b.isAmongSymbols(s)
	if thing == "" || s.Divides || len(b.slots) > mostFitted || ofFormula {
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
			return source != q && source.isForEach(thing) && (source.result == nil || !source.result.uses(q)) // or it was found by dividing by q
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
	at := slices.IndexFunc(name, func(word string) bool { return strings.TrimSuffix(word, "e") == thing })
	namedForOne := at >= 0 && at < len(name)-1 && c.Cues&chain.Total == 0 && !c.NamesCount()
	return b.isResultPer(thing) || q.result == nil && namedForOne && !b.cancels(s, q)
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
