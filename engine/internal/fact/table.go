package fact

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/sdk/units"
)

// MaxRows is the longest table of parameters. A longer one is a trace, unless it lists parts.
const MaxRows = 500

// table reads the rows from block first on, and returns the last one's index.
// Each number is read as the sentence "label: number unit".
func (g *reading) table(first int, around Topic) int {
	blocks, last := g.doc.Blocks, first
	for last+1 < len(blocks) && blocks[last+1].Kind == document.Row && blocks[last+1].Table == blocks[first].Table {
		last++
	}
	end, listsParts := last, slices.ContainsFunc(g.passages[first].marks, func(m mark) bool { return m.cue == name && m.of.OfParts })
	if last-first > MaxRows && !listsParts {
		return end
	}
	last = min(last, first+MaxRows)
	var marks []mark
	for _, p := range g.passages[first : last+1] {
		marks = append(marks, p.marks...)
	}
	t := table{reading: g, topics: g.reader.narrow(around, marks), columns: map[*site]int{}, labels: map[string]*label{}, shown: shownColumns(blocks[first : last+1])}
	start := len(g.sites)
	for i := first; i <= last; i++ {
		if cells := t.cellTexts(blocks[i]); blocks[i].Header && !slices.ContainsFunc(cells, t.numeric) || i < last && t.headsUnits(cells) {
			t.head(i, cells)
		} else {
			from := len(g.sites)
			t.row(i, cells)
			t.markFormer(cells, g.sites[from:])
		}
	}
	t.separateOptions(g.sites[start:])
	return end
}

type table struct {
	*reading
	topics   Topic
	headings []heading
	columns  map[*site]int
	shown    []int // the cell of each column; a hidden column is not counted
	labels   map[string]*label
	// around holds the cells that may say what the number being read is in.
	around []string
}

// shownColumns leaves out the columns whose cells are all hidden, so that one
// does not part a number from its unit.
func shownColumns(rows []document.Block) (shown []int) {
	var hidden, written []bool
	for _, row := range rows {
		for i, cell := range row.Cells {
			if i == len(hidden) {
				hidden, written = append(hidden, false), append(written, false)
			}
			hidden[i], written[i] = hidden[i] || cell.Hidden, written[i] || cell.End > cell.Start
		}
	}
	for i := range hidden {
		if written[i] || !hidden[i] {
			shown = append(shown, i)
		}
	}
	return shown
}

// A heading may mark its column as the units or the design's values, or name a quantity.
type heading struct {
	text                       string
	at                         document.Span
	units, main, former, names bool
}

// headsUnits finds the header that a title or a note has pushed down.
func (t *table) headsUnits(cells []string) bool {
	return !slices.ContainsFunc(cells, hasDigit) && slices.ContainsFunc(cells, func(cell string) bool {
		tokens := t.reader.tokenize(cell, nil)
		return len(tokens) == 1 && t.newSentence(tokens).has(UnitColumn)
	})
}

// head takes a row for headings, and reads any figure in them: "Time to 95 %".
func (t *table) head(block int, cells []string) {
	t.headings = t.headings[:0]
	for column, cell := range cells {
		s := t.newSentence(t.reader.tokenize(cell, nil))
		names := slices.ContainsFunc(s.marks, func(m mark) bool { return m.is(name, hint, symbol) })
		t.headings = append(t.headings, heading{cell, t.cellSpan(block, column), s.has(UnitColumn), s.has(MainColumn), t.isFormer(s), names})
		t.cell(block, column, "", units.One())
	}
}

// isFormer reports whether a heading, or a row's label, is that of values which have been replaced.
func (t *table) isFormer(s *sentence) bool {
	return s.has(Formerly, Past) || t.chat && len(s.tokens) == 1 && s.has(OldColumn)
}

// markFormer marks a row of a message that is labelled as the old values.
func (t *table) markFormer(cells []string, sites []*site) {
	if !t.chat || len(sites) == 0 {
		return
	}
	label := t.newSentence(t.reader.tokenize(cells[0], nil))
	for _, site := range sites {
		site.former = site.former || len(label.tokens) == 1 && t.isFormer(label)
	}
}

func (t *table) cellTexts(row document.Block) []string {
	texts := make([]string, 0, len(t.shown))
	for _, i := range t.shown {
		if i < len(row.Cells) {
			texts = append(texts, row.Text[row.Cells[i].Start:row.Cells[i].End])
		}
	}
	return texts
}

func (t *table) heading(column int) heading {
	if column < len(t.headings) {
		return t.headings[column]
	}
	return heading{}
}

func (t *table) numeric(cell string) bool {
	if !hasDigit(cell) {
		return false
	}
	figures := t.reader.scan(cell, t.style)
	return len(figures) > 0 && strings.Trim(cell[:figures[0].Start], " ~≈$<>≤≥") == ""
}

// row reads each number under the first label that names it: the words to its
// left, its column's heading, or the words to its right. Other cells are prose.
func (t *table) row(block int, cells []string) {
	numeric := make([]bool, len(cells))
	for column, cell := range cells {
		numeric[column] = t.numeric(cell)
	}
	var labels []string
	for column, cell := range cells {
		if !numeric[column] {
			// A label after a number starts a second pair on the same row.
			if column > 0 && numeric[column-1] && t.headings == nil {
				labels = nil
			}
			if strings.TrimSpace(cell) != "" && !t.heading(column).units {
				labels = append(labels, cell)
			}
			t.cell(block, column, "", units.One())
			continue
		}
		tries := t.aliased(labels)
		if h := t.heading(column); h.names || len(tries) == 0 {
			tries = append(tries, h.text)
		}
		if len(labels) == 0 && column+1 < len(cells) && !numeric[len(cells)-1] {
			tries = append(tries, cells[len(cells)-1])
		}
		unit, before := t.unit(cells, numeric, column, labels), len(t.sites)
		if t.around = append(slices.Clip(labels), t.heading(column).text); column+1 < len(cells) && !hasDigit(cells[column+1]) {
			t.around = append(t.around, cells[column+1])
		}
		for _, label := range tries {
			t.sites = t.sites[:before]
			if t.cell(block, column, label, unit); slices.ContainsFunc(t.sites[before:], func(s *site) bool { return s.of != nil || s.PlainlyOther }) {
				break
			}
		}
		t.around = nil
	}
}

