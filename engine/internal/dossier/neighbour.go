package dossier

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A neighbour is a source that is not under review, but may give a subject an input or a limit:
// a document elsewhere in the scope, or a message that sets a bound.

// The most names that one review looks for, and the most messages that it takes in for them.
const (
	mostLabels     = 500
	mostNeighbours = 12
)

// FindNeighbours takes in the newest sources that have a figure under any of some labels, and reports whether there were new ones.
func (d *Dossier) FindNeighbours(ctx context.Context, labels []graph.Label) (found bool, _ error) {
	var terms, spoken []string
	for _, l := range labels {
		if term := workspace.LabelTerm(l.Keyword, l.Dimension); !d.labels[term] && len(d.labels) < 2*mostLabels {
			terms, spoken = append(terms, term), append(spoken, workspace.SaidTerm(l.Keyword))
			d.labels[term], d.labels[spoken[len(spoken)-1]] = true, true
		}
	}
	for i := 0; i < len(d.Documents) && len(terms) > 0; i++ {
		for _, word := range d.Documents[i].About {
			if term := workspace.SaidTerm(word); !d.labels[term] && len(d.labels) < 2*mostLabels {
				d.labels[term], spoken = true, append(spoken, term)
			}
		}
	}
	if d.Alone || len(terms) == 0 {
		return false, nil
	}
	said, err := d.index.RecallAny(ctx, spoken, d.channels, d.Until)
	for _, hit := range said {
		if err == nil && !d.entered[hit.Key()] && !d.outOfSight(hit) {
			_, err = d.read(ctx, hit, nil)
			found = true
		}
	}
	if err != nil {
		return false, err
	}
	hits, err := d.index.RecallAny(ctx, terms, d.channels, d.Until)
	if err != nil {
		return false, err
	}
	for _, hit := range slices.Backward(hits) {
		if hit.Thread() == d.Thread || d.near[hit.Key()] || d.outOfSight(hit) {
			continue
		}
		if d.Thronged = len(d.near) == mostNeighbours; d.Thronged {
			break
		}
		if d.near[hit.Key()], found = true, true; !d.entered[hit.Key()] {
			if _, err := d.read(ctx, hit, nil); err != nil {
				return false, err
			}
		}
	}
	if found {
		err = d.findVersions(ctx)
		d.settle()
	}
	return found, err
}

// Neighbours returns those that have been found, with documents in the versions that hold.
func (d *Dossier) Neighbours() (neighbours []*workspace.Source) {
	for _, family := range d.Families {
		isNear := func(doc *workspace.Source) bool { return d.near[doc.Message()] }
		if !family.reviewed && slices.ContainsFunc(family.Versions, isNear) {
			neighbours = append(neighbours, family.Holding...)
		}
	}
	for _, m := range d.history {
		if m.Bounds() && (d.near[m.Key] || m.Thread == d.Thread && !d.isSubject(m)) {
			neighbours = append(neighbours, m)
		}
	}
	return neighbours
}
