package audit

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
	"github.com/threadrev/threadrev/plugins/formula/internal/table"
	"github.com/threadrev/threadrev/sdk"
)

// readRequirements reads the wording of each block and table.
func (p *page) readRequirements() (found []table.Limit, choices []requirement.Choice, suspects []requirement.Suspect) {
	r := requirement.Reader{Lexer: p.reader.Lexer}
	var section *section
	var headed, introduced requirement.Force
	for i := range p.blocks {
		b := &p.blocks[i]
		if p.sections[i] != section {
			section, introduced = p.sections[i], 0
			if headed = requirement.Setting(section.title); section.parent != nil && section.parent.level > 1 {
				headed = max(headed, requirement.Setting(section.parent.title))
			}
		}
		r.Setting = max(headed, introduced)
		p.recoverAt(i, 0, func() {
			switch grid := p.tables[b.Table]; {
			case b.Kind == sdk.Row && grid != nil && grid.Top() == i:
				if !requirement.IsDatasheet(section.title) && grid.IsSpecification(&r) {
					r.Setting = requirement.Demanded
				}
				found = append(found, grid.Limits(&r)...)
			case b.Kind == sdk.Paragraph && (notation.HasDigit(b.Text) || strings.ContainsAny(b.Text, `_<>≤≥\`)):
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
		if b.Kind == sdk.Paragraph && isLeadIn(b) {
			introduced = requirement.Setting(b.Text)
		} else if introduced > 0 && b.Kind == sdk.Paragraph && strings.Contains(b.Text, " = ") {
			introduced = 0 // the list has ended
		}
	}
	return found, r.Choices, r.Suspects
}
