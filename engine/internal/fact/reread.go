package fact

import (
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/sdk/units"
)

// Chat leaves out units, or types them as they are not printed. A figure is read as
// it stands, and again by whoever knows which unit it should have.

// suffixOf returns what follows a figure's number, up to the next space or mark.
func suffixOf(doc *document.Document, f Figure) string {
	rest := doc.Blocks[f.Span.Block].Text[f.numberEnd:]
	word := strings.TrimPrefix(rest, " ")
	if end := strings.IndexFunc(word, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;.!?)", r) }); end >= 0 {
		return rest[:len(rest)-len(word)+end]
	}
	return rest
}

// Otherwise returns the units that a figure's suffix may also stand for: °C for the C of "55C".
func (r *Reader) Otherwise(suffix string) []units.Unit { return r.ambiguities[strings.ToLower(suffix)] }

// Multiplier returns what a figure's unit is worth if that is only a prefix, as in "2.2u" and "500k", or else 0.
func (f Fact) Multiplier() float64 {
	switch {
	case f.Context == nil:
		return 0
	case f.Unit.Dimension.IsZero() && len(f.Unit.Symbol) == 1 && unicode.IsLetter(rune(f.Unit.Symbol[0])):
		return f.Unit.Scale
	case !f.Context.Glued || len([]rune(f.Context.Suffix)) != 1:
		return 0
	}
	if prefixed, err := units.Parse(f.Context.Suffix + "s"); err == nil && prefixed.Dimension == seconds.Dimension {
		return prefixed.Scale
	}
	return 0
}

var (
	seconds, _ = units.Lookup("s")
	metres, _  = units.Lookup("m")
)

// In returns the figure with its number taken in another unit.
func (f Figure) In(unit units.Unit) Figure {
	if !f.Worded {
		f.Span = f.Digits()
	}
	f.Unit = unit
	return f
}

// Reworked returns the figure with a value that its digits do not spell. A checker turns it into digits.
func (f Figure) Reworked(value float64, unit units.Unit) Figure {
	f.Step, f.Value, f.Unit = f.Step*value/f.Value, Tidy(value), unit
	f.inDigits()
	return f
}

// scanGlued adds the numbers that run into a word which is no known unit, as in "12nodes" and "200gpa".
func (r *Reader) scanGlued(figures []scanned, text string, style units.Style) []scanned {
	for i := 0; i < len(text); i++ {
		if !isDigit(text[i]) || i > 0 && !strings.ContainsRune(" \n(=~>", rune(text[i-1])) {
			continue
		}
		at, known := slices.BinarySearchFunc(figures, i, func(f scanned, i int) int { return f.Start - i })
		f, ok := units.Number(text, i, style)
		if known || !ok || at > 0 && figures[at-1].End > i {
			continue
		}
		if word := text[f.End:wordEnd(text, f.End)]; word != "" && !hasDigit(word) && !slices.Contains(r.ordinals, strings.ToLower(word)) && word != "x" {
			figures = slices.Insert(figures, at, scanned{Figure: f})
		}
	}
	return figures
}

// joinFractions reads the 3/4 of a size as one figure.
func joinFractions(text string, figures []scanned) []scanned {
	for i := 1; i < len(figures); i++ {
		above, below := figures[i-1], figures[i]
		sized := below.Unit.Symbol != "" || strings.HasPrefix(text[below.End:], `"`) || strings.HasPrefix(text[below.End:], "”")
		if above.End+1 == below.Start && text[above.End] == '/' && above.Unit.Symbol == "" && above.Step == 1 && sized &&
			above.Value < below.Value && slices.Contains([]float64{2, 4, 8, 16, 32, 64}, below.Value) {
			below.Start, below.Value, below.Step, below.worded, below.spelled = above.Start, above.Value/below.Value, 0, true, false
			figures = slices.Replace(figures, i-1, i+1, below)
		}
	}
	return figures
}

// readFactors finds the changes that one word gives: "the load has doubled", "we dropped the lidar".
func (s *sentence) readFactors(sentence document.Span, offset int) {
	for _, m := range s.marks {
		start, end := s.clause(m.start)
		if m.cue != Factor || s.priorFigure(end) >= start || slices.ContainsFunc(s.sites, func(o *site) bool { return o.at >= m.start && o.at < m.end }) {
			continue
		}
		at := document.Span{Block: sentence.Block, Start: offset + s.tokens[m.start].start, End: offset + s.tokens[m.end-1].end}
		f := Figure{Span: at, Value: s.reader.numerals[m.meaning].Value, Unit: units.One(), numberEnd: at.End}
		// "Half of the phones are removed" leaves the other half.
		if i := slices.IndexFunc(s.sites, func(o *site) bool { return o.Shift == Scaled && o.at >= start && o.at < m.start }); i >= 0 && f.Value == 0 && s.sites[i].Value < 1 {
			f.Value = 1 - s.sites[i].Value
		}
		f.inDigits()
		s.sites = append(s.sites, &site{Fact: Fact{Figure: f, Stance: Asserted, Shift: Scaled, Sentence: sentence}, in: s, at: m.start})
	}
	slices.SortStableFunc(s.sites, func(a, b *site) int { return a.at - b.at })
}

// readStruck has each struck-out figure replaced by the first that is like it: "~680~ 820 µF".
func (g *reading) readStruck(struck []string) {
	for _, text := range struck {
		for _, old := range g.reader.scan(text, g.style) {
			gone := &site{Fact: Fact{Figure: Figure{Number: text[old.Start:old.NumberEnd], Value: old.Value, Unit: old.Unit, Step: old.Step}}}
			i := slices.IndexFunc(g.sites, func(s *site) bool {
				return s.Old == nil && s.Shift == "" && s.Stance == Asserted && !s.Operand && alike(s, gone) && (!s.Bare() && !gone.Bare() || resembles(s.Value, old.Value))
			})
			if i >= 0 {
				adoptUnits(g.sites[i], gone)
				g.sites[i].Change, g.sites[i].Old = Replaces, &gone.Figure
			}
		}
	}
}
