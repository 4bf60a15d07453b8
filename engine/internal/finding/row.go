package finding

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Printed is a row's printed result, judged.
type Printed struct {
	Value, Step float64
	// Matches is set for loose rounding too, which Loose then marks.
	Matches, Loose bool
	// Coarse marks a right rounding to so few digits that it confirms nothing: 1 for 0.6.
	Coarse bool

	behind bool
	text   string
}

// Judge compares a row's printed result with its computed one. The planner has
// no say: agreement follows from printed precision alone.
func (rec *Record) Judge(row Row) (Printed, error) {
	computed, err := rec.Number(row.Computed)
	if err != nil {
		return Printed{}, err
	}
	if row.Reading == nil {
		f, err := rec.Figure(*row.Printed)
		if err != nil {
			return Printed{}, err
		}
		if computed, err = convert(computed, cmp.Or(row.Computed.As, row.Computed.Unit), f.Unit.Symbol); err != nil {
			return Printed{}, err
		}
		return compare(f, computed), nil
	}
	// The verdict stands beside the computed value, which may be from a later run than the reading.
	outcome := row.Computed
	outcome.Path = path.Dir(outcome.Path)
	reading, errReading := rec.fields(*row.Reading)
	judged, errJudged := rec.fields(outcome)
	value, _ := reading["printed"].(float64)
	step, _ := reading["step"].(float64)
	return Printed{
		Value: value, Step: step, Matches: judged["verdict"] == sdk.VerdictOK || judged["verdict"] == sdk.VerdictNote, Loose: judged["verdict"] == sdk.VerdictNote,
		text: withUnit(stepped(value, step), row.Computed.Unit),
	}, cmp.Or(errReading, errJudged)
}

func (rec *Record) fields(r evidence.Reference) (map[string]any, error) {
	value, err := rec.value(r)
	fields, _ := value.(map[string]any)
	return fields, err
}

// compare judges a result that no checker has read, by the rule that checkers judge by.
func compare(f fact.Figure, computed float64) Printed {
	result := units.Result{Value: f.Value, Step: f.Step}
	agreement := result.Agreement(computed, units.Spread{})
	return Printed{
		Value: f.Value, Step: f.Step, text: f.String(),
		Matches: agreement != units.Differs, Loose: agreement == units.Loosely, Coarse: agreement == units.Differs && result.RoundsFrom(computed),
	}
}

// rows returns the card's rows and its tally. It must run first, since it sets how many digits prose shows of their values.
func (r *renderer) rows() (rows []card.Row, tally string) {
	rows = make([]card.Row, len(r.draft.Rows))
	results := map[place][]Printed{}
	for i, row := range r.draft.Rows {
		shown := card.Row{Computed: must(r, r.Number, row.Computed), Unit: cmp.Or(row.Computed.As, row.Computed.Unit), RunID: row.Computed.Run, Mended: row.Mended}
		if row.Printed != nil {
			printed := must(r, r.Judge, row)
			shown.Printed, shown.Matches, shown.PrintedText = &printed.Value, &printed.Matches, printed.text
			r.measure(row, printed, shown.Computed)
			printed.behind = row.Behind
			at := place{row.Printed.Source, row.Printed.Span}
			results[at] = append(results[at], printed)
		}
		if row.Check != nil {
			shown.Passes = new(must(r, r.check, *row.Check).Pass)
		}
		rows[i] = shown
	}
	for i, row := range r.draft.Rows {
		rows[i].Label, rows[i].ComputedText, rows[i].ByModel = mark(r.text(row.Label), row.ByModel), must(r, r.output, row.Computed), row.ByModel
		if rows[i].Name, rows[i].Behind = r.text(row.Name), row.Behind; row.Behind {
			rows[i].Was = rows[i].PrintedText
		}
		if row.Printed != nil {
			cases := results[place{row.Printed.Source, row.Printed.Span}]
			rows[i].Disputed = slices.ContainsFunc(cases, func(p Printed) bool { return p.Matches != cases[0].Matches })
		}
		if row.Working != nil {
			rows[i].Working = r.working(row, rows[i])
		}
	}
	switch {
	case len(results) == 0 && len(r.draft.Workbooks) > 0:
		return rows, ""
	case len(rows)+len(r.draft.Limits) == 0:
		return rows, "Nothing was checked."
	}
	return rows, count(results)
}

type place struct {
	source string
	span   document.Span
}

// measure gives a computed value enough digits to show how it differs.
func (r *renderer) measure(row Row, printed Printed, computed float64) {
	digits := digitsBeside(printed.Value, printed.Step)
	for (!printed.Matches || printed.Loose) && digits < 8 && rounded(computed, digits) == rounded(printed.Value, digits) {
		digits++
	}
	r.digits[row.Computed] = max(digits, r.digits[row.Computed])
	if row.Reading != nil {
		r.steps[PrintedBy(*row.Reading, row.Computed.Unit)] = printed.Step
	}
}

// PrintedBy refers to the printed value in one of the calculator's results.
func PrintedBy(reading evidence.Reference, unit string) evidence.Reference {
	printed := Field(reading, "printed")
	printed.Unit = unit
	return printed
}

func count(results map[place][]Printed) string {
	if len(results) == 0 {
		return "There was no printed result to reproduce."
	}
	var right, loose, behind, wrong, open int
	for _, cases := range results {
		switch {
		case cases[0].behind:
			behind++
		case !slices.ContainsFunc(cases, func(p Printed) bool { return p.Matches }):
			wrong++
		case slices.ContainsFunc(cases, func(p Printed) bool { return !p.Matches }):
			open++
		case cases[0].Loose:
			right, loose = right+1, loose+1
		default:
			right++
		}
	}
	parts := []string{fmt.Sprintf("%d of %s reproduced", right, card.Plural(len(results), "printed result"))}
	if loose > 0 {
		parts[0] += fmt.Sprintf(" (%d with a note)", loose)
	}
	if behind > 0 {
		parts = append(parts, fmt.Sprintf("%d behind a change", behind))
	}
	if wrong > 0 {
		parts = append(parts, fmt.Sprintf("%d wrong", wrong))
	}
	if open > 0 {
		parts = append(parts, fmt.Sprintf("%d resting on a disputed input", open))
	}
	return strings.Join(parts, ", ") + "."
}
