package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
)

// compareNames sets the grounds that the names give, and reports whether they have a word in common.
// Called is set if the working itself says that the stray is the input.
func (in *standIn) compareNames(said *account, called bool) (shared bool) {
	q, result := in.input, in.in.value
	own, all := q.tellingWords(in.role)
	hasRoleWord := len(all) > 0
	all = append(all, own...)
	// The word for its kind names it too, if that says more than its unit does: "dividing by the discharge".
	if head := stems(chain.Head(q.Phrase)); chain.KindOf(q.Unit) == "" && !hasAny(said.heads, head) && q.Unit.Dimension != result.Unit.Dimension {
		all = append(all, head...)
	}
	period := in.role == duration && !q.Bare() && !hasRoleWord
	if q.isInPassing() && (in.role == allowance || period) {
		own = nil // the words beside it say what it is for, and not what it is of
	}
	in.named = called || hasAny(said.result, all) || hasAny(said.lead, all) && len(without(own, said.lead)) == 0
	if called && q.counted() == "" {
		return true // a count goes on, since the working may be for only some of the things
	}
	shared = in.named || in.isInClause() || hasAny(said.passage, all)
	in.unmentioned = !called && !in.isKnownByPlace() && len(without(without(own, said.result), said.passage)) > 0
	in.otherSubject = in.isOfOtherSubject(said, all)
	if q.isFactor() && !in.named && chain.Adjusts(result.Phrase+" "+result.Written) && roleOfName(result.Phrase) != allowance {
		in.unmentioned, in.otherSubject = true, true // "with tax" applies another factor
	}
	switch {
	case len(said.label) > 0 && !called: // it is called something else
	case in.unmentioned && q.namesOnlyPart(): // "Fuse: 5 A" may be a rating
	case in.unmentioned && in.isTerm() && in.role == noRole && !q.isAllowance(): // it may be any other part's share
	case !shared && in.role == noRole && len(stems(in.in.opening())) > 3: // so many words may give a reason for another value
	default:
		return shared
	}
	in.hedged = true
	return shared
}

// isKnownByPlace reports whether the stray's place shows what it is, whatever the input is named for.
func (in *standIn) isKnownByPlace() bool {
	switch {
	case in.role == slope && in.function() == "sin", in.input.isAngle() && in.isConverted():
		return true
	}
	return in.isInClause()
}

// isOfOtherSubject reports whether the result, or else its heading, names something that the text of the input does not.
func (in *standIn) isOfOtherSubject(said *account, name []string) bool {
	q, p, subject := in.input, in.input.page, said.subject
	if in.isInClause() && in.Bare() {
		return false // a bare number takes its meaning from its clause
	}
	if len(subject) == 0 && !in.in.drawsOn(p.sections[q.Block], 0) {
		subject = without(stems(p.partOf(in.in.value)), said.result)
	}
	before, after := q.sides()
	if q.Block == in.Block {
		after = "" // it runs into the working
	}
	// An angle gives a component, and a factor takes an input to an output.
	return slices.ContainsFunc(without(subject, slices.Concat(name, said.title, stems(p.partOf(q)+" "+before+" "+after))), func(word string) bool {
		component := q.isAngle() && isDirection(word)
		stage := (word == "input" || word == "output") && q.isFactor()
		return !component && !stage
	})
}

// isInClause reports whether one sentence leads from the input to the working, and does not turn to another subject.
func (in *standIn) isInClause() bool {
	const longest = 400 // bytes
	q := in.input
	if q.Block != in.Block || q.End > in.Start || in.Start-q.End > longest || q.page.isCell(q) {
		return false
	}
	between := q.page.blocks[q.Block].Text[q.End:in.Start]
	return !slices.ContainsFunc([]string{". ", "\n", ", and ", " but ", " while ", " whereas ", " only "}, func(turn string) bool { return strings.Contains(between, turn) })
}
