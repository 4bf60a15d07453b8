package requirement

import (
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A mention is a bound as a sentence words it, before its subject is known.
type mention struct {
	shape    shape
	bounds   []Bound // a plain amount has one, with no relation
	from, to int     // its tokens
	resume   int     // where the search for the next one goes on
	title    title   // what the words within it call the bound: the "limit" of "below the 85 °C limit"
	named    [2]int  // the tokens within it that name the subject: "exceed | a tip speed | of 60 m/s"
	doubt    string
}

// A shape is what gives a mention its relation.
type shape uint8

const (
	plain    shape = iota // nothing yet: "2 kg"
	related               // "at most 2 kg", "≤ 2 kg"
	suffixed              // "2 kg max"
	spanned               // "2 to 3 kg", "2 kg ± 5 %"
)

// mentionAt reads the mention that starts at i.
func (r *Reader) mentionAt(i int) (m mention, ok bool) {
	m = mention{from: i}
	t := r.at(i)
	relation, next := r.relationAt(i)
	switch word := r.word(i); {
	case relation != "":
		r.readRelated(&m, relation, next)
	case word == "between", word == "from":
		m.shape = spanned
		m.bounds, m.to = r.rangeAt(i+1, word == "between")
	case t.Kind == notation.Number, word == "±", t.Is("-") && !r.at(i+1).Spaced, t.Kind == notation.Symbol && r.isNumber(i+1):
		if r.at(i-1).Kind != notation.Operator || r.isDash(i-1) {
			r.readFigure(&m)
		}
	case t.IsName() && isLink(r.word(i-1)) && r.find(i-8, i, isTitleOrSymbol) >= 0:
		if a, end := r.amountAt(i); a.Figure != nil && r.word(i-1) != "of" || a.By != nil {
			m.bounds, m.to = []Bound{{Amount: a}}, end // a formula, as in "deflection limit = L/360"
		}
	}
	m.resume = max(m.resume, m.to)
	return m, len(m.bounds) > 0
}

// isDash reports whether token i is a hyphen that stands as punctuation, and subtracts nothing: "Mass - 2 kg".
func (r *Reader) isDash(i int) bool {
	return r.word(i) == "-" && r.at(i).Spaced && r.at(i+1).Spaced && !r.isNumber(i-1)
}

func (r *Reader) readRelated(m *mention, relation string, i int) {
	within := r.is(m.from, "within", "inside", "in")
	// The bound may have a title before its figure: "the allowable stress of 165 MPa".
	from := i
	for i < from+7 && r.mayBeInTitle(i) {
		i++
	}
	if r.word(i) == "of" && i > from+1 {
		m.named = [2]int{from, i}
	}
	if m.title = r.titleOf(from, i); isLink(r.word(i)) || r.word(i) == "(" {
		i++
	}
	figureFollows := r.isNumber(i) || r.isNumber(i+1)
	skippable := i <= from+1 || m.title.is || r.word(i-1) == "of" || naming.IsHedge(r.word(i-1))
	if !figureFollows || !skippable {
		i = from
	}
	if within {
		if m.bounds, m.to = r.spanAt(i); m.bounds != nil {
			m.shape = spanned
			return
		}
	}
	a, end := r.amountAt(i)
	onlyWords := a.hasNoFigure() && a.Ref.Symbol == "" && !m.title.is
	if end == i || onlyWords && !r.at(m.from).Is(notation.Bounds) {
		return
	}
	if a.Figure != nil && a.Figure.Unit.Dimension.Symbol() == "s" && r.find(m.from, i, oneOf("faster", "slower")) >= 0 {
		relation = reverse(relation) // a faster time is a smaller one
	}
	m.shape, m.bounds, m.to = related, []Bound{{relation, a}}, end
	if r.word(m.from) == "a" {
		m.title = r.titleOf(m.from+1, m.from+2)
	}
	switch {
	case within && a.By != nil && a.Figure != nil && isPercent(a.By):
		m.shape, m.bounds = spanned, around(a.Figure, a.By)
	case within && a.Figure != nil && r.word(end) == "of":
		if nominal, after := r.figureAt(end + 1); nominal != nil {
			m.shape, m.bounds, m.to = spanned, around(nominal, a.Figure), after
		} else {
			m.doubt = relative
		}
	case within && a.By != nil && isPercent(a.By), isRelative(r.word(end)) && r.word(end+1) != "all" && r.word(end+1) != "any":
		m.doubt = relative
	case r.goesOn(end):
		m.doubt = worked
	}
	if a.Figure == nil && m.title.is {
		return
	}
	if a.Figure == nil {
		m.title = r.titleOf(i, end)
	} else if after := r.nounsFrom(end); !m.title.is && r.titleOf(end, after).is {
		m.title, m.to = r.titleOf(end, after), after
	}
	if within && m.title.side < 0 && m.shape == related {
		m.bounds[0].Relation = ">="
	}
}

// mayBeInTitle reports whether token i may stand between a relation and its figure. The "a" of "a / 2" is a symbol.
func (r *Reader) mayBeInTitle(i int) bool {
	word := r.word(i)
	article := isArticle(word) && (word != "a" || r.at(i+1).Kind != notation.Operator)
	return article || r.isNounWord(i) || naming.IsHedge(word)
}

// spanAt reads a range or a tolerance.
func (r *Reader) spanAt(i int) ([]Bound, int) {
	if bounds, end := r.toleranceAt(i); bounds != nil {
		return bounds, end
	}
	return r.rangeAt(i, false)
}

func (r *Reader) readFigure(m *mention) {
	if m.bounds, m.to = r.spanAt(m.from); m.bounds != nil {
		m.shape = spanned
		return
	}
	a, end := r.amountAt(m.from)
	endsWorking := a.Figure != nil && a.Figure.Start != r.at(m.from).Start
	if a.hasNoFigure() || r.goesOn(end) || endsWorking && !isLink(r.word(m.from-1)) {
		return
	}
	m.bounds, m.to = []Bound{{Amount: a}}, end
	after := r.nounsFrom(end)
	if relation, next := r.suffixAt(end); relation != "" && next >= after && (!isArticle(r.word(m.from-1)) || next != after) {
		m.shape, m.bounds[0].Relation, m.to = suffixed, relation, next
	} else if title := r.titleOf(end, after); title.is {
		m.title, m.to = title, after
	}
}

// nounsFrom returns the end of the few nouns and adjectives that start at i.
func (r *Reader) nounsFrom(i int) int {
	end := i
	for end < i+4 && r.isNounWord(end) {
		end++
	}
	return end
}

// isNoun reports whether token i can be part of a name.
func (r *Reader) isNoun(i int) bool {
	if t := r.at(i); t.Kind == notation.Symbol {
		return !t.Is("%") && !isFunctionWord(t.Text)
	}
	return r.isNounWord(i)
}

// isNounWord is as isNoun, but takes no symbol.
func (r *Reader) isNounWord(i int) bool {
	return r.at(i).Kind == notation.Word && !isFunctionWord(r.word(i)) && r.word(i) != "ok"
}
