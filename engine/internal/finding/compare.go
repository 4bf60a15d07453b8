package finding

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// Follow has the finding's card say how it differs from the one that it replaces, and why.
func (f *Finding) Follow(earlier *Finding, link func(chat.Thread, chat.TS) string) {
	c := &f.Card
	c.Supersedes, c.Change = earlier.Card.ID, strings.TrimSpace(earlier.Story()+" "+strings.Join(f.flips(earlier), " "))
	f.CanBeUndone = slices.ContainsFunc(earlier.Causes, func(c Cause) bool { return c.Misread != "" })
	for _, cause := range earlier.Causes {
		shown := card.Cause{By: cause.Message.Author.String(), Act: cause.Act, Inputs: slices.Clone(cause.Moves)}
		if cause.Message.Channel.ID != f.Request.Channel.ID {
			shown.Channel = cause.Message.Channel.String()
		}
		if cause.Message.TS != "" {
			shown.Link = link(cause.Message.Thread, cause.Message.TS)
		}
		for i, m := range shown.Inputs {
			shown.Inputs[i].Was, shown.Inputs[i].Now = earlier.used(m.Quantity, m.Was), f.used(m.Quantity, m.Now)
		}
		c.Comparison.Causes = append(c.Comparison.Causes, shown)
	}
	reissued := !slices.Equal(f.Basis.Documents, earlier.Basis.Documents)
	f.compareLimits(earlier, reissued, f.compareRows(earlier, reissued))
	whole := !c.Comparison.HasLost() && len(c.Open(card.Conflict)) == 0
	if hasTopic(earlier.Card, card.Behind) && len(c.Replaced) == 0 && reissued && whole {
		c.Comparison.Mended = append(c.Comparison.Mended, "it has caught up with the changes in chat.")
	}
	f.Retitle()
}

// ForgetPredecessor removes all that the card repeats of the one it replaced. Story becomes its account of the change.
func (f *Finding) ForgetPredecessor(story string) {
	c := &f.Card
	c.Change, c.Comparison, f.CanBeUndone = story, card.Comparison{}, false
	for i := range c.Rows {
		c.Rows[i].Was = ""
	}
	for i := range c.Limits {
		c.Limits[i].Was, c.Limits[i].BoundWas, c.Limits[i].Turned = "", "", false
	}
	f.Retitle()
}

// Retitle gives the card the verdict that now fits it. One that was stored with no subject keeps its headline.
func (f *Finding) Retitle() {
	if c := &f.Card; c.Subject != "" {
		c.Headline = c.Verdict() + " · " + c.Subject
	}
}

// used returns the total that the runs used for a value that chat gave in parts, such as "18 W plus 4 W".
// Any other value is returned as it is quoted.
func (f *Finding) used(quantity, quoted string) string {
	i := slices.IndexFunc(f.Card.Replaced, func(r card.Replacement) bool { return r.Quantity == quantity })
	if held := f.Basis.Quantities[quantity].Texts(); i >= 0 && slices.Equal(held, []string{quoted}) {
		return f.Card.Replaced[i].Used
	}
	return quoted
}

func hasTopic(c card.Card, topic card.Topic) bool {
	return slices.ContainsFunc(c.Remarks, func(r card.Remark) bool { return r.Topic == topic })
}

// A trait is something that two items have in common if they are one. It is empty where an item lacks it.
type trait[T any] func(T) string

// pair returns, for each old item, the index of the new one that it has become, or -1.
// Each trait in turn pairs, in order, the items that are left.
func pair[T any](old, now []T, traits ...trait[T]) []int {
	became, taken := slices.Repeat([]int{-1}, len(old)), make([]bool, len(now))
	for _, of := range traits {
		waiting := map[string][]int{}
		for j, item := range now {
			if key := of(item); key != "" && !taken[j] {
				waiting[key] = append(waiting[key], j)
			}
		}
		for i, item := range old {
			if key := of(item); became[i] < 0 && len(waiting[key]) > 0 {
				became[i], waiting[key] = waiting[key][0], waiting[key][1:]
				taken[became[i]] = true
			}
		}
	}
	return became
}

