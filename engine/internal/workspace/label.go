package workspace

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/sdk/units"
)

// mostLabels is how many of a document's labels are indexed.
const mostLabels = 2000

type labelSet map[graph.Label]bool

func (set labelSet) add(words []string, dimensions ...units.Dimension) {
	for _, word := range words {
		for i := 0; i < len(dimensions) && len(set) < mostLabels; i++ {
			set[graph.Label{Keyword: word, Dimension: dimensions[i]}] = true
		}
	}
}

// labelTerms returns those by which another source could find one of a source's figures.
func (x *Index) labelTerms(s *Source) (terms []string) {
	set := labelSet{}
	x.addResultLabels(set, s)
	for _, f := range s.Facts {
		if !f.Operand && len(set) < mostLabels {
			set.add(x.policies.Reader.Labels(s.Text, f), f.Unit.Dimension)
		}
	}
	for l := range set {
		terms = append(terms, LabelTerm(l.Keyword, l.Dimension))
	}
	return terms
}

// documentLabels is labelTerms, once for each content. A thread's files are indexed again whenever it is read.
func (x *Index) documentLabels(doc *Source) []string {
	if doc.content == nil {
		return nil
	}
	doc.content.labelled.Do(func() { doc.content.labels = x.labelTerms(doc) })
	return doc.content.labels
}

// addResultLabels allows for whatever a checker may call a workbook's results: the words of
// the headings and of the rows that have formulas, with any dimension that their table has.
func (x *Index) addResultLabels(set labelSet, s *Source) {
	if s.Text.Workbook == nil {
		return
	}
	dimensions := map[int][]units.Dimension{}
	for _, f := range s.Facts {
		if table := s.Text.Blocks[f.Span.Block].Table; !slices.Contains(dimensions[table], f.Unit.Dimension) {
			dimensions[table] = append(dimensions[table], f.Unit.Dimension)
		}
	}
	const longTable = 100 // rows, of which only the last are likely to be quoted
	for i, b := range s.Text.Blocks {
		isFar := i+longTable < len(s.Text.Blocks) && s.Text.Blocks[i+longTable].Table == b.Table
		if !b.Header && (isFar || !slices.ContainsFunc(b.Cells, func(c document.Cell) bool { return c.Formula != "" })) {
			continue
		}
		for _, c := range b.Cells {
			if c.Value == nil && len(set) < mostLabels/2 {
				set.add(x.policies.Reader.Name(b.Text[c.Start:c.End]).Words, dimensions[b.Table]...)
			}
		}
	}
}
