package fact

import (
	"math"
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
	kelvin, _  = units.Lookup("K")
	metres, _  = units.Lookup("m")
)

// IsEveryday reports whether talk is full of figures in a dimension, so that it says little of what one is about.
func IsEveryday(d units.Dimension) bool {
	return d.IsZero() || d == metres.Dimension || d == seconds.Dimension
}

// In returns the figure with its number taken in another unit.
func (f Figure) In(unit units.Unit) Figure {
	if !f.Worded {
		f.Span = f.Digits()
	}
	f.Unit = unit
	return f
}

// AsDifference returns a temperature as a number of kelvins between two, and any other figure as it is.
func (f Figure) AsDifference() Figure {
	switch {
	case f.Unit.Offset == 0 || f.Unit.Dimension != kelvin.Dimension:
		return f
	case f.Unit.Scale == 1 || f.Value == 0:
		return f.In(kelvin)
	}
	return f.Reworked(f.Value*f.Unit.Scale, kelvin)
}

// asRotation converts between a rate in turns and one in angles, which units take for one kind although a turn is 2π.
func (f Figure) asRotation(symbol string) Figure {
	inAngles := func(s string) bool { return strings.HasPrefix(s, "rad/") || strings.HasPrefix(s, "°/") }
	inTurns := func(s string) bool { return s == "rpm" || strings.HasSuffix(s, "Hz") }
	gain := 2 * math.Pi
	if inAngles(f.Unit.Symbol) && inTurns(symbol) {
		gain = 1 / gain
	} else if !inTurns(f.Unit.Symbol) || !inAngles(symbol) {
		return f
	}
	unit, err := units.Parse(symbol)
	if err != nil || unit.Dimension != f.Unit.Dimension || f.Value == 0 {
		return f
	}
	return f.Reworked(unit.FromSI(f.SI()*gain), unit)
}

// Reworked returns the figure with a value that its digits do not spell. A checker turns it into digits.
func (f Figure) Reworked(value float64, unit units.Unit) Figure {
	f.Step, f.Value, f.Unit = f.Step*value/f.Value, Tidy(value), unit
	f.inDigits()
	return f
}

// readStruck has each struck-out figure replaced by the first that is like it: "~680~ 820 µF".
func (g *reading) readStruck(struck []string) {
	for _, text := range struck {
		for _, old := range g.reader.scan(text, g.style) {
			gone := &site{Fact: Fact{Figure: Figure{Number: text[old.Start:old.NumberEnd], Value: old.Value, Unit: old.Unit, Step: old.Step}}}
			i := slices.IndexFunc(g.sites, func(s *site) bool {
				free := s.Old == nil && s.Shift == "" && s.Stance == Asserted && !s.Operand
				bothHaveUnits := !s.Bare() && !gone.Bare()
				return free && alike(s, gone) && (bothHaveUnits || resembles(s.Value, old.Value))
			})
			if i >= 0 {
				adoptUnits(g.sites[i], gone)
				g.sites[i].Change, g.sites[i].Old = Replaces, &gone.Figure
			}
		}
	}
}
