package rules

import (
	"context"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/sdk"
)

// A supply is what a quantity comes to, for those who take it from another source or another checker.
type supply struct {
	// now is empty if it cannot be worked out.
	now evidence.Reference
	// others holds what it comes to with each value that is in dispute.
	others []alternative
}

type alternative struct {
	given *value
	ref   evidence.Reference
}

// A replacement is a supply in place of the figure that is printed at a place.
type replacement struct {
	supply

	at evidence.Reference
	// behind is set if that figure does not give the supply.
	behind bool
	// rounded is set if it gives it only coarsely, so that a limit could hold by the rounding alone.
	rounded bool
	// split is set if that figure is a count, and the supply is no whole number. How to round it is its author's to say.
	split bool
}

// A producer is the working that gives a quantity.
type producer struct {
	*workings

	derivation int
}

// supplyOf returns what a quantity now comes to, by its working or else as it is stated.
func (p *plan) supplyOf(ctx context.Context, q *graph.Quantity) (s supply, _ error) {
	if by, derived := p.producers[q]; derived && !slices.ContainsFunc(q.Holding, q.Overrules) {
		return by.supply(), nil
	}
	values, err := p.holding(ctx, q)
	if r, replaced := p.replaced[q]; replaced && len(values) <= 1 {
		if s.others = r.others; r.now.To == "" {
			return s, err
		}
	}
	for i, v := range values {
		if i == 0 {
			s.now = v.ref
		} else {
			s.others = append(s.others, alternative{v, v.ref})
		}
	}
	return s, err
}

func (by producer) supply() (s supply) {
	now := by.outcome(by.derivation)
	if _, blocked := by.blocked[by.derivation]; blocked || now.Error != "" {
		return s
	}
	s.now = now.passedOn()
	for _, v := range by.alternatives(by.derivation) {
		s.others = append(s.others, alternative{v.value, v.outcomes[by.derivation].passedOn()})
	}
	return s
}

func (by producer) hasMoved() bool {
	return !fact.Same(by.outcome(by.derivation).Computed, by.Derivations[by.derivation].Computed)
}

// passedOn refers to the value that later workings take, which for a count is whole.
func (o outcomeAt) passedOn() evidence.Reference {
	if o.Whole == nil {
		return o.computed
	}
	return finding.Sibling(o.computed, "whole")
}

// closely is the factor within which a rounding makes no difference.
const closely = 1.005

// manyThings is the count from which one more or less hardly shows in a result.
const manyThings = 100

// follow gives each fed quantity what its feeder comes to, and reports whether any is new.
func (p *plan) follow(ctx context.Context, feeds []graph.Feed) (moved bool, _ error) {
	for _, feed := range feeds {
		s, err := p.supplyOf(ctx, feed.From)
		if err != nil {
			return false, err
		}
		r := replacement{supply: s, at: feed.Copy.Place()}
		if s.now.To != "" {
			number, err := p.Number(in(s.now, feed.Copy.Unit.Symbol))
			if err != nil {
				return false, err
			}
			by, derived := p.producers[feed.From]
			coarse := !fact.Within(closely, math.Abs(number), math.Abs(feed.Copy.Value))
			differs := !feed.Copy.Repeats(feed.Copy.Unit.ToSI(number)) || coarse && derived && by.hasMoved()
			r.behind = differs && !p.stillPrints(feed)
			if r.rounded = coarse && !r.behind; r.rounded {
				r.others = append(r.others, alternative{&value{ref: s.now, unrounded: true}, s.now})
			}
			isCount := feed.Copy.Bare() && feed.Copy.Step == 1 && math.Abs(number) < manyThings
			r.split = r.behind && isCount && number != math.Round(number)
		}
		moved = p.replace(feed.Copy.Of, r) || moved
	}
	return moved, nil
}

// stillPrints reports whether a copy has its feeder's printed figure, and that figure is still right.
func (p *plan) stillPrints(feed graph.Feed) bool {
	by, derived := p.producers[feed.From]
	return derived && by.outcome(by.derivation).Verdict != sdk.VerdictError && feed.From.Holds(feed.Copy.SI()) != nil
}

