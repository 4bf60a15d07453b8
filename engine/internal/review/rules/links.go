package rules

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// noteLinks lists the online documents that Rev was pointed at, with one remark
// for each thing to send instead.
func (p *plan) noteLinks() {
	var advice []string
	links := map[string]phrase{}
	for _, l := range p.Dossier.Links {
		switch quote := cite(l.Message.Cite(evidence.Quote, l.Span)); {
		case l.Copy != nil:
			p.remark(card.Note, nil, "Rev does not open links, and takes {} for a copy of {}.", whole(l.Copy), quote)
		case slices.Contains(advice, l.Send):
			links[l.Send] = say("{}, {}", links[l.Send], quote)
		default:
			advice, links[l.Send] = append(advice, l.Send), quote
		}
	}
	for _, send := range advice {
		p.remark(unchecked, nil, "Rev does not open links, so it has not read {}. Attach {}.", links[send], say(send))
	}
}
