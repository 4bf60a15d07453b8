package console

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/audit"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/engine/internal/store"
)

// A verdict is how a run ended, as a class and in words.
type verdict struct{ Class, Words string }

// verdictOf words what audit.Verdict gives. It avoids "passed", since a run that shows a printed result to be wrong passes too.
func verdictOf(stored string) verdict {
	switch stored {
	case "passed":
		return verdict{"completed", "completed"}
	case "failed":
		return verdict{"failed", "check failed"}
	}
	return verdict{stored, stored}
}

var verdicts = []string{"passed", "failed", "error"}

// checkerTally counts one checker's runs by their verdicts.
type checkerTally struct {
	Name                  string
	Passed, Failed, Error int
}

func (t checkerTally) Total() int { return t.Passed + t.Failed + t.Error }

func (v *visit) checkerTallies(view store.View) ([]checkerTally, error) {
	totals, err := view.Totals(v.ctx, store.Verdicts)
	checkers := map[string]bool{}
	for label := range totals {
		_, name, _ := strings.Cut(label, " ")
		checkers[name] = true
	}
	var tallies []checkerTally
	for _, name := range slices.Sorted(maps.Keys(checkers)) {
		tallies = append(tallies, checkerTally{name, totals["passed "+name], totals["failed "+name], totals["error "+name]})
	}
	return tallies, err
}

func (v *visit) runsPage() error {
	verdict, err := v.oneOf("verdict", verdicts...)
	if err != nil {
		return err
	}
	if after := v.query("after"); after != "" {
		if run, err := v.view.Run(v.ctx, after); run == nil {
			return cmp.Or(err, notFound("run"))
		}
	}
	checkers := filter{Name: "checker", Label: "Checker", Any: "All checkers", Chosen: v.query("checker")}
	listed, errRuns := v.view.Runs(v.ctx, checkers.Chosen, verdict, v.page(pageSize))
	tallies, errTallies := v.checkerTallies(v.view)
	if err := errors.Join(errRuns, errTallies); err != nil {
		return err
	}
	type row struct {
		store.ListedRun
		Venue venue
	}
	var page struct {
		Filters []filter
		Total   int
		Rows    []row
		Pager   pager
	}
	for _, t := range tallies {
		if checkers.Options = append(checkers.Options, option{t.Name, t.Name}); checkers.Chosen == "" || checkers.Chosen == t.Name {
			page.Total += map[string]int{"": t.Total(), "passed": t.Passed, "failed": t.Failed, "error": t.Error}[verdict]
		}
	}
	endings := filter{Name: "verdict", Label: "Outcome", Any: "Any outcome", Chosen: verdict}
	for _, stored := range verdicts {
		endings.Options = append(endings.Options, option{stored, verdictOf(stored).Words})
	}
	page.Filters = []filter{checkers, endings}
	listed, page.Pager = paginate(v, listed, pageSize, func(r store.ListedRun) string { return r.ID })
	for _, r := range listed {
		page.Rows = append(page.Rows, row{r, v.venue(r.Thread.Channel)})
	}
	return v.render("runs", "/runs", "Checker runs", page)
}

func (v *visit) runPage() error {
	run, err := v.runView(v.r.PathValue("id"), evidence.Reference{})
	if err != nil {
		return err
	}
	findings, err := v.findingsIn(run.Thread)
	if err != nil {
		return err
	}
	page := struct {
		Run      *runView
		Occasion occasionView
		Cards    []findingRow
		// Differ and Broken count the printed results and the limits that the newest of the cards faults on this run's word.
		Differ, Broken int
	}{Run: run}
	occasion := run.occasion
	for _, f := range findings {
		if !slices.ContainsFunc(f.Card.Runs, func(r card.Run) bool { return r.RunID == run.ID }) {
			continue
		}
		if page.Cards = append(page.Cards, v.row(f.Card, f.Published)); occasion.Message == "" {
			occasion = f.Request.Occasion()
		}
		page.Differ = len(slices.DeleteFunc(slices.Clone(f.Card.Rows), func(r card.Row) bool { return r.RunID != run.ID || r.Matches == nil || *r.Matches }))
		page.Broken = len(slices.DeleteFunc(slices.Clone(f.Card.Limits), func(l card.Limit) bool { return l.RunID != run.ID || l.Holds }))
	}
	if page.Occasion, err = v.occasionOf(occasion, run.Thread, run.At); err != nil {
		return err
	}
	return v.render("run", "/runs", "A run of "+run.Checker, page)
}

// A runView is a run with the source of each input.
type runView struct {
	store.ListedRun
	Venue           venue
	Version, Module string
	Failure         string
	// Withheld says why the rest is not shown.
	Withheld string

	Inputs  []input
	Outputs []output
	// MoreInputs and MoreOutputs count what is left out for length.
	MoreInputs, MoreOutputs int
	Checks                  []check
	Rerun                   *rerun

	occasion evidence.Occasion
}

// A rerun is what came of putting a stored request to its stored module again.
type rerun struct {
	Took time.Duration
	// Difference is empty if the response was the same.
	Difference string
}

// runView shows a run, as far as it bears on focus unless that is empty. In
// answer to a POST it repeats the run too, which stores nothing.
func (v *visit) runView(id string, focus evidence.Reference) (*runView, error) {
	listed, err := v.view.Run(v.ctx, id)
	if listed == nil {
		return nil, cmp.Or(err, notFound("run"))
	}
	run, err := v.Store.Run(v.ctx, id)
	if run == nil {
		return nil, cmp.Or(err, notFound("run"))
	}
	shown := &runView{ListedRun: *listed, Venue: v.venue(run.Thread.Channel), Version: run.Version, Module: run.Module, occasion: run.Occasion}
	for _, origin := range run.Origins {
		if origin.Source != "" && !v.sees(origin.Source) {
			shown.Withheld = "This run read a source that is no longer in view."
		}
	}
	if run.Erased {
		shown.Withheld = "This run was given a source that has been deleted, so its inputs and outputs have been erased."
	}
	if shown.Withheld != "" {
		return shown, nil
	}
	if run.Error != nil {
		shown.Failure = *run.Error
	}
	if err := v.layOut(shown, run, focus); err != nil {
		return nil, err
	}
	if v.r.Method == http.MethodPost {
		shown.Rerun = v.repeat(run)
	}
	return shown, nil
}

func (v *visit) repeat(run *evidence.Run) *rerun {
	code, err := v.Store.Blob(v.ctx, run.Module)
	start := time.Now()
	if err == nil {
		_, err = audit.Repeat(v.ctx, v.engine.Reviewer.Sandbox, sandbox.NewModule(code), run)
	}
	again := &rerun{Took: time.Since(start).Round(100 * time.Microsecond)}
	if err != nil {
		again.Difference = err.Error()
	}
	return again
}
