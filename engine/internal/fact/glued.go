package fact

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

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
		word := text[f.End:wordEnd(text, f.End)]
		if sides := r.scanSides(text, f, style); sides != nil && (at == len(figures) || figures[at].Start >= sides[1].End) {
			figures = slices.Insert(figures, at, sides...)
		} else if word != "" && !hasDigit(word) && !slices.Contains(r.ordinals, strings.ToLower(word)) {
			figures = slices.Insert(figures, at, scanned{Figure: f})
		}
	}
	return figures
}

// scanSides reads the two figures of "47x220", given the first.
func (r *Reader) scanSides(text string, first units.Figure, style units.Style) []scanned {
	const longest = 32 // bytes
	from := first.End + 1
	if from >= len(text) || text[first.End] != 'x' || !isDigit(text[from]) || first.Value == 0 {
		return nil
	}
	rest := r.scan(text[from:min(len(text), from+longest)], style)
	if len(rest) == 0 || rest[0].Start != 0 {
		return nil
	}
	second := rest[0]
	second.Start, second.NumberEnd, second.End = from, from+second.NumberEnd, from+second.End
	return []scanned{{Figure: first}, second}
}

// joinFractions reads the 3/4 of a size as one figure.
func joinFractions(text string, figures []scanned) []scanned {
	for i := 1; i < len(figures); i++ {
		above, below := figures[i-1], figures[i]
		sized := below.Unit.Symbol != "" || strings.HasPrefix(text[below.End:], `"`) || strings.HasPrefix(text[below.End:], "”")
		slashed := above.End+1 == below.Start && text[above.End] == '/'
		numerator := above.Unit.Symbol == "" && above.Step == 1 && above.Value < below.Value
		if slashed && numerator && sized && slices.Contains([]float64{2, 4, 8, 16, 32, 64}, below.Value) {
			below.Start, below.Value, below.Step, below.worded, below.spelled = above.Start, above.Value/below.Value, 0, true, false
			figures = slices.Replace(figures, i-1, i+1, below)
		}
	}
	return figures
}
