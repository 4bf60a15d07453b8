package console

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/audit"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// mostRuns is how many of a card's runs are drawn.
const mostRuns = 6

// An evidenceDrawing shows the messages, documents and runs that some cards rest on.
type evidenceDrawing struct {
	drawing

	graph audit.Graph
	drawn map[string]bool
}

// drawEvidence takes the address that shows these findings, to which a message's box adds its choice.
func (v *visit) drawEvidence(g audit.Graph, findings []*finding.Finding, address string) (*evidenceDrawing, error) {
	d := &evidenceDrawing{drawing{Label: "Messages and documents feed runs, which support cards"}, g, map[string]bool{}}
	sources, acts := messagesOf(findings), map[string]string{}
	slices.SortStableFunc(sources, func(a, b evidence.Source) int { return cmp.Compare(a.TS.Micros(), b.TS.Micros()) })
	for _, f := range findings {
		for _, cause := range f.Causes {
			acts[cause.Message.Key] = cause.Act
		}
	}
	for _, s := range sources {
		b, err := v.messageBox(s, findings[0].Card, acts[s.Key])
		if err != nil {
			return nil, err
		}
		b.Link = address + "&message=" + url.QueryEscape(s.Message())
		if d.add(b); s.IsDocument() {
			d.add(box{ID: "document:" + cmp.Or(s.SHA256, s.Key), Kind: "document", Head: s.Name, Link: documentLink(s.Key)})
		}
	}
	for _, f := range findings {
		d.addRuns(f.Card)
	}
	for _, f := range findings {
		c := f.Card
		d.add(box{ID: "finding:" + c.ID, Kind: "finding", State: string(c.Status), Says: string(c.Status), Head: clip(c.Headline, 90), Text: c.Tally, Link: findingLink(c.ID)})
	}
	d.addArrows()
	return d, nil
}

func (d *evidenceDrawing) add(b box) {
	if !d.drawn[b.ID] {
		d.drawn[b.ID], d.Boxes = true, append(d.Boxes, b)
	}
}

// messageBox shows the message that a source is or came with, or the act that stands in for one.
func (v *visit) messageBox(s evidence.Source, beside card.Card, act string) (box, error) {
	b := box{ID: "message:" + s.Message(), Kind: "message", Head: s.Author.String(), Text: "This message has been deleted.", Stays: true}
	switch {
	case s.TS == "":
		b.Text = act
		return b, nil
	case s.Channel.ID != beside.Thread.Channel:
		b.Head += " · " + v.venue(s.Channel.ID).String()
	default:
		b.Head += " · " + s.TS.Time().Format("2 Jan 15:04")
	}
	m, err := v.message(s.Message())
	if m != nil {
		b.Text = clip(m.Text, 110)
	}
	return b, err
}

func (d *evidenceDrawing) addRuns(c card.Card) {
	d.Omitted += max(0, len(c.Runs)-mostRuns)
	for _, run := range c.Runs[:min(len(c.Runs), mostRuns)] {
		b := box{ID: "run:" + run.RunID, Kind: "run", Head: run.Checker, Link: runLink(run.RunID)}
		i := slices.IndexFunc(d.graph.Nodes, func(n audit.Node) bool { return n.ID == b.ID })
		if i < 0 {
			continue
		} else if stored := d.graph.Nodes[i].Status; stored != "passed" {
			b.State, b.Says = verdictOf(stored).Class, verdictOf(stored).Words
		}
		b.Text = computedBy(c, run.RunID, b.State != "")
		d.add(b)
	}
}

// computedBy gives the most telling of the values that a card shows from a run.
func computedBy(c card.Card, run string, failed bool) string {
	rows := slices.DeleteFunc(slices.Clone(c.Rows), func(r card.Row) bool { return r.RunID != run })
	wrong := slices.IndexFunc(rows, card.Row.Wrong)
	switch {
	case failed && wrong < 0:
		return "Found a fault, which the card explains"
	case len(rows) == 0:
		return "Worked out a step on the way to the card"
	}
	row := rows[max(0, wrong)]
	switch {
	case row.Matches != nil && !*row.Matches:
		return "Gave " + row.ComputedText + ", where " + row.PrintedText + " is printed"
	case len(rows) > 1:
		return "Gave " + row.ComputedText + " and " + plural(len(rows)-1, "other value")
	}
	return "Gave " + row.ComputedText
}

var arrowLabels = map[string]string{"invalidates": "made stale", "replaced_by": "replaced by"}

func (d *evidenceDrawing) addArrows() {
	for _, e := range d.graph.Edges {
		if d.drawn[e.From] && d.drawn[e.To] && !d.goesThroughRun(e) {
			d.Arrows = append(d.Arrows, arrow{From: e.From, To: e.To, Kind: e.Kind, Label: arrowLabels[e.Kind]})
		}
	}
}

// goesThroughRun reports whether an edge to a card only repeats a way through one of the card's runs.
func (d *evidenceDrawing) goesThroughRun(direct audit.Edge) bool {
	return direct.Kind == "supports" && slices.ContainsFunc(d.graph.Edges, func(e audit.Edge) bool {
		return e.From == direct.From && e.Kind == "feeds" && d.drawn[e.To] && slices.Contains(d.graph.Edges, audit.Edge{From: e.To, To: direct.To, Kind: "supports"})
	})
}

// choose lights a message with the cards that it made stale, and marks their replacements. If it made none stale, it lights what rests on it.
func (d *evidenceDrawing) choose(message string) {
	light := map[string]string{message: "lit"}
	spread := func(to string, kinds ...string) (found bool) {
		for _, a := range d.Arrows {
			if light[a.From] == "lit" && light[a.To] == "" && slices.Contains(kinds, a.Kind) {
				light[a.To], found = to, true
			}
		}
		return found
	}
	spread("lit", "carries")
	followed := []string{"carries", "invalidates", "replaced_by"}
	if spread("lit", "invalidates") {
		spread("heir", "replaced_by")
	} else {
		followed = []string{"carries", "feeds", "supports"}
		for spread("lit", followed...) {
		}
	}
	for i, b := range d.Boxes {
		d.Boxes[i].Light = cmp.Or(light[b.ID], "dim")
	}
	if i := slices.IndexFunc(d.Boxes, func(b box) bool { return b.Kind == "finding" && b.Light == "lit" }); i >= 0 {
		d.Boxes[i].Current = true
	}
	for i, a := range d.Arrows {
		if d.Arrows[i].Light = "dim"; light[a.From] == "lit" && light[a.To] != "" && slices.Contains(followed, a.Kind) {
			d.Arrows[i].Light = "lit"
		}
	}
}
