package fact

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/sdk/units"
)

// readFactors finds the changes that one word gives: "the load has doubled", "we dropped the lidar".
func (s *sentence) readFactors(sentence document.Span, offset int) {
	for _, m := range s.marks {
		start, end := s.clause(m.start)
		if m.cue != Factor || s.priorFigure(end) >= start || slices.ContainsFunc(s.sites, func(o *site) bool { return o.at >= m.start && o.at < m.end }) {
			continue
		}
		f := s.figureOf(m, sentence.Block, offset)
		// "Half of the phones are removed" leaves the other half.
		if i := slices.IndexFunc(s.sites, func(o *site) bool { return o.Shift == Scaled && o.at >= start && o.at < m.start }); i >= 0 && f.Value == 0 && s.sites[i].Value < 1 {
			f.Value = 1 - s.sites[i].Value
		}
		s.insert(Fact{Figure: f, Shift: Scaled, Sentence: sentence}, m.start)
	}
}

// readFurther finds one more of a thing or a unit: "a third replica", "another amp".
func (s *sentence) readFurther(sentence document.Span, offset int, text string) {
	for _, m := range s.marks {
		if m.cue != Further || !s.kind(m.end, word) || s.figures() > 0 {
			continue
		}
		f := Fact{Figure: s.figureOf(m, sentence.Block, offset), Sentence: sentence}
		unit, _ := s.reader.unitOpening(text[s.tokens[m.end-1].end:])
		switch {
		case f.Value == 1 && unit.Symbol != "":
			f.Unit, f.Shift = unit, More
		case !s.nominal(m.end):
			continue
		case f.Value == 1:
			f.Shift = More
		default:
			old := f.Figure
			old.Value--
			old.inDigits()
			f.Change, f.Old = Replaces, &old
		}
		s.insert(f, m.end-1)
	}
}

// figureOf returns the number that a phrase stands for.
func (s *sentence) figureOf(m mark, block, offset int) Figure {
	at := document.Span{Block: block, Start: offset + s.tokens[m.start].start, End: offset + s.tokens[m.end-1].end}
	return Figure{Span: at, Value: s.reader.numerals[m.meaning].Value, Unit: units.One(), Step: 1, numberEnd: at.End}
}

// insert adds a fact that has no digits, at a token.
func (s *sentence) insert(f Fact, at int) {
	f.inDigits()
	f.Stance, f.Implied = Asserted, true
	s.sites = append(s.sites, &site{Fact: f, in: s, at: at})
	slices.SortStableFunc(s.sites, func(a, b *site) int { return a.at - b.at })
}
