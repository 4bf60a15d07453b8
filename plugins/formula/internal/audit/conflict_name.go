package audit

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/sdk"
)

// findRestated finds a name with two values, where the part that each plays shows that one should repeat the other:
// an input that nothing uses and its namesake in a working, a result and its copy, or a row that two tables have.
func (p *page) findRestated() {
	const most = 6 // statements of one name; more are a series
	var order []subject
	statements := map[subject][]*quantity{}
	named := map[int]int{} // how many figures each holder has
	for _, q := range p.recent {
		named[p.holder(q)]++
		for _, name := range [...]string{q.key(), q.symbolKey()} {
			if name == "" || q.Value == 0 {
				continue
			}
			s := subject{name, q.Unit.Dimension}
			if statements[s] == nil {
				order = append(order, s)
			}
			if len(statements[s]) <= most {
				statements[s] = append(statements[s], q)
			}
		}
	}
	var disputes []dispute
	between, shared := map[[2]int]int{}, map[[2]int]int{}
	for _, s := range order {
		all := statements[s]
		if len(all) < 2 || len(all) > most {
			continue
		}
		shared[[2]int{p.holder(all[0]), p.holder(all[len(all)-1])}]++
		if d, ok := disputeOf(all); ok && !slices.ContainsFunc(disputes[max(0, len(disputes)-1):], func(e dispute) bool { return e.a == d.a && e.b == d.b }) {
			disputes = append(disputes, d)
			between[[2]int{p.holder(d.a), p.holder(d.b)}]++
		}
	}
	for _, d := range disputes {
		// Two tables or sections that differ in one thing after another describe two designs, and so do two with the same rows.
		pair := [2]int{p.holder(d.a), p.holder(d.b)}
		twins := pair[0] < 0 && pair[1] < 0 && p.areTwins(d.a, d.b, shared[pair] > 1 || min(named[pair[0]], named[pair[1]]) == 1)
		results := len(keep(d.statements, func(q *quantity) bool { return q.result != nil }))
		if between[pair] == 1 && !twins && results < 2 && p.shouldRepeat(d.a, d.b) && p.isOneSubject(d.a, d.b) {
			p.conflict(d.statements...)
		}
	}
}

// areTwins reports whether two tables describe two things in one form. They then have one header, and
// lead-ins that read as a series, or else the same rows under different words.
func (p *page) areTwins(x, y *quantity, sameRows bool) bool {
	a, b := p.introduction(x), p.introduction(y)
	if !p.haveOneHeader(x, y) || p.isSummary(x) || p.isSummary(y) {
		return false
	}
	if a != "" && b != "" && a != b && readAsSeries(caption(a), caption(b)) {
		return true
	}
	sx, sy := p.sections[x.Block], p.sections[y.Block]
	return sameRows && (a != b && !(isAspectTitle(a) && isAspectTitle(b)) && sx == sy || sx != sy && !sx.isTopic() && !sy.isTopic())
}

// symbolKey returns the symbol that q is stated for, in a form that no name has.
func (q *quantity) symbolKey() string {
	if q.Written == "" || q.Form < chain.Prose || q.result != nil || q.cues&chain.Bound != 0 || q.page.blocks[q.Block].Kind == sdk.Code {
		return ""
	}
	return "=" + fold(q.Symbol)
}

func (p *page) haveOneHeader(x, y *quantity) bool {
	return p.blocks[x.table().Top()].Text == p.blocks[y.table().Top()].Text
}

// holder numbers the table that q is in from -1 down, or else its section from 0 up.
func (p *page) holder(q *quantity) int {
	if p.isCell(q) {
		return -1 - p.blocks[q.Block].Table
	}
	return p.sections[q.Block].start
}

// key returns the words of q's fullest name in a fixed order, so that "energy per day" is "daily energy".
func (q *quantity) key() string {
	if q.Phrase == "" && q.Called == nil || !q.isPrinted() || q.Bare() && q.Form < chain.Prose && q.Noun == "" && !q.page.isCell(q) || q.cues&(chain.Bound|chain.Size) != 0 {
		return ""
	}
	if grid := q.table(); grid != nil && grid.IsData() || q.result != nil && q.result.Name == "" {
		return ""
	}
	instance, names := q.describe()
	names = slices.DeleteFunc(names, func(name string) bool { return name == q.Written || slices.Contains(q.aliases, name) })
	if len(names) == 0 {
		return ""
	}
	name := slices.MaxFunc(names, func(x, y string) int { return len(x) - len(y) })
	fields := strings.FieldsFunc(strings.ToLower(instance+" "+name), func(r rune) bool { return strings.ContainsRune(" ,()-", r) })
	fields = slices.DeleteFunc(fields, func(word string) bool { return word == "the" || word == "of" || word == "per" })
	// The "total battery energy" of a document on one battery is its "battery energy".
	if len(fields) > 2 && (fields[0] == "total" || isOfTheWhole(fields[0]) && isOfTheWhole(fields[1]) && fields[0] != "design" && fields[0] != "gross") {
		fields = fields[1:]
	}
	for i, word := range fields {
		if fields[i] = naming.Stem(word); word == "daily" {
			fields[i] = "day"
		}
	}
	slices.Sort(fields)
	return strings.Join(fields, " ")
}

