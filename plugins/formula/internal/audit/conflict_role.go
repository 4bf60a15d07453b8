package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
)

// A role is a job that an input has in a working. A design has many lengths and voltages, and states some only
// to describe itself. But a margin is stated in order to be applied, so one that no working uses suggests a conflict.
type role uint8

const (
	noRole      role = iota
	allowance        // raises or lowers a result: a margin, a safety factor
	coefficient      // turns one figure into another: an efficiency, a gear ratio
	slope
	angle    // that is of no part, that gives a component, or that the working has in another unit
	duration // that a store must last
	extent   // a diameter or a span, which the working raises to a power
	ambient
)

// roleOf returns the role that a word in lower case names.
func roleOf(word string) role {
	switch strings.TrimSuffix(word, "s") {
	case "margin", "safety", "sf", "fo", "allowance", "contingency", "headroom", "overhead", "waste", "wastage", "oversize", "oversizing", "derating", "derated", "derate", "overage",
		"scrap", "spillage", "shrinkage", "breakage", "leakage", "bulking", "los", "losse", "spare", "uplift":
		return allowance
	case "efficiency", "factor", "ratio", "coefficient", "dod", "discharge", "duty", "cycle", "utilisation", "utilization", "yield", "diversity", "cop":
		return coefficient
	case "slope", "grade", "gradient", "incline", "inclination", "ramp", "hill", "climb", "pitch":
		return slope
	case "autonomy", "backup", "reserve", "retention", "storage", "cover", "buffer", "residence", "detention", "runtime", "endurance", "sun":
		return duration
	case "ambient":
		return ambient
	}
	return noRole
}

// roleOfName returns the first role, in the order of their declaration, that a name has a word for.
func roleOfName(name string) role {
	first := noRole
	for _, word := range words(name) {
		if r := roleOf(word); r != noRole && (first == noRole || r < first) {
			first = r
		}
	}
	return first
}

// roleName returns the words that may give q's role. For a figure in passing, they include those beside it: "derated by 12 %".
func (q *quantity) roleName() string {
	name := strings.Join(q.Words(), " ") + " " + q.Written
	if q.isInPassing() {
		_, after := q.sides()
		next := words(after)
		return name + " " + strings.Join(next[:min(len(next), 2)], " ") + " " + q.lastWords()
	}
	return name
}

// isInPassing reports whether q has no label, or only one such as "Note".
func (q *quantity) isInPassing() bool {
	return q.Form < chain.Prose || q.Phrase == "note" || q.Phrase == "assumption"
}

// lowers reports whether the allowance q is taken off a result.
func (q *quantity) lowers() bool {
	return naming.HasWord(q.roleName(), "loss", "losses", "derating", "derated", "derate")
}

// isAllowance reports whether the factor q is something that a result is raised or lowered by.
func (q *quantity) isAllowance() bool {
	name := q.roleName()
	switch r := roleOfName(name); {
	case r == allowance, r == noRole && q.isForPurpose(), q.Unit.Symbol == "%" && 100 < q.Value && q.Value <= 200:
		return true
	}
	return naming.HasWord(name, "add", "adds", "adding", "allow", "plus", "extra", "reserve", "buffer", "growth") || strings.HasSuffix(name, " by") || chain.Adjusts(name)
}

// isForPurpose reports whether the words after q say why it is there, and not what it is of: "10 % for leakage".
func (q *quantity) isForPurpose() bool {
	return strings.HasPrefix(q.page.blocks[q.Block].Text[q.End:], " for ")
}

