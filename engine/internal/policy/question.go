package policy

import (
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"github.com/threadrev/threadrev/engine/internal/question"
)

// questions adds to the wording in which people ask about a design.
func (l *loader) questions(block *hcl.Block) {
	schema := hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "fillers"}, {Name: "links"}, {Name: "bounds"}, {Name: "operators"}, {Name: "measures"}}}
	for _, cue := range question.Cues() {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: string(cue)})
	}
	content, diags := block.Body.Content(&schema)
	l.report(diags)
	w := &l.set.Questions
	words := map[string]*[]string{"fillers": &w.Fillers, "links": &w.Links, "bounds": &w.Bounds}
	for _, field := range schema.Attributes {
		var list []string
		var signs map[string]string
		switch attr := content.Attributes[field.Name]; {
		case attr == nil:
		case field.Name == "operators":
			l.report(gohcl.DecodeExpression(attr.Expr, nil, &signs))
			maps.Copy(w.Operators, signs)
		case field.Name == "measures":
			l.report(gohcl.DecodeExpression(attr.Expr, nil, &signs))
			for word, unit := range signs {
				l.unit(attr.Range, unit)
				w.Measures[word] = unit
			}
		case l.report(gohcl.DecodeExpression(attr.Expr, nil, &list)):
		case words[field.Name] != nil:
			*words[field.Name] = append(*words[field.Name], strings.Fields(strings.ToLower(strings.Join(list, " ")))...)
		default:
			cue := question.Cue(field.Name)
			w.Patterns[cue] = append(w.Patterns[cue], l.regexps(attr.Expr.Range(), "(?i)", list)...)
		}
	}
}
