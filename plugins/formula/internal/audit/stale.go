package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// noteStaleProse records a conflict where the text just before a working tells the same calculation with
// another value for each item: "There are 6 boxes. Each box is 18 kg, so they weigh 120 kg. 6 × 20 kg = 120 kg".
func (p *page) noteStaleProse(d *draft, r *result) {
	e, odd := r.claim.Expr, -1
	for i, l := range r.links {
		if l.isOwn(&e.Operands[i]) {
			if odd >= 0 || len(l.or) > 0 || l.from.Unit.Dimension.IsZero() {
				return
			}
			odd = i
		}
	}
	if odd < 0 || len(r.links) < 2 || d.Cues&(chain.Qualified|chain.Chosen) != 0 {
		return
	}
	used := r.links[odd].from
	told := p.toldBefore(r)
	inputs := keep(told, func(q *quantity) bool {
		return !r.uses(q) && q.Unit.Dimension == used.Unit.Dimension && q.differs(r.value)
	})
	if len(inputs) == 0 || inputs[0].cues&(chain.Varied|chain.Variant|chain.Bound|chain.Chosen) != 0 || !isOtherValue(&expr.Operand{Figure: *used.Figure}, inputs[0]) {
		return
	}
	// Any further figure might turn the one value into the other.
	input, rest := inputs[0], keep(told, func(q *quantity) bool { return !r.uses(q) && q != inputs[0] })
	if len(rest) != 1 || rest[0].Unit.Dimension != r.value.Unit.Dimension && expr.Undated(rest[0].Unit).Dimension != r.value.Unit.Dimension || !p.leadsTo(input, rest[0]) {
		return
	}
	conclusion := *rest[0]
	conclusion.Figure = new(*conclusion.Figure)
	conclusion.Unit = expr.Undated(conclusion.Unit)
	// The text and the working must count the same things, and come to the same result.
	perItem := input.Form >= chain.Prose && isPerItem(input.Phrase) && slices.ContainsFunc(r.links, func(l link) bool {
		return l.from != nil && l.from.Noun != "" && input.isCalled(nouns(l.from.Noun))
	})
	if perItem && !conclusion.differs(r.value) {
		p.conflict(input, used)
	}
}

func isPerItem(phrase string) bool {
	return slices.ContainsFunc(words(phrase), func(word string) bool {
		return slices.Contains([]string{"each", "every", "per", "one", "average"}, word)
	})
}

// toldBefore returns the figures that prose gives between r and the start of the paragraph before it.
// There are none if that has a calculation of its own, or a heading comes between.
func (p *page) toldBefore(r *result) (told []*quantity) {
	const most = 8
	for _, q := range slices.Backward(p.recent) {
		if q.Block < r.Line.Block-1 || len(told) > 0 && q.Block != told[0].Block {
			break
		}
		if q.result != nil || p.blocks[q.Block].Kind != sdk.Paragraph || len(told) == most {
			return nil
		}
		told = append(told, q)
	}
	slices.Reverse(told)
	return told
}

// leadsTo reports whether a sentence draws the second figure as a conclusion from the first.
func (p *page) leadsTo(input, conclusion *quantity) bool {
	return input.End < conclusion.Start && slices.ContainsFunc(words(p.blocks[input.Block].Text[input.End:conclusion.Start]), func(word string) bool {
		return slices.Contains([]string{"so", "thus", "therefore", "hence", "giving", "gives", "making", "makes", "means"}, word)
	})
}
