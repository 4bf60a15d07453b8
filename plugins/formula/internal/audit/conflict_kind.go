package audit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// asValueOf returns the link by which s would be a value of q, and whether it could be one.
func (s *stray) asValueOf(q *quantity) (as link, fits bool) {
	const farthest = 5 // times
	as = link{from: q, gain: 1}
	switch {
	case !s.Bare() && !q.Bare() && s.Unit.Dimension != q.Unit.Dimension, s.Value <= 0 != (q.Value <= 0), q.isAngle() != s.isAngle():
		return as, false
	case s.Bare() && s.Labelled && s.Step == 1 && !q.Bare():
		return as, false // it counts things
	case q.isAngle() && s.Bare():
		if as.gain = q.Unit.Scale; s.Value > math.Pi/2 || s.Step >= 1 {
			as.gain /= math.Pi / 180
		}
	case q.Bare() && !s.Unit.Dimension.IsZero():
		if q.counted() != periodName(s.own) {
			return as, false
		}
	case !s.Bare():
		as.gain, as.offset = q.Unit.Scale/s.Unit.Scale, (q.Unit.Offset-s.Unit.Offset)/s.Unit.Scale
	case q.Unit.Symbol == "%":
		// A margin of 25 % is applied as 1.25, and a loss of 3 % as 0.97.
		for _, l := range [...]link{{from: q, gain: 0.01}, {from: q, gain: 0.01, offset: 1}, {from: q, gain: -0.01, offset: 1}} {
			if l.miss(s.Operand) < as.miss(s.Operand) && (l.offset == 0 || q.Value < 100 && q.isAllowance()) {
				as = l
			}
		}
	case q.Unit.Offset != 0:
		if absolute := (link{from: q, gain: q.Unit.Scale, offset: q.Unit.Offset}); ratioOf(s.Value, q.SI()) < nearRatio && ratioOf(s.Value, q.SI()) < ratioOf(s.Value, q.Value) {
			return absolute, true
		}
	case !q.Bare():
		as.gain = nearestPrefix(s.Operand, q)
	}
	return as, as.miss(s.Operand) <= farthest
}

// miss returns the ratio between l's quantity and the value that o would give it.
func (l link) miss(o *expr.Operand) float64 {
	if value := (o.Value - l.offset) / l.gain; value*l.from.Value > 0 {
		return ratioOf(value, l.from.Value)
	}
	return math.Inf(1)
}

// isOfOneKind reports whether its unit, or those of its working, show that the stray measures what the input does.
func (in *standIn) isOfOneKind() bool {
	q, operands, needed := in.input, in.in.claim.Expr.Operands, likely
	// A constant such as the 1000 of ρgQH hides the units. A role or a name, with a near value, then does what they cannot.
	recognised := in.named || (in.role != noRole || !in.unmentioned) && in.isOnlyStray()
	if in.near && len(operands) > 2 && recognised {
		needed = possible
	}
	if in.near && in.role == allowance && !in.isOnlyStray() {
		needed = possible // the figure that it scales has no known unit
	}
	switch {
	case q.isAngle():
		return true
	case !in.Bare():
		return q.isFactor() && in.Unit.Symbol == "%" || !in.Unit.Dimension.IsZero()
	case in.mayBeConstant():
		return false
	case q.isDays() && in.role == duration && in.Step == 1:
		return true // a day's demand seldom prints its period, so the units come out without the days
	case q.isFactor():
		// Any plain number has the units of a factor, so the input must have a role, or be set out as that number.
		plausible := in.role != noRole || in.as.offset == 0 && (in.named || q.Form >= chain.Prose)
		factorLike := in.Step < 1 || q.Bare() && q.Value > 1
		return plausible && factorLike && (in.unitsAllow(in.as) >= needed || in.in.claim.Printed.Bare())
	}
	return !q.Unit.Dimension.IsZero() && in.unitsAllow(in.as) >= needed
}

// mayBeConstant reports whether the bare stray is a number that formulas have anyway, and nothing shows that this one does not.
func (in *standIn) mayBeConstant() bool {
	switch {
	case isUniversal(in.Value):
		return true
	case !isPartOfFormula(in.Operand), in.Value != 1 && in.Block == in.input.Block:
		return false
	case isConversionFactor(in.Value):
		return !in.named || !in.near || in.Value > 100
	}
	return len(in.in.links) > 2 && in.role != duration
}

// isInput reports whether the stray is its input after all: to fewer digits, as 0.26 rad is 15°, or as another angle of the same figure.
func (in *standIn) isInput() bool {
	q := in.input
	if in.role == allowance {
		return equal(in.stated(), in.Value)
	}
	if q.result != nil || q.page.isCell(q) && q.Form < chain.Prose {
		if isRounded(in.own, q) {
			return true
		}
	}
	values := []float64{q.Value}
	if q.Unit.Symbol == "dB" && in.Bare() {
		values = append(values, math.Pow(10, q.Value/10), math.Pow(10, q.Value/20)) // as a ratio
	}
	if q.isAngle() {
		right := math.Pi / 2 / q.Unit.Scale
		values = append(values, q.Value/2, 2*q.Value, right-q.Value, 2*right-q.Value)
	}
	return slices.ContainsFunc(values, func(value float64) bool {
		return math.Abs(value*in.as.gain+in.as.offset-in.Value) <= min(in.Step*0.51, math.Abs(in.Value)/25)
	})
}

