package repository

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// A Waiver is a comment by which a document accepts one remark.
type Waiver struct {
	card.Place

	Remark, Reason string
}

var (
	waiver = regexp.MustCompile(`(?i)\bthreadrev:\s*waive\b[ \t]*(\w*)[ \t:,—–-]*(.*)`)
	code   = regexp.MustCompile("`[^`]*`")
	fence  = regexp.MustCompile("^[ \t>]*(```|~~~)")
)

// Waivers returns those in a file. A text file has them in comments that its reading leaves out, and any other in its text.
// One that is quoted as code is only an example.
func Waivers(name string, data []byte, text *document.Document) (all []Waiver) {
	add := func(line string, at card.Place) {
		if !strings.Contains(strings.ToLower(line), "threadrev:") {
			return
		}
		for comment := range strings.SplitSeq(code.ReplaceAllString(line, ""), "-->") {
			if m := waiver.FindStringSubmatch(comment); m != nil {
				all = append(all, Waiver{at, strings.ToLower(m[1]), strings.Trim(m[2], " \t\r\",")})
			}
		}
	}
	if !IsText(data) || bytes.HasPrefix(data, []byte("%PDF")) {
		for i := 0; text != nil && i < len(text.Blocks); i++ {
			add(text.Blocks[i].Text, card.Place{Document: name, Locator: text.Blocks[i].Locator.String()})
		}
		return all
	}
	number, fenced := 0, false
	for line := range strings.Lines(string(data)) {
		if number++; strings.ContainsAny(line, "`~") && fence.MatchString(line) {
			fenced = !fenced
		} else if !fenced {
			add(line, card.Place{Document: name, Line: number, Locator: "line " + strconv.Itoa(number)})
		}
	}
	return all
}

// Waive accepts the remarks that some waivers name, and adds one for each waiver that does nothing.
func Waive(c *card.Card, waivers []Waiver) {
	c.Remarks = slices.Clone(c.Remarks)
	for _, w := range waivers {
		var fault string
		switch r := c.Remark(w.Remark); {
		case r == nil:
			fault = "no longer applies, because no remark has the id “" + w.Remark + "”"
		case w.Reason == "":
			fault = "gives no reason after its id, and so waives nothing"
		default:
			r.Accepted = &card.Acceptance{By: w.Document, Reason: w.Reason}
			continue
		}
		c.Remarks = append(c.Remarks, card.Remark{
			ID: evidence.Digest([]byte(fault + w.Remark))[:12], Level: card.Note, Topic: card.Waiver, Document: w.Document, Line: w.Line,
			Text: "The waiver at " + w.Locator + " " + fault + ".",
		})
	}
}

// Since leaves a card only the remarks that an earlier one lacks, or had waived.
func Since(c *card.Card, earlier card.Card) {
	c.Remarks = slices.DeleteFunc(slices.Clone(c.Remarks), func(r card.Remark) bool {
		old := earlier.Remark(r.ID)
		return old != nil && (old.Accepted == nil || r.Accepted != nil)
	})
	c.Questions = slices.DeleteFunc(slices.Clone(c.Questions), func(q card.Question) bool { return q.Remark != "" && c.Remark(q.Remark) == nil })
	c.Outcome = c.Conclude()
}
