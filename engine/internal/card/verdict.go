package card

import (
	"cmp"
	"slices"
)

// Verdict says in a few words what matters most about the card.
func (c Card) Verdict() string {
	errors, conflicts := c.Open(Error), c.Open(Conflict)
	broken := c.breaches()
	switch {
	case len(broken) > 0:
		return breach(broken)
	case len(c.flips()) > 0:
		return join(", and ", "The conclusion depends on which input holds", c.faults(filter(errors, func(r Remark) bool { return r.Topic != Behind })))
	case len(conflicts) > 0:
		return Capital(join(", and ", c.faults(errors), "inputs disagree"))
	case len(errors) > 0:
		return Capital(c.faults(errors))
	case len(c.Comparison.Deleted) > 0:
		return counted(len(c.Comparison.Deleted), "error was", "errors were") + " deleted, not mended"
	case len(c.Comparison.Dropped) > 0:
		return counted(len(c.Comparison.Dropped), "limit is", "limits are") + " no longer checked as before"
	case c.Checks() == 0:
		return "Nothing could be checked"
	case len(c.Open(Unchecked)) > 0:
		return join(": ", "Partly checked", cmp.Or(c.accepted(), c.whatHolds()))
	case c.Outcome != Clean:
		return "Nothing is open: " + c.accepted()
	}
	if back := c.turned(); len(back) == 1 && back[0].BoundWas != "" {
		return Capital(back[0].Label) + " is within its limit, which has been moved"
	} else if len(back) == 1 {
		return Capital(back[0].Label) + " is back within its limit"
	}
	return Capital(cmp.Or(c.whatHolds(), "computed, with no limit or printed result to compare"))
}

// Sign sums up the verdict. Only a clean card has a tick.
func (c Card) Sign() Sign {
	switch {
	case len(c.Open(Error)) > 0:
		return Cross
	case len(c.Open(Conflict)) > 0:
		return Ask
	case len(c.Open(Unchecked)) > 0 || c.Checks() == 0 || c.Comparison.HasLost():
		return Warn
	case c.Outcome != Clean:
		return Waived
	}
	return Tick
}

// breaches returns the broken limits that nobody has accepted.
func (c Card) breaches() []Limit {
	accepted := map[string]bool{}
	for _, r := range c.Remarks {
		accepted[r.ID] = r.Accepted != nil
	}
	return filter(c.Limits, func(l Limit) bool { return l.Broken() && !accepted[l.Remark] })
}

// turned returns the limits that a change has broken, or has made hold again.
func (c Card) turned() []Limit { return filter(c.Limits, func(l Limit) bool { return l.Turned }) }

// isCalledBehind reports whether the verdict says that a source is behind.
func (c Card) isCalledBehind() bool {
	return len(c.breaches())+len(c.flips()) == 0 && slices.ContainsFunc(c.Open(Error), func(r Remark) bool { return r.Topic == Behind })
}

func breach(broken []Limit) string {
	now := ""
	if !slices.ContainsFunc(broken, func(l Limit) bool { return !l.Turned }) {
		now = "now"
	}
	switch l := broken[0]; {
	case len(broken) > 1:
		return join(" ", Plural(len(broken), "limit"), "are", now, "broken")
	case l.Margin == 0:
		return join(" ", Capital(l.Label), "is", now, "at its limit")
	case l.IsOver():
		return join(" ", Capital(l.Label), "is", now, "over its limit")
	default:
		return join(" ", Capital(l.Label), "is", now, "under its limit")
	}
}

// faults counts errors that break no limit.
func (c Card) faults(errors []Remark) string {
	var behind, slips, others int
	for _, r := range errors {
		switch r.Topic {
		case Behind:
			behind++
		case Slip:
			slips += 1 + len(r.Also)
		default:
			others++
		}
	}
	wrong := countedIfAny(slips, "result is wrong", "results are wrong")
	if others > 0 {
		wrong = Plural(len(errors)-behind, "error")
	}
	switch {
	case behind == 0:
		return wrong
	case wrong == "" && !slices.ContainsFunc(c.Limits, Limit.Broken):
		again := ""
		if len(c.turned()) > 0 {
			again = "again"
		}
		return join(", but ", "behind the latest values", join(" ", c.limitsThatHold(), again))
	}
	return join(", and ", "behind the latest values", wrong)
}

// flips returns the open conflicts on which a conclusion depends.
func (c Card) flips() []Remark {
	return filter(c.Open(Conflict), func(r Remark) bool { return r.Topic == Flip })
}

// whatHolds says what has been checked, on a card that has nothing wrong.
func (c Card) whatHolds() string {
	printed := c.unlisted() + len(filter(c.Rows, func(r Row) bool { return r.Matches != nil }))
	checks := len(filter(c.Rows, func(r Row) bool { return r.Passes != nil }))
	return join(", and ", countedIfAny(printed, "result reproduces", "results reproduce"), cmp.Or(c.limitsThatHold(), countedIfAny(checks, "check passes", "checks pass")))
}

func (c Card) limitsThatHold() string {
	if len(c.Limits) == 1 {
		return "the limit holds"
	}
	return countedIfAny(len(c.Limits), "", "limits hold")
}

func (c Card) accepted() string {
	return countedIfAny(len(filter(c.Remarks, func(r Remark) bool { return r.Accepted != nil })), "remark is accepted", "remarks are accepted")
}
