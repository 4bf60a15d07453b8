package fact

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/threadrev/threadrev/engine/document"
)

// An Edition is what a file's name says about it.
type Edition struct {
	// Family is the name without its version, date and extension.
	Family string
	// Version is "2.1" for v2-1, "3" for r3 and "b" for rev B.
	Version string
	Dates   []Date
}

var (
	versionPattern = regexp.MustCompile(`(?i)(?:^|[^a-z0-9])((?:v|r|(?:rev|revision|ver|version)[ ._-]?)(\d+(?:[._-]\d{1,2}\b)*)|rev(?:ision)?[ ._-]([a-z]))(?:$|[^a-z0-9])`)
	copyPattern    = regexp.MustCompile(`\(\d+\)`)
	separators     = strings.NewReplacer("-", ".", "_", ".")
)

// Edition parses a file's name.
func (r *Reader) Edition(name string) Edition {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	stem = strings.ReplaceAll(stem, "_", "-")
	var e Edition
	if m := isoDate.FindStringIndex(stem); m != nil {
		e.Dates, stem = Dates(stem[m[0]:m[1]]), stem[:m[0]]+" "+stem[m[1]:]
	}
	if m := versionPattern.FindStringSubmatchIndex(stem); m != nil {
		e.Version, stem = versionAt(stem, m), stem[:m[2]]+" "+stem[m[3]:]
	}
	var words []string
	for _, t := range tokenize(copyPattern.ReplaceAllString(stem, ""), nil) {
		if t.kind == word && !r.versions[t.text] {
			words = append(words, t.text)
		}
	}
	e.Family = strings.Join(words, "-")
	return e
}

func versionAt(text string, m []int) string {
	if m[4] >= 0 {
		return separators.Replace(text[m[4]:m[5]])
	}
	return strings.ToLower(text[m[6]:m[7]])
}

// Precedes reports whether both editions have a version and e's is the lower.
func (e Edition) Precedes(other Edition) bool {
	return e.Version != "" && other.Version != "" &&
		slices.CompareFunc(strings.Split(e.Version, "."), strings.Split(other.Version, "."), func(a, b string) int {
			if len(a) != len(b) {
				return len(a) - len(b)
			}
			return strings.Compare(a, b)
		}) < 0
}

// A Pointer is a message's way of naming one version of a document. One of
// Version, Dates and Age is set.
type Pointer struct {
	Version string
	// Dates holds both readings of a date such as 3/7.
	Dates []Date
	// Age is -1 for "the old sheet" and 1 for "the latest sheet".
	Age    int
	Stance Stance
	// Relied is set if the message works from that version, or says to.
	Relied   bool
	Sentence document.Span
}

// Announces reports whether text speaks of something new or corrected.
func (r *Reader) Announces(text string) bool {
	s := sentence{tokens: tokenize(text, nil)}
	s.marks = r.match(s.tokens)
	return s.has(Update) || s.has(Correction) || s.has(Newer) || s.has(Rejects)
}

// Pointers finds where a message names a version of a document.
func (r *Reader) Pointers(doc *document.Document) []Pointer {
	var pointers []Pointer
	for b, block := range doc.Blocks {
		for _, tokens := range splitSentences(block.Text, tokenize(block.Text, nil)) {
			s := &sentence{reader: r, tokens: tokens, marks: r.match(tokens)}
			span := document.Span{Block: b, Start: tokens[0].start, End: tokens[len(tokens)-1].end}
			s.pointers(block.Text[span.Start:span.End], func(offset int, p Pointer) {
				at := slices.IndexFunc(tokens, func(t token) bool { return t.end > span.Start+offset })
				p.Stance, p.Relied, p.Sentence = s.pointerStance(at), s.has(Relies), span
				pointers = append(pointers, p)
			})
		}
	}
	return pointers
}

