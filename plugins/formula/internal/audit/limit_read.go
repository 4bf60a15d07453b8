package audit

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
	"github.com/threadrev/threadrev/plugins/formula/internal/table"
	"github.com/threadrev/threadrev/sdk"
)

// readRequirements reads the wording of each block and table.
func (p *page) readRequirements() (found []table.Limit, choices []requirement.Choice) {
	r := requirement.Reader{Lexer: p.reader.Lexer}
	var section *section
	listed, introduced := false, false
	for i := range p.blocks {
		b := &p.blocks[i]
		if p.sections[i] != section {
			section, introduced = p.sections[i], false
			listed = requirement.Lists(section.title) || section.parent != nil && requirement.Lists(section.parent.title) && section.parent.level > 1
		}
		r.Listed = listed || introduced
		p.contain(i, 0, func() {
			switch grid := p.tables[b.Table]; {
			case b.Kind == sdk.Row && grid != nil && grid.Top() == i:
				found = append(found, grid.Limits(&r)...)
			case b.Kind == sdk.Paragraph && (notation.HasDigit(b.Text) || strings.Contains(b.Text, "_")):
				for _, q := range r.Read(i, b.Text, 0, len(b.Text)) {
					found = append(found, table.Limit{Requirement: q})
				}
			case b.Kind == sdk.Code && strings.Contains(b.Text, "="):
				for _, q := range r.Read(i, b.Text, 0, len(b.Text)) {
					if q.Next {
						found = append(found, table.Limit{Requirement: q})
					}
				}
			}
		})
		if b.Kind == sdk.Paragraph && (isLeadIn(b) || introduced && strings.Contains(b.Text, "=")) {
			introduced = isLeadIn(b) && requirement.Lists(b.Text)
		}
	}
	return found, r.Choices
}
