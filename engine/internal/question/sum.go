package question

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A name before another or before a figure is a phrase, and no product.
var phrase = regexp.MustCompile(`\bq[a-z] [\dq]`)

var operator = regexp.MustCompile(`[+*/^×÷·√∥²³(]|\|\||[\d\s)][-−x]\s*[\d(a-zA-Z]|\s[-−]`)

// calculate takes a question that is arithmetic or a conversion, and no more. Whether it is sound is for the calculator to say.
func (r *reading) calculate(q *Question) bool {
	at, unit := r.whole(), ""
	at.end = len(strings.TrimRight(r.text[:at.end], " \n?=.!;"))
	for _, pattern := range r.Patterns[Lead] {
		if m := pattern.FindStringSubmatchIndex(r.text); m != nil && m[1] > at.start {
			if at.start = m[1]; pattern.SubexpIndex("unit") > 0 {
				unit = r.text[m[2*pattern.SubexpIndex("unit")]:m[2*pattern.SubexpIndex("unit")+1]]
			}
		}
	}
	if at.start >= at.end {
		return false
	}
	if unit == "" {
		at.end, unit = r.into(at)
	}
	q.Sum = &Sum{At: r.place(at), Things: map[string]*Thing{}, Figures: map[string]fact.Figure{}}
	formula, plain := r.formula(q.Sum, at)
	operands := len(q.Sum.Things) + len(r.figures)
	q.Sum.Formula = strings.Join(strings.Fields(formula), " ")
	computes := unit != "" || operator.MatchString(formula)
	if !plain || !computes || operands == 0 || phrase.MatchString(q.Sum.Formula) {
		return false
	}
	if unit != "" {
		return r.convert(q.Sum, at, unit)
	}
	return true
}

// into cuts the unit that is asked for from the end of a sum.
func (r *reading) into(at span) (end int, unit string) {
	for _, w := range slices.Backward(r.words) {
		if rest := strings.TrimSpace(r.text[min(w.End, at.end):at.end]); w.Start > at.start && r.Has(Into, r.text[w.Start:w.End]) && r.unitsOf(rest) != nil {
			return w.Start, rest
		}
	}
	return at.end, ""
}

// formula gives names their symbols and words their signs. It reports whether no other filler is left.
func (r *reading) formula(sum *Sum, at span) (text string, plain bool) {
	from := at.start
	for i := 0; i < len(r.words); i++ {
		w := r.words[i]
		// The unit of a fraction is that of the whole of it.
		if f := slices.IndexFunc(r.figures, func(f *figure) bool { return f.Worded && !f.Implied && f.start == w.Start }); f >= 0 && w.Start >= from {
			symbol := "f" + string(rune('a'+len(sum.Figures)))
			sum.Figures[symbol], text, from = r.figures[f].Figure, text+r.text[from:w.Start]+symbol, r.figures[f].end
		}
		if w.Start < from || w.End > at.end || w.inFigure {
			continue
		}
		with, end := r.sign(w)
		switch n := slices.IndexFunc(r.mentions, func(n *name) bool { return n.start == w.Start && n.end <= at.end && (!n.weak || n.fits[0].spelled) }); {
		case with != "" && (n < 0 || r.mentions[n].end <= end):
		case n >= 0 && !r.isUnit(i):
			with, end = "q"+string(rune('a'+len(sum.Things))), r.mentions[n].end
			sum.Things[with] = r.choose(r.mentions[n].span, r.mentions[n].best(anything))
		case r.isUnit(i):
			unit, _ := r.unitOf(r.text[w.Start:w.End])
			with = unit.Symbol
		case w.Small && slices.ContainsFunc(r.mentions, func(n *name) bool { return n.start == w.End+1 }):
		case w.filler:
			return "", false
		default:
			continue
		}
		text, from = text+r.text[from:w.Start]+with, end
	}
	return text + r.text[min(from, at.end):at.end], true
}

// sign returns what the longest word of arithmetic at a word stands for, and where it ends.
func (r *reading) sign(w word) (sign string, end int) {
	end = w.End
	for _, words := range slices.Sorted(maps.Keys(r.Operators)) {
		if stop := w.Start + len(words); stop >= end && strings.HasPrefix(strings.ToLower(r.text[w.Start:])+" ", words+" ") {
			sign, end = r.Operators[words], stop
		}
	}
	return sign, end
}

// isUnit reports whether a word is the unit of the bare number before it, although it is English too: "3 in".
func (r *reading) isUnit(i int) bool {
	w := r.words[i]
	_, known := r.unitOf(r.text[w.Start:w.End])
	return known && slices.ContainsFunc(r.figures, func(f *figure) bool { return f.Bare() && f.end+1 == w.Start })
}

// convert chooses among the units that some letters may stand for: "100 F in C" is about temperature.
func (r *reading) convert(sum *Sum, at span, symbol string) bool {
	targets := r.unitsOf(symbol)
	if targets == nil {
		return false
	}
	sum.Unit = targets[0].Symbol
	for _, target := range targets {
		if t := sum.Things[sum.Formula]; t != nil && t.Unit.Dimension == target.Dimension {
			sum.Unit = target.Symbol
			return true
		}
		if len(r.figures) != 1 || len(sum.Things) > 0 || r.figures[0].Bare() && strings.TrimSpace(r.text[r.figures[0].end:at.end]) == "" {
			continue
		}
		if f, err := r.Facts.Exact(r.doc, r.place(r.trimmed(at)), target); err == nil && !f.Worded {
			sum.Formula, sum.Figures["fa"], sum.Unit = "fa", f, target.Symbol
			return true
		}
	}
	return true
}

func (r *reading) trimmed(s span) span {
	text := r.text[s.start:s.end]
	return span{s.end - len(strings.TrimLeft(text, " ")), s.start + len(strings.TrimRight(text, " "))}
}
