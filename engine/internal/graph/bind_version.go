package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// firstStated returns the step of the oldest version from which a document has kept a figure. Whatever chat
// has said since then came after it, so a version that has not caught up is behind and reopens nothing.
// A checker reads only the version that holds, so the figure is looked for by its value and its words.
func (b *binder) firstStated(s Statement, step *Step) *Step {
	if len(step.Replaces) == 0 {
		return step
	}
	i, found := slices.BinarySearchFunc(s.Source.Facts, s.Span, func(f fact.Fact, at document.Span) int {
		if f.Span.Overlaps(at) {
			return 0
		}
		return f.Span.Compare(at)
	})
	for found && len(step.Replaces) > 0 {
		earlier := step.Replaces[len(step.Replaces)-1]
		before, now := b.posted[earlier], s.Source.Facts[i]
		// A version that was brought back has been posted again since.
		if before == nil || before.By != nil || !slices.ContainsFunc(b.figuresOf(earlier)[valueKey(now.Figure)], func(old fact.Fact) bool { return isKept(old, now) }) {
			break
		}
		step = before
	}
	return step
}

// isKept reports whether two figures with one value say the same. One may have more words, but not others.
func isKept(old, now fact.Fact) bool {
	within := func(some, all []string) bool {
		return (len(some) > 0 || len(all) == 0) && !slices.ContainsFunc(some, func(w string) bool { return !slices.Contains(all, w) })
	}
	return within(old.Subject, now.Subject) || within(now.Subject, old.Subject)
}

func (b *binder) figuresOf(doc *Origin) map[string][]fact.Fact {
	if b.figures[doc] == nil {
		b.figures[doc] = map[string][]fact.Fact{}
		for _, f := range doc.Facts {
			b.figures[doc][valueKey(f.Figure)] = append(b.figures[doc][valueKey(f.Figure)], f)
		}
	}
	return b.figures[doc]
}
