package draft

import (
	"regexp"
	"strings"
)

var (
	// A mark is raised, or is Markdown's [^1].
	noteMark = regexp.MustCompile(`\^\{\(?([0-9a-z]{1,2}|[*†‡§]{1,2})\)?\}|([¹²³⁴⁵⁶⁷⁸⁹]+)|\[\^\w+\]`)
	// raisable matches the end of a text that a power follows as a matter of course.
	raisable = regexp.MustCompile(`(?:(?:^|[\d\s/·(])(?:[kcdmµμn]?m|in|ft|yd|mi|s)|(?:^|[^\d.])(?:10|2|e)|[)}])$`)
	worksOn  = regexp.MustCompile(`^\s*[-+−×*·/÷=≈)}]`)
	figure   = regexp.MustCompile(`^[\s~≈$€£−-]*[\d.,]+$`)
	measure  = regexp.MustCompile(`(?:\d ?[\pL%°Ω/]+|\pL{4})$`)
)

// DropNoteMarks removes the marks that refer to footnotes, which would read as powers. A raised
// character is one only if a note opens with it, and if it stands where a power would not.
func DropNoteMarks(blocks []Block) []Block {
	notes := map[string]bool{}
	for i := range blocks {
		for line := range strings.Lines(blocks[i].Text.s) {
			if c := line[0]; c == '^' || c == 0xC2 || c == 0xE2 {
				if m := noteMark.FindStringSubmatch(line); m != nil && strings.HasPrefix(line, m[0]) {
					notes[m[1]+m[2]] = true
				}
			}
		}
	}
	for i := range blocks {
		b := &blocks[i]
		b.Text = withoutMarks(b.Text, notes, false)
		for c := range b.Cells {
			b.Cells[c].Text = withoutMarks(b.Cells[c].Text, notes, true)
		}
	}
	return blocks
}

func withoutMarks(t Text, notes map[string]bool, inCell bool) Text {
	firstPower := inCell && (strings.HasSuffix(t.s, "^{1}") || strings.HasSuffix(t.s, "¹"))
	if len(notes) == 0 && !firstPower && !strings.Contains(t.s, "[^") {
		return t
	}
	var kept Builder
	done := 0
	for _, at := range noteMark.FindAllStringIndex(t.s, -1) {
		const reach = 24 // bytes
		before, mark, after := t.s[max(0, at[0]-reach):at[0]], t.s[at[0]:at[1]], t.s[at[1]:]
		m := noteMark.FindStringSubmatch(mark)
		name := m[1] + m[2]
		ownSyntax := mark[0] == '[' && strings.TrimSpace(before) != "" && !strings.HasPrefix(after, ":")
		afterUnit := notes[name] && measure.MatchString(before) && !raisable.MatchString(before) && !worksOn.MatchString(after)
		needlessPower := before != "10" && (name == "1" || name == "¹") // nobody raises a figure to the first power
		mayBeMark := notes[name] || needlessPower
		endsCell := mayBeMark && inCell && after == "" && figure.MatchString(before)
		if ownSyntax || afterUnit || endsCell {
			kept.Append(t.Slice(done, at[0]))
			done = at[1]
		}
	}
	if done == 0 {
		return t
	}
	kept.Append(t.Slice(done, len(t.s)))
	return kept.Take()
}
