package chain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A Reader collects the chains of a document.
type Reader struct {
	Lexer  notation.Lexer
	Parser expr.Parser
	Chains []Chain
	// Sightings is all that looks like a working, whether or not it could be read.
	Sightings []Sighting
	// Paired holds the workings whose results are two numbers, each of which has a chain.
	Paired []Span
	// TooDeep holds the lines that nest past the limit, which are not read.
	TooDeep []Span

	block    int
	text     string
	tokens   notation.Tokens // of one sentence
	cues     Cue
	dangling *unfinished // from the sentence before

	phrases map[string]bool // that Chains[:indexed] give a value
	indexed int
}

// A Span is a run of bytes in the text of a block.
type Span struct{ Block, Start, End int }

// Read adds the chains in text[start:end], where text is that of a block.
func (r *Reader) Read(block int, text string, start, end int) {
	r.block, r.text = block, text
	for start, end = trimProse(text, start, end); start < end; {
		stop := start + PassageLength(text[start:end])
		r.readPassage(start, stop)
		start = stop
	}
}

// PassageLength returns how much of text to lex at once, so that a long log needs
// no more memory for its tokens than a page does. It cuts no formula in two.
func PassageLength(text string) int {
	const enough = 4 << 10
	length, inEquation := 0, false
	for line := range strings.Lines(text) {
		inEquation = inEquation != ((strings.Count(line, "$$")+strings.Count(line, `\[`)+strings.Count(line, `\]`))%2 == 1)
		if length += len(line); length < enough || inEquation {
			continue
		}
		last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(line))
		next, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[length:], " \t"))
		if !unicode.Is(unicode.Sm, last) && !unicode.Is(unicode.Sm, next) && !strings.ContainsRune("*/·x^", last) && next != '/' {
			break
		}
	}
	return length
}

func (r *Reader) readPassage(start, end int) {
	tokens, shallow := r.Lexer.Lex(r.text[start:end], start)
	if !shallow {
		r.readLines(Span{r.block, start, end})
		return
	}
	for len(tokens) > 0 {
		n := sentenceLength(tokens)
		r.tokens, r.cues = tokens[:n], cuesOf(tokens[:n])
		if n <= longestFormula {
			r.tokens = r.joinNames(r.tokens)
		}
		r.sentence()
		tokens = tokens[min(n+1, len(tokens)):]
	}
}

// Peek returns the chains of a block that is yet to be read, and keeps none of them.
func (r *Reader) Peek(block int, text string) []Chain {
	ahead := Reader{Lexer: r.Lexer, Parser: r.Parser}
	ahead.Read(block, text, 0, len(text))
	return slices.DeleteFunc(ahead.Chains, func(c Chain) bool { return c.OnlyCounts() })
}

// readLines reads text that nests too deeply somewhere, all but the lines that do.
func (r *Reader) readLines(all Span) {
	text := r.text[all.Start:all.End]
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		r.TooDeep = append(r.TooDeep, all)
		return
	}
	start := all.Start
	for line := range strings.Lines(text) {
		r.readPassage(start, start+len(line))
		start += len(line)
	}
}

// trimProse drops the sentences at either end that have no figure and no sign of an equation.
func trimProse(text string, start, end int) (int, int) {
	first, last := end, start
	for i := start; i < end; i++ {
		if mayBeMath(text[i]) {
			first, last = min(first, i), i
		}
	}
	if first == end {
		return end, end
	}
	if i := strings.LastIndex(text[start:first], ". "); i >= 0 && first-start-i > longestLeadIn {
		start += i + 2
	}
	if from := last + longestLeadIn; from < end {
		if i := strings.Index(text[from:end], ". "); i >= 0 {
			end = from + i
		}
	}
	return start, end
}

// mayBeMath reports whether c can be part of a figure or an equation. Any byte beyond ASCII can.
func mayBeMath(c byte) bool {
	digit, markup := '0' <= c && c <= '9', c == '$' || c == '\\'
	return digit || markup || c == '=' || c >= utf8.RuneSelf
}

