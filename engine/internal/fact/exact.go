package fact

import (
	"errors"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/sdk/units"
)

// The ways in which a text can fail to be one exact value.
var (
	ErrNoValue   = errors.New("it is not one number")
	ErrWrongUnit = errors.New("its unit is unknown or of another kind")
	ErrNeedsUnit = errors.New("it could be read in two units")
)

// Exact reads a span that holds one value and nothing else, for something whose value is shown in a unit.
// A bare number is in that unit. Its size never decides how it is read.
func (r *Reader) Exact(doc *document.Document, at document.Span, shown units.Unit) (Figure, error) {
	text, _ := doc.Quote(at)
	style := StyleOf(doc)
	f, found := FigureAt(doc, style, at)
	if glued, starts := units.Number(text+" ", 0, style); !found && starts {
		f, found = newFigure(doc, at.Block, at.Start, glued), true
	}
	if !found {
		return f, ErrNoValue
	}
	whole, suffix := f.Span.End == at.End, strings.TrimSpace(text[f.numberEnd-at.Start:])
	prefix := Fact{Figure: f, Context: &Context{Suffix: suffix, Glued: true}}.Multiplier()
	switch {
	case whole && f.Bare(), suffix != "" && !whole && strings.EqualFold(suffix, shown.Symbol), suffix != "" && suffix == shown.Symbol:
		return f.In(shown), nil
	case whole && f.Unit.Dimension == shown.Dimension:
		return f, nil
	case !whole && hasDigit(text[f.Span.End-at.Start:]):
		return f, ErrNoValue
	}
	if unit, known := r.otherUnit(suffix, shown); known {
		return f.In(unit), nil
	}
	switch {
	case prefix == 0 || !f.Unit.Dimension.IsZero():
		return f, ErrWrongUnit
	case strings.HasPrefix(micro.Replace(shown.Symbol), micro.Replace(suffix)) && Same(prefix, shown.Scale):
		return f.In(shown), nil // 2.2u, of something in µH
	case shown.Scale == 1 && shown.Offset == 0 && !strings.HasPrefix(shown.Symbol, "k"):
		return f.Reworked(f.Value*prefix, shown), nil
	}
	return f, ErrNeedsUnit
}

var micro = strings.NewReplacer("µ", "u", "μ", "u")

// otherUnit returns the unit of the right kind that an ambiguous suffix stands for, and prefers the one that is shown.
func (r *Reader) otherUnit(suffix string, shown units.Unit) (found units.Unit, known bool) {
	for _, unit := range r.Otherwise(suffix) {
		if unit.Dimension == shown.Dimension && (!known || unit.Symbol == shown.Symbol) {
			found, known = unit, true
		}
	}
	return found, known
}
