package dossier

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// followVersions applies to a family what a message posts or says of it.
func (d *Dossier) followVersions(f *Family, m *workspace.Source) {
	for _, doc := range f.Versions {
		if sameMessage(doc, m) {
			d.postVersion(f, doc, m)
			return
		}
	}
	var wanted, unwanted []*workspace.Source
	var last Pointer
	answering := graph.Answers(d.Asks, f.Subject(), &m.Origin)
	toRev := m.Addressed || answering
	for _, version := range f.before(m) {
		if mayPick := m.Thread == d.Thread && len(m.Pointers) == 0 && toRev; mayPick && f.namesOnly(version, textOf(m)) && !d.inquires(m) {
			wanted, last = append(wanted, version), Pointer{Message: m}
		}
	}
	for _, p := range m.Pointers {
		version := d.resolve(f, p, m)
		inPassing := p.Stance == fact.Tentative && !m.Addressed || p.Bare && !toRev
		switch {
		case version == nil || inPassing || slices.Contains(wanted, version):
		case p.Stance == fact.Retired:
			unwanted = append(unwanted, version)
		case !p.Relied && recalls(m, p.Sentence):
		case p.Relied || toRev || len(m.Pointers) > 1:
			wanted, last = append(wanted, version), Pointer{m, p.Sentence, version}
		}
	}
	confirmsNewest := len(wanted) == 1 && len(unwanted) == 0 && slices.Contains(f.Holding, wanted[0]) && wanted[0] == f.newest(m)
	if confirmsNewest || len(wanted) == 1 && answering {
		unwanted = slices.Clone(f.Holding)
	}
	for _, version := range wanted {
		// To work from an old version is one thread's affair. To order it back is everyone's.
		orderedBack, usedHere := len(unwanted) > 0, m.Thread == d.Thread && (m.Addressed || len(wanted) == 1)
		if !slices.Contains(f.Holding, version) && (orderedBack || usedHere) {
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

// inquires reports whether a reply only asks about what it names.
func (d *Dossier) inquires(m *workspace.Source) bool {
	return m.TS != d.Thread.TS && d.policies.Asks(policy.Inquiry, textOf(m))
}

// recalls reports whether a sentence only tells what a version said: "the old sheet had 290 kg".
func recalls(m *workspace.Source, sentence document.Span) bool {
	return slices.ContainsFunc(m.Facts, func(f fact.Fact) bool { return f.Recalled && f.Sentence == sentence })
}

func (d *Dossier) postVersion(f *Family, doc, m *workspace.Source) {
	switch {
	case slices.ContainsFunc(f.Holding, func(held *workspace.Source) bool { return held.SHA256 != "" && held.SHA256 == doc.SHA256 }):
	case slices.ContainsFunc(f.Holding, func(held *workspace.Source) bool { return doc.Edition.Precedes(held.Edition) }):
		if doc.Thread == d.Thread {
			d.revive(f, Pointer{Message: m, Version: doc})
		}
	default:
		step := graph.Step{Source: &doc.Origin}
		for _, old := range f.Holding {
			step.Replaces = append(step.Replaces, &old.Origin)
		}
		d.steps = append(d.steps, step)
		f.Holding, f.Revived = []*workspace.Source{doc}, nil
	}
}

func (d *Dossier) revive(f *Family, p Pointer) {
	d.steps = append(d.steps, graph.Step{Source: &p.Version.Origin, By: &p.Message.Origin})
	f.Holding, f.Revived = append([]*workspace.Source{p.Version}, f.Holding...), &p
}

func (d *Dossier) withdraw(f *Family, version, by *workspace.Source) {
	d.steps = append(d.steps, graph.Step{Source: &version.Origin, By: &by.Origin, Withdrawn: true})
	if f.Holding = slices.DeleteFunc(f.Holding, func(s *workspace.Source) bool { return s == version }); len(f.Holding) < 2 {
		f.Revived = nil
	}
}

// before returns the versions posted before a message.
func (f *Family) before(m *workspace.Source) []*workspace.Source {
	return slices.DeleteFunc(slices.Clone(f.Versions), func(v *workspace.Source) bool { return v.TS.Micros() > m.TS.Micros() })
}

// namesOnly reports whether text has the file name of that version, and of no other.
func (f *Family) namesOnly(version *workspace.Source, text string) bool {
	return !slices.ContainsFunc(f.Versions, func(v *workspace.Source) bool { return strings.Contains(text, v.Name) != (v == version) })
}

func (f *Family) newest(m *workspace.Source) *workspace.Source {
	versions := f.before(m)
	return versions[len(versions)-1]
}

// versionOf returns a document's version: from its name, else from its title,
// else from the message that posted it.
func (d *Dossier) versionOf(doc *workspace.Source) string {
	if doc.Edition.Version != "" {
		return doc.Edition.Version
	}
	title := &document.Document{}
	for _, block := range doc.Text.Blocks[:min(len(doc.Text.Blocks), titleBlocks)] {
		title.Blocks = append(title.Blocks, document.Block{Text: fact.Opening(block.Text)})
	}
	for _, p := range slices.Concat(d.policies.Reader.Pointers(title), d.sources[doc.Message()].Pointers) {
		if p.Version != "" && !p.Bare && p.Stance == fact.Asserted {
			return p.Version
		}
	}
	return ""
}

// titleBlocks is how far into a document its version and date are looked for.
const titleBlocks = 3

// resolve returns the version that a pointer means, or nil. All but a version
// with its prefix say too little to be trusted outside the thread.
func (d *Dossier) resolve(f *Family, p fact.Pointer, m *workspace.Source) *workspace.Source {
	versions := f.before(m)
	switch {
	case len(versions) == 0 || m.Thread != d.Thread && (p.Version == "" || p.Bare):
	case p.Version != "":
		for _, v := range slices.Backward(versions) {
			if fact.SameVersion(d.versionOf(v), p.Version) {
				return v
			}
		}
	case p.Age > 0:
		return versions[len(versions)-1]
	case p.Age < 0 && len(versions) > 1:
		return versions[len(versions)-2]
	case p.DaysAgo > 0:
		return nearest(versions, p.DaysAgo/2+1, func(v *workspace.Source) int {
			off := int(m.TS.Time().Sub(v.TS.Time()).Hours()/24) - p.DaysAgo
			return max(off, -off)
		})
	default:
		// A day either way is allowed, because the speaker's time zone is not known.
		return nearest(versions, 1, func(v *workspace.Source) int { return d.daysFrom(v, p.Dates) })
	}
	return nil
}

// nearest returns the one version that is fewest days off, if it is within the limit.
func nearest(versions []*workspace.Source, limit int, off func(*workspace.Source) int) *workspace.Source {
	var best *workspace.Source
	least := limit + 1
	for _, v := range versions {
		if days := off(v); days < least {
			best, least = v, days
		} else if days == least && best != nil && best.SHA256 != v.SHA256 {
			best = nil
		}
	}
	return best
}

// daysFrom returns how far from one of the dates a version was posted. To bear
// the date in its name or title is nearer still. Its message says less, since it
// may give the date of the version that it replaces.
func (d *Dossier) daysFrom(v *workspace.Source, dates []fact.Date) int {
	reader := d.policies.Reader
	borne, mentioned := slices.Concat(v.Edition.Dates, reader.Dates(opening(v, titleBlocks))), reader.Dates(textOf(d.sources[v.Message()]))
	least := math.MaxInt
	for _, date := range dates {
		same := func(b fact.Date) bool { return b.Month == date.Month && (b.Day == date.Day || date.Day == 0) }
		if slices.ContainsFunc(borne, same) {
			return -1
		}
		if slices.ContainsFunc(mentioned, same) {
			least = min(least, 1)
		}
		least = min(least, date.DaysFrom(v.TS.Time()))
	}
	return least
}

func (d *Dossier) noteUnresolved(m *workspace.Source) {
	if m.Thread != d.Thread || !m.Addressed || len(m.Documents) > 0 {
		return
	}
	versioned := slices.ContainsFunc(d.Families, func(f *Family) bool { return len(f.Versions) > 1 })
	for _, p := range m.Pointers {
		found := slices.ContainsFunc(d.Families, func(f *Family) bool { return d.resolve(f, p, m) != nil })
		matters, namesOne := p.Relied || p.Dates != nil && versioned, p.Age == 0 && !p.Bare && p.Stance != fact.Retired
		if !found && matters && namesOne {
			d.Unresolved = append(d.Unresolved, Pointer{Message: m, Sentence: p.Sentence})
		}
	}
}
