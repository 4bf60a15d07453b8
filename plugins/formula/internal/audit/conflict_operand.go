package audit

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

// A standIn is a stray that may be in the place of a stated input, as 3 A is in 24 V × 3 A after "Load current: 4 A".
type standIn struct {
	*stray
	input *quantity
	as    link // what takes the input's number to the stray's
	named bool // words say that it is that input
}

const passedOver = "its arithmetic holds, but the text above may give another value for one of its numbers"

// findStandIns finds the workings that pass over an input. One that surely does is a conflict, and one that may is listed.
func (p *page) findStandIns(strays []stray) {
	const reach = 48 // inputs on either side
	inputs := keep(p.recent, func(q *quantity) bool { return q.result == nil && q.twin == nil && q.Value != 0 && !p.isIndex(q) })
	// What another operand may be is not passed over.
	claimed := map[*quantity]*quantity{}
	for _, r := range p.results {
		for _, l := range r.links {
			if l.or == nil {
				continue
			}
			own := expr.Operand{Figure: *l.from.Figure}
			for _, q := range l.or {
				if len(l.or) == 1 && claimed[q] == nil || repeats(&own, q) {
					claimed[q] = l.from
				}
			}
		}
	}
	for _, q := range inputs {
		q.spare = len(q.users) == 0
	}
	var all []standIn
	rivals := map[*quantity][]float64{}
	for i := range strays {
		s := &strays[i]
		if s.own.replaced || s.in.finding.Grade < judge.Loose || s.in.standsFor(s.at) != nil || p.isCell(s.own) && s.in.value.Form != chain.Listed {
			continue
		}
		s = s.assuming()
		at, _ := slices.BinarySearchFunc(inputs, s.Block, func(q *quantity, block int) int { return q.Block - block })
		if in, ok := p.standIn(s, inputs[max(0, at-reach):min(len(inputs), at+reach)]); ok && (claimed[in.input] == nil || claimed[in.input] == s.own) {
			if all = append(all, in); !slices.Contains(rivals[in.input], s.Value) {
				rivals[in.input] = append(rivals[in.input], s.Value)
			}
		}
	}
	for i := range all {
		switch in := &all[i]; {
		case len(rivals[in.input]) > 1: // the workings try one value after another
		case in.isSure():
			p.state(in)
		case in.isLikely():
			p.open(in.own, in.input)
			p.unchecked = append(p.unchecked, wire.Remark{At: in.in.Line, Reason: passedOver})
		}
	}
}

// assuming returns s in a copy of its working, whose other numbers are each the one figure that they may be.
func (s *stray) assuming() *stray {
	s.tried.done = false
	for i, l := range s.in.links[:min(len(s.in.links), mostFitted)] {
		if o := &s.in.claim.Expr.Operands[i]; i != s.at && len(l.or) == 1 && repeats(o, l.or[0]) {
			s = new(*s)
			s.in = new(*s.in)
			s.in.links = slices.Clone(s.in.links)
			s.in.links[i] = l.likeliest(o)
		}
	}
	return s
}

// standIn finds the one input that s is called by or, failing that, the only figure of its kind, if nothing uses that.
func (p *page) standIn(s *stray, figures []*quantity) (in standIn, ok bool) {
	var named, alike []standIn
	label, alone := s.label(), s.isOnlyStray()
	if len(label) == 0 && !alone && s.Bare() && s.Value != 1 {
		return in, false
	}
	for _, q := range figures {
		// These tests spare most of the search for units.
		unused := q.spare && (q.Form >= chain.Prose || q.Block == s.Block || q.Noun != "" || q.Called != nil && q.Called[0] != "")
		if len(label) == 0 && !unused && (s.Bare() || q.Unit.Dimension != s.Unit.Dimension) {
			continue
		}
		as, fits := s.asValueOf(q)
		switch called := fits && q.isNamedBy(label); {
		case !fits:
		case called, q.spare && s.isCalledFor(q) && !q.isCeiling():
			named = append(named, standIn{s, q, as, true})
		case (alone || !s.Bare()) && len(label) == 0 && len(alike) < 2 && s.hasKindOf(as) && (!q.isCeiling() || q.isSlope()):
			alike = append(alike, standIn{s, q, as, false})
		}
	}
	if len(named) == 0 {
		named = alike
	}
	if len(named) != 1 {
		return in, false
	}
	in = named[0]
	q, others := in.input, s.in.links[s.at].or
	// A number that equals another figure, or follows from some, is explained already.
	explained := slices.ContainsFunc(others, func(other *quantity) bool {
		if other == q {
			return !in.named && !in.hasOneRole()
		}
		inWorking := slices.ContainsFunc(s.in.claim.Expr.Operands, func(o expr.Operand) bool { return o.Start != s.Start && repeats(&o, other) })
		return other.Unit.Dimension == q.Unit.Dimension || !inWorking
	})
	return in, !explained && !in.isInput() && p.isFact(q, in.isInSentence()) && p.isOneCase(q, s.in.value, in.named)
}

