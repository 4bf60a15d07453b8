package graph

import "github.com/threadrev/threadrev/engine/internal/fact"

// doubtPairs has the author asked about two new values for one input that stand side by side in a sentence.
// They are more likely a comparison than a dispute with the document.
func doubtPairs(resolutions []Resolution) {
	isNew := func(r Resolution) bool {
		sure := r.Verdict == Sure && r.Stance == fact.Asserted && r.unannounced
		return sure && !r.Of.FromPolicy() && r.Of.Holds(r.Total()) == nil
	}
	for i := 1; i < len(resolutions); i++ {
		a, b := &resolutions[i-1], &resolutions[i]
		sideBySide := a.Of == b.Of && a.Sentence == b.Sentence
		if sideBySide && isNew(*a) && isNew(*b) && !fact.Same(a.Total(), b.Total()) {
			a.Verdict, a.Rule = Unsure, "two values side by side"
			b.Verdict, b.Rule = a.Verdict, a.Rule
		}
	}
}