// aliased puts before each label the name that it gives in brackets: "Effective area (CdA)".
func (t *table) aliased(labels []string) []string {
	var all []string
	for _, label := range labels {
		if alias := t.label(label).alias; alias != "" {
			all = append(all, alias)
		}
		all = append(all, label)
	}
	return all
}

// cell reads a cell as the sentence "label: text". Its bare numbers take the unit.
func (t *table) cell(block, column int, label string, unit units.Unit) {
	row := t.doc.Blocks[block]
	cell := row.Cells[t.shown[column]]
	text := row.Text[cell.Start:cell.End]
	figures := t.reader.scan(text, styleIn(cell, t.style))
	if size := t.reader.sizeIn(text, t.around...); size != nil {
		figures = size
	} else if len(figures) == 0 {
		return
	}
	var tokens []token
	if label != "" {
		tokens = t.label(label).tokens
	}
	s := t.newSentence(slices.Concat(tokens, t.reader.tokenize(text, figures)))
	if len(s.tokens) > maxTokens {
		return
	}
	t.place(s, document.Span{Block: block, End: len(row.Text)}, cell.Start, figures)
	for _, site := range s.sites {
		if t.columns[site] = column; site.Bare() && s.text(site.at+1) != "×" {
			site.Unit = unit
		}
	}
	s.chat, s.label = false, label != "" && len(figures) == 1
	t.read(s, t.topics)
	for _, site := range s.sites {
		site.former = site.former || t.heading(column).former
	}
}

// unit finds the unit of a bare number: in a column of units, in the next
// cell, or at the end of its heading or label.
func (t *table) unit(cells []string, numeric []bool, column int, labels []string) units.Unit {
	var candidates []units.Unit
	for i, cell := range cells {
		if t.heading(i).units && !numeric[i] {
			candidates = append(candidates, t.label(cell).whole)
		}
	}
	if column+1 < len(cells) && !numeric[column+1] && !t.heading(column+1).names {
		candidates = append(candidates, t.label(cells[column+1]).whole)
	}
	candidates = append(candidates, t.label(t.heading(column).text).unit)
	for _, label := range labels {
		candidates = append(candidates, t.label(label).unit)
	}
	if i := slices.IndexFunc(candidates, func(u units.Unit) bool { return u.Symbol != "" }); i >= 0 {
		return candidates[i]
	}
	return units.One()
}

// separateOptions makes examples of the columns or rows that give one input
// side by side: they are alternatives, not a conflict.
func (t *table) separateOptions(sites []*site) {
	sites = slices.DeleteFunc(slices.Clone(sites), func(s *site) bool { return s.former || s.past })
	var byColumn, byRow bool
	for i, a := range sites {
		for _, b := range sites[i+1 : min(len(sites), i+32)] {
			if a.input() && a.of == b.of && !a.of.Varies && !Same(a.total(), b.total()) {
				byColumn = byColumn || a.Span.Block == b.Span.Block && t.columns[a] != t.columns[b]
				byRow = byRow || a.Span.Block != b.Span.Block && t.columns[a] == t.columns[b] && t.heading(t.columns[a]).names
			}
		}
	}
	byColumn = byColumn && !byRow // headings that name quantities are no parts, even if two name the same one
	groups := map[int]int{}
	for _, s := range sites {
		key := s.Span.Block
		switch {
		case byColumn && (t.heading(t.columns[s]).main || t.columns[s] == 0):
			continue
		case byColumn:
			key = t.columns[s]
		case !byRow || t.doc.Blocks[key].Header:
			continue
		}
		if groups[key] == 0 {
			groups[key] = t.newExample()
		}
		if s.Example = groups[key]; byColumn {
			s.InstanceAt = t.heading(key).at
		} else {
			s.InstanceAt = t.rowName(key)
		}
		s.Instance, _ = t.doc.Quote(s.InstanceAt)
	}
}

// rowName returns the first cell of a row that has words, or nothing.
func (t *table) rowName(block int) document.Span {
	for column, cell := range t.cellTexts(t.doc.Blocks[block]) {
		if !t.numeric(cell) && strings.TrimSpace(cell) != "" {
			return t.cellSpan(block, column)
		}
	}
	return document.Span{}
}

func (t *table) cellSpan(block, column int) document.Span {
	cell := t.doc.Blocks[block].Cells[t.shown[column]]
	return document.Span{Block: block, Start: cell.Start, End: cell.End}
}

// UnreadRow returns the index of the first row, in the table that has a block, that is past the most which are read. It is -1 if there is none.
func UnreadRow(doc *document.Document, block int) int {
	inTable := func(i int) bool {
		return i >= 0 && i < len(doc.Blocks) && doc.Blocks[i].Kind == document.Row && doc.Blocks[i].Table == doc.Blocks[block].Table
	}
	first := block
	for inTable(first - 1) {
		first--
	}
	if inTable(first + MaxRows + 1) {
		return first + MaxRows + 1
	}
	return -1
}
