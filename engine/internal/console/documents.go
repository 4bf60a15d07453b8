package console

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A version is one posting of a document.
type version struct {
	Key, Link, Name, SHA256 string
	// Edition is what its name gives as its version, if anything.
	Edition string
	Message chat.Message
	Venue   venue
}

func (v *visit) version(m chat.Message, f chat.File) (version, error) {
	key := m.Key() + "/" + f.ID
	found := version{key, documentLink(key), f.Name, "", v.policies.Reader.Edition(f.Name).Version, m, v.venue(m.Channel.ID)}
	file, err := v.Store.File(v.ctx, f.ID)
	if file != nil {
		found.SHA256 = file.SHA256
	}
	return found, err
}

// family names the documents in a scope that are versions of one another.
type family struct{ scope, term string }

func (v *visit) familyOf(c chat.Channel, name string) family {
	return family{v.policies.Scope(c), workspace.FamilyTerm(v.policies.Reader.Edition(name))}
}

// versions returns a family's newest postings, newest first.
func (v *visit) versions(of family, most int) ([]version, error) {
	posts, err := v.Store.Lookup(v.ctx, workspace.Lookup{Terms: []string{of.term}, Channels: v.inScope(of.scope), Limit: most})
	var versions []version
	for _, post := range posts {
		for _, f := range post.Files {
			if err == nil && v.familyOf(post.Channel, f.Name) == of {
				var found version
				found, err = v.version(post.Message, f)
				versions = append(versions, found)
			}
		}
	}
	return versions, err
}

// reviewOf returns the newest card in a scope that marks a document's results,
// with its marks. Failing that it returns the newest that cites it, or nil.
func (v *visit) reviewOf(scope, sha256 string) (*findingRow, []mark, error) {
	listed, err := v.list(v.view.Within(v.inScope(scope)...), store.Page{Limit: 3}, store.Tag{Kind: store.Cites, Label: sha256})
	if len(listed) == 0 {
		return nil, nil, err
	}
	for _, l := range listed {
		f, err := v.unfold(l)
		if err != nil {
			return nil, nil, err
		}
		if marks := marksIn(f, sha256); len(marks) > 0 {
			return new(v.row(l.Card, l.Since)), marks, nil
		}
	}
	return new(v.row(listed[0].Card, listed[0].Since)), nil, nil
}

type documentRow struct {
	version
	Versions []version
	Review   *findingRow
	Marks    markTally
}

func (v *visit) documentsPage() error {
	if _, message, paged := strings.Cut(v.query("after"), "/"); paged && !v.sees(message) {
		return notFound("document")
	}
	readings, err := v.view.Readings(v.ctx, v.page(tallPageSize))
	if err != nil {
		return err
	}
	var page struct {
		Rows  []documentRow
		Pager pager
	}
	readings, page.Pager = paginate(v, readings, tallPageSize, store.Reading.ID)
	listed := map[family]bool{}
	for _, reading := range readings {
		read, err := v.versionRead(reading)
		if err != nil {
			return err
		}
		of := v.familyOf(read.Message.Channel, read.Name)
		if read.Key == "" || listed[of] {
			continue
		}
		listed[of] = true
		row := documentRow{version: read}
		if row.Versions, err = v.versions(of, 6); err != nil {
			return err
		}
		if len(row.Versions) > 0 {
			row.version = row.Versions[0]
		}
		review, marks, err := v.reviewOf(of.scope, row.SHA256)
		if err != nil {
			return err
		}
		row.Review, row.Marks = review, tallyMarks(marks)
		page.Rows = append(page.Rows, row)
	}
	return v.render("documents", "/documents", "Documents", page)
}

// versionRead returns the zero version for a document that has been deleted, or that was only a copy of Rev's.
func (v *visit) versionRead(r store.Reading) (version, error) {
	m, err := v.message(r.Message)
	if m == nil {
		return version{}, err
	}
	for _, f := range m.Files {
		if found, err := v.version(*m, f); err != nil || found.SHA256 == r.SHA256 {
			return found, err
		}
	}
	return version{}, nil
}

const blocksPerPage = 500

type documentView struct {
	*source
	Versions []version
	Review   *findingRow
	Tally    markTally
	// Results holds the marks that call for attention.
	Results  []mark
	Sections []section
	Previous string
	Next     string
}

func (v *visit) documentPage() error {
	s, err := v.source(v.r.PathValue("key"))
	if err != nil || s.Name == "" {
		return cmp.Or(err, notFound("document"))
	}
	page, of := documentView{source: s}, v.familyOf(s.Message.Channel, s.Name)
	if page.Versions, err = v.versions(of, 30); err != nil {
		return err
	}
	if s.Text == nil {
		return v.render("document", "/documents", s.Name, page)
	}
	from, err := strconv.Atoi(cmp.Or(v.query("from"), "0"))
	if err != nil || from < 0 || from > len(s.Text.Blocks) {
		return badRequest("The document has no such part.")
	}
	if page.Review, page.Results, err = v.reviewOf(of.scope, s.SHA256); err != nil {
		return err
	}
	page.Results = slices.DeleteFunc(page.Results, func(m mark) bool { _, found := s.Text.Quote(m.at); return !found && m.at.End > 0 })
	for i, m := range page.Results {
		if m.at.End == 0 {
			page.Results[i].Quote, page.Results[i].Place = prose{{Text: "Not at any one place"}}, m.Link
			continue
		}
		quote, _ := s.Text.Quote(m.at)
		page.Results[i].Quote, page.Results[i].Locator, page.Results[i].Place = composed(prose{{Text: clip(quote, 60)}}), s.Text.Locate(m.at).String(), blockLink(s.Key, m.at.Block)
	}
	to := min(from+blocksPerPage, len(s.Text.Blocks))
	page.Sections = typeset(s.Text, from, to, page.Results)
	page.Tally = tallyMarks(page.Results)
	page.Results = slices.DeleteFunc(page.Results, func(m mark) bool { return m.Mark == reproduced })
	if from > 0 {
		page.Previous = v.with("from", strconv.Itoa(max(0, from-blocksPerPage)))
	}
	if to < len(s.Text.Blocks) {
		page.Next = v.with("from", strconv.Itoa(to))
	}
	return v.render("document", "/documents", s.Name, page)
}