// longestLeadIn keeps the full stop of an abbreviation next to a figure from ending a sentence.
const longestLeadIn = 12

func sentenceLength(tokens notation.Tokens) int {
	for i := 0; i < len(tokens); i++ {
		t, next := &tokens[i], tokens.At(i+1)
		fullStop := t.Is(".") && next.Spaced && next.IsName() && !isAbbreviation(tokens.At(i-1).Text)
		if fullStop || t.Is("\n") {
			return i
		}
		i += t.Span
	}
	return len(tokens)
}

func (r *Reader) at(i int) *notation.Token { return r.tokens.At(i) }

func (r *Reader) sentence() {
	chains, sightings, pos := len(r.Chains), len(r.Sightings), 0
	r.Parser.TooDeep = false
	r.sight()
	r.readPairs()
	for i := 0; i < len(r.tokens); i++ {
		if r.tokens[i].Kind != notation.Relation || r.at(i-1).Is("(") {
			continue
		}
		if c, start, ok := r.open(pos, i); ok {
			r.prose(pos, start)
			pos = r.extend(&c, i)
			r.add(c, start, pos)
			i = max(i, pos-1)
			pos = max(pos, i+1)
		}
	}
	if r.prose(pos, len(r.tokens)); r.Parser.TooDeep {
		r.Chains, r.Sightings = r.Chains[:chains], r.Sightings[:sightings]
		r.TooDeep = append(r.TooDeep, r.span(0, len(r.tokens)))
	}
}

// span returns where the tokens from one index to another stand.
func (r *Reader) span(from, to int) Span { return Span{r.block, r.at(from).Start, r.at(to - 1).End} }

// add keeps the chain that runs from the token start to the token end.
func (r *Reader) add(c Chain, start, end int) {
	if len(c.Sides) == 0 {
		return
	}
	c.Block, c.Start, c.Sentence, c.Cues = r.block, r.at(start).Start, r.at(0).Start, c.Cues|r.cues
	c.Quoted = max(c.Quoted, c.Start)
	c.Where = c.Form == Equated && slices.ContainsFunc(r.tokens[max(0, start-48):start], func(t notation.Token) bool { return introducesValues(t.Text) })
	if c.Stated() != nil && r.isConditional(start, end) {
		c.Cues |= Qualified
	}
	if c.Phrase != "" && r.namesNeighbour(&c, start) {
		c.Phrase, c.Called = "", nil
	}
	c.dropLooseNames()
	c.TakeRemark(r.text)
	if n := len(r.Chains); n == cap(r.Chains) {
		r.Chains = slices.Grow(r.Chains, min(n, 4096)) // chains are large, and append would copy them too often
	}
	r.Chains = append(r.Chains, c)
}

// isConditional reports whether words around a statement narrow it: "In sleep, …" or "… at full charge".
func (r *Reader) isConditional(start, end int) bool {
	next := r.at(end)
	runsOn := next.Is("(") || next.IsName() && !isConjunction(next.Text)
	if runsOn || next.Is(",") && isPreposition(r.at(end+1).Text) {
		return true
	}
	if opener := r.at(0); start > 2 && isPreposition(opener.Text) && !opener.Is("With") {
		return true
	}
	if slices.ContainsFunc(r.tokens[start:min(end, len(r.tokens))], func(t notation.Token) bool { return isHedge(t.Text) }) {
		return true
	}
	before := r.at(start - 1)
	if owner := r.at(start - 2); before.IsAny("a", "an") && (owner.IsAny("has", "have") || owner.Is("with") && r.at(start-3).IsName()) {
		return true // each part has its own
	}
	if before.Kind == notation.Number || before.Is("-") {
		return start > 1 // at the start, it only marks an item of a list
	}
	return before.Is(":") || before.Kind == notation.Symbol
}

