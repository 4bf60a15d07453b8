package fact

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/units"
)

// A scanned figure is spelled if only the vocabulary knows its unit. Its fact
// then spans the number alone, so that reading the span again cannot disagree.
type scanned struct {
	units.Figure
	spelled, worded bool
}

type spelling struct {
	text string
	unit units.Unit
}

func (r *Reader) addSpelling(text, meaning string) error {
	unit, err := units.Parse(meaning)
	r.spellings = append(r.spellings, spelling{text, unit})
	slices.SortStableFunc(r.spellings, func(a, b spelling) int { return len(b.text) - len(a.text) })
	return err
}

// scanFigures is units.Scan, but for a decimal comma in a text that otherwise
// uses points: "0,82 mF" must not become 82 mF.
func scanFigures(text string, style units.Style) []units.Figure {
	figures := units.Scan(text, style)
	for i := 1; i < len(figures) && !style.DecimalComma; i++ {
		whole, fraction := figures[i-1], figures[i]
		parted := whole.NumberEnd+1 == fraction.Start && text[whole.NumberEnd] == ','
		if !parted || whole.Step != 1 || fraction.Step != 1 || fraction.Unit.Symbol == "" {
			continue
		}
		if again := units.Scan(text[whole.Start:fraction.End], units.Style{DecimalComma: true}); len(again) == 1 {
			f := again[0]
			f.Ambiguous = whole.Ambiguous
			f.Start, f.NumberEnd, f.End = whole.Start, fraction.NumberEnd, fraction.End
			figures = slices.Replace(figures, i-1, i+1, f)
		}
	}
	return withFractions(figures, text)
}

// scan returns the figures of a text, with the units that the vocabulary spells.
func (r *Reader) scan(text string, style units.Style) []scanned {
	var figures []scanned
	done := 0
	for _, f := range scanFigures(text, style) {
		if f.Start < done {
			continue
		}
		figures = append(r.scanRunOn(figures, text[:f.Start], done, style), r.spell(text, f))
		done = figures[len(figures)-1].End
	}
	return r.scanSizes(r.scanRunOn(figures, text, done, style), text)
}

// scanRunOn adds the numbers in text[from:] that run into a word of the
// vocabulary, as in 820mfd or 3RC.
func (r *Reader) scanRunOn(figures []scanned, text string, from int, style units.Style) []scanned {
	for i := from; i < len(text); i++ {
		if text[i] < '0' || text[i] > '9' || i > 0 && !strings.ContainsRune(" \n(=~*$>", rune(text[i-1])) {
			continue
		}
		f, ok := units.Number(text, i, style)
		if !ok {
			continue
		}
		suffix := strings.TrimPrefix(text[f.End:], `\`)
		if s := r.spell(text, f); s.spelled || r.lookup(normalize(suffix[:wordEnd(suffix, 0)])).multiplied {
			figures, i = append(figures, s), s.End-1
		}
	}
	return figures
}

func (r *Reader) spell(text string, f units.Figure) scanned {
	rest := strings.TrimPrefix(text[f.NumberEnd:], " ")
	at := len(text) - len(rest)
	for _, s := range r.spellings {
		size := len(s.text)
		if at+size <= f.End {
			break
		}
		if size > len(rest) || rest[0]|0x20 != s.text[0]|0x20 || !strings.EqualFold(rest[:size], s.text) {
			continue
		}
		// One letter is a unit only where it touches the number.
		if at > f.NumberEnd && utf8.RuneCountInString(s.text) == 1 {
			continue
		}
		if next, _ := utf8.DecodeRuneInString(rest[size:]); !inWord(next) {
			f.Unit, f.End = s.unit, at+size
			return scanned{Figure: f, spelled: true}
		}
	}
	return scanned{Figure: f}
}

// readUnits completes the units that a figure leaves to its name: the prefix
// alone of "a 1k resistor", or the label of "mass_kg = 318".
func (s *sentence) readUnits() {
	for _, site := range s.sites {
		for _, m := range s.marks {
			if m.of == nil || m.cue == topic || m.cue == leaves || m.of.unit.Dimension.IsZero() {
				continue
			}
			if unit, ok := s.unitFor(site, m); ok {
				site.Unit, site.Span.End = unit, site.numberEnd
				break
			}
		}
	}
}

func (s *sentence) unitFor(site *site, m mark) (units.Unit, bool) {
	var text string
	namesTemperature := m.of.unit.Offset != 0 && m.is(name, symbol)
	switch prefix := site.Unit.Symbol; {
	case prefix == "k" || prefix == "M":
		text = prefix + s.reader.unitAfterPrefix(m.of)
	case prefix != "" && namesTemperature && !m.of.measures(site.Figure) && s.standing(m, site) <= attached:
		// Hardly anyone types the degree sign.
		if i := slices.IndexFunc(s.reader.Otherwise(prefix), func(u units.Unit) bool { return u.Offset != 0 }); i >= 0 {
			return s.reader.Otherwise(prefix)[i], true
		}
	case prefix == "" && m.start < site.at && m.start > s.priorFigure(site.at):
		text = s.labelledUnit(site.at)
	}
	if text == "" {
		return units.Unit{}, false
	}
	f := site.Figure
	// A constant's name is in capitals, whatever its unit: TIMEOUT_MS.
	if f.Unit = s.reader.unit(text); !m.of.measures(f) {
		f.Unit = s.reader.unit(strings.ToLower(text))
	}
	return f.Unit, m.of.fits(f)
}

// unitAfterPrefix returns the unit that a lone prefix leaves out. If q's own unit has a prefix, only a
// convention can say: "5k" of a quantity in kg may be 5 kg or 5,000 kg.
func (r *Reader) unitAfterPrefix(q *quantity) string {
	if i := slices.IndexFunc(r.elided, func(text string) bool { return r.unit(text).Dimension == q.unit.Dimension }); i >= 0 {
		return r.elided[i]
	}
	return q.Unit
}

// labelledUnit returns the last word of the label before token i, if it is set
// off as a unit would be.
func (s *sentence) labelledUnit(i int) string {
	if i--; s.textIs(i, "=", ":", "|") {
		i--
	}
	switch {
	case s.text(i) == ")" && s.text(i-2) == "(":
		return s.tokens[i-1].raw
	case s.isJoined(i):
		return s.tokens[i].raw
	}
	return ""
}

// unit reads a unit in any spelling. It has no symbol if the text is not one.
func (r *Reader) unit(text string) units.Unit {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '[' || r == ']' })
	for _, written := range []string{text, strings.ToLower(text)} {
		if unit, err := units.Parse(written); err == nil {
			return unit
		}
	}
	if i := slices.IndexFunc(r.spellings, func(s spelling) bool { return strings.EqualFold(s.text, text) }); i >= 0 {
		return r.spellings[i].unit
	}
	return units.One()
}

func (r *Reader) lookup(word string) *entry { return cmp.Or(r.lexicon[word], unknownWord) }
