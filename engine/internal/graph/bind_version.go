package graph

import (
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// firstStated returns the step of the oldest version from which a document has kept a figure. Whatever chat
// has said since then came after it, so a version that has not caught up is behind and reopens nothing.
// A checker reads only the version that holds, so the figure is looked for by its value and its words.
func (b *binder) firstStated(s Statement, step *Step) *Step {
	if len(step.Replaces) == 0 {
		return step
	}
	repeats := b.figuresOf(s.Source)[printedKey(s.Figure)]
	i := slices.IndexFunc(repeats, func(f fact.Fact) bool { return f.Span.Overlaps(s.Span) })
	isSame := func(old fact.Fact) bool {
		words := repeats[i].Subject
		return len(words)+len(old.Subject) == 0 || slices.ContainsFunc(words, func(w string) bool { return slices.Contains(old.Subject, w) })
	}
	for i >= 0 && len(step.Replaces) > 0 {
		earlier := step.Replaces[len(step.Replaces)-1]
		before := b.posted[earlier]
		// A version that was brought back has been posted again since.
		if before == nil || before.By != nil || !slices.ContainsFunc(b.figuresOf(earlier)[printedKey(s.Figure)], isSame) {
			break
		}
		step = before
	}
	return step
}

func (b *binder) figuresOf(doc *Origin) map[string][]fact.Fact {
	if b.figures[doc] == nil {
		b.figures[doc] = map[string][]fact.Fact{}
		for _, f := range doc.Facts {
			b.figures[doc][printedKey(f.Figure)] = append(b.figures[doc][printedKey(f.Figure)], f)
		}
	}
	return b.figures[doc]
}

// printedKey leaves out the unit, which a checker may have found where the engine's reader has not.
func printedKey(f fact.Figure) string { return strconv.FormatFloat(f.Value, 'g', 9, 64) }