// open starts a chain with what stands between pos and the relation at i.
func (r *Reader) open(pos, i int) (c Chain, start int, ok bool) {
	relation, equates := r.at(i).Text, r.at(i).IsEquals()
	if i == 0 {
		return Chain{Continues: equates}, i, equates
	}
	side, start := r.tail(pos, i)
	switch {
	case equates && (side.Expr != nil || side.Figure != nil) && r.isPartOfMore(&side, i):
		return c, i, false
	case side.Expr != nil:
		c.Label, _ = r.labelBefore(pos, start)
		c.Sides = []Side{side}
		return c, start, equates || relation != notation.Bounds && !side.Expr.Symbolic()
	case side.Figure != nil && !side.Figure.Bare() && !side.Figure.Labelled:
		c.Label, _ = r.labelBefore(pos, start)
		c.Sides = []Side{side}
		return c, start, equates
	}
	c.Label, start = r.nameBefore(pos, i)
	if last := r.at(i - 1); last.Kind == notation.Symbol && c.Written != "" && (start > 0 || r.at(i-2).Kind == notation.Punct) {
		c.Quoted = last.Start
	}
	c.Form = Equated
	if r.nameInFull(&c.Label, pos, i); relation == notation.Bounds {
		c.Cues = Qualified | Bound
	}
	return c, start, equates || relation == notation.Bounds && c.Symbol != ""
}

// extend adds the sides that follow the relation at i, and returns where the chain ends.
func (r *Reader) extend(c *Chain, i int) int {
	for {
		side, end := r.head(i + 1)
		if end == i+1 {
			return end
		}
		side.Relation = r.at(i).Text
		next := r.at(end)
		if side.Expr != nil && isName(side.Expr) && side.Relation == notation.Leads {
			return i + 1 // V = IR → I = V/R
		}
		if c.Sides = append(c.Sides, side); side.Figure != nil {
			end = r.restated(c, end)
			if next = r.at(end); next.Is(notation.Leads) && !r.endsInMeasure(end+1) || next.Is(notation.Tilde) {
				return end
			}
		}
		if next.Kind != notation.Relation || next.Is(notation.Bounds) {
			return end
		}
		i = end
	}
}

// endsInMeasure reports whether a figure with a unit is all that the clause has left at i.
func (r *Reader) endsInMeasure(i int) bool {
	f, n := expr.ReadFigure(r.tokens[min(i, len(r.tokens)):])
	next := r.at(i + n)
	return n > 0 && !f.Bare() && (next.Kind == notation.End || next.Kind == notation.Punct)
}

// restated adds what follows a figure at i, if that is a working or a bracket with nothing but a figure.
func (r *Reader) restated(c *Chain, i int) int {
	open := r.at(i)
	if open.Is("from") {
		return r.derived(c, i)
	}
	aside := open.IsAny("(", "[") && open.Spaced
	if !aside || open.Span < 3 || i+open.Span >= len(r.tokens) {
		return i
	}
	from := i + 1
	if t := r.at(from); t.Kind == notation.Relation && !t.Is(notation.Bounds) {
		from++
	}
	side, ok := r.whole(from, i+open.Span)
	symbolic, labelled := side.Expr != nil && side.Expr.Symbolic(), side.Figure != nil && side.Figure.Labelled
	if !ok || symbolic || labelled {
		return i
	}
	side.Relation = Bracket
	c.Sides = append(c.Sides, side)
	return i + open.Span + 1
}

// derived adds the numeric working that the "from" at i introduces: 15 A from 720 W / 48 V.
func (r *Reader) derived(c *Chain, i int) int {
	side, end := r.head(i + 1)
	if next := r.at(end); side.Expr == nil || side.Expr.Symbolic() || next.Kind != notation.End && next.Kind != notation.Punct {
		return i
	}
	if side.Relation = Bracket; !side.Expr.Operands[len(side.Expr.Operands)-1].Divides {
		side.Doubt = ambiguous // 500 W from 2 × 300 W
	}
	c.Sides = append(c.Sides, side)
	return end
}
