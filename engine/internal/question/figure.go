package question

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// A figure is a number in a question, with any letters that are glued to it.
type figure struct {
	fact.Fact
	span

	// spread marks one that follows ±, and signed one that is written with + or −.
	spread, signed bool
}

var (
	// Neither "300..600" nor "1,2,5" has a decimal mark.
	dots      = regexp.MustCompile(`\d\.{2,3}\d`)
	commaList = regexp.MustCompile(`\d+(\.\d+)?(,\d+(\.\d+)?){2,}`)
	thousands = regexp.MustCompile(`^\d{1,3}(,\d{3})+(\.\d+)?$`)
	// The sign of "+/-5 %" is no minus.
	bothSigns = regexp.MustCompile(`\+/?[-−]`)
)

// findFigures scans the text, since the fact reader skips ranges and tolerances. The facts then add shifts and figures in words.
func (r *reading) findFigures(facts []fact.Fact) {
	text := dots.ReplaceAllStringFunc(r.text, func(m string) string { return strings.ReplaceAll(m, ".", " ") })
	text = bothSigns.ReplaceAllStringFunc(text, func(m string) string { return strings.Repeat(" ", len(m)) })
	text = commaList.ReplaceAllStringFunc(text, func(m string) string {
		if thousands.MatchString(m) {
			return m
		}
		return strings.ReplaceAll(m, ",", " ")
	})
	for _, scanned := range units.Scan(text, r.style) {
		s := span{scanned.Start, scanned.End}
		if f, found := fact.FigureAt(r.doc, r.style, r.place(s)); found {
			r.figures = append(r.figures, &figure{Fact: fact.Fact{Figure: f}, span: s})
		}
	}
	for _, f := range facts {
		r.addFact(f)
	}
	slices.SortFunc(r.figures, func(a, b *figure) int { return a.start - b.start })
	for _, f := range r.figures {
		r.readSigns(f)
	}
	r.joinFractions()
}

func (r *reading) addFact(f fact.Fact) {
	s := r.spanOf(f.Span)
	if strings.TrimSpace(r.text[s.start:s.end]) == "" {
		return // it is another question's
	}
	if f.Times != nil {
		r.figures = slices.DeleteFunc(r.figures, func(known *figure) bool { return known.overlaps(r.spanOf(f.Times.Span)) })
	}
	if unit, glued := r.unitAfterWords(f, s.end); glued {
		f.Unit, s.end = unit, s.end+len(f.Context.Suffix)
	}
	overlaps := func(known *figure) bool { return known.overlaps(s) }
	switch i := slices.IndexFunc(r.figures, overlaps); {
	case i < 0 && !f.Worded:
		for s.end < len(r.text) && (unicode.IsLetter(rune(r.text[s.end])) || r.text[s.end] >= 0x80) {
			s.end++
		}
		fallthrough
	case i < 0 || f.Worded:
		r.figures = append(slices.DeleteFunc(r.figures, overlaps), &figure{Fact: f, span: s})
	case r.figures[i].start == s.start:
		known := r.figures[i]
		known.Quantity, known.Stance, known.Shift, known.Times = f.Quantity, f.Stance, f.Shift, f.Times
	}
}

// unitAfterWords returns the unit of a worded figure that ends at an offset, if an ambiguous sign follows it: the inch mark of 3/8".
func (r *reading) unitAfterWords(f fact.Fact, end int) (units.Unit, bool) {
	if !f.Worded || !f.Bare() || f.Context == nil || !strings.HasPrefix(r.text[end:], f.Context.Suffix) {
		return units.Unit{}, false
	}
	if readings := r.Facts.Otherwise(f.Context.Suffix); len(readings) > 0 {
		return readings[0], true
	}
	return units.Unit{}, false
}

func (r *reading) readSigns(f *figure) {
	before := strings.TrimRight(r.text[:f.start], " ")
	f.spread = r.follows(PlusOrMinus, f.start)
	f.signed = !f.spread && (strings.HasSuffix(before, "+") || f.Value < 0)
	if r.follows(Rather, f.start) && f != r.figures[0] {
		f.Stance = fact.Retired
	}
	switch {
	case f.spread:
		f.Shift = ""
	case f.Shift != "":
	case f.Bare() && r.Has(Times, r.text[r.spanOf(f.Digits()).end:]):
		f.Shift = fact.Scaled
	case r.follows(Rises, f.start):
		f.Shift = fact.More
	case r.follows(Falls, f.start):
		f.Shift = fact.Less
	}
}