// replace reports whether r changes what a quantity's users take.
func (p *plan) replace(q *graph.Quantity, r replacement) bool {
	old, known := p.replaced[q]
	same := func(a, b evidence.Reference) bool {
		x, _ := p.Number(a) // one that is empty has none
		y, _ := p.Number(b)
		return a.To == b.To && fact.Same(x, y)
	}
	if known && same(old.now, r.now) && slices.EqualFunc(old.others, r.others, func(a, b alternative) bool { return same(a.ref, b.ref) }) {
		return false
	}
	p.replaced[q] = r
	for _, c := range slices.Concat(q.Holding, q.Retired) {
		delete(p.values, c)
	}
	return known || r.behind || r.now.To == "" || len(r.others) > 0
}

// isOf reports whether the figure that r replaces is what supports a candidate.
func (r replacement) isOf(c *graph.Candidate) bool {
	return slices.ContainsFunc(c.Support, func(s graph.Statement) bool { return s.Source.Key == r.at.Source && s.Span.Overlaps(r.at.Span) })
}

// reportFeeds says through what a source takes its inputs, and where it has fallen behind.
func (p *plan) reportFeeds(context.Context) error {
	for _, feed := range p.Graph.Feeds {
		q, r := feed.Copy.Of, p.replaced[feed.Copy.Of]
		name, from := nameOf(q), where(feed.From.Heard[0].Place())
		switch at := feed.Copy.Source.Cite(evidence.Quote, feed.Copy.Span); {
		case !slices.ContainsFunc(q.Holding, r.isOf):
			continue // chat has overruled it
		case r.now.To == "":
			p.leave("feeder", at, say("{}: {} comes from {}, which cannot be worked out with the changed inputs.", where(at), name, from))
			continue
		case r.behind && feed.Copy.Source.UnderReview:
			now := in(r.now, feed.Copy.Unit.Symbol)
			copies := slices.DeleteFunc(slices.Clone(q.Heard), func(s graph.Statement) bool { return s.Source != feed.Copy.Source })
			l, sentence := p.outdate(q, copies, []evidence.Reference{now}, feed.From.Heard[0].Place()), say("{} reads {}, but {} works it out as {}.", name, cite(feed.Copy.Cite()), from, cite(now))
			if l.sentences = append(l.sentences, say("In {}, {}", where(at), sentence)); r.split {
				l.obstacle = "a count has to be rounded"
			}
			l.add(at, sentence)
		default:
			p.draft.Inferred = append(p.draft.Inferred, say("{} ({}) comes from {}.", name, where(at), from))
		}
		if err := p.showFeed(feed, r); err != nil {
			return err
		}
	}
	for _, feed := range p.Graph.Cycles {
		at := feed.Copy.Source.Cite(evidence.Quote, feed.Copy.Span)
		p.leave("cycle", at, say("{}: {} comes from {}, which rests on it in turn. Rev does not follow a cycle, and took it as stated.",
			where(at), nameOf(feed.Copy.Of), whole(feed.From.Heard[0].Source)))
	}
	for _, n := range p.Graph.Namesakes {
		at := n.Input.Source.Cite(evidence.Quote, n.Input.Span)
		p.leave("namesake", at, say("{}: {} reads {}, and {} has {} under that name. If they are one quantity, have one document name the other.",
			where(at), nameOf(n.Input.Of), cite(n.Input.Cite()), whole(n.Result.Source), cite(n.Result.Cite())))
	}
	return nil
}

// showFeed gives a copy a row, unless it repeats a figure that is too round to have one.
func (p *plan) showFeed(feed graph.Feed, r replacement) error {
	printed := feed.Copy.Cite()
	if !feed.Copy.Source.UnderReview || printed.To != evidence.Figure || r.now.To != evidence.Output {
		return nil
	}
	row := finding.Row{Label: say("{} ({})", nameOf(feed.Copy.Of), where(printed)), Name: called(feed.Copy.Of), Computed: in(r.now, feed.Copy.Unit.Symbol), Printed: &printed, Behind: r.behind}
	judged, err := p.Judge(row)
	if judged.Matches != r.behind && !r.rounded {
		p.draft.Rows = append(p.draft.Rows, row)
	}
	return err
}
