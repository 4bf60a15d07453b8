package fact

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

func (r *Reader) addNumeral(text, meaning string, cue Cue) error {
	figures := units.Scan(meaning, units.Style{})
	if len(figures) != 1 {
		return fmt.Errorf("%q is not one figure", meaning)
	}
	if words := r.add(text, phrase{cue: cue, meaning: len(r.numerals)}); len(words) > 0 && cue == Numeral {
		r.entry(words[0]).numeral = true
	}
	r.numerals = append(r.numerals, figures[0])
	return nil
}

// couldCount reports whether the sentence has a figure, in digits or in words. A table's cells are read later.
func (s *sentence) couldCount() bool { return len(s.sites) > 0 || s.figures() > 0 }

// worded returns the figures that a text gives in words. Most number words are
// not figures, so one counts only before a unit or a part: "eight kilos",
// "three 250 µF cans".
func (g *reading) worded(text string, tokens []token, printed []scanned) []scanned {
	var found []scanned
	for i := 0; i < len(tokens); i++ {
		if !tokens[i].numeral {
			continue
		}
		f, next := g.reader.numeralAt(tokens, i)
		switch {
		case next == i:
			continue
		case f.Unit.Symbol != "":
			if g.completesRequest(f, printed) || g.chat && g.isAmount(tokens, i, next) {
				found = append(found, scanned{Figure: f, worded: true})
			}
		case next == len(tokens):
		case g.chat && f.Value > 1 && g.reader.counts(tokens, next):
			found = append(found, scanned{Figure: f, worded: true})
		case tokens[next].kind == number && tokens[next].start == f.End+1, g.reader.multiplied(tokens[next:]):
			if f.Value > 1 {
				found = append(found, scanned{Figure: f, worded: true})
			}
		default:
			if unit, size := g.reader.unitOpening(text[f.End:]); size > 0 {
				f.Unit, f.End = unit, f.End+size
				found = append(found, scanned{Figure: f, worded: true})
			}
		}
		i = next - 1
	}
	return found
}

// isAmount reports whether tokens [start, end) say how much something changes by: "by a third", "a third lower".
func (g *reading) isAmount(tokens []token, start, end int) bool {
	before, after := g.newSentence(tokens[max(start-1, 0):start]), g.newSentence(tokens[end:min(end+1, len(tokens))])
	return before.covers(0, By) || after.covers(0, MoreAfter, LessAfter, Away)
}

// counts reports whether the numerals before token i say how many things there are.
func (r *Reader) counts(tokens []token, i int) bool {
	if r.unit(tokens[i].raw).Symbol != "" || r.multiplied(tokens[i:]) {
		return false
	}
	s := r.sentenceOf(tokens[i:min(len(tokens), i+2)])
	switch {
	case s.noun(0, nil): // "eight panels"
		return true
	case s.covers(0, MoreAfter, LessAfter) && s.noun(1, nil): // "three more nodes"
		return true
	}
	return s.covers(0, Owning) && s.covers(1, Article) // "two of the nodes"
}

// numeralAt reads the longest run of numerals at token i, such as "two hundred
// and five", and returns the token after it.
func (r *Reader) numeralAt(tokens []token, i int) (f units.Figure, next int) {
	const longest, scale = 8, 100
	s := sentence{marks: r.match(tokens[i:min(len(tokens), i+longest)])}
	last, end := 0.0, 0
	for {
		m := s.longestNumeral(end)
		if m.phrase == nil && last >= scale && s.covers(end, And) {
			m = s.longestNumeral(end + 1)
		}
		if m.phrase == nil {
			break
		}
		part := r.numerals[m.meaning]
		switch group := math.Mod(f.Value, part.Value); {
		case end == 0:
			f = part
		case part.Unit.Symbol != "" || f.Unit.Symbol != "" || part.Value >= last && part.Value < scale:
			return f, next
		case part.Value < last:
			f.Value, f.Step = f.Value+part.Value, part.Step
		default:
			f.Value += group*part.Value - group
		}
		last, end, next = part.Value, m.end, i+m.end
		f.Start, f.NumberEnd, f.End = tokens[i].start, tokens[next-1].end, tokens[next-1].end
	}
	return f, max(i, next)
}

func (s *sentence) longestNumeral(start int) (longest mark) {
	for _, m := range s.marks {
		if m.cue == Numeral && m.start == start && m.end > longest.end {
			longest = m
		}
	}
	return longest
}

// completesRequest reports whether a phrase that stands for a whole figure
// gives one end of something that Rev is asked, of which digits give the other.
func (g *reading) completesRequest(f units.Figure, printed []scanned) bool {
	alike := slices.DeleteFunc(slices.Clone(printed), func(p scanned) bool { return p.Unit.Symbol != f.Unit.Symbol })
	return g.addressed && len(alike) == 1 && alike[0].Value < f.Value
}

// multiplied reports whether tokens open with something that a number counts, as in "five time constants".
func (r *Reader) multiplied(tokens []token) bool {
	return slices.ContainsFunc(r.match(tokens[:min(len(tokens), 3)]), func(m mark) bool {
		return m.start == 0 && m.cue == hint && m.of.Reach == InSentence
	})
}

// unitOpening returns the unit that text starts with and its length, or 0. A
// single letter after a word is no unit.
func (r *Reader) unitOpening(text string) (units.Unit, int) {
	const longest = 32
	sample := "1 " + strings.TrimLeft(text[:min(len(text), longest)], " -")
	skipped := min(len(text), longest) - len(sample)
	if figures := r.scan(sample, units.Style{}); len(figures) > 0 && figures[0].Unit.Symbol != "" && figures[0].End > len("1 m") {
		return figures[0].Unit, figures[0].End + skipped
	}
	return units.Unit{}, 0
}

// inDigits marks f as given in words, and spells its value in digits.
func (f *Figure) inDigits() {
	f.Number, f.Worded = strconv.FormatFloat(f.Value, 'f', -1, 64), true
}