// mayBeRaised reports whether the stray may be the next size above the input, or the absolute pressure for it.
func (in *standIn) mayBeRaised() bool {
	const atmosphere = 101325 // Pa
	q, worked := in.input, (in.Value-in.as.offset)/in.as.gain
	if worked <= q.Value {
		return false
	}
	nextSize := q.NamesSize() && worked < 1.2*q.Value
	absolute := q.Unit.Dimension.Symbol() == "Pa" && ratioOf(q.Unit.ToSI(worked)-q.SI(), atmosphere) < 1.02
	return nextSize || absolute
}

// isCalledFor reports whether the rest of the working needs q in the place of s, as a figure for each node needs the number of nodes.
func (s *stray) isCalledFor(q *quantity) bool {
	r, e, thing := s.in, s.in.claim.Expr, q.counted()
	if expr.IsCalendar(q.Unit) {
		thing = periodName(q)
	}
	switch {
	case thing == "", len(s.own.aliases) > 0, s.Labelled, s.Divides:
		return false
	case s.Step < 1 && q.Bare(), s.Bare() && isConversionFactor(s.Value) && s.Value != 8:
		return false // it is no count
	}
	for i, l := range r.searched() {
		if l.from == nil || i == s.at || e.Operands[i].Divides || !areFactors(e, &e.Operands[s.at], &e.Operands[i]) {
			continue
		}
		if l.from.isPer(thing) || q.Bare() && l.from.isOfOne(thing) {
			return !isPer(strings.Join(r.value.Words(), " "), thing) && (s.isOnlyStray() || !s.Bare() || s.Value == 1)
		}
	}
	return false
}

// isOfOne reports whether q is named as a measure of one thing: "cell voltage".
func (q *quantity) isOfOne(thing string) bool {
	name := words(q.Phrase)
	return len(name) == 2 && !strings.HasSuffix(name[0], "s") && slices.Equal(nouns(name[0]), []string{thing}) && !q.Bare()
}

// isTerm reports whether s is added to something, or taken from it.
func (s *stray) isTerm() bool {
	parent, _ := parentOf(s.in.claim.Expr, s.at)
	return parent != nil && parent.Kind == expr.Sum
}

// completesList reports whether s is in a sum whose other terms are the items around q.
func (s *stray) completesList(q *quantity) bool {
	const fewest = 3 // terms
	links := s.in.links
	if !s.isTerm() || len(links) < fewest || len(links) > mostFitted || len(s.in.claim.Expr.Root.Args) != len(links) {
		return false
	}
	return !slices.ContainsFunc(links, func(l link) bool {
		item := l.from
		alike := item != nil && item.Form == q.Form && item.Unit.Dimension == q.Unit.Dimension
		inList := alike && q.page.holder(item) == q.page.holder(q) && max(item.Block-q.Block, q.Block-item.Block) < len(links)
		return item != s.own && !inList
	})
}

// periodName returns the word for q's unit, as a count of such periods has it.
func periodName(q *quantity) string {
	return cmp.Or(map[string]string{"d": "day", "h": "hour"}[q.Unit.Symbol], q.Unit.Symbol)
}

// isOnlyStray reports whether the working takes all its other numbers from the document, or they only convert units.
func (s *stray) isOnlyStray() bool {
	for i, l := range s.in.links {
		if o := &s.in.claim.Expr.Operands[i]; i != s.at && l.isOwn(o) && l.from.page.recorded(l.from.Figure) != l.from && !isPartOfFormula(&expr.Operand{Figure: *l.from.Figure}) {
			return false
		}
	}
	return len(s.in.links) > 1
}

func isPartOfFormula(o *expr.Operand) bool {
	small := o.Value == 1 || o.Value == 2 || o.Value == 4 || o.Value == 0.5
	return o.Bare() && (small || isConversionFactor(o.Value) || isUniversal(o.Value))
}

// isUniversal reports whether v is gravity, π, or a root of 2 or 3.
func isUniversal(v float64) bool {
	return slices.ContainsFunc([]float64{9.81, math.Pi, math.Sqrt2, 1 / math.Sqrt2, math.Sqrt(3)}, func(c float64) bool { return ratioOf(v, c) < 1.004 })
}

func (q *quantity) isAngle() bool { return q.Unit.Symbol == "°" || q.Unit.Symbol == "rad" }

// isAngle reports whether s is in degrees or radians, or is all that a trigonometric function takes.
func (s *stray) isAngle() bool {
	return s.own.isAngle() || s.Bare() && slices.Contains([]string{"sin", "cos", "tan"}, s.function())
}

// function returns the name of the function that s is the argument of, or "".
func (s *stray) function() string {
	if parent, _ := parentOf(s.in.claim.Expr, s.at); parent != nil {
		return strings.ToLower(parent.Func)
	}
	return ""
}

// isFactor reports whether q is a percentage or a plain ratio.
func (q *quantity) isFactor() bool {
	if !q.Bare() {
		return q.Unit.Symbol == "%"
	}
	return q.counted() == "" && q.Form >= chain.Adjacent && (q.Form >= chain.Prose || roleOfName(q.Phrase) != noRole)
}