// label returns the words that the working has for s: beside it, or in its position in the formula.
func (s *stray) label() []string {
	label := s.own.page.wordsAfter(s.Operand)
	for _, alias := range s.own.aliases {
		label = append(label, nouns(strings.ReplaceAll(alias, "_", " "))...)
	}
	return label
}

// isNamedBy reports whether q's name has all the words of a label, and they say more than what it measures.
func (q *quantity) isNamedBy(label []string) bool {
	if len(label) == 0 {
		return false
	}
	name := nouns(strings.Join(q.Words(), " ") + " " + q.Written)
	return !slices.ContainsFunc(label, func(word string) bool { return !slices.Contains(name, word) })
}

// isCalledFor reports whether the rest of the working needs q in the place of s. A figure
// for each node calls for the number of nodes, and a result "with margin" for the margin.
func (s *stray) isCalledFor(q *quantity) bool {
	r, e := s.in, s.in.claim.Expr
	if len(s.own.aliases) > 0 || s.Labelled {
		return false
	}
	if q.isFactor() {
		return s.Bare() && r.value.isNamedBy(nouns(chain.Head(q.Phrase))) && s.isOnlyStray()
	}
	thing := q.counted()
	if expr.IsCalendar(q.Unit) {
		thing = strings.Replace(q.Unit.Symbol, "d", "day", 1)
	}
	if thing == "" || s.Divides || s.Step < 1 && q.Bare() || s.Bare() && isConversionFactor(s.Value) && s.Value != 8 || (expr.IsCalendar(q.Unit) || thing == "day") && s.isPeriod() {
		return false
	}
	for i, l := range r.links[:min(len(r.links), mostFitted)] {
		if l.from != nil && i != s.at && !e.Operands[i].Divides && areFactors(e, &e.Operands[s.at], &e.Operands[i]) && l.from.isPer(thing) {
			return !isPer(strings.Join(r.value.Words(), " "), thing) && (s.isOnlyStray() || !s.Bare() || s.Value == 1)
		}
	}
	return false
}

// isPeriod reports whether s may be the days, weeks or months in a longer period.
func (s *stray) isPeriod() bool { return len(periodsOf(s.Value)) > 0 }

// isOnlyStray reports whether the working takes all its other numbers from the document, or they only convert units.
func (s *stray) isOnlyStray() bool {
	for i, l := range s.in.links {
		if o := &s.in.claim.Expr.Operands[i]; i != s.at && l.isOwn(o) && l.from.page.cell(l.from.Figure) != l.from && !isPartOfFormula(&expr.Operand{Figure: *l.from.Figure}) {
			return false
		}
	}
	return len(s.in.links) > 1
}

func isPartOfFormula(o *expr.Operand) bool {
	return o.Bare() && (o.Value == 1 || o.Value == 2 || o.Value == 4 || o.Value == 0.5 || isConversionFactor(o.Value))
}

