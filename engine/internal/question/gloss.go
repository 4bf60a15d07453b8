package question

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A Gloss is a model's account of a question whose wording no policy covers.
// It only points at the design's things and at the message's figures, so it has no room for a number.
type Gloss struct {
	// Version is that of the message. An edit may move its figures.
	Version string `json:"version,omitempty"`
	Kind    Kind   `json:"kind"`
	// Subject and Focus hold the ids of things.
	Subject   string   `json:"subject,omitempty"`
	Focus     []string `json:"focus,omitempty"`
	Uses      []Use    `json:"uses,omitempty"`
	Direction int      `json:"direction,omitempty"`
	BuildsOn  bool     `json:"builds_on,omitempty"`
}

// A Use says what one figure is for. Figure is its index among those that Reader.Figures returns.
type Use struct {
	Figure int     `json:"figure"`
	Of     string  `json:"of"`
	As     Purpose `json:"as"`
}

// A Purpose is what a figure does to a thing.
type Purpose string

// The purposes. Several values of one thing are a list.
const (
	AsValue     Purpose = "value"
	AsRise      Purpose = "rise"
	AsFall      Purpose = "fall"
	AsFactor    Purpose = "factor"
	AsRangeEnd  Purpose = "range_end"
	AsTolerance Purpose = "tolerance"
	AsGoal      Purpose = "goal"
)

// Purposes lists them all.
var Purposes = []Purpose{AsValue, AsRise, AsFall, AsFactor, AsRangeEnd, AsTolerance, AsGoal}

var shifts = map[Purpose]fact.Shift{AsRise: fact.More, AsFall: fact.Less, AsFactor: fact.Scaled}

// Figures returns a message's figures as they are written.
func (rd *Reader) Figures(message *document.Document) (figures []string) {
	r := rd.asOne(message)
	for _, f := range r.figures {
		figures = append(figures, strings.TrimSpace(r.text[f.start:f.end]))
	}
	return figures
}

// asOne starts to read a whole message as one question.
func (rd *Reader) asOne(message *document.Document) *reading {
	return rd.begin(message, textOf(message), rd.Facts.Message(message, fact.Setting{Addressed: true}).Facts)
}

// Glossed reads a message as a gloss says. The question has no kind if the gloss does not fit the message or the design.
func (rd *Reader) Glossed(message *document.Document, g Gloss) Question {
	r := rd.asOne(message)
	q := Question{Kind: g.Kind, Subject: r.thing(g.Subject), Direction: g.Direction, BuildsOn: g.BuildsOn}
	for _, id := range g.Focus {
		q.Focus = append(q.Focus, r.thing(id))
	}
	unused := slices.Clone(r.figures)
	for _, uses := range together(g.Uses) {
		t, figures := r.thing(uses[0].Of), r.groupFor(uses)
		if t == nil || figures == nil || !r.give(&q, t, figures, uses[0].As) {
			return Question{}
		}
		unused = slices.DeleteFunc(unused, func(f *figure) bool {
			return slices.ContainsFunc(uses, func(u Use) bool { return r.figures[u.Figure] == f })
		})
	}
	if q.Kind == Changes {
		if q.Versions = r.versions(); q.Versions == nil {
			q.Since = r.since()
		}
	} else if len(unused) > 0 {
		q.Unread = r.place(span{unused[0].start, unused[len(unused)-1].end})
	}
	if q.Kind == Sweep && q.Axes == nil && q.Subject != nil && isInput(q.Subject) {
		q.Axes = []Axis{{Thing: q.Subject, Ranged: true}}
	}
	if !q.isComplete() {
		return Question{}
	}
	r.takeOneValue(q)
	q.Doubt = r.doubt
	return q
}

func (r *reading) thing(id string) *Thing {
	if i := slices.IndexFunc(r.Things, func(t *Thing) bool { return t.ID == id }); i >= 0 {
		return r.Things[i]
	}
	return nil
}

// together groups the uses that give one thing its values, its range, its tolerance or its goal.
func together(uses []Use) (groups [][]Use) {
	for _, u := range uses {
		alike := func(g []Use) bool {
			return g[0].Of == u.Of && g[0].As.sets() == u.As.sets() && (u.As.sets() || g[0].As == u.As)
		}
		if i := slices.IndexFunc(groups, alike); i >= 0 {
			groups[i] = append(groups[i], u)
		} else {
			groups = append(groups, []Use{u})
		}
	}
	return groups
}

func (p Purpose) sets() bool { return p == AsValue || shifts[p] != "" }

// groupFor returns nil if some use is of a figure that the message lacks.
func (r *reading) groupFor(uses []Use) *group {
	g := &group{ranged: uses[0].As == AsRangeEnd}
	for _, u := range uses {
		if u.Figure < 0 || u.Figure >= len(r.figures) {
			return nil
		}
		f := *r.figures[u.Figure]
		// "Halved" is a factor whatever the gloss calls it, since its figure is nothing else.
		if f.spread, f.signed = u.As == AsTolerance, false; !f.Implied {
			f.Shift = shifts[u.As]
		}
		g.figures, g.span = append(g.figures, &f), f.span
	}
	return g
}

// give puts a group's values in a question, and reports whether the thing can take them.
func (r *reading) give(q *Question, t *Thing, g *group, as Purpose) bool {
	switch n := len(g.figures); {
	case as == AsGoal && n == 1 && q.takesGoalFor(t):
		q.Goal = &Setting{t, r.values(t, g)[0]}
	case t.Role == Stated:
		return false
	case as == AsTolerance && n <= 2:
		q.Tolerances = append(q.Tolerances, r.tolerance(t, g))
	case as.sets() && n == 1:
		q.Settings = append(q.Settings, Setting{t, r.values(t, g)[0]})
	case as.sets(), as == AsRangeEnd && n == 2:
		q.Axes = append(q.Axes, r.axis(t, g, r.values(t, g)))
	default:
		return false
	}
	return true
}

// takesGoalFor reports whether q still lacks a goal, and its kind allows one for a thing.
func (q Question) takesGoalFor(t *Thing) bool {
	switch q.Kind {
	case Solve:
		return q.Goal == nil && isResult(t)
	case Why, Value:
		return q.Goal == nil && t == q.Subject
	}
	return false
}

// isComplete reports whether a question has what its kind needs, and no value that its kind would pass over.
func (q Question) isComplete() bool {
	listed := slices.ContainsFunc(q.Axes, func(a Axis) bool { return !a.Ranged })
	if slices.Contains(q.Focus, nil) {
		return false
	}
	switch q.Kind {
	case Value, Depends:
		return q.Subject != nil && q.Settings == nil
	case Margin, Changes:
		return q.Settings == nil
	case Why:
		return q.Subject != nil
	case WhatIf:
		return q.Settings != nil
	case Sweep:
		return q.Axes != nil
	case Solve:
		return q.Subject != nil && isInput(q.Subject) && !listed
	case WorstCase:
		return !listed
	case Rank:
		return q.Subject == nil || isResult(q.Subject)
	}
	return false
}
