package rules

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/review"
)

// A Case gives some nodes other values.
type Case map[*Node]Value

// With returns the case with one more value.
func (c Case) With(n *Node, v Value) Case {
	next := Case{}
	maps.Copy(next, c)
	next[n] = v
	return next
}

// A Point is a design as it comes out in one case.
type Point struct {
	Case Case

	// values and standings hold what the case has reached.
	values    map[*Node]Value
	standings map[*Limit]Standing
	// fresh holds, for each stage that has been worked, the count of changes at which it was.
	fresh   map[stage]int
	changed map[*Node]int
	changes int
}

func newPoint(c Case) *Point {
	pt := &Point{Case: c, values: map[*Node]Value{}, standings: map[*Limit]Standing{}, fresh: map[stage]int{}, changed: map[*Node]int{}}
	for n, v := range c {
		pt.changes++
		pt.values[n], pt.changed[n] = v, pt.changes
	}
	return pt
}

// Value returns what a node comes to.
func (pt *Point) Value(n *Node) Value {
	if v, reached := pt.values[n]; reached {
		return v
	}
	return n.Held
}

// Reached reports whether a node was given a value, or was worked out again.
func (pt *Point) Reached(n *Node) bool { return pt.changed[n] > 0 }

// Standing returns what has come of a limit.
func (pt *Point) Standing(l *Limit) Standing {
	if s, reached := pt.standings[l]; reached {
		return s
	}
	return l.Held
}

// set records a result, unless the case gives it.
func (pt *Point) set(n *Node, v Value) {
	if _, given := pt.Case[n]; given {
		return
	}
	if old, reached := pt.values[n]; !reached || old.Known() != v.Known() || !fact.Same(old.SI, v.SI) {
		pt.changes++
		pt.changed[n] = pt.changes
	}
	pt.values[n] = v
}

// isDue reports whether a stage takes a node that has changed since it was last worked, and notes that it is being worked.
func (pt *Point) isDue(st stage) (due bool) {
	for n, at := range pt.changed {
		due = due || at > pt.fresh[st] && st.takes(pt, n)
	}
	pt.fresh[st] = pt.changes
	return due
}

// A stage is the part of a design that one checker works out: a source's reading, or a policy's review.
type stage interface {
	takes(pt *Point, n *Node) bool
	work(ctx context.Context, focus *Focus, points []*Point) error
}

// A Focus is the part of a design that an answer needs. Nothing else is worked out.
type Focus struct {
	wanted, needed map[*Node]bool
	limits         map[*Limit]bool
}

// FocusOn returns the focus on some nodes and limits, and all that they rest on.
func FocusOn(nodes []*Node, limits []*Limit) *Focus {
	f := &Focus{map[*Node]bool{}, map[*Node]bool{}, map[*Limit]bool{}}
	var pending []*Node
	for _, n := range nodes {
		f.wanted[n], pending = true, append(pending, n)
	}
	for _, l := range limits {
		f.limits[l], pending = true, append(pending, l.Operands...)
	}
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !f.needed[n] {
			f.needed[n], pending = true, append(pending, n.Operands...)
		}
	}
	return f
}

// RestsOn reports whether a node is in the focus, or something there follows from it.
func (f *Focus) RestsOn(n *Node) bool { return f.needed[n] }

// Reach returns the results and the limits that follow from any of some nodes.
func (e *Explorer) Reach(from ...*Node) (results []*Node, limits []*Limit) {
	users, reached := map[*Node][]*Node{}, map[*Node]bool{}
	for _, n := range e.Nodes {
		for _, operand := range n.Operands {
			users[operand] = append(users[operand], n)
		}
	}
	for pending := slices.Clone(from); len(pending) > 0; pending = pending[1:] {
		if n := pending[0]; !reached[n] {
			reached[n], pending = true, append(pending, users[n]...)
		}
	}
	for _, n := range e.Nodes {
		if reached[n] && n.Shown() && !slices.Contains(from, n) {
			results = append(results, n)
		}
	}
	for _, l := range e.Limits {
		if slices.ContainsFunc(l.Operands, func(n *Node) bool { return reached[n] }) {
			limits = append(limits, l)
		}
	}
	return results, limits
}

// Work returns a point for each case. A source's cases share one run, and each of a review's takes its own.
func (e *Explorer) Work(ctx context.Context, focus *Focus, cases ...Case) ([]*Point, error) {
	points := make([]*Point, len(cases))
	for i, c := range cases {
		points[i] = newPoint(c)
	}
	// Feeds have no cycle, so each round settles at least one more stage, or one more shifted result.
	for round, moved := 0, true; moved; round++ {
		if moved = false; round > len(e.stages)+mostShifts {
			return nil, errUnsettled
		}
		for _, st := range e.stages {
			due := slices.DeleteFunc(slices.Clone(points), func(pt *Point) bool { return !pt.isDue(st) })
			if len(due) == 0 {
				continue
			}
			if err := cmp.Or(ctx.Err(), st.work(ctx, focus, due)); err != nil {
				return nil, err
			}
			moved = true
		}
	}
	return points, nil
}

const mostShifts = 32

var errUnsettled = fmt.Errorf("%w: its results go on changing each other", review.ErrRefused)

// Search lets a search use the explorer, and keeps none of its runs. Only numbers and verdicts outlive it.
func (e *Explorer) Search(search func() error) error {
	runs, values := maps.Clone(e.p.runs), maps.Clone(e.p.values)
	e.p.searching = true
	defer func() { e.p.runs, e.p.values, e.p.searching = runs, values, false }()
	return e.p.Scratch(search)
}
