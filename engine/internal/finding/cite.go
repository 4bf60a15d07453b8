package finding

import (
	"maps"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// cite lists the sources, runs and constants that the draft reaches, directly
// or as a run's inputs. A planner cannot leave one out.
func (r *renderer) cite(f *Finding) {
	c := &f.Card
	c.Sources, c.Runs, c.Assumptions = []card.Source{}, []card.Run{}, slices.Clone(r.draft.Assumptions)
	var sources []*workspace.Source
	var constants []string
	spans, runs := map[*workspace.Source][]document.Span{}, map[string]bool{}
	for refs := r.draft.References(); len(refs) > 0; refs = refs[1:] {
		ref := refs[0]
		if ref.To == evidence.Constant {
			if sentence, declared := must(r, r.value, ref).(string); declared {
				c.Assumptions = append(c.Assumptions, sentence)
			} else {
				constants = append(constants, must(r, r.output, ref))
			}
		}
		if ref.Run != "" && !runs[ref.Run] {
			runs[ref.Run] = true
			if run := must(r, r.run, ref); run != nil {
				c.Runs = append(c.Runs, card.Run{Checker: run.Checker, Version: run.Version, RunID: run.RunID})
				refs = append(refs, origins(run)...)
			}
		}
		if ref.Source == "" {
			continue
		}
		s := must(r, r.source, ref)
		if _, listed := spans[s]; s != nil && !listed {
			sources, spans[s] = append(sources, s), nil
		}
		if s != nil && hasSpan(ref) {
			spans[s] = append(spans[s], ref.Span)
		}
	}
	if len(constants) > 0 {
		c.Assumptions = append(c.Assumptions, "The policy sets "+strings.Join(distinct(constants), ", ")+".")
	}
	c.Assumptions = distinct(c.Assumptions)
	for _, s := range sources {
		f.Sources, c.Sources = append(f.Sources, s.Source), append(c.Sources, r.describe(s, spans[s]))
	}
}

func origins(run *evidence.Run) []evidence.Reference {
	var refs []evidence.Reference
	for _, pointer := range slices.Sorted(maps.Keys(run.Origins)) {
		if origin := run.Origins[pointer]; run.Error == nil || origin.To != evidence.Constant {
			refs = append(refs, origin)
		}
	}
	return refs
}

func (r *renderer) describe(s *workspace.Source, spans []document.Span) card.Source {
	shown := card.Source{Kind: "message", ID: string(s.TS), Revision: string(s.Edited), Author: s.Author.Name, Channel: s.Channel.Name}
	slices.SortFunc(spans, func(a, b document.Span) int { return a.Block - b.Block })
	if !s.IsDocument() {
		if shown.Locator = s.Channel.String(); len(spans) > 0 && !s.Hidden {
			shown.Quote = clip(r.Mask(s.Text.Blocks[spans[0].Block].Text), quoteLength)
		}
		return shown
	}
	shown.Kind, shown.ID, shown.SHA256, shown.Revision = "document", s.Name, s.SHA256, s.Edition.Version
	var locators []string
	for _, span := range spans {
		at := s.Text.Locate(span)
		if at.Section != "" || at.Page > 0 {
			at.Paragraph, at.Line = 0, 0
		}
		locators = append(locators, at.String())
	}
	const most = 6
	if locators = distinct(locators); len(locators) > most {
		locators = append(locators[:most], "more")
	}
	shown.Locator = strings.Join(locators, "; ")
	return shown
}
