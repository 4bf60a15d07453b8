package console

import (
	"cmp"
	"slices"
	"strconv"
)

const (
	blocksPerPage = 500
	// mostResults bounds the list beside a document. Its tally and its text have the rest.
	mostResults = 200
)

type documentView struct {
	*source
	Versions []version
	Review   documentReview
	// Results holds the marks that call for attention.
	Results     []mark
	MoreResults int
	Tabs        prose
	Sections    []section
	// Parts, Previous and Next are set for a document that is too long for one page.
	Parts          []filter
	Previous, Next string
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
	if page.Review, err = v.reviewOf(of.scope, s.SHA256); err != nil {
		return err
	}
	marks := page.Review.marks
	for i, m := range marks {
		_, found := s.Text.Quote(m.at)
		marks[i].placed = m.placed && found
	}
	to := min(from+blocksPerPage, len(s.Text.Blocks))
	page.Tabs, page.Sections = tabsOf(s), sectionsOf(s.Text, from, to, marks)
	page.Results, page.MoreResults = s.results(marks)
	if parts := partsOf(s.Text); len(parts) > 1 {
		page.Parts = []filter{{Name: "from", Label: "Part", Chosen: strconv.Itoa(from), Options: parts}}
	}
	if from > 0 {
		page.Previous = v.with("from", strconv.Itoa(max(0, from-blocksPerPage)))
	}
	if to < len(s.Text.Blocks) {
		page.Next = v.with("from", strconv.Itoa(to))
	}
	return v.render("document", "/documents", s.Name, page)
}

// results returns the marks that call for attention, the gravest first, and how many more there are.
func (s *source) results(marks []mark) (results []mark, more int) {
	// A gap has its own list.
	results = slices.DeleteFunc(slices.Clone(marks), func(m mark) bool { return m.Mark == reproduced || m.gap })
	slices.SortStableFunc(results, func(a, b mark) int { return gravity(b.Mark) - gravity(a.Mark) })
	more = max(0, len(results)-mostResults)
	results = results[:len(results)-more]
	for i := range results {
		m := &results[i]
		if !m.placed {
			m.Quote, m.Place = prose{{Text: "Not at any one place"}}, m.Link
			continue
		}
		m.Quote, m.Locator, m.Place = s.quote(m.at, 80), s.Text.Locate(m.at).String(), s.link(m.at)
		if m.Quote.String() == "" {
			m.Quote, m.Locator = prose{{Text: m.Locator}}, ""
		}
	}
	return results, more
}
