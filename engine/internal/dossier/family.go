package dossier

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/engine/fact"
	"github.com/threadrev/threadrev/engine/internal/ledger"
	"github.com/threadrev/threadrev/engine/workspace"
)

// A Family is the versions of one document.
type Family struct {
	// Versions and Holding are in the order posted.
	Versions, Holding []*workspace.Source
	// Revived is set while a version that had been replaced holds again.
	Revived *Pointer

	reviewed bool
}

// A Pointer is where a message relies on a version.
type Pointer struct {
	Message  *workspace.Source
	Sentence document.Span
	Version  *workspace.Source
}

// Subject names the family in a question.
func (f *Family) Subject() string { return workspace.FamilyTerm(f.Versions[0].Edition) }

// findVersions looks for the other versions of the documents known so far, and
// for what has been said about them.
func (d *Dossier) findVersions(ctx context.Context) error {
	var terms []string
	for _, m := range d.Messages {
		for _, name := range d.namedFiles(m) {
			terms = append(terms, workspace.FamilyTerm(d.policies.Reader.Edition(name)))
		}
	}
	for _, doc := range d.documents() {
		terms = append(terms, workspace.FamilyTerm(doc.Edition))
	}
	if err := d.search(ctx, terms...); err != nil {
		return err
	}
	for _, doc := range d.documents() {
		if doc.Edition.Version != "" {
			terms = append(terms, workspace.VersionTerm(doc.Edition.Version))
		}
	}
	return d.search(ctx, terms...)
}

func (d *Dossier) namedFiles(m *workspace.Source) []string {
	if !m.Addressed {
		return nil
	}
	return d.index.NamedFiles(textOf(m))
}

func textOf(m *workspace.Source) string {
	var text strings.Builder
	for _, block := range m.Text.Blocks {
		text.WriteString(block.Text + "\n")
	}
	return text.String()
}

// documents returns the attachments that could matter. A picture is not one,
// unless it was put to Rev, who must then say that it cannot read it.
func (d *Dossier) documents() []*workspace.Source {
	var docs []*workspace.Source
	for _, m := range d.history {
		for _, doc := range m.Documents {
			here := m.Thread == d.Thread
			if doc.Problem == "" || here && (document.Supported(doc.Name) || m.Addressed || m.TS == d.Thread.TS) {
				docs = append(docs, doc)
			}
		}
	}
	return docs
}

func (d *Dossier) groupFamilies() {
	d.Families = nil
	for _, doc := range d.documents() {
		i := slices.IndexFunc(d.Families, func(f *Family) bool { return d.continues(doc, f.Versions[len(f.Versions)-1]) })
		if i < 0 {
			i, d.Families = len(d.Families), append(d.Families, &Family{})
		}
		family := d.Families[i]
		family.Versions = append(family.Versions, doc)
		family.reviewed = family.reviewed || doc.Thread == d.Thread
	}
	if slices.ContainsFunc(d.Families, func(f *Family) bool { return f.reviewed }) {
		return
	}
	// A request with nothing attached may name a document from elsewhere.
	for _, m := range d.Messages {
		for _, name := range d.namedFiles(m) {
			for _, family := range d.Families {
				family.reviewed = family.reviewed || family.Versions[0].Edition.Family == d.policies.Reader.Edition(name).Family
			}
		}
	}
}

// continues reports whether doc is a later version of earlier. A name alone
// does not say so across threads, where there is more than one notes.md.
func (d *Dossier) continues(doc, earlier *workspace.Source) bool {
	switch {
	case doc.SHA256 != "" && doc.SHA256 == earlier.SHA256:
		return true
	case doc.Message() == earlier.Message():
		return false
	case doc.Edition.Family == earlier.Edition.Family:
		return doc.Thread == earlier.Thread || resemblance(doc, earlier) >= 0.3
	}
	return d.policies.Reader.Announces(textOf(d.sources[doc.Message()])) && resemblance(doc, earlier) >= 0.7
}

// resemblance is the share of their words that two documents have in common.
func resemblance(a, b *workspace.Source) float64 {
	in := map[string]int{}
	for bit, s := range []*workspace.Source{a, b} {
		for _, block := range s.Text.Blocks {
			for word := range strings.FieldsFuncSeq(block.Text, func(r rune) bool { return !unicode.IsLetter(r) }) {
				in[strings.ToLower(word)] |= 1 << bit
			}
		}
	}
	shared := 0
	for _, bits := range in {
		if bits == 3 {
			shared++
		}
	}
	return float64(shared) / float64(max(len(in), 1))
}

