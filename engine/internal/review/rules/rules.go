// Package rules is the planner that needs no model. It has the calculator read
// whatever arithmetic is printed, runs the policies' reviews on every value
// that holds, and words what does not agree.
package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Planner follows the policies.
type Planner struct{}

type phrase = finding.Phrase

var (
	say  = finding.Say
	cite = finding.Cite
)

// A plan is one draft in the making.
type plan struct {
	*review.Session

	subjects []*workspace.Source
	draft    finding.Draft

	// workings holds what has come of the derivations in each reading.
	workings  []*workings
	producers map[*graph.Quantity]producer
	// replaced holds the printed figures that a working or a review now gives a value for.
	replaced map[*graph.Quantity]replacement
	// circular holds the results that are not passed on, because they are among their own inputs.
	circular map[*graph.Quantity]bool
	// design is the one whose reviews are being run.
	design int
	// part names the row of a table that a review is being run for, as " for Q1". It is otherwise empty.
	part phrase
	// searching is set while no run will be kept.
	searching bool
	// reviewed holds how each review has been run, the current one last.
	reviewed []*reviewed
	// derived holds the printed derivations by where their results are.
	derived map[line][]printedWorking
	// claimed holds the figures that a policy has dealt with, of which the calculator then says nothing.
	claimed places
	// used holds the quantities that have gone into a run, and checked those that have gone into a run's check.
	used, checked map[*graph.Quantity]bool
	// doubted holds the ids of the inputs whose defaults have been looked into.
	doubted map[string]bool
	values  map[*graph.Candidate]*value
	runs    map[string]*computation
	// lags holds how each source is behind, by its key.
	lags map[string]*lag
	// inFull holds the results that a source has worked in full, and so not by a rule of thumb.
	inFull map[sourceResult]bool
}

// Plan implements review.Planner.
func (Planner) Plan(ctx context.Context, s *review.Session) (*finding.Draft, error) {
	p, err := newPlan(ctx, s)
	if err != nil {
		return nil, err
	}
	// The search is slow on a long document, and needs nothing from the steps.
	instructions, sources, policies := make(chan []evidence.Reference, 1), slices.Concat(p.Dossier.Documents, p.Dossier.Messages), p.Policies
	go func() { instructions <- findInstructions(policies, sources) }()
	for _, step := range []func(context.Context) error{p.evaluateWorkings, p.runReviews, p.reportFeeds, p.reportWorkings, p.reportBehind, p.reportLimits, p.raiseDisputes} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	p.noteLinks()
	p.noteChoices()
	p.noteGaps(ctx)
	p.noteInstructions(<-instructions)
	return &p.draft, nil
}

func newPlan(ctx context.Context, s *review.Session) (*plan, error) {
	if err := s.ReadThread(ctx); err != nil {
		return nil, err
	}
	if s.Dossier.Broken != nil {
		return nil, fmt.Errorf("%w: %w", review.ErrPolicy, s.Dossier.Broken)
	}
	p := &plan{
		Session: s, claimed: places{}, producers: map[*graph.Quantity]producer{}, replaced: map[*graph.Quantity]replacement{},
		derived: map[line][]printedWorking{}, lags: map[string]*lag{}, circular: map[*graph.Quantity]bool{}, doubted: map[string]bool{},
		values: map[*graph.Candidate]*value{}, runs: map[string]*computation{}, used: map[*graph.Quantity]bool{}, checked: map[*graph.Quantity]bool{}, inFull: map[sourceResult]bool{},
	}
	p.listSubjects()
	return p, nil
}

func (p *plan) listSubjects() {
	for _, s := range p.Dossier.Subjects() {
		if s.IsDocument() {
			p.draft.Subjects = append(p.draft.Subjects, s.Key)
		}
		if s.Problem == "" {
			p.subjects = append(p.subjects, s)
		}
	}
	for _, unread := range p.Unread {
		if !slices.Contains(p.subjects, unread.Source) {
			continue
		}
		source := unread.Source.Cite(evidence.Whole, document.Span{})
		p.leave(*unread.Run.Error, source, couldNotCompute(unread.Run, say("the arithmetic in {}", cite(source)))).Failed = true
	}
}

// remark adds a remark to the draft. The pointer is valid until the next is added.
func (p *plan) remark(level card.Level, at *evidence.Reference, words string, phrases ...phrase) *finding.Remark {
	p.draft.Remarks = append(p.draft.Remarks, finding.Remark{Level: level, Text: say(words, phrases...), At: at})
	return &p.draft.Remarks[len(p.draft.Remarks)-1]
}

// faults counts the errors and conflicts so far, and the results that are behind.
func (p *plan) faults() (n int) {
	for _, l := range p.lags {
		n += len(l.results)
	}
	for _, r := range p.draft.Remarks {
		if r.Level == card.Error || r.Level == card.Conflict {
			n++
		}
	}
	return n
}

// remarkAt adds a remark whose text starts with its place.
func (p *plan) remarkAt(level card.Level, at evidence.Reference, words string, phrases ...phrase) *finding.Remark {
	return p.remark(level, &at, "{}: {}", where(at), say(words, phrases...))
}

// leave lists a place as unchecked. The card gives places of one kind one line.
func (p *plan) leave(kind string, at evidence.Reference, text phrase) *finding.Remark {
	r := p.remark(unchecked, &at, "{}", text)
	r.Kind = kind
	return r
}

// failed reports whether a run ended in an error, and if so says that it did.
func (p *plan) failed(run *evidence.Run, what phrase) bool {
	if run.Error != nil {
		p.draft.Remarks = append(p.draft.Remarks, finding.Remark{Level: unchecked, Text: couldNotCompute(run, what), Failed: true})
	}
	return run.Error != nil
}

func couldNotCompute(run *evidence.Run, what phrase) phrase {
	return say("{} could not be computed ({}).", what, cite(evidence.Reference{To: evidence.Failure, Run: run.RunID}))
}

// offer puts a proposal on the card, unless the guard has not allowed it.
func (p *plan) offer(id string, err error) error {
	if errors.As(err, new(review.NoEditError)) {
		return nil
	}
	p.draft.Edits = append(p.draft.Edits, id)
	return err
}

// kindAt is the kind of a remark that shares its cause with no other.
func kindAt(at evidence.Reference) string { return fmt.Sprint(at.Source, at.Span) }

// A citable is a source, whether the dossier or the graph has it.
type citable interface {
	Cite(evidence.RefersTo, document.Span) evidence.Reference
}

func where(r evidence.Reference) phrase {
	return cite(evidence.Reference{To: evidence.Place, Source: r.Source, Span: r.Span})
}

func whole(s citable) phrase { return cite(s.Cite(evidence.Whole, document.Span{})) }

func author(s citable) phrase { return cite(s.Cite(evidence.Author, document.Span{})) }

func label(quantity string) phrase {
	return cite(evidence.Reference{To: evidence.Label, Path: quantity})
}

// places is a set of spans in sources.
type places map[line][]document.Span

// A line is a block of a source.
type line struct {
	source string
	block  int
}

func lineOf(r evidence.Reference) line { return line{r.Source, r.Span.Block} }

func (ps places) add(r evidence.Reference) { ps[lineOf(r)] = append(ps[lineOf(r)], r.Span) }

func (ps places) overlap(r evidence.Reference) bool {
	return slices.ContainsFunc(ps[lineOf(r)], func(s document.Span) bool { return s.Overlaps(r.Span) })
}
