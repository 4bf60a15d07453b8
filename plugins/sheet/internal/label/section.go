package label

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
)

// TellApart sets the Section of cells that share a name, to the titles of their sheets or sections.
func (r *Reader) TellApart(cells []*calc.Cell) {
	const mostNamesakes = 8
	type name struct{ words, unit string }
	namesakes := map[name][]*calc.Cell{}
	for _, c := range cells {
		if l := r.Of(c); l.Instance == "" && len(l.Names) > 0 && l.Row != "" {
			key := name{strings.ToLower(l.Names[0]), l.Unit}
			namesakes[key] = append(namesakes[key], c)
		}
	}
	for _, group := range namesakes {
		if len(group) > 1 && len(group) <= mostNamesakes {
			r.qualify(group)
		}
	}
}

func (r *Reader) qualify(namesakes []*calc.Cell) {
	var sheets, sections, both []string
	for _, c := range namesakes {
		sheet, section := r.book.Workbook.Sheets[c.Sheet].Name, r.section(c)
		sheets, sections, both = append(sheets, sheet), append(sections, section), append(both, strings.TrimSpace(sheet+" "+section))
	}
	for _, titles := range [][]string{sheets, sections, both} {
		if len(slices.Compact(slices.Sorted(slices.Values(titles)))) < len(titles) {
			continue
		}
		for i, c := range namesakes {
			l := r.labels[c]
			l.Section = titles[i]
			r.labels[c] = l
		}
		return
	}
}

// section returns the nearest title over a cell's row label that has nothing beside it.
func (r *Reader) section(c *calc.Cell) string {
	const furthest, longest = 60, 60
	s := spotOf(c)
	left := r.row(s, r.heading(c)).column
	for up := s.down(-1); up.row > max(0, s.row-furthest); up = up.down(-1) {
		at := spot{s.sheet, left, up.row}
		if r.text(at) == "" {
			at = at.right(-1)
		}
		text := r.text(at)
		if !isName(text) || len(text) > longest {
			continue
		}
		if standsAlone := r.isEmpty(r.after(at)) && (r.isEmpty(up) || r.at(up) == r.at(at)); standsAlone {
			return text
		}
	}
	return ""
}
