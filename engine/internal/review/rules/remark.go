package rules

import (
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/sdk"
)

// reportRemarks words what a checker has said of a source, besides its results.
func (p *plan) reportRemarks(w *workings) {
	var limited map[int]bool
	if w.source.Text.Workbook != nil {
		limited = p.limitedRows(w)
	}
	for i, r := range w.Unchecked {
		at := w.quote(r.At)
		settled := limited[r.At.Block] && !strings.Contains(w.source.Text.Blocks[r.At.Block].Text, "=")
		if r.Failed || w.OfWorkbook || !p.claimed.overlap(at) && !settled {
			left := p.leave(r.Reason, at, w.remark("unchecked", i, at))
			if left.Failed, left.More = r.Failed, w.more("unchecked", i, r); w.source.Text.Locate(at.Span).Cell != "" {
				left.Brief = say("{} ({}).", cite(w.Output("", "unchecked", i, "reason")), where(at))
			}
		}
	}
	for i, r := range w.Faults {
		at := w.quote(r.At)
		fault := p.remark(card.Error, &at, "{}", w.remark("faults", i, at))
		if fault.Kind, fault.More = w.within(at)+r.Reason, w.more("faults", i, r); r.Mended != nil {
			mended := w.Output(r.Mended.Unit, "faults", i, "mended", "value")
			fault.Brief = say("{} Mended, it comes to {}.", fault.Short(), cite(mended))
			fault.Text = say("{} Mended, it comes to {}.", fault.Text, cite(mended))
			p.draft.Rows = append(p.draft.Rows, finding.Row{Label: say("{}, once mended", where(at)), Computed: mended, Mended: true})
		}
	}
	for i, r := range w.Notes {
		at := w.quote(r.At)
		note := p.remark(card.Note, &at, "{}", w.remark("notes", i, at))
		note.Kind, note.More = w.Source+" note "+r.Reason, w.more("notes", i, r)
	}
}

// more refers to the count of the places that a remark stands for besides its own, if there are any.
func (w *workings) more(list string, i int, r sdk.Remark) *evidence.Reference {
	if r.More == 0 {
		return nil
	}
	return new(w.Output("", list, i, "more"))
}

// claimMended keeps a figure that is at fault from having a second verdict, or a tick.
func (p *plan) claimMended(w *workings) {
	for _, r := range w.Faults {
		if r.Mended != nil && len(w.now) == 0 {
			p.claimed.add(w.quote(r.At))
		}
	}
}

// remark words an item of one of a reading's lists of remarks.
func (w *workings) remark(list string, i int, at evidence.Reference) phrase {
	reason := cite(w.Output("", list, i, "reason"))
	if at.Span.Start == at.Span.End {
		return say("{}: {}.", where(at), reason)
	}
	return say("{}: {}: {}.", where(at), cite(at), reason)
}
