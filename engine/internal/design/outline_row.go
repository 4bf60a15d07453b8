package design

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// addRows gives each result the values that the card has computed for it.
func (o *outline) addRows() {
	unread := map[*Quantity][]string{} // the runs behind the results that no working gives
	for i, row := range o.Draft.Rows {
		shown := o.Card.Rows[i]
		q := cmp.Or(o.computedBy[outputOf(row.Computed)], o.at(row.Printed))
		if row.Mended {
			continue
		} else if q == nil {
			q = o.add(&Quantity{ID: idFor(shown), Name: cmp.Or(shown.Name, shown.Label), Place: row.Printed})
		}
		if o.computedBy[outputOf(row.Computed)] = q; row.Printed != nil {
			o.printedAt[placeOf(*row.Printed)] = q
		}
		if q.record(shown, row.Computed); row.Reading == nil && q.Operands == nil && q.Role == Result {
			unread[q] = append(unread[q], row.Computed.Run)
		}
	}
	for _, q := range o.quantities {
		if len(q.Values) > 1 && q.Values[0].Output != nil {
			q.tellCasesApart()
		} else {
			q.Values[0].Case = ""
		}
	}
	for q, runs := range unread {
		for _, id := range runs {
			for _, operand := range o.takenBy(id) {
				q.takes(operand)
			}
		}
	}
}

// idFor names a result that is not in the graph, so that the card's replacement gives it the same id.
func idFor(row card.Row) string {
	return "r" + evidence.Digest([]byte(row.Label))[:10]
}

// record takes in one row. A result has several if it is printed twice, or if an input has several values.
func (q *Quantity) record(row card.Row, output evidence.Reference) {
	if q.Standing != nil && slices.ContainsFunc(q.Standing.Holding, q.Standing.Overrules) {
		return // it is chat's value that the rest takes
	}
	if len(q.Values) > 0 && q.Values[0].Output == nil {
		q.Values = nil
	}
	// One row may call it by its symbol, and another by a policy's name.
	if q.Role = Result; row.ByModel {
		q.Name = row.Label
	} else if q.Name == graph.Unnamed {
		q.Name, q.Placed = cmp.Or(row.Name, row.Label), row.Name == ""
	} else if len(row.Name) > len(q.Name) {
		q.Name = row.Name
	}
	if !slices.ContainsFunc(q.Values, func(v Value) bool { return v.Text == row.ComputedText || outputOf(*v.Output) == outputOf(output) }) {
		q.Values = append(q.Values, Value{Text: row.ComputedText, Output: &output, Case: row.Name})
	}
	state := stateOf(row)
	if q.State == AsPrinted || slices.Index(severity, state) > slices.Index(severity, q.State) {
		q.State = state
	}
	if state != Reproduced && row.PrintedText != "" {
		q.Printed = row.PrintedText
	}
}

// tellCasesApart deals with a result that was worked out for several values of an input. Its rows are
// called "power" and "power at 2 A", so the part from "at" on moves from the name to the value.
func (q *Quantity) tellCasesApart() {
	for i, v := range q.Values {
		q.Values[i].Case = "as written"
		if at := strings.LastIndex(v.Case, " at "); at >= 0 {
			q.Name, q.Values[i].Case = v.Case[:at], v.Case[at+1:]
		}
	}
	if q.State != "" && q.State != Reproduced {
		q.State = Disputed
	}
}

// severity orders the states that a row can have.
var severity = []State{"", Reproduced, Behind, Wrong, Disputed}

func stateOf(row card.Row) State {
	switch {
	case row.Matches == nil:
		return ""
	case row.Disputed:
		return Disputed
	case row.Behind:
		return Behind
	case *row.Matches:
		return Reproduced
	}
	return Wrong
}

// takenBy returns the quantities that a run was given, looking through the runs that only work a value out on the way.
func (o *outline) takenBy(id string) []*Quantity {
	taken, known := o.taken[id]
	if known {
		return taken
	}
	run := o.run(id)
	if run == nil {
		return nil
	}
	for _, pointer := range slices.Sorted(maps.Keys(run.Origins)) {
		switch origin := run.Origins[pointer]; {
		case origin.To == evidence.Output && o.computedBy[outputOf(origin)] == nil:
			taken = append(taken, o.takenBy(origin.Run)...)
		case origin.To == evidence.Output:
			taken = append(taken, o.computedBy[outputOf(origin)])
		case origin.To == evidence.Figure || origin.To == evidence.Quote:
			taken = append(taken, o.at(&origin))
		}
	}
	o.taken[id] = taken
	return taken
}
