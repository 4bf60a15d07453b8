package fact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/sdk/units"
)

// maxRows is the longest table of parameters. A longer one is a trace.
const maxRows = 500

// table reads the rows from block first on, and returns the last one's index.
// Each number is read as the sentence "row label, column heading: number unit".
func (g *reading) table(first int, around Topic) int {
	blocks, last := g.doc.Blocks, first
	for last+1 < len(blocks) && blocks[last+1].Kind == document.Row && blocks[last+1].Table == blocks[first].Table {
		last++
	}
	if last-first > maxRows {
		return last
	}
	var marks []mark
	for _, row := range blocks[first : last+1] {
		marks = append(marks, g.reader.match(tokenize(row.Text, nil))...)
	}
	t := table{reading: g, topics: Topic{}, columns: map[*site]int{}}
	t.topics.add(marks)
	for q := range around {
		t.topics[q] = true
	}
	start := len(g.sites)
	for i := first; i <= last; i++ {
		if cells := cellTexts(blocks[i]); blocks[i].Header && !slices.ContainsFunc(cells, t.numeric) {
			t.headings = cells
		} else {
			t.row(i, cells)
		}
	}
	t.separateOptions(g.sites[start:])
	return last
}

type table struct {
	*reading
	topics   Topic
	headings []string
	columns  map[*site]int
}

func cellTexts(row document.Block) []string {
	texts := make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		texts[i] = row.Text[cell.Start:cell.End]
	}
	return texts
}

func (t *table) heading(column int) string {
	if column < len(t.headings) {
		return t.headings[column]
	}
	return ""
}

func (t *table) numeric(cell string) bool {
	figures := units.Scan(cell, t.style)
	return len(figures) > 0 && strings.Trim(cell[:figures[0].Start], " ~≈$<>≤≥") == ""
}

func (t *table) row(block int, cells []string) {
	row := t.doc.Blocks[block]
	whole := document.Span{Block: block, End: len(row.Text)}
	var labels []string
	for column, cell := range cells {
		if !t.numeric(cell) {
			if strings.TrimSpace(cell) != "" && !t.headed(column, UnitColumn) {
				labels = append(labels, cell)
			}
			t.cell(whole, column, nil, "")
			continue
		}
		unit := t.unit(cells, column, labels)
		if !t.cell(whole, column, labels, unit) && t.heading(column) != "" {
			t.cell(whole, column, []string{t.heading(column)}, unit)
		}
	}
}

// cell reads a cell's figures under the first label that names one of them. A
// cell with no labels is read as prose, as "Time to 95 %" needs to be.
func (t *table) cell(row document.Span, column int, labels []string, unit string) (named bool) {
	cell := t.doc.Blocks[row.Block].Cells[column]
	text := t.doc.Blocks[row.Block].Text[cell.Start:cell.End]
	figures := units.Scan(text, t.style)
	if len(figures) == 0 {
		return false
	}
	if labels == nil && !t.numeric(text) {
		labels = []string{""}
	}
	before := len(t.sites)
	for _, label := range labels {
		t.sites = t.sites[:before]
		tokens := tokenize(remarks.ReplaceAllString(label, "")+":", nil)
		s := t.newSentence(append(tokens, tokenize(text, figures)...))
		for i, token := range s.tokens {
			if token.kind != number {
				continue
			}
			f := Fact{Figure: newFigure(t.doc, row.Block, cell.Start, figures[token.figure]), Stance: Asserted, Sentence: row}
			if parsed, err := units.Parse(unit); f.Bare() && err == nil && s.text(i+1) != "×" {
				f.Unit = parsed
			}
			s.sites = append(s.sites, &site{Fact: f, in: s, at: i})
			t.columns[s.sites[len(s.sites)-1]] = column
		}
		// A label is no sentence: "Max speed" is not a bound on the speed, but another thing.
		s.chat = false
		t.read(s, t.topics)
		if slices.ContainsFunc(s.sites, func(s *site) bool { return s.of != nil }) {
			return true
		}
	}
	if len(labels) > 0 && t.heading(column) != "" && !slices.Contains(labels, t.heading(column)) && t.names(t.heading(column)) {
		t.sites = t.sites[:before]
		return false
	}
	return len(labels) > 0
}

func (t *table) names(text string) bool {
	return slices.ContainsFunc(t.reader.match(tokenize(text, nil)), func(m mark) bool { return m.of != nil && m.cue != topic })
}

func (t *table) headed(column int, cue Cue) bool {
	return t.newSentence(tokenize(t.heading(column), nil)).has(cue)
}

var (
	remarks = regexp.MustCompile(`\s*[(\[][^)\]]*[)\]]`)
	// A label ends in its unit: "Mass (kg)", "Mass [kg]", "Mass, kg", "mass_kg".
	labelledUnit = regexp.MustCompile(`[(\[]([^)\]]+)[)\]]\s*$|(?:,| in| /) (\S+)\s*$|_([A-Za-z][A-Za-z0-9]+)\s*$`)
)

// unit finds the unit of a bare number: in a column of units, in the next
// cell, or at the end of its heading or label.
func (t *table) unit(cells []string, column int, labels []string) string {
	var candidates []string
	for i, cell := range cells {
		if t.headed(i, UnitColumn) && !t.numeric(cell) {
			candidates = append(candidates, cell)
		}
	}
	if column+1 < len(cells) && t.heading(column+1) == "" {
		candidates = append(candidates, cells[column+1])
	}
	for _, label := range append([]string{t.heading(column)}, labels...) {
		if m := labelledUnit.FindStringSubmatch(label); m != nil {
			candidates = append(candidates, m[1]+m[2]+m[3])
		}
	}
	for _, candidate := range candidates {
		if unit, err := units.Parse(strings.Trim(candidate, " []")); err == nil && unit.Symbol != "" {
			return unit.Symbol
		}
	}
	return ""
}

// separateOptions makes examples of the columns or rows that give one input
// side by side: they are alternatives, not a conflict.
func (t *table) separateOptions(sites []*site) {
	var byColumn, byRow bool
	for i, a := range sites {
		for _, b := range sites[i+1 : min(len(sites), i+32)] {
			if a.input() && a.of == b.of && !a.of.Varies && !Same(a.total(), b.total()) {
				byColumn = byColumn || a.Span.Block == b.Span.Block && t.columns[a] != t.columns[b]
				byRow = byRow || a.Span.Block != b.Span.Block && t.columns[a] == t.columns[b] && t.names(t.heading(t.columns[a]))
			}
		}
	}
	groups := map[int]int{}
	for _, s := range sites {
		key := s.Span.Block
		switch {
		case byColumn && (t.headed(t.columns[s], MainColumn) || t.columns[s] == 0):
			continue
		case byColumn:
			key = t.columns[s]
		case !byRow:
			continue
		}
		if groups[key] == 0 {
			groups[key] = t.newExample()
		}
		s.Example = groups[key]
	}
}