// followVersions applies to a family what a message posts or says of it.
func (d *Dossier) followVersions(f *Family, m *workspace.Source) {
	for _, doc := range m.Documents {
		if slices.Contains(f.Versions, doc) {
			d.postVersion(f, doc, m)
			return
		}
	}
	var wanted, unwanted []*workspace.Source
	var last Pointer
	answering := ledger.Answers(d.Asks, f.Subject(), m)
	for _, p := range m.Pointers {
		version := f.resolve(p, m, d.Thread == m.Thread)
		switch {
		case version == nil || p.Stance == fact.Tentative && !m.Addressed:
		case p.Stance == fact.Retired:
			unwanted = append(unwanted, version)
		case p.Relied || answering || m.Addressed || len(m.Pointers) > 1:
			wanted, last = append(wanted, version), Pointer{m, p.Sentence, version}
		}
	}
	if len(wanted) == 1 && (answering || len(unwanted) == 0 && slices.Contains(f.Holding, wanted[0]) && wanted[0] == f.newest(m)) {
		unwanted = slices.Clone(f.Holding)
	}
	for _, version := range wanted {
		// To work from an old version is one thread's affair. To order it back is everyone's.
		if !slices.Contains(f.Holding, version) && (len(unwanted) > 0 || m.Thread == d.Thread && (m.Addressed || len(wanted) == 1)) {
			last.Version = version
			d.revive(f, last)
		}
	}
	for _, version := range unwanted {
		if !slices.Contains(wanted, version) && len(f.Holding) > 1 {
			d.withdraw(f, version, m)
		}
	}
}

func (d *Dossier) postVersion(f *Family, doc, m *workspace.Source) {
	switch {
	case slices.ContainsFunc(f.Holding, func(held *workspace.Source) bool { return held.SHA256 != "" && held.SHA256 == doc.SHA256 }):
	case slices.ContainsFunc(f.Holding, func(held *workspace.Source) bool { return doc.Edition.Precedes(held.Edition) }):
		if doc.Thread == d.Thread {
			d.revive(f, Pointer{Message: m, Version: doc})
		}
	default:
		d.post(f, doc, f.Holding)
		f.Holding, f.Revived = []*workspace.Source{doc}, nil
	}
}

func (d *Dossier) revive(f *Family, p Pointer) {
	d.post(f, p.Version, nil)
	f.Holding, f.Revived = append([]*workspace.Source{p.Version}, f.Holding...), &p
	for _, a := range d.Ledger.Accounts() {
		if a.Changed == p.Version {
			a.Changed = p.Message
		}
	}
}

func (d *Dossier) withdraw(f *Family, version, by *workspace.Source) {
	for _, a := range d.Ledger.Accounts() {
		a.Withdraw(version, by)
	}
	if f.Holding = slices.DeleteFunc(f.Holding, func(s *workspace.Source) bool { return s == version }); len(f.Holding) < 2 {
		f.Revived = nil
	}
}

// before returns the versions posted before a message.
func (f *Family) before(m *workspace.Source) []*workspace.Source {
	return slices.DeleteFunc(slices.Clone(f.Versions), func(v *workspace.Source) bool { return v.TS.Micros() > m.TS.Micros() })
}

func (f *Family) newest(m *workspace.Source) *workspace.Source {
	versions := f.before(m)
	return versions[len(versions)-1]
}

// resolve returns the version that a pointer means, or nil. Dates and ages say
// too little to be trusted outside the thread.
func (f *Family) resolve(p fact.Pointer, m *workspace.Source, here bool) *workspace.Source {
	versions := f.before(m)
	switch {
	case len(versions) == 0:
	case p.Version != "":
		for _, v := range slices.Backward(versions) {
			if v.Edition.Version == p.Version {
				return v
			}
		}
	case !here:
	case p.Age > 0:
		return versions[len(versions)-1]
	case p.Age < 0 && len(versions) > 1:
		return versions[len(versions)-2]
	default:
		return dated(versions, p.Dates)
	}
	return nil
}

// dated returns the version posted on one of the dates, or that bears it. A day
// either way is allowed, because the speaker's time zone is not known.
func dated(versions []*workspace.Source, dates []fact.Date) *workspace.Source {
	var best *workspace.Source
	least := 1
	for _, v := range versions {
		borne := slices.Clone(v.Edition.Dates)
		for _, block := range v.Text.Blocks[:min(len(v.Text.Blocks), 5)] {
			borne = append(borne, fact.Dates(block.Text)...)
		}
		for _, date := range dates {
			days := date.DaysFrom(v.TS.Time())
			if slices.ContainsFunc(borne, func(b fact.Date) bool { return b.Month == date.Month && b.Day == date.Day }) {
				days = 0
			}
			if days <= least {
				best, least = v, days
			}
		}
	}
	return best
}

func (d *Dossier) noteUnresolved(m *workspace.Source) {
	if m.Thread != d.Thread || !m.Addressed || len(m.Documents) > 0 {
		return
	}
	for _, p := range m.Pointers {
		found := slices.ContainsFunc(d.Families, func(f *Family) bool { return f.resolve(p, m, true) != nil })
		if !found && p.Relied && p.Age == 0 && p.Stance != fact.Retired {
			d.Unresolved = append(d.Unresolved, Pointer{Message: m, Sentence: p.Sentence})
		}
	}
}