// asValueOf returns the link by which s would be a value of q, and whether it could be one.
func (s *stray) asValueOf(q *quantity) (as link, fits bool) {
	as = link{from: q, gain: 1}
	switch {
	case q.isAngle() != s.isAngle(), s.Value <= 0 != (q.Value <= 0), q.Unit.Dimension.IsLevel() != s.Unit.Dimension.IsLevel() && !s.Bare():
		return as, false
	case s.Bare() && s.Labelled && s.Step == 1 && !q.Bare():
		return as, false // it counts things
	case q.isAngle() && s.Bare():
		if as.gain = q.Unit.Scale; s.Value > math.Pi/2 || s.Step >= 1 {
			as.gain /= math.Pi / 180
		}
	case q.Bare() && !s.Unit.Dimension.IsZero():
		return as, expr.IsCalendar(s.Unit) && q.counted() == strings.Replace(s.Unit.Symbol, "d", "day", 1)
	case !s.Bare():
		as.gain, as.offset = q.Unit.Scale/s.Unit.Scale, (q.Unit.Offset-s.Unit.Offset)/s.Unit.Scale
		return as, s.Unit.Dimension == q.Unit.Dimension
	case q.Unit.Symbol == "%":
		// A margin of 25 % is applied as 1.25, and a loss of 3 % as 0.97.
		for _, l := range [...]link{{from: q, gain: 0.01}, {from: q, gain: 0.01, offset: 1}, {from: q, gain: -0.01, offset: 1}} {
			if l.miss(s.Operand) < as.miss(s.Operand) && (l.offset == 0 || q.Value < 100 && q.isAllowance()) {
				as = l
			}
		}
	case !q.Bare() && q.Unit.Offset == 0:
		as.gain = nearestPrefix(s.Operand, q)
	}
	return as, true
}

// miss returns the ratio between l's quantity and the value that o would give it.
func (l link) miss(o *expr.Operand) float64 {
	if value := (o.Value - l.offset) / l.gain; value*l.from.Value > 0 {
		return apart(value, l.from.Value)
	}
	return math.Inf(1)
}

// hasKindOf reports whether its unit, or those of its working, show that s measures what the quantity of a link does.
func (s *stray) hasKindOf(as link) bool {
	switch q := as.from; {
	case q.isAngle():
		return true
	case q.isFactor():
		return as.miss(s.Operand) < 2.6 && (s.Unit.Symbol == "%" || s.Bare() && s.Step < 1 && s.Value != 0.5 && (s.unitsAllow(as) == likely || s.in.claim.Printed.Bare()))
	case q.Unit.Dimension.IsZero():
		return !s.Unit.Dimension.IsZero()
	case s.Bare():
		return (!isPartOfFormula(s.Operand) || s.Value != 1 && s.Block == q.Block) && as.miss(s.Operand) < 10 && s.unitsAllow(as) == likely
	}
	return true
}

func (q *quantity) isAngle() bool { return q.Unit.Symbol == "°" || q.Unit.Symbol == "rad" }

// isSlope reports whether q is the angle of the ground, whose greatest value is the one to design for.
func (q *quantity) isSlope() bool {
	return q.isAngle() && naming.HasWord(q.Phrase, "slope", "grade", "gradient", "incline", "ramp", "hill")
}

// isAngle reports whether s is in degrees or radians, or is all that a trigonometric function takes.
func (s *stray) isAngle() bool {
	if !s.Bare() {
		return s.own.isAngle()
	}
	parent, _ := parentOf(s.in.claim.Expr, s.at)
	return parent != nil && slices.Contains([]string{"sin", "cos", "tan"}, strings.ToLower(parent.Func))
}

// isCeiling reports whether q is named as the most that is available, which a working need not use.
func (q *quantity) isCeiling() bool {
	return naming.HasWord(q.Phrase+" "+q.Written, "max", "min", "lim", "limit", "rating", "allow", "allowable", "allowed", "permitted", "permissible", "budget", "threshold", "target", "available")
}

// isFactor reports whether q is a percentage or a plain ratio.
func (q *quantity) isFactor() bool {
	return q.Unit.Symbol == "%" || q.Bare() && q.counted() == "" && q.Form >= chain.Prose
}

