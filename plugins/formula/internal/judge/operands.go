package judge

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// operands sums up how much the operands of an expression say about their units.
type operands struct {
	bare       int       // may hide a unit and a prefix
	scaled     int       // 10k: may hide a unit only
	typed      int       // have a unit
	scientific int       // bare, with a power of ten
	tiny       bool      // a bare one is under a hundredth
	factors    []float64 // the bare ones, inverted if they divide
	mass       bool
	binary     bool // one is a large power of two
	comma      bool
	percent    bool
	elliptic   bool
}

func survey(e *expr.Expr) operands {
	var s operands
	circular := slices.ContainsFunc(e.Operands, func(o expr.Operand) bool { return o.Value == math.Pi })
	charge, rate := false, false
	for i := range e.Operands {
		o := &e.Operands[i]
		fraction, _ := math.Frexp(o.Value)
		s.comma, s.mass, s.binary = s.comma || o.Comma, s.mass || o.Unit.Symbol == "kg", s.binary || o.Radix || fraction == 0.5 && o.Value >= 256
		switch {
		case o.Bare():
			s.addBare(o, circular)
		case o.Unit.Symbol == "%":
			s.percent = true
		case o.Unit.Dimension.IsZero():
			s.scaled++
		default:
			s.typed++
			s.elliptic = s.elliptic || isElliptic(o.Unit)
			charge, rate = charge || strings.HasSuffix(o.Unit.Symbol, "Ah"), rate || o.Unit.Symbol == "C"
		}
	}
	s.elliptic = s.elliptic || charge && rate // 2C × 5 Ah is a current
	e.Root.Walk(func(n *expr.Node) {
		if n.Kind == expr.Measure {
			s.typed++
		}
	})
	return s
}

func (s *operands) addBare(o *expr.Operand, circular bool) {
	if o.Constant && o.Value != math.Pi || o.Value == 1 && !o.Divides {
		return
	}
	if factor := o.Value; o.Divides {
		s.factors = append(s.factors, 1/factor)
	} else {
		s.factors = append(s.factors, factor)
	}
	if o.Constant || o.Value == 2 && circular {
		return
	}
	s.bare++
	s.tiny = s.tiny || o.Value < 0.01
	if o.Scientific {
		s.scientific++
	}
}

func (s *operands) has(value float64) bool { return slices.Contains(s.factors, value) }

// inBaseUnits reports whether the author has plainly converted the bare
// operands to SI already, as in 820e-6, so that they hide no prefix.
func (t *trial) inBaseUnits() bool {
	s, printed := &t.operands, &t.Printed
	metric := !printed.Unit.Dimension.IsZero() && !printed.Unit.Dimension.IsData() && isDecade(printed.Unit.Scale)
	if t.Prefixed || s.typed > 0 || !metric {
		return false
	}
	allScientific := s.scientific > 1 && s.scientific == s.bare
	someConverted := s.scientific > 0 || s.tiny && s.bare > 2
	return allScientific || printed.Unit.Scale < 1 && someConverted
}

// conversions looks for bare operands that convert between the units of the working
// and that of the result, which ratio relates. For each way to read them so, it
// returns the power of a thousand that they leave unwritten.
func (s *operands) conversions(ratio float64) (prefixes []float64) {
	if math.Abs(ratio-1) < 1e-9 {
		return nil
	}
	factors, decade := s.factors[:min(len(s.factors), 8)], isDecade(ratio)
	for subset := 1; subset < 1<<len(factors); subset++ {
		product := 1.0
		for i, factor := range factors {
			if subset>>i&1 != 0 {
				product *= factor
			}
		}
		rest := ratio / product
		prefix := thousands(rest)
		converts := math.Abs(rest/prefix-1) < 0.02
		if decade {
			converts = product != 1 && isDecade(product) && isDecade(math.Cbrt(rest))
		}
		if converts && !slices.Contains(prefixes, prefix) {
			prefixes = append(prefixes, prefix)
		}
	}
	return prefixes
}
