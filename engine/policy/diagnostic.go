package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2"
)

// An Error holds every problem that a load found.
type Error struct {
	Diagnostics hcl.Diagnostics
	files       map[string]*hcl.File
}

// Error gives each problem with its file, line and source.
func (e *Error) Error() string {
	var text strings.Builder
	text.WriteString("the policies cannot be loaded\n\n")
	_ = hcl.NewDiagnosticTextWriter(&text, e.files, 0, false).WriteDiagnostics(e.Diagnostics) // a Builder never fails
	return strings.TrimSpace(text.String())
}

// report keeps diags, and reports whether they hold an error.
func (l *loader) report(diags hcl.Diagnostics) bool {
	l.diags = append(l.diags, diags...)
	return diags.HasErrors()
}

func (l *loader) errorf(at hcl.Range, summary, detail string, args ...any) {
	l.diags = append(l.diags, &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: fmt.Sprintf(detail, args...), Subject: &at})
}

// known reports whether name is declared, and complains if it is not.
func known[V any](l *loader, at hcl.Range, kind, name string, declared map[string]V) bool {
	return l.oneOf(at, kind, name, slices.Sorted(maps.Keys(declared))...)
}

func (l *loader) oneOf(at hcl.Range, kind, name string, choices ...string) bool {
	if slices.Contains(choices, name) {
		return true
	}
	remedy := suggest(name, choices)
	if remedy == "" && len(choices) > 0 && len(choices) <= 8 {
		remedy = " Use one of: " + strings.Join(choices, ", ") + "."
	}
	l.errorf(at, "Unknown "+kind, "There is no %s %q.%s", kind, name, remedy)
	return false
}

func suggest(name string, choices []string) string {
	best, least := "", 2+len(name)/4
	for _, choice := range choices {
		if d := levenshtein.Distance(name, choice, nil); d < least {
			best, least = choice, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" Did you mean %q?", best)
}
