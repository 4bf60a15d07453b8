package rules

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk/units"
)

// nameReach is how many bytes before a figure its name may start.
const nameReach = 40

// doubt lists what may make a review that has run untrue of the design.
func (p *plan) doubt(r *policy.Review, held options) {
	for _, id := range slices.DeleteFunc(r.Defaulted(), held.has) {
		if at, found := p.unexplained(p.Policies.Quantities[id]); found && p.isNewDoubt(id) {
			p.remarkAt(unchecked, at, "{} may be the {}, but Rev could not tell, and has used the policy’s default.", cite(at), label(id))
		}
	}
	if !p.isNewDoubt("review " + r.Name) {
		return
	}
	for _, s := range p.designSubjects() {
		p.doubtSecondValues(r, s)
		p.doubtFitness(r, s)
	}
}

func (p *plan) isNewDoubt(about string) bool {
	id := graph.InputID(about, p.design)
	known := p.doubted[id]
	p.doubted[id] = true
	return !known
}

// isSpare reports whether nothing has been made of a figure. What another optional pack makes of it does not count,
// or loading that pack would lift a doubt.
func (p *plan) isSpare(s *workspace.Source, figure fact.Fact, pack int) bool {
	f := figure.For(pack)
	stated := f.Stance == fact.Asserted && !f.Operand && !f.Historic && !f.Observed
	return stated && f.Quantity == "" && figure.For(0).Quantity == "" && p.workingAt(s.CiteFigure(f.Figure)) == nil
}

// unexplained returns the first spare figure that is of a quantity's kind, or that stands by its name.
func (p *plan) unexplained(q fact.Quantity) (evidence.Reference, bool) {
	unit := unitNamed(q.Unit)
	for _, s := range p.designSubjects() {
		for _, figure := range s.Facts {
			f := figure.For(q.Pack)
			lead, _ := s.Text.Quote(document.Span{Block: f.Span.Block, Start: max(f.Sentence.Start, f.Span.Start-nameReach), End: f.Span.Start})
			if p.isSpare(s, figure, q.Pack) && (mayBeIn(unit, f, s) || !f.Bare() && p.Policies.Reader.Names(lead, q.Name)) {
				return s.CiteFigure(f.Figure), true
			}
		}
	}
	return evidence.Reference{}, false
}

// mayBeIn reports whether a figure could be in a unit. A whole number alone counts or numbers too many things to say so.
func mayBeIn(unit units.Unit, f fact.Fact, s *workspace.Source) bool {
	if !unit.Dimension.IsZero() {
		return f.Unit.Dimension == unit.Dimension
	}
	return f.Unit.Symbol == unit.Symbol && (!f.Bare() || f.Step < 1 && s.Text.Blocks[f.Span.Block].Kind != document.Heading)
}

// doubtSecondValues lists a spare figure that comes straight after an input of its kind, as a worst case does after the typical value.
func (p *plan) doubtSecondValues(r *policy.Review, s *workspace.Source) {
	for i := 1; i < len(s.Facts) && r.HasFormulas(); i++ {
		for _, id := range r.Quantities {
			first, is := s.Facts[i-1].As(id)
			next := s.Facts[i].For(first.Pack)
			second := is && isBeside(s.Text, first, next) && isOtherValue(first, next)
			if second && !s.Facts[i].IsNamed() && p.isSpare(s, s.Facts[i], first.Pack) {
				at := s.CiteFigure(next.Figure)
				p.remarkAt(unchecked, at, "{} may be another value of the {}, and was not checked.", cite(at), label(id))
			}
		}
	}
}

func isOtherValue(first, next fact.Fact) bool {
	return !next.Bare() && next.Unit.Dimension == first.Unit.Dimension && !fact.Same(next.SI(), first.SI())
}

// isBeside reports whether two figures are in one sentence, or one cell.
func isBeside(text *document.Document, a, b fact.Fact) bool {
	row := text.Blocks[a.Span.Block]
	return a.Sentence == b.Sentence && columnAt(row, a.Span.Start) == columnAt(row, b.Span.Start)
}

// doubtFitness lists the first word by which a source may describe a case that a review is not for.
func (p *plan) doubtFitness(r *policy.Review, s *workspace.Source) {
	for i := 0; i < len(s.Text.Blocks) && r.NotFor != nil; i++ {
		if found := r.NotFor.FindStringIndex(s.Text.Blocks[i].Text); found != nil {
			at := s.Cite(evidence.Quote, document.Span{Block: i, Start: found[0], End: found[1]})
			p.remarkAt(unchecked, at, "the {} review does not allow for {}, so it may not hold here.", say(r.Label), cite(at))
			return
		}
	}
}
