package finding

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// The actions of an answer's buttons.
const (
	// Adopt targets a what-if, and makes its values hold.
	Adopt = "adopt"
	// Mean targets one of the things that a question could be about, as "answer.choice".
	Mean = "mean"
)

// A Reply is what a draft says if it answers a question.
type Reply struct {
	Kind     string
	Passages []Passage
	Plot     *Plot
	// Digits holds how many to show of the values that deserve more than a result does.
	Digits map[evidence.Reference]int
	// Options are what the question could be about, and Supposed the values that could be adopted.
	Options  []Option
	Supposed []Supposition
}

// A Passage is a line or a table.
type Passage struct {
	Text  Phrase
	Table [][]Phrase
	// Notice is a line that holds no value of the design, such as the most points that a sweep may have.
	Notice string
}

// A Plot is a card.Plot before it is filled in. An empty reference is a missing point.
type Plot struct {
	X, Y   Series
	Bounds []Series
}

// A Series is a card.Series before it is filled in.
type Series struct {
	Label  Phrase
	Unit   string
	Values []evidence.Reference
}

// An Option is one thing that a name could mean.
type Option struct {
	ID    string
	Label Phrase
}

// A Supposition is one value of a what-if.
type Supposition struct {
	Target chat.Target
	Value  evidence.Reference
}

func (reply *Reply) phrases() (phrases []Phrase) {
	if reply == nil {
		return nil
	}
	for _, p := range reply.Passages {
		phrases = append(append(phrases, p.Text), slices.Concat(p.Table...)...)
	}
	for _, o := range reply.Options {
		phrases = append(phrases, o.Label)
	}
	if plot := reply.Plot; plot != nil {
		for _, series := range append([]Series{plot.X, plot.Y}, plot.Bounds...) {
			phrases = append(phrases, series.Label)
		}
	}
	return phrases
}

// An Answer is a reply that has been filled in, with what its thread is to remember of it.
type Answer struct {
	card.Answer

	Memo Memo
	// Cited are the sources that it rests on.
	Cited []evidence.Source
}

// RenderAnswer fills in a draft that has a Reply. It fails if any reference stands for nothing.
func RenderAnswer(d *Draft, rec *Record, thread chat.Thread) (*Answer, error) {
	r, f := newRenderer(d, rec, thread), new(Finding)
	r.measureMargins()
	maps.Copy(r.digits, d.Reply.Digits)
	f.Card.Rows, _ = r.rows()
	r.cite(f)
	a := &Answer{Cited: f.Sources, Answer: card.Answer{
		ID: evidence.NewID("A"), Kind: d.Reply.Kind, Rows: f.Card.Rows, Limits: r.limits(f.Card.Rows, nil), Sources: f.Card.Sources, Runs: f.Card.Runs,
	}}
	for _, p := range d.Reply.Passages {
		a.Say(r.passage(p))
	}
	if plot := d.Reply.Plot; plot != nil {
		a.Plot = &card.Plot{X: r.series(plot.X), Y: r.series(plot.Y)}
		for _, bound := range plot.Bounds {
			a.Plot.Bounds = append(a.Plot.Bounds, r.series(bound))
		}
	}
	a.Memo = Memo{ID: a.ID, Kind: AnswerMemo, Text: clip(a.Text, 1000), Work: r.work(f.Card)}
	for _, o := range d.Reply.Options {
		a.Offer(o.ID, r.briefly(o.Label))
	}
	for _, s := range d.Reply.Supposed {
		a.Memo.Settings = append(a.Memo.Settings, Setting{s.Target, must(r, r.Number, s.Value), cmp.Or(s.Value.As, s.Value.Unit)})
	}
	return a, r.err
}

// Offer adds a button for one thing that the question could be about.
func (a *Answer) Offer(id, label string) {
	a.Buttons = append(a.Buttons, card.Button{Label: label, Action: Mean, Target: fmt.Sprint(a.ID, ".", len(a.Memo.Options))})
	a.Memo.Options = append(a.Memo.Options, id)
}

func (r *renderer) passage(p Passage) card.Passage {
	shown := card.Passage{Text: cmp.Or(p.Notice, r.capitalized(p.Text, r.briefly(p.Text)))}
	for _, row := range p.Table {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = r.briefly(cell)
		}
		shown.Table = append(shown.Table, cells)
	}
	return shown
}

func (r *renderer) series(s Series) card.Series {
	shown := card.Series{Label: r.briefly(s.Label), Unit: s.Unit, Values: make([]*float64, len(s.Values))}
	for i, ref := range s.Values {
		if ref.To != "" {
			shown.Values[i] = new(must(r, r.Number, ref))
		}
	}
	return shown
}