var (
	sizeUnit = regexp.MustCompile(`^ ?([\pL"”]+)`)
	inch, _  = units.Parse("in")
)

// joinFractions reads the 3/8 of a size as one figure, whose unit may be a word that is otherwise English.
func (r *reading) joinFractions() {
	for i := 1; i < len(r.figures); i++ {
		above, below := r.figures[i-1], r.figures[i]
		halves := above.Bare() && above.Step == 1 && above.Value < below.Value && slices.Contains([]float64{2, 4, 8, 16, 32, 64}, below.Value)
		slashed := above.end+1 == below.start && r.text[above.end] == '/'
		if !halves || !slashed || strings.HasSuffix(r.text[:above.start], "/") {
			continue
		}
		if m := sizeUnit.FindStringSubmatch(r.text[below.end:]); m != nil && below.Bare() {
			if unit, known := r.unitOf(m[1]); known {
				below.Unit, below.end = unit, below.end+len(m[0])
			}
		}
		// Without a length after it, it may as well be a division or a list.
		if below.Unit.Dimension != inch.Dimension {
			continue
		}
		below.start = above.start
		below.Span = r.place(below.span)
		below.Figure = below.Reworked(above.Value/below.Value, below.Unit)
		r.figures = slices.Delete(r.figures, i-1, i)
	}
}

// unitOf returns the first unit that some letters may stand for.
func (r *reading) unitOf(symbol string) (units.Unit, bool) {
	readings := r.unitsOf(symbol)
	if len(readings) == 0 {
		return units.Unit{}, false
	}
	return readings[0], true
}

func (r *reading) unitsOf(symbol string) (readings []units.Unit) {
	if unit, err := units.Parse(symbol); err == nil && symbol != "" {
		readings = append(readings, unit)
	}
	return append(readings, r.Facts.Otherwise(symbol)...)
}

// A group is figures that go to one thing: a value, a list, a range or a tolerance.
type group struct {
	span

	figures []*figure
	ranged  bool
	step    *figure
	points  int
}

func (g *group) last() *figure { return g.figures[len(g.figures)-1] }

// isTolerance holds for "±5 %" and for "+80/−20 %".
func (g *group) isTolerance() bool {
	first := g.figures[0]
	if first.spread {
		return true
	}
	pair := len(g.figures) == 2 && !g.ranged
	return pair && first.signed && g.last().signed && first.Value*g.last().Value <= 0
}

// isPlainPercentage holds for "5 %", with no sign and no word such as "higher".
func (g *group) isPlainPercentage() bool {
	f := g.last()
	return len(g.figures) == 1 && f.Unit.Symbol == "%" && !f.signed && f.Shift == ""
}

// isSingle reports whether the group is one value.
func (g *group) isSingle() bool { return len(g.figures) == 1 && !g.ranged }

// admits reports whether f could go on with the group, as a list's next value or a range's end.
func (g *group) admits(f *figure) bool {
	return !g.ranged && !f.spread && !g.last().spread && alike(g.last(), f)
}

// groups joins the figures that are listed together, and gives a range its step.
func (r *reading) groups() (groups []*group) {
	for _, f := range r.figures {
		var last *group
		if len(groups) > 0 {
			last = groups[len(groups)-1]
		}
		isRange := last != nil && (last.ranged || last.isTolerance())
		switch {
		case isRange && f.Bare() && r.Has(Points, r.text[f.end:]):
			last.points = int(min(max(f.Value, 1), 1e9))
		case isRange && r.follows(Step, f.start):
			last.step = f
		case last == nil || !last.admits(f):
			groups = append(groups, &group{span: f.span, figures: []*figure{f}})
		case len(last.figures) == 1 && (r.gapIs(Ranging, last.end, f.start) || r.follows(Between, last.start) && r.gapIs(Listing, last.end, f.start)):
			last.figures, last.end, last.ranged = append(last.figures, f), f.end, true
		case r.gapIs(Listing, last.end, f.start):
			last.figures, last.end = append(last.figures, f), f.end
		default:
			groups = append(groups, &group{span: f.span, figures: []*figure{f}})
		}
	}
	return groups
}

func alike(a, b *figure) bool {
	unitless := func(f *figure) bool { return f.Bare() || f.Unit.Symbol == "k" }
	return unitless(a) || unitless(b) || a.Unit.Dimension == b.Unit.Dimension
}
