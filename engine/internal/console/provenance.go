package console

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A provenance accounts for one number on a card.
type provenance struct {
	Finding findingRow
	Number  string
	Within  prose
	// Quoted is where a source prints the number, or the result that it is set beside.
	Quoted *excerpt
	// Computed is set if the number is a run's own, and not read from a source.
	Computed bool
	Run      *runView
}

func (v *visit) provenancePage() error {
	f, err := v.finding(v.r.PathValue("id"))
	if err != nil {
		return err
	}
	refs := f.Draft.References()
	i := slices.IndexFunc(refs, func(r evidence.Reference) bool { return numberID(r) == v.r.PathValue("number") })
	if i < 0 {
		return notFound("number on that card")
	}
	p, ref := provenance{Finding: v.row(f.Card, f.Published)}, refs[i]
	if p.Number, p.Within = v.cardOf(f).number(numberLink(f.Card.ID, ref)); p.Number == "" {
		return notFound("number on that card")
	}
	quoted, focus := ref, ref
	p.Computed = ref.Run != ""
	if row := rowOf(f, ref); row != nil {
		quoted, focus, p.Computed = *row.Printed, row.Computed, ref == row.Computed
	}
	if quoted.Source != "" {
		if p.Quoted, err = v.excerpt(quoted.Source, quoted.Span, f.Published); err != nil {
			return err
		}
	}
	id := focus.Run
	if id == "" {
		id, err = v.runTaking(f, focus)
	}
	if id != "" {
		p.Run, err = v.runView(id, focus)
	}
	if err != nil {
		return err
	}
	return v.render("provenance", "/findings", "Where "+clip(p.Number, 40)+" comes from", p)
}

// rowOf returns the row that sets a number beside another, or nil. A result
// that is printed once and computed for several cases has its worst row.
func rowOf(f *finding.Finding, ref evidence.Reference) *finding.Row {
	var found *finding.Row
	for i, row := range f.Draft.Rows {
		asRead := row.Reading != nil && finding.PrintedBy(*row.Reading, row.Computed.Unit) == ref
		has := row.Printed != nil && (row.Computed == ref || samePlace(*row.Printed, ref) || asRead)
		if has && f.Card.Rows[i].Wrong() {
			return &row
		} else if has {
			found = cmp.Or(found, &row)
		}
	}
	return found
}

func samePlace(a, b evidence.Reference) bool {
	return a.Source != "" && a.Source == b.Source && a.Span == b.Span
}

// runTaking returns the first of a card's runs that took a figure as an input,
// or else the first that was given the figure's whole source, or "".
func (v *visit) runTaking(f *finding.Finding, figure evidence.Reference) (string, error) {
	var reader string
	for _, cited := range f.Card.Runs {
		run, err := v.Store.Run(v.ctx, cited.RunID)
		if run == nil {
			return "", err
		}
		for _, origin := range run.Origins {
			if origin.To == evidence.Whole && origin.Source == figure.Source {
				reader = cmp.Or(reader, run.RunID)
			} else if samePlace(origin, figure) {
				return run.RunID, nil
			}
		}
	}
	return reader, nil
}