// isAllowance reports whether q is something that a result is raised or lowered by.
func (q *quantity) isAllowance() bool {
	name := strings.ToLower(strings.Join(q.Words(), " "))
	return strings.HasPrefix(q.page.blocks[q.Block].Text[q.End:], " for ") || chain.Adjusts(name) || strings.Contains(name, "safety") || strings.Contains(name, "loss") || strings.Contains(name, "waste") || strings.Contains(name, "reserve")
}

// isInput reports whether the stray is its input after all: to fewer digits, as 0.26 rad is 15°, or as another angle of the same figure.
func (in *standIn) isInput() bool {
	q := in.input
	if q.isFactor() && q.isAllowance() {
		return equal(q.Value*in.as.gain+in.as.offset, in.Value)
	}
	values := []float64{q.Value}
	if q.isAngle() {
		right := math.Pi / 2 / q.Unit.Scale
		values = append(values, q.Value/2, 2*q.Value, right-q.Value, 2*right-q.Value)
	}
	return slices.ContainsFunc(values, func(value float64) bool {
		return math.Abs(value*in.as.gain+in.as.offset-in.Value) <= min(in.Step*0.51, math.Abs(in.Value)/25)
	})
}

// isInSentence reports whether the sentence of the working gives the input.
func (in *standIn) isInSentence() bool {
	q := in.input
	return q.Block == in.Block && q.End < in.Start && !strings.Contains(q.page.blocks[q.Block].Text[q.End:in.Start], ". ") &&
		!strings.Contains(q.page.blocks[q.Block].Text[q.End:in.Start], "\n")
}

// isLikely reports whether the working takes all else from where the input is stated, and is not for some other part.
func (in *standIn) isLikely() bool {
	q, r := in.input, in.in
	// A figure that is called only by its part may be a rating: "Fuse: 5 A".
	input := q.Form >= chain.Prose && (q.Written != "" || slices.ContainsFunc(words(q.Phrase), chain.IsMeasureNoun))
	return q.spare && (in.named || in.isOnlyStray() && in.isBeside(r, 0) && (in.isInSentence() || (input || in.hasOneRole()) && in.isOfSamePart()))
}

// isOfSamePart reports whether the input is named for no part, or for none other than the result's.
func (in *standIn) isOfSamePart() bool {
	q, result := in.input, in.in.value
	if q.isFactor() && chain.Adjusts(result.Phrase+" "+result.Written) && !sharesWord(q.Phrase, result.Phrase) {
		return false // "with tax" applies another one
	}
	general := len(partWords(q.Phrase)) == 0 && (q.Phrase != "" || q.Written == "")
	if q.isAngle() {
		return general || q.isSlope() || sharesWord(q.Phrase, result.Phrase)
	}
	return general || !isOfOtherPart(q, result)
}

// isBeside reports whether r rests on another figure from the section that states the input.
func (in *standIn) isBeside(r *result, depth int) bool {
	p := in.input.page
	return depth < 3 && slices.ContainsFunc(r.links[:min(len(r.links), 8)], func(l link) bool {
		if l.from == nil || l.from.result != nil {
			return l.from != nil && in.isBeside(l.from.result, depth+1)
		}
		return p.cell(l.from.Figure) == l.from && p.sections[l.from.Block] == p.sections[in.input.Block]
	})
}

// hasOneRole reports whether a short document seldom has two things of the input's kind.
func (in *standIn) hasOneRole() bool {
	q := in.input
	return q.isAngle() || expr.IsCalendar(q.Unit) && q.Unit.Symbol == in.Unit.Symbol && !in.isPeriod() ||
		q.isFactor() && q.isAllowance() && q.Value*in.as.gain+in.as.offset > 1 && in.Value > 1 && !in.Divides
}

