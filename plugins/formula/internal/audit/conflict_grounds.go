package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
)

// Grounds are what speaks for and against a stray being another value of an input.
type grounds struct {
	named    bool // the working names or calls for the input: beside the stray, or in its result
	role     role // that both have
	near     bool // their values are
	drawn    bool // the working takes other numbers from the document
	setOut   bool // they are listed with the input, as what is given
	far      bool // one value is more than twice the other
	unechoed bool // the input is named for something that the working does not speak of
	foreign  bool // the result is named for something that the input is not
	hedged   bool // one of them is a peak, a mean or the like
	common   bool // only their kind ties them, and a design has many things of that kind
}

// areNear reports whether two values are as close as an old and a new one usually are.
func areNear(a, b float64) bool { return apart(a, b) < 1.3 }

func count(facts ...bool) (n int) {
	for _, fact := range facts {
		if fact {
			n++
		}
	}
	return n
}

// tie is the part of the weight that words give. Names that each have a word of their own are of two things, which counts once more.
func (g *grounds) tie() int {
	return count(g.named, g.role != noRole) - count(g.unechoed, g.foreign, g.unechoed && g.foreign, g.hedged)
}

func (g *grounds) weight() int {
	return g.tie() + count(g.near, g.drawn, g.setOut) - count(g.far, g.common)
}

func (g *grounds) isSure() bool { return g.weight() > 0 }

// isLikely reports whether the working should at least not pass as checked.
func (g *grounds) isLikely() bool {
	return g.isSure() || g.weight()+count(g.common) >= 0 && (g.drawn || g.tie() > 0) && (!g.unechoed || !g.foreign)
}

// weigh finds the grounds of a pair, and reports whether it can be one quantity at all.
func (in *standIn) weigh(said *account) bool {
	q, p := in.input, in.input.page
	called := q.isNamedBy(said.label)
	if !called && (len(said.label) > 0 && q.Bare() || !q.spare || q.result != nil || !in.isStated()) {
		return false
	}
	in.role = in.sharedRole()
	called = called || in.isCalledFor(q) && q.counted() != "" && !q.isDays() || len(said.label) == 0 && in.completesList(q)
	beside := called && len(said.label) > 0
	if !beside && (q.isCeiling() && in.role != slope || q.isFloor() && in.Value > q.Value*in.as.gain+in.as.offset) || q.isDays() && len(said.label) == 0 && said.isForPeriod(in.Value) {
		return false
	}
	shared := in.compareNames(said, called)
	miss := in.as.miss(in.Operand)
	if in.role == allowance && in.as.offset != 0 {
		miss = apart(in.Value, q.Value*in.as.gain+in.as.offset) // as factors, which is what the result feels
	}
	in.near, in.far = areNear(miss, 1), miss > 2 && in.role != allowance
	in.setOut = p.sections[q.Block].isOfInputs() && in.in.drawsOn(p.sections[q.Block], 0) && q.Form >= chain.Listed
	in.drawn, in.common = said.drawn, !shared && in.role == noRole && q.isCommon()
	if in.mayBeTakenUp() {
		in.near, in.hedged = false, true
	}
	if !in.isLikely() || !called && !in.isCalledFor(q) && !in.isOfOneKind() || p.isOfOtherPassage(q, in.in) {
		return false
	}
	apart, hedged := in.compareCases(said)
	in.hedged = in.hedged || hedged || !q.spare && p.partOf(q) != ""
	return !apart
}

// isStated reports whether the input is set out, named, or given in the working's own sentence.
func (in *standIn) isStated() bool {
	q := in.input
	if grid := q.table(); grid != nil {
		return q.Form >= chain.Prose && !grid.IsData()
	}
	if q.Form < chain.Prose && (q.Block > in.Block || q.Block == in.Block && q.Start > in.Start) {
		return false // what follows a working in passing is its outcome
	}
	return q.Form >= chain.Prose || q.Noun != "" || q.isFactor() && (q.Phrase != "" || q.isAllowance()) || !q.Bare() && (len(q.Called) > 0 && q.Called[0] != "" || q.Unit.Dimension.String() == "s" || in.isInClause())
}

// compareNames sets what the names show, and reports whether they have anything in common.
func (in *standIn) compareNames(said *account, called bool) (shared bool) {
	q := in.input
	own, roles := q.tellingWords(in.role)
	all := slices.Concat(own, roles)
	if in.role == allowance && q.isForPurpose() || in.role == duration && q.Form < chain.Prose && q.lastWords() != "" && !q.Bare() && len(roles) == 0 {
		own = nil // the words beside it say what it is for
	}
	inClause := in.isInClause()
	// The word for the input's kind names it too, if that is more than its unit says: "applying the margin".
	if head := stems(chain.Head(q.Phrase)); chain.KindOf(q.Unit) == "" && !hasAny(said.heads, head) {
		all = append(all, head...)
	}
	in.named = called || hasAny(said.result, all) || hasAny(said.lead, all) && !slices.ContainsFunc(own, func(word string) bool { return !slices.Contains(said.lead, word) })
	shared = in.named || inClause || hasAny(said.passage, all)
	if called && q.counted() == "" {
		return true
	}
	// The ground has any name, and the sine of its angle is what a weight is multiplied by.
	in.unechoed = !called && !inClause && (in.role != slope || in.function() != "sin") && !(q.isAngle() && in.isConverted()) && slices.ContainsFunc(own, func(word string) bool {
		return !slices.Contains(said.result, word) && !slices.Contains(said.passage, word)
	})
	// "Fuse: 5 A" names only a part, and may be its rating. A term of a sum may be any other part's.
	in.hedged = in.unechoed && (q.namesOnlyPart() || in.isTerm() && in.role == noRole && !q.isAllowance()) || len(said.label) > 0 && !called
	// A long way into a sentence, the working may have a reason for another value.
	in.hedged = in.hedged || !shared && in.role == noRole && len(stems(in.in.opening())) > 3
	before, after := q.sides()
	if q.Block == in.Block {
		after = "" // it runs into the working
	}
	known := slices.Concat(all, said.title, stems(q.page.partOf(q)+" "+before+" "+after))
	subject := said.subject
	if inClause && in.Bare() {
		subject = nil // a bare number takes its meaning from its clause
	} else if len(subject) == 0 && !in.in.drawsOn(q.page.sections[q.Block], 0) {
		subject = without(stems(q.page.partOf(in.in.value)), said.result)
	}
	in.foreign = slices.ContainsFunc(subject, func(word string) bool {
		return !slices.Contains(known, word) && (!q.isAngle() || !isDirection(word)) && (!q.isFactor() || word != "input" && word != "output")
	})
	if q.isFactor() && chain.Adjusts(in.in.value.Phrase+" "+in.in.value.Written) && !in.named && roleOfName(in.in.value.Phrase) != allowance {
		in.unechoed, in.foreign = true, true // "with tax" applies another one
	}
	return shared
}

// isInClause reports whether one sentence leads from the input to the working, and does not turn to another subject.
func (in *standIn) isInClause() bool {
	q := in.input
	if q.Block != in.Block || q.End > in.Start || q.page.isCell(q) {
		return false
	}
	between := q.page.blocks[q.Block].Text[q.End:in.Start]
	return !slices.ContainsFunc([]string{". ", "\n", ", and ", " but ", " while ", " whereas ", " only "}, func(turn string) bool { return strings.Contains(between, turn) })
}
