package dossier

import (
	"slices"

	"github.com/threadrev/threadrev/engine/fact"
	"github.com/threadrev/threadrev/engine/internal/ledger"
	"github.com/threadrev/threadrev/engine/workspace"
)

// empower makes a recorded decision decisive, if its author has a say here: by
// the roster, by deciding in this thread, or as one who asked, uploaded or was asked.
func (d *Dossier) empower(s *workspace.Source) {
	if s.Decision == nil {
		return
	}
	owns := func(m *workspace.Source) bool {
		return m.Author.ID == s.Author.ID && (m.Addressed || len(m.Documents) > 0)
	}
	asked := func(a ledger.Ask) bool { return a.Person.ID == s.Author.ID }
	s.Decisive = s.Decision.Authorized || s.Thread == d.Thread || slices.ContainsFunc(d.Messages, owns) || slices.ContainsFunc(d.Asks, asked)
	for i, f := range s.Facts {
		if s.Decisive && f.Change == fact.Updates {
			s.Facts[i].Change = fact.Corrects
		}
	}
}