// shouldRepeat reports whether one of two figures with one name is there to repeat the other.
func (p *page) shouldRepeat(x, y *quantity) bool {
	if y.result != nil || x.result == nil && len(x.users) > 0 {
		x, y = y, x
	}
	switch {
	case apart(x.SI(), y.SI()) > 3, x.Block == y.Block, isRounded(x, y), isRounded(y, x), (x.cues|y.cues)&(setAside|chain.Wished|chain.Chosen) != 0:
		return false
	case p.isAdjusted(x) != p.isAdjusted(y), p.isAim(x) && p.isSummary(y), p.isAim(y) && (x.result != nil || p.isSummary(x)):
		return false
	case x.result != nil:
		// A part is bought in the next size, and a wrong result is reported as that.
		return x.result.finding.Grade >= judge.Loose && !y.NamesSize() && y.counted() == "" && (len(y.users) > 0 && y.Block > x.Block || p.isSummary(y) || p.isCell(x) && p.isCell(y) && x.table() != y.table())
	case p.isCell(x) && p.isCell(y):
		return x.table() != y.table()
	}
	// Two lines of one list are variants. A value that is given along with its working is not in that list.
	variants := x.Form == y.Form && x.Form != chain.Prose && p.sections[x.Block] == p.sections[y.Block] && !y.isGivenInline()
	return !variants && len(x.users) == 0 && len(y.users) > 0 && p.isFact(x) && (y.Form >= chain.Prose || !y.NamesSize()) && !y.hasOwnCondition(x) && !y.hasOwnSubject(x)
}

// isGivenInline reports whether q is stated in a clause such as "where V = 12 V".
func (q *quantity) isGivenInline() bool {
	before, _ := q.sides()
	return naming.HasWord(before, "where", "with", "using", "taking", "substituting") || naming.HasWord(q.page.introduction(q), "where")
}

// isFact reports whether q is given as a value of the design, and not only in passing.
func (p *page) isFact(q *quantity) bool {
	wished := q.cues&chain.Wished != 0 && q.Form < chain.Prose && !q.Bare() && !expr.IsCalendar(q.Unit)
	return !wished && (q.Form >= chain.Prose || q.Noun != "" || q.Called != nil && !q.Bare() && q.Called[0] != "" && !p.isCell(q)) && !p.isIntroducedAsVariant(q.Block)
}

// isRounded reports whether q is other to fewer digits, or the whole number above or below it.
func isRounded(q, other *quantity) bool {
	o := &expr.Operand{Figure: *q.Figure}
	place, gap := q.Step*math.Pow10(o.Digits()-significant(o)), math.Abs(q.Unit.FromSI(other.SI())-q.Value)
	return place*q.Unit.Scale > other.Step*other.Unit.Scale && (gap <= place/2 && gap < math.Abs(q.Value)/10 || gap < place && (q.Bare() && place == 1 || gap < math.Abs(q.Value)/25))
}

// isAdjusted reports whether the words around q speak of a margin or the like.
func (p *page) isAdjusted(q *quantity) bool {
	const reach = 60 // bytes
	text := p.blocks[q.Block].Text
	return chain.Adjusts(text[max(0, q.Start-reach):min(len(text), q.End+reach)])
}

// isSummary reports whether q is under a heading that repeats results.
func (p *page) isSummary(q *quantity) bool {
	return p.sections[q.Block].hasWord("summary", "overview", "conclusion", "result", "finding", "abstract", "glance")
}

// isAim reports whether q is under a heading of what the design is to achieve.
func (p *page) isAim(q *quantity) bool {
	return p.sections[q.Block].hasWord("requirement", "target", "goal", "spec", "specification", "criteria")
}

func (s *section) hasWord(singulars ...string) bool {
	return slices.ContainsFunc(words(s.title), func(word string) bool { return slices.Contains(singulars, strings.TrimSuffix(word, "s")) })
}

// isOneSubject reports whether a name that two figures have means the same at both.
func (p *page) isOneSubject(x, y *quantity) bool {
	// Under the heading of a part, "mass" and "output voltage" are the part's own.
	vague := func(q *quantity) bool {
		return !p.isCell(q) && q.Owner == "" && !slices.ContainsFunc(q.Words(), func(name string) bool { return strings.Contains(name, " ") }) && chain.IsMeasureNoun(q.Phrase) ||
			p.isCell(q) && chain.IsMeasureNoun(q.Phrase) || q.Phrase != "" && isGeneric(q) && roleOfName(q.Phrase) != allowance
	}
	if p.isCell(x) && p.isCell(y) {
		if a, b := x.table().Column(x.Block, x.Start), y.table().Column(y.Block, y.Start); a != "" && b != "" && !chain.IsMeasureNoun(chain.Head(a)) && !p.haveOneHeader(x, y) {
			return false // "Rev A" and "Rev B"
		}
	}
	first, second := p.partOf(x), p.partOf(y)
	if first != second && (vague(x) || vague(y)) || x.Written != y.Written && x.Written != "" && y.Written != "" {
		return false
	}
	if x.Phrase != "" && y.Phrase != "" && x.key() != y.key() && x.Phrase != y.Phrase {
		return false // one symbol for two things
	}
	return (first == second || first == "" || second == "" || p.isOfBoth(x, y, first, second)) && p.isOneCase(x, y)
}

// isOfBoth reports whether a name means one thing under two headings. It does if it says
// itself whose it is, or if one heading is a topic and the other a part.
// Two vehicles have a pack each, so a name of the whole design counts only if the values are near.
func (p *page) isOfBoth(x, y *quantity, first, second string) bool {
	owner, _, _ := strings.Cut(plainName(x.Phrase), " ")
	return isOfTheWhole(owner) && areNear(x.SI(), y.SI()) || sharesWord(owner, first) != sharesWord(owner, second) || isActivity(first) != isActivity(second)
}