func (s *sentence) pointers(text string, found func(offset int, p Pointer)) {
	exact := false
	if slices.ContainsFunc(s.tokens, startsVersion) {
		for offset := 0; ; {
			m := versionPattern.FindStringSubmatchIndex(text[offset:])
			if m == nil {
				break
			}
			// "@Rev 2 things" is no revision, and a capital R2 is more often a part.
			start := offset + m[2]
			part := m[4]-m[2] == 1 && unicode.IsUpper(rune(text[start])) && !s.has(DocumentNoun) && !strings.ContainsAny(text[start:offset+m[3]], ".-")
			if !part && (start == 0 || text[start-1] != '@') {
				found(offset+m[2], Pointer{Version: versionAt(text[offset:], m)})
				exact = true
			}
			offset += m[3]
		}
	}
	if exact || !s.has(DocumentNoun) {
		return
	}
	for _, pattern := range datePatterns {
		for _, m := range pattern.FindAllStringIndex(text, -1) {
			if dates := Dates(text[m[0]:m[1]]); len(dates) > 0 {
				found(m[0], Pointer{Dates: dates})
				exact = true
			}
		}
		if exact {
			return
		}
	}
	for _, m := range s.marks {
		age := map[Cue]int{Older: -1, Newer: 1}[m.cue]
		if age != 0 && s.between(DocumentNoun, m.end, m.end+3) {
			found(s.tokens[m.start].start-s.tokens[0].start, Pointer{Age: age})
		}
	}
}

func startsVersion(t token) bool {
	return t.kind == word && (t.text[0] == 'v' || t.text[0] == 'r') &&
		(strings.HasPrefix(t.text, "rev") || strings.HasPrefix(t.text, "ver") || strings.ContainsAny(t.text, "0123456789"))
}

func (s *sentence) pointerStance(at int) Stance {
	start, end := s.clause(at)
	switch {
	case s.between(Hypothesis, 0, at), s.text(len(s.tokens)-1) == "?" && !s.has(Request):
		return Tentative
	case s.between(Rejects, max(start, at-4), at), s.between(Rejected, at, min(end, at+6)):
		return Retired
	}
	return Asserted
}

// A Date is a day as a person names it. Year and Day are 0 if not given.
type Date struct {
	Year  int
	Month time.Month
	Day   int
}

// DaysFrom returns how many days lie between d and the day of t.
func (d Date) DaysFrom(t time.Time) int {
	year, day := d.Year, d.Day
	if year == 0 {
		year = t.Year()
	}
	if day == 0 {
		if d.Month != t.Month() {
			return 31
		}
		day = t.Day()
	}
	days := int(time.Date(year, d.Month, day, 0, 0, 0, 0, time.UTC).Sub(t.Truncate(24*time.Hour)).Hours() / 24)
	return max(days, -days)
}

const monthPattern = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b`

var (
	isoDate      = regexp.MustCompile(`\b(20\d\d)[-./]?(\d\d)[-./]?(\d\d)\b`)
	dayFirst     = regexp.MustCompile(`(?i)\b(\d{1,2})(?:st|nd|rd|th|\.)?(?: of)?[ -]?` + monthPattern)
	monthFirst   = regexp.MustCompile(`(?i)\b` + monthPattern + `\.?(?: the)? (\d{1,2})(?:st|nd|rd|th)?\b`)
	numericDate  = regexp.MustCompile(`\b(\d{1,2})(?:/(\d{1,2})(?:/\d{2,4})?\b|[.-](\d{1,2})[.-]\d{2,4}\b)`)
	monthAlone   = regexp.MustCompile(`\b(January|February|March|April|June|July|August|September|October|November|December)\b`)
	datePatterns = []*regexp.Regexp{isoDate, dayFirst, monthFirst, numericDate, monthAlone}
)

// Dates returns the readings of the first date in text.
func Dates(text string) []Date {
	number := func(s string) int { n, _ := strconv.Atoi(s); return n }
	month := func(s string) time.Month {
		return time.Month(strings.Index("janfebmaraprmayjunjulaugsepoctnovdec", strings.ToLower(s[:3]))/3 + 1)
	}
	var dates []Date
	if m := isoDate.FindStringSubmatch(text); m != nil {
		dates = []Date{{number(m[1]), time.Month(number(m[2])), number(m[3])}}
	} else if m := dayFirst.FindStringSubmatch(text); m != nil {
		dates = []Date{{0, month(m[2]), number(m[1])}}
	} else if m := monthFirst.FindStringSubmatch(text); m != nil {
		dates = []Date{{0, month(m[1]), number(m[2])}}
	} else if m := numericDate.FindStringSubmatch(text); m != nil {
		a, b := number(m[1]), number(m[2]+m[3])
		dates = []Date{{0, time.Month(a), b}, {0, time.Month(b), a}}
	} else if m := monthAlone.FindStringSubmatch(text); m != nil {
		dates = []Date{{Month: month(m[1])}}
	}
	return slices.DeleteFunc(dates, func(d Date) bool { return d.Month < 1 || d.Month > 12 || d.Day > 31 })
}
