package rules

import (
	"context"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// A part is a row or a column of a table, which gives a review inputs of its own. It is known by the first of those.
type part struct{ graph.Statement }

func (pt part) has(printed printedResult) bool {
	return printed.Source == pt.Source && printed.Example == pt.Example
}

func (pt part) name() phrase {
	if pt.Instance == "" {
		return say("the row in {}", where(pt.Place()))
	}
	return cite(pt.Source.Cite(evidence.Name, pt.InstanceAt))
}

// partsFor returns those that a review is to be run for, which is none unless its policy says so.
func (p *plan) partsFor(r *policy.Review) (parts []part) {
	for _, s := range p.designSubjects() {
		seen := map[int]bool{0: true}
		for f := range fact.Readings(s.Facts) {
			if r.Each && !seen[f.Example] && slices.Contains(r.Quantities, f.Quantity) && s.Text.Blocks[f.Span.Block].Kind == document.Row {
				seen[f.Example], parts = true, append(parts, part{graph.Statement{Fact: *f, Source: &s.Origin}})
			}
		}
	}
	return parts
}

// reviewParts runs a review for each part, with the design's values for whatever the part does not give.
func (p *plan) reviewParts(ctx context.Context, r *policy.Review, parts []part, design options, results []printedResult) error {
	defer func() { p.part = nil }()
	unread := p.unreadCells(r, parts)
	for _, c := range unread {
		at := c.source.Cite(evidence.Quote, c.Span)
		p.remarkAt(unchecked, at, "{} could not be read as the {}, so that part was not checked.", cite(at), label(c.input))
	}
	for i, pt := range parts {
		text := p.Dossier.Source(pt.Source.Key).Text
		if last := i+1 == len(parts) || parts[i+1].Source != pt.Source || text.Blocks[parts[i+1].Span.Block].Table != text.Blocks[pt.Span.Block].Table; last {
			if row := fact.UnreadRow(text, pt.Span.Block); row >= 0 {
				p.remarkAt(unchecked, pt.Source.Cite(evidence.Place, document.Span{Block: row}), "the table has more rows than a review reads, so those from here on were not checked.")
			}
		}
		if slices.ContainsFunc(unread, func(c unreadCell) bool { return c.isOf(pt) }) {
			continue
		}
		held := maps.Clone(design)
		for _, name := range r.Quantities {
			own, err := p.local(ctx, p.Policies.Quantities[name], printedResult{Statement: pt.Statement})
			if err != nil {
				return err
			} else if len(own) > 0 {
				held[name] = own
			}
		}
		p.part = say(" for {}", pt.name())
		printed := slices.DeleteFunc(slices.Clone(results), func(printed printedResult) bool { return !pt.has(printed) })
		if err := p.reviewCase(ctx, &reviewed{Review: r, part: &pt}, held, printed); err != nil {
			return err
		}
	}
	return nil
}
