package agent

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk/units"
)

var (
	factName   = regexp.MustCompile(`^F(\d+)$`)
	outputName = regexp.MustCompile(`^R(\d+)(/.+)$`)
	sourceName = regexp.MustCompile(`(?s)^S(\d+)(?:(\.author)|(?:@(\d+))?(?::(.+))?)$`)
)

// resolve turns one of the model's names into a reference.
func (v *view) resolve(name string) (evidence.Reference, error) {
	name = strings.TrimSpace(name)
	if m := factName.FindStringSubmatch(name); m != nil {
		if ref, ok := numbered(v.facts, m[1]); ok {
			return ref, nil
		}
	} else if m := outputName.FindStringSubmatch(name); m != nil {
		if run, ok := numbered(v.Runs(), m[1]); ok {
			return v.output(run, m[2])
		}
	} else if m := sourceName.FindStringSubmatch(name); m != nil {
		if s, ok := numbered(v.sources, m[1]); ok {
			return inSource(s, m[2] != "", m[3], m[4])
		}
	}
	return evidence.Reference{}, refuse("%q is not a figure, a source or a run's output that you have been shown", name)
}

// value resolves a name that must stand for one number.
func (v *view) value(name string) (evidence.Reference, error) {
	ref, err := v.resolve(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(name), "{"), "}"))
	if err != nil || ref.To == evidence.Figure || ref.To == evidence.Output {
		return ref, err
	}
	if s := v.Dossier.Source(ref.Source); ref.To == evidence.Quote {
		if inside := figuresIn(s, ref.Span); len(inside) == 1 {
			return s.CiteFigure(inside[0]), nil
		}
	}
	return ref, refuse("%q must hold exactly one figure", name)
}

func inSource(s *workspace.Source, author bool, block, quotation string) (evidence.Reference, error) {
	only, err := strconv.Atoi(block)
	switch {
	case author:
		return s.Cite(evidence.Author, document.Span{}), nil
	case block != "" && (err != nil || only >= len(s.Text.Blocks)):
		return evidence.Reference{}, refuse("that source has no block %s", block)
	case quotation == "" && block == "":
		return s.Cite(evidence.Whole, document.Span{}), nil
	case quotation == "":
		return s.Cite(evidence.Place, document.Span{Block: only}), nil
	}
	quotation = strings.Trim(quotation, ` "“”`)
	var found []document.Span
	for i, b := range s.Text.Blocks {
		for offset := 0; quotation != "" && (block == "" || i == only); {
			at := strings.Index(b.Text[offset:], quotation)
			if at < 0 {
				break
			}
			span := document.Span{Block: i, Start: offset + at, End: offset + at + len(quotation)}
			if offset = span.End; cutsNothing(s, span) {
				found = append(found, span)
			}
		}
	}
	switch {
	case len(found) == 0:
		return evidence.Reference{}, refuse("%q is not in that source word for word, or it cuts through a figure or its unit", quotation)
	case len(found) > 1:
		return evidence.Reference{}, refuse("%q occurs more than once: name its block, or quote more of it", quotation)
	}
	if inside := figuresIn(s, found[0]); len(inside) == 1 && inside[0].Span == found[0] {
		return s.CiteFigure(inside[0]), nil
	}
	return s.Cite(evidence.Quote, found[0]), nil
}

// cutsNothing reports whether a span cuts no figure, as "20 µF" would cut "820 µF",
// and no word, as "2" would cut "r2".
func cutsNothing(s *workspace.Source, span document.Span) bool {
	text := s.Text.Blocks[span.Block].Text
	cuts := func(at int) bool {
		inWord := at > 0 && at < len(text) && isAlphanumeric(text[at-1]) && isAlphanumeric(text[at])
		return inWord || slices.ContainsFunc(units.Scan(text, s.Style), func(f units.Figure) bool { return f.Start < at && at < f.End })
	}
	return !cuts(span.Start) && !cuts(span.End)
}

func isAlphanumeric(b byte) bool { return '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z' }

// figuresIn returns the figures within a span, each with the unit that the
// rules gave it, as they do from a column's heading.
func figuresIn(s *workspace.Source, span document.Span) []fact.Figure {
	var figures []fact.Figure
	for _, scanned := range units.Scan(s.Text.Blocks[span.Block].Text, s.Style) {
		f, ok := fact.FigureAt(s.Text, s.Style, document.Span{Block: span.Block, Start: scanned.Start, End: scanned.End})
		if !ok || scanned.Start < span.Start || scanned.End > span.End {
			continue
		}
		if known := factAt(s, f.Span); known != nil {
			f = known.Figure
		}
		figures = append(figures, f)
	}
	return figures
}

func factAt(s *workspace.Source, at document.Span) *fact.Fact {
	if i := slices.IndexFunc(s.Facts, func(f fact.Fact) bool { return f.Span == at }); i >= 0 {
		return &s.Facts[i]
	}
	return nil
}

// output refers to a number that a run computed, in the unit that its checker declares.
func (v *view) output(run *evidence.Run, path string) (evidence.Reference, error) {
	ref := evidence.Reference{To: evidence.Output, Run: run.RunID, Path: path}
	for _, row := range v.found.Rows {
		if row.Computed.Run == ref.Run && row.Computed.Path == path {
			return row.Computed, nil
		}
	}
	if v.made[run.RunID] == nil && v.IsProbe(run) {
		return ref, refuse("%s is not a result of the design as it stands", v.nameOutput(ref))
	}
	if _, err := v.Number(ref); err != nil {
		return ref, refusal{err}
	}
	declared := v.checkers[run.Checker].outputs.At(path)
	switch made := v.made[run.RunID]; {
	case made != nil && made.formula:
		ref.Unit = made.unit
	case v.Policies.Reads(run.Checker) || declared == nil:
		return ref, refuse("%s has no declared unit, so it cannot be shown", v.nameOutput(ref))
	case declared.Unit != "1":
		ref.Unit = declared.Unit
	}
	return ref, nil
}
