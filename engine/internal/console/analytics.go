package console

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/diagram"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/store"
)

type analytics struct {
	Filters []filter
	// Synthetic is set if the figures include the samples.
	Synthetic bool

	// Replaced includes Resolved, since a card is resolved by the one that replaces it.
	Cards, Replaced, Resolved int
	Days                      []dayColumn
	Busiest                   int

	Lifetimes []bar
	// Median is the range that holds the median lifetime.
	Median string

	Checkers          []checkerBar
	Runs, RunFailures int
	Flow              diagram.Flow

	Messages, Silent, SilentReviews int
	Silence                         []segment
}

// A segment is a part of a bar. Its place and length are percentages, as SVG takes them.
type segment struct {
	Kind          string
	Count         int
	Start, Length string
}

// segmentNames words the kinds whose class is not what a reader calls them.
var segmentNames = map[string]string{"failed": "check failed", "passed": "completed", "superseded": "replaced"}

func (s segment) Name() string { return cmp.Or(segmentNames[s.Kind], s.Kind) }

type bar struct {
	Label    string
	Count    int
	Segments []segment
}

type checkerBar struct {
	checkerTally
	Failures int
	Segments []segment
}

type dayColumn struct {
	Day                   time.Time
	X                     string
	Published, Superseded segment
}

func share(part, whole int) string {
	return fmt.Sprintf("%.2f%%", 100*float64(part)/float64(max(1, whole)))
}

// stack sets segments end to end, along a bar that stands for whole.
func stack(whole int, segments ...segment) []segment {
	at := 0
	for i, s := range segments {
		segments[i].Start, segments[i].Length, at = share(at, whole), share(s.Count, whole), at+s.Count
	}
	return segments
}

func (v *visit) analyticsPage() error {
	origin, err := v.oneOf("origin", "slack", "console")
	if err != nil {
		return err
	}
	channels := slices.DeleteFunc(slices.Clone(v.channels), func(c chat.Channel) bool {
		return origin != "" && (v.venue(c.ID).Conversation != "") != (origin == "console")
	})
	a := analytics{
		Filters:   []filter{{"origin", "From", "Everywhere", origin, []option{{"slack", "Slack"}, {"console", "Try it and samples"}}}},
		Synthetic: slices.ContainsFunc(channels, func(c chat.Channel) bool { return v.venue(c.ID).Sample }),
	}
	view := v.view
	if origin != "" {
		view = view.Within(idsOf(channels)...)
	}
	fates, errFates := view.Totals(v.ctx, store.Fates)
	lifetimes, errLifetimes := view.Totals(v.ctx, store.Lifetimes)
	events, errEvents := view.Totals(v.ctx, store.Events)
	answered, errAnswered := view.Totals(v.ctx, store.Answered)
	first := time.Now().UTC().Truncate(24*time.Hour).AddDate(0, 0, 1-chartedDays)
	days, errDays := view.Days(v.ctx, first)
	checkers, errCheckers := v.checkerTallies(view)
	messages, errMessages := v.countMessages(channels)
	if err := errors.Join(errFates, errLifetimes, errEvents, errAnswered, errDays, errCheckers, errMessages); err != nil {
		return err
	}
	a.chartFates(fates)
	a.chartDays(first, days)
	a.chartLifetimes(lifetimes)
	a.chartCheckers(checkers)
	// A message that was answered and then deleted is no longer among those indexed.
	a.Messages, a.SilentReviews = max(messages, answered[""]), events[string(evidence.Silence)]
	a.Silent = a.Messages - answered[""]
	a.Silence = stack(a.Messages, segment{Kind: "silent", Count: a.Silent}, segment{Kind: "answered", Count: answered[""]})
	return v.render("analytics", "/analytics", "Analytics", a)
}

// Superseded counts the cards that were replaced and not resolved.
func (a analytics) Superseded() int { return a.Replaced - a.Resolved }

// stageNames words the halves of a fate.
var stageNames = map[string]string{
	"asked": "Asked", "told": "No question",
	"superseded": "Superseded", "resolved": "Resolved", "dismissed": "Dismissed", "stale": "Stale, not replaced", "live": "Still live",
}

func (a *analytics) chartFates(fates map[string]int) {
	var routes []diagram.Route
	for fate, n := range fates {
		start, end, _ := strings.Cut(fate, " ")
		routes = append(routes, diagram.Route{Stages: []string{"Live", stageNames[start], stageNames[end]}, Count: n})
		if a.Cards += n; end == "superseded" || end == "resolved" {
			a.Replaced += n
		}
		if end == "resolved" {
			a.Resolved += n
		}
	}
	a.Flow = diagram.LayFlow([][]string{{"Live"}, {"Asked", "No question"}, {"Resolved", "Superseded", "Stale, not replaced", "Dismissed", "Still live"}}, routes)
}

const chartedDays = 30

func (a *analytics) chartDays(first time.Time, totals []store.Total) {
	counts := map[evidence.Kind]*[chartedDays]int{evidence.FindingPublished: {}, evidence.FindingSuperseded: {}}
	for _, t := range totals {
		if i := int(t.Day.Sub(first).Hours() / 24); i < chartedDays && counts[evidence.Kind(t.Label)] != nil {
			counts[evidence.Kind(t.Label)][i], a.Busiest = t.Count, max(a.Busiest, t.Count)
		}
	}
	column := func(n int) segment {
		return segment{Count: n, Start: share(max(1, a.Busiest)-n, a.Busiest), Length: share(n, a.Busiest)}
	}
	for i := range chartedDays {
		a.Days = append(a.Days, dayColumn{first.AddDate(0, 0, i), share(i, chartedDays), column(counts[evidence.FindingPublished][i]), column(counts[evidence.FindingSuperseded][i])})
	}
}

func (a *analytics) chartLifetimes(counts map[string]int) {
	from := "under "
	for _, bound := range store.LifetimeBounds {
		a.Lifetimes, from = append(a.Lifetimes, bar{Label: from + lasting(bound), Count: counts[bound.String()]}), lasting(bound)+" to "
	}
	a.Lifetimes = append(a.Lifetimes, bar{Label: lasting(slices.Max(store.LifetimeBounds)) + " or more", Count: counts[""]})
	total, tallest := 0, 0
	for _, b := range a.Lifetimes {
		total, tallest = total+b.Count, max(tallest, b.Count)
	}
	below := 0
	for i, b := range a.Lifetimes {
		a.Lifetimes[i].Segments = stack(tallest, segment{Kind: "superseded", Count: b.Count})
		if below += b.Count; a.Median == "" && total > 0 && 2*below >= total {
			a.Median = b.Label
		}
	}
}

func (a *analytics) chartCheckers(tallies []checkerTally) {
	most := 0
	for _, t := range tallies {
		most, a.Runs, a.RunFailures = max(most, t.Total()), a.Runs+t.Total(), a.RunFailures+t.Failed+t.Error
	}
	for _, t := range tallies {
		a.Checkers = append(a.Checkers, checkerBar{t, t.Failed + t.Error,
			stack(most, segment{Kind: "failed", Count: t.Failed}, segment{Kind: "error", Count: t.Error}, segment{Kind: "passed", Count: t.Passed})})
	}
}
