package console

import (
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/store"
)

// A documentReview is the card that stands for a document, with its marks. Row is nil if no card cites it.
type documentReview struct {
	marking

	Row *findingRow
}

// reviewOf chooses among the cards in a scope that cite a document. It reads them newest first, through
// any number of replacements, until one cannot be bettered or it has seen those of several threads.
func (v *visit) reviewOf(scope, sha256 string) (best documentReview, _ error) {
	const mostThreads = 5
	view, threads := v.view.Within(v.inScope(scope)...), map[chat.Thread]bool{}
	for page := (store.Page{Limit: 2}); ; page.Limit = min(4*page.Limit, 100) {
		listed, err := v.list(view, page, store.Tag{Kind: store.Cites, Label: sha256})
		if err != nil {
			return best, err
		}
		for _, l := range listed {
			if threads[l.Card.Thread], page.After = true, l.Card.ID; len(threads) > mostThreads && best.Row != nil {
				return best, nil
			}
			if best.Row != nil && best.rank() <= rankOf(l.Card, true, true) {
				continue // without the cost of decoding it
			}
			f, err := v.unfold(l)
			if err != nil {
				return best, err
			}
			if r := (documentReview{marksIn(f, sha256), new(v.row(l.Card, l.Since))}); !f.Withdrawn && (best.Row == nil || r.rank() < best.rank()) {
				if best = r; best.rank() == 0 {
					return best, nil
				}
			}
		}
		if len(listed) < page.Limit {
			return best, nil
		}
	}
}

func (r documentReview) rank() int { return rankOf(r.Card, len(r.marks) > 0, r.Subject) }

// rankOf is 0 for the best card to show a document with. What counts most is that it marks the
// document, then that it is live or at least not replaced, and then that the document is its subject.
func rankOf(c card.Card, marks, subject bool) (rank int) {
	for _, fault := range []bool{!marks, c.Status != card.Live, c.SupersededBy != "", !subject} {
		if rank *= 2; fault {
			rank++
		}
	}
	return rank
}

type documentRow struct {
	version
	Versions []version
	Review   documentReview
}

func (v *visit) documentsPage() error {
	if _, message, paged := strings.Cut(v.query("after"), "/"); paged && !v.sees(message) {
		return notFound("document")
	}
	readings, err := v.view.Readings(v.ctx, v.page(tallPageSize))
	if err != nil {
		return err
	}
	var page struct {
		Rows  []documentRow
		Pager pager
	}
	readings, page.Pager = paginate(v, readings, tallPageSize, store.Reading.ID)
	listed := map[family]bool{}
	for _, reading := range readings {
		read, err := v.versionRead(reading)
		if err != nil {
			return err
		}
		of := v.familyOf(read.Message.Channel, read.Name)
		if read.Key == "" || listed[of] {
			continue
		}
		listed[of] = true
		row := documentRow{version: read}
		if row.Versions, err = v.versions(of, 6); err != nil {
			return err
		}
		if len(row.Versions) > 0 {
			row.version = row.Versions[0]
		}
		if row.Review, err = v.reviewOf(of.scope, row.SHA256); err != nil {
			return err
		}
		page.Rows = append(page.Rows, row)
	}
	return v.render("documents", "/documents", "Documents", page)
}

// versionRead returns the zero version for a document that has been deleted, or that was only a copy of Rev's.
func (v *visit) versionRead(r store.Reading) (version, error) {
	m, err := v.message(r.Message)
	if m == nil {
		return version{}, err
	}
	for _, f := range m.Files {
		if found, err := v.version(*m, f); err != nil || found.SHA256 == r.SHA256 {
			return found, err
		}
	}
	return version{}, nil
}
