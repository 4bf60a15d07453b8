package requirement

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// point makes the figure before a mention its subject, if the words name none: "81 °C, which is below 85 °C".
func (r *Reader) point(q *Requirement, f *frame, m *mention) {
	before := m.from - 1
	if r.word(before) == "(" {
		before--
	}
	switch {
	case m.shape == related && r.endsFigure(before) && r.comparesFigures(f, m):
		q.Subject = Subject{Points: true, At: r.at(before).End, Next: true}
	case r.word(f.from-1) == "(" && r.endsFigure(f.from-2) && r.isRemark(f, m):
		q.Subject = Subject{Points: true, At: r.at(f.from - 2).End}
	case r.startsWithFigure(f.from) && r.at(f.to-1).Kind != notation.Word, r.startsWithFigure(f.from) && f.stated:
		q.Subject = Subject{Points: true, At: r.at(f.to - 1).End}
	case q.Name.IsEmpty() && m.title.phrase == "":
		q.Subject = Subject{Points: true, At: r.at(min(f.from, m.from)).Start}
	case q.Name.IsEmpty() && m.shape == related:
		q.Subject = Subject{Points: true, At: r.at(min(f.from, m.from)).Start, Name: naming.Of(m.title.phrase, m.title.symbol)}
	}
}

// comparesFigures reports whether a clause demands nothing, and has a sign or opens with a figure: "81 °C < 85 °C".
func (r *Reader) comparesFigures(f *frame, m *mention) bool {
	return r.modal(f.from, m.from) < 0 && (r.at(m.from).Is(notation.Bounds) || r.startsWithFigure(f.from))
}

// isRemark reports whether a clause in brackets is about the figure before them: "(rated 5 A)", "(below 85 °C)", "(need 6 mm)".
func (r *Reader) isRemark(f *frame, m *mention) bool {
	return f.rated || !f.hasSubject() && (m.shape == related || strings.HasPrefix(r.word(f.from), "need"))
}

// endsFigure reports whether token i is the last of a number with its unit.
func (r *Reader) endsFigure(i int) bool {
	for from := i; from >= max(0, i-12); from-- {
		if !r.isNumber(from) {
			continue
		}
		_, end := r.figureAt(from)
		counted := end == i && r.at(i).Kind == notation.Word && !isFunctionWord(r.word(i)) // "= 12 bolts"
		if end == i+1 || counted && r.at(from-1).Kind == notation.Relation {
			return true
		}
	}
	return false
}

// startsWithFigure reports whether the subject at i is a figure, and not a name with one in it such as "5 V rail".
func (r *Reader) startsWithFigure(i int) bool {
	f, end := r.figureAt(i)
	return f != nil && (!r.isNoun(end) || r.at(i-1).Kind == notation.Relation)
}
