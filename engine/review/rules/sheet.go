package rules

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/internal/ledger"
	"github.com/threadrev/threadrev/engine/review"
	"github.com/threadrev/threadrev/engine/workspace"
)

// A sheet is one run of the calculator over the subjects. docs/calculations.md
// describes its outputs.
type sheet struct {
	Inputs    []input  `json:"inputs"`
	Results   []result `json:"results"`
	Unchecked []lapse  `json:"unchecked"`
	Faults    []lapse  `json:"faults"`
	Conflicts []struct {
		Name string  `json:"name"`
		At   []place `json:"at"`
	} `json:"conflicts"`

	run      *evidence.Run
	subjects []*workspace.Source
	// accounts holds each tracked input's account, by the input's id, and
	// names what to call those that are the document's own.
	accounts map[string]*ledger.Account
	names    map[string]phrase
	// rivalries holds the account of each conflict that the ledger has taken over.
	rivalries map[int]*ledger.Account
}

type place struct {
	Doc int `json:"doc"`
	document.Span
}

type input struct {
	ID    string   `json:"id"`
	Names []string `json:"names"`
	At    place    `json:"at"`
	Value float64  `json:"value"`
	Unit  string   `json:"unit"`
}

type result struct {
	Name         string   `json:"name"`
	Line         place    `json:"line"`
	At           place    `json:"at"`
	Computed     float64  `json:"computed"`
	Unit         string   `json:"unit"`
	Verdict      string   `json:"verdict"`
	Note         string   `json:"note"`
	ComputedUnit string   `json:"computed_unit"`
	Uses         []string `json:"uses"`
	Overridden   bool     `json:"overridden"`
	Explanation  *struct {
		Kind string `json:"kind"`
		At   *place `json:"at"`
	} `json:"explanation"`
	Follows []struct {
		Result int `json:"result"`
	} `json:"follows"`
}

type lapse struct {
	At place `json:"at"`
}

func (p *plan) readArithmetic(ctx context.Context) (err error) {
	p.sheet, err = p.calculate(ctx, nil)
	return err
}

// calculate returns an empty sheet if there is nothing to read, or the run fails.
func (p *plan) calculate(ctx context.Context, overrides map[string]evidence.Reference) (*sheet, error) {
	s := &sheet{subjects: p.subjects}
	if p.Policies.Calculator == "" || len(p.subjects) == 0 {
		return s, nil
	}
	documents, changes := []any{}, []any{}
	for _, subject := range p.subjects {
		documents = append(documents, subject.Cite(evidence.Whole, document.Span{}))
	}
	for i := 0; len(overrides) > 0 && i < len(p.sheet.Inputs); i++ {
		if value, changed := overrides[p.sheet.Inputs[i].ID]; changed {
			changes = append(changes, map[string]any{"input": p.sheet.Inputs[i].ID, "value": value})
		}
	}
	run, err := p.RunCheck(ctx, p.Policies.Calculator, map[string]any{
		"documents": documents, "overrides": changes, "max_depth": evidence.Reference{To: evidence.Limit, Path: "nesting"},
	})
	if err != nil || p.failed(run, say("the printed arithmetic")) {
		return s, err
	}
	if err := json.Unmarshal(run.Outputs, s); err != nil || !s.sound() {
		return nil, fmt.Errorf("%w: the outputs of checker %s are not those of a calculator", review.ErrPolicy, run.Checker)
	}
	// The plan answers each of these checks from the outputs, where it can tell
	// one that chat has overtaken from one that stands.
	p.Waive(run)
	s.run = run
	return s, nil
}

// sound reports whether every place and index in the outputs exists.
func (s *sheet) sound() bool {
	var places []place
	for _, in := range s.Inputs {
		places = append(places, in.At)
	}
	for _, l := range slices.Concat(s.Unchecked, s.Faults) {
		places = append(places, l.At)
	}
	for _, c := range s.Conflicts {
		if places = append(places, c.At...); len(c.At) < 2 {
			return false
		}
	}
	for _, r := range s.Results {
		if places = append(places, r.Line, r.At); r.Explanation != nil && r.Explanation.At != nil {
			places = append(places, *r.Explanation.At)
		}
		for _, later := range r.Follows {
			if later.Result < 0 || later.Result >= len(s.Results) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(places, func(at place) bool {
		if at.Doc < 0 || at.Doc >= len(s.subjects) {
			return true
		}
		_, exists := s.subjects[at.Doc].Text.Quote(at.Span)
		return !exists
	})
}

func (s *sheet) quote(at place) evidence.Reference {
	return s.subjects[at.Doc].Cite(evidence.Quote, at.Span)
}

// output refers to an item of one of the outputs' lists.
func (s *sheet) output(list string, i int) evidence.Reference {
	return evidence.Reference{To: evidence.Output, Run: s.run.RunID, Path: "/" + list + "/" + strconv.Itoa(i)}
}

// resultAt returns the result that is printed at a place, or nil.
func (s *sheet) resultAt(at evidence.Reference) *result {
	for i, r := range s.Results {
		if overlap(r.At.Span, at.Span) && s.subjects[r.At.Doc].Key == at.Source {
			return &s.Results[i]
		}
	}
	return nil
}
