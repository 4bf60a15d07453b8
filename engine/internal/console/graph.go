package console

import (
	"cmp"
	"errors"
	"net/url"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/audit"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/store"
)

// mostDrawn is how many of a thread's cards are drawn at a time.
const mostDrawn = 3

type graphView struct {
	Thread  chat.Thread
	Venue   venue
	Drawing *drawing
	// Earlier and Later lead to the thread's other cards.
	Earlier, Later span
	// Chosen is the message that was chosen, with the cards that it made stale in any thread.
	Chosen      *evidence.Source
	Invalidated []findingRow
	More        bool
	Unchoose    string
	// Threads has the newest card of each.
	Threads []findingRow
	Pager   pager
}

func (v *visit) graphPage() error {
	t, errThread := v.askedThread()
	heads, errHeads := v.list(v.view, v.page(tallPageSize), slices.Concat(store.Ending(card.Live), store.Ending(card.Stale), store.Ending(card.Dismissed))...)
	if err := errors.Join(errThread, errHeads); err != nil {
		return err
	}
	var page graphView
	heads, page.Pager = paginate(v, heads, tallPageSize, listedID)
	for _, head := range v.rows(heads) {
		// A thread's dismissed card yields to one that stands.
		if i := slices.IndexFunc(page.Threads, func(r findingRow) bool { return r.Thread == head.Thread }); i < 0 {
			page.Threads = append(page.Threads, head)
		} else if page.Threads[i].Status == card.Dismissed {
			page.Threads[i] = head
		}
	}
	if t == (chat.Thread{}) && len(heads) > 0 {
		t = heads[0].Card.Thread
	}
	if t != (chat.Thread{}) {
		if err := v.drawThread(&page, t); err != nil {
			return err
		}
	}
	return v.render("graph", "/graph", "Evidence graph", page)
}

func (v *visit) drawThread(page *graphView, t chat.Thread) error {
	all, err := v.findingsIn(t)
	if len(all) == 0 {
		return cmp.Or(err, notFound("thread with a card"))
	}
	from := v.firstDrawn(all)
	to := min(len(all), from+mostDrawn)
	starting := func(i int) string { return graphLink(t, "") + "&card=" + url.QueryEscape(all[i].Card.ID) }
	if page.Thread, page.Venue, page.Unchoose = t, v.venue(t.Channel), starting(from); from > 0 {
		page.Earlier = span{Text: plural(from, "earlier card"), Link: starting(max(0, from-mostDrawn))}
	}
	if to < len(all) {
		page.Later = span{Text: plural(len(all)-to, "later card"), Link: starting(to)}
	}
	graph, err := audit.DrawFindings(v.ctx, v.Store, all[from:to])
	if err != nil {
		return err
	}
	d, err := v.drawEvidence(graph, all[from:to], page.Unchoose)
	if err != nil {
		return err
	}
	page.Drawing = &d.drawing
	return v.choose(page, d, all[from:to])
}

// firstDrawn returns the index of the card that the address names, or of the first that its message made stale. Failing both, the newest are drawn.
func (v *visit) firstDrawn(findings []*finding.Finding) int {
	key := v.query("message")
	for _, wanted := range []func(*finding.Finding) bool{
		func(f *finding.Finding) bool { return f.Card.ID == v.query("card") },
		func(f *finding.Finding) bool {
			return slices.ContainsFunc(f.Causes, func(c finding.Cause) bool { return isOrCarries(key, c.Message) })
		},
	} {
		if i := slices.IndexFunc(findings, wanted); i >= 0 {
			return i
		}
	}
	return max(0, len(findings)-mostDrawn)
}

// isOrCarries reports whether a key is a source's, or that of the message which it came with.
func isOrCarries(key string, s evidence.Source) bool { return key == s.Key || key == s.Message() }

// messagesOf returns the sources that stand for the messages in some findings' graph.
func messagesOf(findings []*finding.Finding) (sources []evidence.Source) {
	for _, f := range findings {
		for _, cause := range f.Causes {
			sources = append(sources, cause.Message)
		}
	}
	for _, f := range findings {
		sources = append(sources, f.Sources...)
	}
	return sources
}

func (v *visit) choose(page *graphView, d *evidenceDrawing, findings []*finding.Finding) error {
	sources := messagesOf(findings)
	i := slices.IndexFunc(sources, func(s evidence.Source) bool { return isOrCarries(v.query("message"), s) })
	if i < 0 {
		return nil
	}
	d.choose("message:" + sources[i].Message())
	const most = 10
	listed, err := v.list(v.view, store.Page{Limit: most + 1}, store.Tag{Kind: store.StaleBy, Label: sources[i].Key})
	page.Chosen, page.Invalidated, page.More = &sources[i], v.rows(listed[:min(len(listed), most)]), len(listed) > most
	return err
}