// sharedRole returns the input's role, if the stray has that place in its working.
func (in *standIn) sharedRole() role {
	q := in.input
	named := roleOfName(q.roleName())
	switch {
	case q.isFactor() && q.isAllowance() && in.appliesAllowance():
		return allowance
	case q.isFactor() && named != noRole && in.appliesCoefficient(named):
		return coefficient
	case q.Unit.Dimension == metre().Dimension && naming.HasWord(q.Phrase, "diameter", "bore", "radius", "span") && !naming.HasWord(q.Phrase, "outside", "outer") && in.isRaised():
		return extent
	case q.Unit.Offset != 0 && named == ambient:
		return ambient
	case q.isAngle() && named == slope && in.function() != "tan": // that is mostly of a friction angle
		return slope
	case q.isAngle() && (in.isConverted() || len(q.ownWords()) == 0 || slices.ContainsFunc(words(in.in.value.Phrase), isDirection)):
		return angle
	case !q.isTime() && q.counted() != "day" && q.counted() != "hour":
	case naming.HasWord(strings.Join(q.Words(), " "), "sun") && in.Divides:
		return duration
	case in.Divides, naming.HasWord(in.in.value.Phrase, "per", "daily", "weekly", "monthly", "annual"):
	case named == duration, q.Form < chain.Prose && strings.HasSuffix(q.lastWords(), "for"), q.isDays() && (in.isCalledFor(q) || expr.IsCalendar(in.Unit)):
		return duration
	}
	return noRole
}

// appliesAllowance reports whether the stray is written as an allowance is applied: × 1.25, × 0.97, + 0.25 or 25 %.
func (in *standIn) appliesAllowance() bool {
	raises := in.Value > 1 && in.stated() > 1
	lowers := in.as.gain < 0 && in.input.lowers()
	applied := raises || lowers || in.isTerm() || !in.Bare()
	return in.digits <= 3 && applied
}

// appliesCoefficient reports whether the stray scales its working, as an input that is named for a role could.
func (in *standIn) appliesCoefficient(named role) bool {
	if named == allowance && !in.input.Bare() && !in.input.lowers() {
		return false // a margin in per cent is added
	}
	return in.Divides || named == slope || in.scalesTheRest()
}

// scalesTheRest reports whether s is one of two factors, or the last of several. After volts and amperes, that is a power factor.
func (s *stray) scalesTheRest() bool {
	links := s.in.links
	return len(links) == 2 || s.at == len(links)-1 && !s.isTerm() && !slices.ContainsFunc(links[:min(s.at, mostFitted)], func(l link) bool {
		return l.from != nil && l.from.Unit.Dimension.Symbol() == "V"
	})
}

// isRaised reports whether s is the base of a power.
func (s *stray) isRaised() bool {
	parent, at := parentOf(s.in.claim.Expr, s.at)
	return parent != nil && parent.Kind == expr.Power && at == 0
}

// isConverted reports whether an angle is in radians and its input in degrees, or the reverse.
// The author has then converted some angle, and one that is given nowhere would need no converting.
func (in *standIn) isConverted() bool { return ratioOf(in.as.gain, 1) > 2 }

func isDirection(word string) bool {
	return slices.Contains([]string{"axial", "radial", "normal", "tangential", "vertical", "horizontal", "lateral", "parallel", "component"}, word)
}

func (q *quantity) isTime() bool { return q.Unit.Dimension.Symbol() == "s" }

// isDays reports whether q is a number of days, weeks, months or years.
func (q *quantity) isDays() bool { return expr.IsCalendar(q.Unit) || q.counted() == "day" }

// isCeiling reports whether q is named as the most that is available, which a working need not use.
func (q *quantity) isCeiling() bool {
	lead := q.lastWords()
	return lead == "up to" || naming.HasWord(q.Written, "allow") || naming.HasWord(q.Phrase+" "+q.Written+" "+lead,
		"max", "lim", "limit", "limited", "than", "within", "under", "rating", "nameplate", "capacity", "top", "allowable", "allowed", "permitted", "permissible",
		"budget", "threshold", "available", "exceed", "most", "below", "above", "tolerance")
}

// isFloor reports whether q is named as the least that will do.
func (q *quantity) isFloor() bool {
	return naming.HasWord(q.Phrase+" "+q.Written+" "+q.lastWords(), "min", "minimum", "least", "required")
}

// lastWords returns the two words before q in its sentence.
func (q *quantity) lastWords() string {
	before, _ := q.sides()
	last := words(before)
	return strings.Join(last[max(0, len(last)-2):], " ")
}

// isCommon reports whether a design has many things of q's kind, of which a document names only some.
func (q *quantity) isCommon() bool {
	switch d := q.Unit.Dimension; d.Symbol() {
	case "V", "W":
		return true
	case "kg":
		return chain.Head(q.Phrase) != "mass"
	default:
		return d.IsLevel() || !q.isAngle() && slices.Contains([]string{"", "m", "K"}, d.String())
	}
}
