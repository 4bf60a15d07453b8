package card

import (
	"cmp"
	"slices"
	"strconv"
)

// A Rule is a kind of fault, as code hosts and their users know it.
type Rule struct {
	ID, Title string
	// Severity is error, warning or note.
	Severity string
	// Class is the word by which --fail-on chooses it, if any does.
	Class       string
	About, Help string
}

// Rules lists every kind. Their ids are in people's code hosts, so they must not change.
var Rules = []*Rule{wrongResult, brokenLimit, leftBehind, failedCheck, conflictingInputs, notReviewed, notChecked, looseResult, idleWaiver}

var (
	wrongResult = &Rule{"wrong-result", "Wrong result", "error", "error",
		"A printed result does not follow from its inputs.", "Correct the result or its working. threadrev review --fix writes the edit."}
	brokenLimit = &Rule{"broken-limit", "Broken limit", "error", "limit",
		"A value is past a limit that the design or a policy sets.", "Change the design, or change the limit and say why."}
	leftBehind = &Rule{"left-behind", "Left behind", "error", "error",
		"A document still uses a value that has changed elsewhere.", "Bring the value up to date, with the results that follow from it."}
	failedCheck = &Rule{"failed-check", "Failed check", "error", "error",
		"A step of a working, a cell or a policy's check is at fault.", "The message says what is wrong with it."}
	conflictingInputs = &Rule{"conflict", "Conflict", "error", "conflict",
		"One quantity has two values.", "Decide which value holds, and correct the other. If they are different things, give them different names."}
	notReviewed = &Rule{"not-reviewed", "Not reviewed", "warning", "error",
		"A file could not be read, or a checker could not finish.", "The message gives the cause and the remedy."}
	notChecked = &Rule{"unchecked", "Not checked", "warning", "unchecked",
		"Something that may be a calculation could not be checked.", "Check it by hand, or write it so that its working and its result are both plain."}
	looseResult = &Rule{"note", "Note", "note", "",
		"A result is loosely rounded, or has the wrong unit.", "Nothing needs to change unless the figure would mislead."}
	idleWaiver = &Rule{"idle-waiver", "Idle waiver", "warning", "unchecked",
		"A comment waives a remark that is no longer made, or gives no reason.", "Delete the comment, or mend it."}
)

// Rule returns the kind of fault that a remark is about.
func (r Remark) Rule() *Rule {
	if rule := map[Topic]*Rule{Slip: wrongResult, Breach: brokenLimit, Behind: leftBehind}[r.Topic]; rule != nil && r.Level == Error {
		return rule
	}
	switch {
	case r.Topic == Waiver:
		return idleWaiver
	case r.Failed:
		return notReviewed
	}
	return map[Level]*Rule{Error: failedCheck, Conflict: conflictingInputs, Unchecked: notChecked, Note: looseResult}[r.Level]
}

// A Fault is a remark at one of its places.
type Fault struct {
	Place
	*Rule

	// Remark is the id of the remark, and Nth counts its places from 0.
	Remark string
	Nth    int
	// Waived is the reason why it calls for no action, if someone has given one.
	Waived string
}

// Faults returns those of some cards. A remark about no place in particular is put on its card's first document.
func Faults(cards ...Card) (faults []Fault) {
	for _, c := range cards {
		for _, r := range c.Remarks {
			places := append([]Place{{Document: r.Document, Line: r.Line}}, r.Also...)
			// A line that has it twice is told once.
			places = slices.CompactFunc(places, func(a, b Place) bool { return a.Document == b.Document && a.Line == b.Line && a.Text == b.Text })
			for i, at := range places {
				if at.Text = cmp.Or(at.Text, r.Text); at.Document == "" && len(c.Sources) > 0 && c.Sources[0].Kind == "document" {
					at.Document = c.Sources[0].ID
				}
				faults = append(faults, Fault{at, r.Rule(), r.ID, i, cmp.Or(r.Accepted, &Acceptance{}).Reason})
			}
		}
	}
	return faults
}

// IsOpen reports whether a fault is of one of some classes, and is not waived. What was not reviewed was not checked either.
func (f Fault) IsOpen(classes ...string) bool {
	return f.Waived == "" && (slices.Contains(classes, f.Class) || f.Rule == notReviewed && slices.Contains(classes, notChecked.Class))
}

// Where returns its file and its line, as compilers write them.
func (f Fault) Where() string {
	if f.Line == 0 {
		return f.Document
	}
	return f.Document + ":" + strconv.Itoa(f.Line)
}