// isSure reports whether the stray can hardly be anything but another value of the input.
func (in *standIn) isSure() bool {
	q, miss := in.input, in.as.miss(in.Operand)
	if in.named {
		if q.counted() != "" && miss > 1.3 && isOfOtherPart(q, in.in.value) && !expr.IsCalendar(in.Unit) && q.counted() != "day" {
			return false // the part may have only some of them
		}
		if expr.IsCalendar(q.Unit) && len(in.label()) == 0 && !in.isOfSamePart() {
			return false
		}
		return miss <= 4 && (q.spare || len(in.label()) > 0 && q.page.sections[q.Block].isAspect() && !isOfOtherPart(q, in.in.value))
	}
	if in.hasOneRole() {
		return miss <= 3 && in.isLikely() && (!q.isFactor() || !q.Bare() || in.isResultOfItsOperands())
	}
	// A design has many lengths, times, temperatures, voltages, powers, masses and ratios, of which a document names only some.
	kind := q.Unit.Dimension.String()
	common := slices.Contains([]string{"", "m", "s", "K"}, kind) || slices.Contains([]string{"V", "W"}, q.Unit.Dimension.Symbol()) || kind == "kg" && chain.Head(q.Phrase) != "mass"
	picked := q.NamesSize() && miss < 1.2
	return !common && !picked && (in.isInClause() && in.Bare() || miss < 1.99 && !in.isIntroduced() && in.isNamedForResult()) && in.isLikely()
}

// isInClause reports whether the sentence leads from the input to the working, and does not turn to another subject.
func (in *standIn) isInClause() bool {
	if !in.isInSentence() {
		return false
	}
	between := in.input.page.blocks[in.Block].Text[in.input.End:in.Start]
	return !strings.Contains(between, ", and ") && !naming.HasWord(between, "but", "while", "whereas", "only")
}

// isNamedForResult reports whether the input's name leaves no room for a second of its kind. Both are of no part
// ("load current" and "power"), or of the same one ("heater current" and "heater power"). A kind alone proves nothing.
func (in *standIn) isNamedForResult() bool {
	q, result := in.input, in.in.value
	own := slices.DeleteFunc(partWords(q.Phrase), func(word string) bool {
		return word == "load" || isOfTheWhole(word) && q.Unit.Dimension.String() == "kg"
	})
	if len(own) == 0 {
		return q.Phrase != "" && len(partWords(result.Phrase)) == 0
	}
	return !slices.ContainsFunc(own, func(word string) bool { return !sharesWord(word, result.Phrase+" "+result.Written) })
}

// isResultOfItsOperands reports whether the result is a size, or is named for nothing new. "Dynamic load" may have a factor of its own.
func (in *standIn) isResultOfItsOperands() bool {
	result := in.in.value
	own := strings.Join(partWords(result.Phrase), " ")
	return own == "" || result.NamesSize() || sharesWord(own, in.input.Phrase) || slices.ContainsFunc(in.in.links, func(l link) bool { return l.from != nil && sharesWord(own, l.from.Phrase) })
}

// isIntroduced reports whether prose leads to the working, in its line or the paragraph before. That may give a reason for another value.
func (in *standIn) isIntroduced() bool {
	const few = 5 // words
	p, line := in.input.page, in.in.Line
	before := p.blocks[line.Block].Text[:line.Start]
	if line.Block == in.input.Block {
		before = before[min(len(before), in.input.End):]
	} else if b := &p.blocks[max(0, line.Block-1)]; line.Block-1 > in.input.Block && b.Kind == sdk.Paragraph && !p.hasFigure(line.Block-1) && len(words(b.Text)) > few {
		return true
	}
	return len(words(before[strings.LastIndexByte(before, '\n')+1:])) > few
}

// state makes the stray a second statement of its input.
func (p *page) state(in *standIn) {
	q, own := in.input, in.own
	switch {
	case own.Bare() && q.isAngle() && in.as.gain == q.Unit.Scale:
		own.implied = &impliedUnit{parseUnits("rad")[0], 1, 0}
	case own.Bare():
		own.implied = &impliedUnit{q.Unit, in.as.gain, in.as.offset}
	case q.Bare() && !own.Unit.Dimension.IsZero():
		q.implied = &impliedUnit{own.Unit, 1, 0}
	}
	own.users[0].links[in.at].or = nil
	p.conflict(q, own)
}