// compareRows returns the earlier rows that nothing works out any more.
func (f *Finding) compareRows(earlier *Finding, reissued bool) (lost []card.Row) {
	c, old := &f.Card, earlier.Card.Rows
	// A row with no name is known by whichever side of its working has stayed as it was.
	became := pair(old, c.Rows,
		func(r card.Row) string { return r.Name + "\n" + r.ComputedText + "\n" + r.PrintedText },
		func(r card.Row) string { return r.Label },
		func(r card.Row) string { return r.Name },
		func(r card.Row) string { return rounded(r.Computed, 9) + r.Unit },
		func(r card.Row) string { return r.PrintedText },
	)
	for i, was := range old {
		name := cmp.Or(was.Name, "the "+was.PrintedText)
		wasError := reissued && isSlip(was)
		if became[i] < 0 {
			if lost = append(lost, was); wasError {
				c.Comparison.Deleted = append(c.Comparison.Deleted, name+" was wrong, and its working is no longer there to check.")
			}
			continue
		}
		row := &c.Rows[became[i]]
		if row.Was = ""; !row.Disputed && !fact.Same(was.Computed, row.Computed) && was.ComputedText != row.ComputedText {
			row.Was = was.ComputedText
		}
		switch {
		case !wasError:
		case row.Matches == nil:
			c.Comparison.Deleted = append(c.Comparison.Deleted, name+" was wrong, and is no longer printed.")
		case *row.Matches && !row.Disputed:
			c.Comparison.Mended = append(c.Comparison.Mended, name+" now reproduces, at "+row.PrintedText+".")
		}
	}
	return lost
}

// isSlip reports whether a row's printed result is wrong, and neither a change nor a conflict explains that.
func isSlip(r card.Row) bool { return r.Matches != nil && !*r.Matches && !r.Behind && !r.Disputed }

func (f *Finding) compareLimits(earlier *Finding, reissued bool, lost []card.Row) {
	c, old := &f.Card, earlier.Card.Limits
	became := pair(old, c.Limits,
		func(l card.Limit) string { return l.Label + "\n" + l.BoundText },
		func(l card.Limit) string { return l.Label },
		func(l card.Limit) string { return l.ComputedText + l.BoundText },
		func(l card.Limit) string { return caseOf.ReplaceAllString(l.Label, "") },
	)
	// A limit is not listed while its verdict is in dispute.
	wasDisputed, isDisputed, bounded := hasTopic(earlier.Card, card.Flip), hasTopic(*c, card.Flip), map[string]bool{}
	for i, l := range c.Limits {
		c.Limits[i].Turned, bounded[caseOf.ReplaceAllString(l.Label, "")] = wasDisputed, true
	}
	for i, was := range old {
		switch {
		case became[i] < 0:
			// One case of a limit that held is not missed while another case is still checked.
			superfluous := !was.Broken() && caseOf.MatchString(was.Label) && bounded[caseOf.ReplaceAllString(was.Label, "")]
			if reissued && !isDisputed && !superfluous {
				f.lose(was, "the limit on "+was.Label)
			}
		case reissued && slices.ContainsFunc(lost, was.Bounds):
			c.Limits[became[i]].Turned = false
			f.lose(was, "the working of "+was.Label+", whose value is now only stated")
		default:
			followLimit(&c.Limits[became[i]], was)
		}
	}
}

// caseOf matches what a label says of one of several cases, as in "time to charge at 680 µF".
var caseOf = regexp.MustCompile(` (at|with) \S*\d.*$`)

// lose notes that what it took to check a limit is gone.
func (f *Finding) lose(l card.Limit, what string) {
	if c := &f.Card.Comparison; l.Broken() {
		c.Deleted = append(c.Deleted, what+". The limit was broken.")
	} else {
		c.Dropped = append(c.Dropped, what+".")
	}
}

func followLimit(l *card.Limit, was card.Limit) {
	if l.Turned = was.Holds != l.Holds; was.ComputedText == "" {
		return
	}
	// Where several cases have become one, the document's own figure says more than any of them.
	if l.Label == was.Label || l.Was == "" {
		l.Was = ifDifferent(was.ComputedText, l.ComputedText)
	}
	_, l.BoundWas, _ = strings.Cut(ifDifferent(was.BoundText, l.BoundText), " ")
}

// ifDifferent returns a text, or nothing if it is the same as another.
func ifDifferent(text, same string) string {
	if text == same {
		return ""
	}
	return text
}
