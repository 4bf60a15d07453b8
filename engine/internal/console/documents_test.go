package console

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/fixtures/office"
)

// drop posts a document, waits for its card, and returns the addresses of its conversation and its page.
func (s *site) drop(name string, data []byte) (conversation, page string) {
	s.t.Helper()
	conversation = s.say("/try", "", local.Upload{Name: name, Data: data})
	return conversation, matches(s.await(conversation, "Details"), `class="file" href="([^"]*)"`)[0]
}

// markedAs returns the texts on a document's page that have a verdict.
func markedAs(page, verdict string) (texts []string) {
	for _, inner := range matches(page, `(?s)<a href="[^"]*" class="`+verdict+`[ "][^>]*>(.*?)</a>`) {
		texts = append(texts, textOf(inner))
	}
	return texts
}

func expectMarks(t *testing.T, page, verdict string, want ...string) {
	t.Helper()
	if got := markedAs(page, verdict); !slices.Equal(got, want) {
		t.Errorf("marked as %s: %q, want %q", verdict, got, want)
	}
}

// cellsByPlace reads a sheet as a person does: by the letter above a cell and the number beside it.
func cellsByPlace(page string) map[string]string {
	cells := map[string]string{}
	var letters []string
	for _, row := range matches(page, `(?s)(<tr.*?</tr>)`) {
		if strings.Contains(row, `class="letters"`) {
			letters = matches(row, `<th[^>]*>(\w+)</th>`)
			continue
		}
		number, column := textOf(matches(row, `(?s)(<th.*?</th>)`)[0]), 0
		for _, cell := range matches(row, `(?s)(<td.*?</td>)`) {
			width := 1
			if text := textOf(cell); text != "" {
				cells[letters[column]+number] = text
			}
			if _, rest, wide := strings.Cut(cell, `colspan="`); wide {
				_, _ = fmt.Sscan(strings.Split(rest, `"`)[0], &width)
			}
			column += width
		}
	}
	return cells
}

func TestAWorkbookIsShownByItsCells(t *testing.T) {
	s := newSite(t)
	_, address := s.drop("axles.xlsx", office.Xlsx(office.Sheet{Name: "<i>Rear", Rows: [][]any{
		{nil, "Loads"},
		{},
		{nil, "Part", "Mass", nil, nil, "Stock", "Count"},
		{nil, "Hub", 10, nil, nil, "Bolts", 8},
		{nil, "Share", office.Cell{Value: 10.0 / 3, Format: "0.00", Formula: "C4/3"}, nil, nil, "Nuts", 6},
		{},
		{nil, "Twice", office.Cell{Value: 21, Formula: `IF(C4<99,C4*2,"<b>")`}},
	}}))
	page := s.get(address)
	got := cellsByPlace(page)
	for ref, want := range map[string]string{"B1": "Loads", "C3": "Mass", "F4": "Bolts", "G5": "6", "C5": "3.33 C5 =C4/3", "B7": "Twice"} {
		if got[ref] != want {
			t.Errorf("%s reads %q, want %q", ref, got[ref], want)
		}
	}
	if rows := strings.Count(page, `<th scope="row"`); rows != 5 {
		t.Errorf("the tables that stand side by side take %d rows", rows)
	}
	expectMarks(t, page, reproduced, "3.33")
	expectMarks(t, page, wrong, "21")
	if s.shows(address, "Sheet <i>Rear"); strings.Contains(page, "<i>") || strings.Contains(page, `"<b>"`) {
		t.Error("a sheet's name or a formula has become markup")
	}
	if cell := matches(page, `class="title" href="[^"#]*#([^"]*)"`)[0]; !strings.HasSuffix(cell, "-C7") || !strings.Contains(page, `id="`+cell+`"`) {
		t.Errorf("the wrong result leads to %s", cell)
	}
}

func TestWhatAWorkbookHidesIsNotShown(t *testing.T) {
	s := newSite(t)
	rows := [][]any{
		{"Part", "Cost", "Markup"},
		{"Frame", 12, office.Cell{Value: 12 * 7001, Formula: "B2*7001"}},
		{"Rebate", office.Cell{Value: 7002, Formula: "7002+0"}, 7003},
		{"Twice", office.Cell{Value: 24, Formula: "B2*2"}},
	}
	book, err := excelize.OpenReader(bytes.NewReader(office.Xlsx(
		office.Sheet{Name: "Quote", Rows: rows},
		office.Sheet{Name: "Rebates", Rows: [][]any{{"Floor", 7004}}},
		office.Sheet{Name: "Locked", Rows: [][]any{{"Price", office.Cell{Value: 5, Formula: "7010-7005"}}}},
	)))
	rig.Must(t, err)
	veiled, err := book.NewStyle(&excelize.Style{Protection: &excelize.Protection{Hidden: true, Locked: true}})
	for _, err := range []error{
		err, book.SetColVisible("Quote", "C", false), book.SetRowVisible("Quote", 3, false), book.SetSheetVisible("Rebates", false),
		book.SetCellStyle("Locked", "B1", "B1", veiled), book.ProtectSheet("Locked", &excelize.SheetProtectionOptions{}),
		book.SetCellStyle("Quote", "B4", "B4", veiled), // which hides nothing, on a sheet that is not protected
	} {
		rig.Must(t, err)
	}
	data, err := book.WriteToBuffer()
	rig.Must(t, err)
	_, address := s.drop("quote.xlsx", data.Bytes())
	page := s.get(address)
	if leaks := matches(page, `\b(700\d|84,?012|Rebates?|Markup)\b`); len(leaks) > 0 {
		t.Errorf("the page shows %q", leaks)
	}
	if cells := cellsByPlace(page); cells["B4"] != "24 B4 =B2*2" || cells["B1"] != "5" {
		t.Errorf("the cells are %q", cells)
	}
}

func TestASheetIsOneClickAwayInALongWorkbook(t *testing.T) {
	s := newSite(t)
	log := [][]any{{"Step", "Reading"}}
	for i := range blocksPerPage + 50 {
		log = append(log, []any{i, 3 * i})
	}
	_, address := s.drop("log.xlsx", office.Xlsx(office.Sheet{Name: "Log", Rows: log}, office.Sheet{Name: "Notes", Rows: [][]any{{"Gain", 4}}}))
	part, anchor, _ := strings.Cut(matches(s.get(address), `href="([^"]*)">Notes</a>`)[0], "#")
	if page := s.get(part); !strings.Contains(page, `id="`+anchor+`"`) || cellsByPlace(page)["B502"] != "1500" {
		t.Errorf("%s#%s is %s", part, anchor, textOf(page))
	}
	s.shows(part, "Sheet Log", "Sheet Notes", "Part 2: from Log, row 501")
}

func TestASumThatStopsShortIsMarkedAndCounted(t *testing.T) {
	s := newSite(t)
	_, address := s.drop("budget.xlsx", office.Xlsx(office.Sheet{Name: "Budget", Rows: [][]any{
		{"Part", "Mass (kg)"}, {"Frame", 11}, {"Seat", 4}, {"Wheels", 7}, {"Pack", 9}, {"Total", office.Cell{Value: 22, Formula: "SUM(B2:B4)"}},
	}}))
	expectMarks(t, s.get(address), faulty, "22")
	s.shows(address, "1 at fault", "Budget!B6")
	s.shows("/documents", "1 at fault")
}

func TestARangeThatMayStopShortIsMarkedWithItsNote(t *testing.T) {
	s := newSite(t)
	_, address := s.drop("budget.xlsx", office.Xlsx(office.Sheet{Name: "Budget", Rows: [][]any{
		{"Part", "Mass (kg)"}, {"Frame", 11}, {"Seat", 4}, {"Wheels", 9}, {"Pack", 5}, {"Average", office.Cell{Value: 8, Formula: "AVERAGE(B2:B4)"}},
	}}))
	expectMarks(t, s.get(address), noted, "8")
	s.shows(address, "1 note", "Budget!B6")
}

func TestLimitsAreMarkedWhereTheyAreSet(t *testing.T) {
	s := newSite(t)
	_, address := s.drop("tank.md", []byte("Daily volume = 3 m³/h × 8 h = 24 m³\n\nPump power = 24 V × 2 A = 48 W\n\n"+
		"The daily volume shall not exceed 20 m³.\n\nThe pump power shall not exceed 60 W.\n"))
	page := s.get(address)
	for verdict, bound := range map[string]string{pastLimit: "20 m³", withinLimit: "60 W"} {
		if got := markedAs(page, verdict); len(got) != 1 || !strings.Contains(got[0], bound) {
			t.Errorf("marked as %s: %q", verdict, got)
		}
	}
	s.shows(address, "2 reproduced 1 limit met 1 limit broken", "margin 12 W")
}

func TestAMarkWithinAnotherStillShows(t *testing.T) {
	at := func(verdict string, start, end int) mark {
		return mark{span: span{Mark: verdict, Link: "/"}, at: document.Span{Start: start, End: end}}
	}
	got := cellsOf(document.Block{Text: "P = 48 W < 50 W"}, []mark{at(wrong, 4, 8), at(withinLimit, 4, 8), at(reproduced, 4, 8), at(pastLimit, 0, 15)})
	if want := "past-limit continues[P = ]wrong[48 W]past-limit[ < 50 W]holds[]"; outline(got[0]) != want {
		t.Errorf("got  %s\nwant %s", outline(got[0]), want)
	}
}

func TestTheTallyHasAllThatTheCardLeavesUnchecked(t *testing.T) {
	left := func(source string, to evidence.RefersTo) finding.Remark {
		return finding.Remark{Level: card.Unchecked, At: &evidence.Reference{To: to, Source: source}}
	}
	counted := left("doc", evidence.Quote)
	counted.More = &evidence.Reference{}
	for want, remarks := range map[string][]finding.Remark{
		"3 unchecked":           {left("doc", evidence.Gap), left("doc", evidence.Place), {Level: card.Unchecked}},
		"over 1 unchecked":      {counted},
		"1 unchecked elsewhere": {left("message", evidence.Figure)},
	} {
		f := &finding.Finding{Sources: []evidence.Source{{Key: "doc", SHA256: "d"}}, Draft: finding.Draft{Subjects: []string{"doc"}, Remarks: remarks}}
		if got := marksIn(f, "d").Tally(); len(got) != 1 || got[0].Text != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestADocumentHasTheMarksOfTheCardThatStands(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		conversation, address := s.drop(heaterNote.Name, heaterNote.Data)
		first := s.findings()[0].Card.ID
		s.say(conversation, "Heater current is 3 A, not 2 A")
		s.await(conversation, "48 → 72 W")
		expectMarks(t, s.get(address), behind, "48 W")
		expectMarks(t, s.get(address), faulty)
		s.submit(conversation+"/click", s.button(conversation, finding.Misread))
		s.await(conversation, "holds again")

		// However many were withdrawn, the card before them stands.
		withdrawn := s.findings()[1]
		for i := range 12 {
			withdrawn.Card.ID = fmt.Sprint("F-withdrawn-", i)
			rig.Must(t, s.DB.SaveFinding(t.Context(), withdrawn))
		}
		page := s.get(address)
		if expectMarks(t, page, reproduced, "48 W"); !strings.Contains(page, `href="`+findingLink(first)+`"`) {
			t.Errorf("the page is not of %s: %s", first, textOf(page))
		}
		s.shows("/documents", "1 reproduced")
	})
}

func TestPlacesAreShownAsCardsCiteThem(t *testing.T) {
	heading := func(text, section string) document.Block {
		return document.Block{Kind: document.Heading, Text: text, Locator: document.Locator{Section: section}}
	}
	row := func(at document.Locator) document.Block {
		return document.Block{Kind: document.Row, Text: "x", Locator: at}
	}
	doc := &document.Document{Blocks: []document.Block{
		heading("Title", ""), heading("Scope", "1"), heading("A text box", "1"), heading("2. Loads", "2"), heading("Section 3: Fit", "3"),
		heading("40 V bus", "4"), heading("Closing  notes", "Closing notes"),
		row(document.Locator{Page: 1}), row(document.Locator{Page: 1}), row(document.Locator{Page: 2}), row(document.Locator{Part: "slide 3"}),
	}}
	var got []string
	for _, s := range sectionsOf(doc, 0, len(doc.Blocks), nil) {
		got = append(got, s.Number+s.Opens)
	}
	if want := []string{"", "1", "", "", "", "4", "", "page 1", "page 2", "slide 3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	s := newSite(t)
	_, address := s.drop(example, s.document(example).Data)
	if headings := matches(s.get(address), `<h2 id="b\d+">(.*?)</h2>`); !slices.ContainsFunc(headings, func(h string) bool { return strings.HasPrefix(textOf(h), "3") }) {
		t.Errorf("no heading is section 3: %q", headings)
	}
}

func TestAGapIsShownWhereItIs(t *testing.T) {
	at := func(section string, paragraph int) document.Locator {
		return document.Locator{Section: section, Paragraph: paragraph}
	}
	doc := &document.Document{
		Blocks: []document.Block{{Locator: at("Notes", 1)}, {Locator: at("2", 1)}, {Locator: at("2", 2)}, {Locator: at("Notes", 1)}},
		Gaps:   []document.Gap{{Locator: at("2", 1), Reason: "a picture"}, {Locator: at("Notes", 1), Reason: "in either of two places"}},
	}
	var got []string
	for _, s := range sectionsOf(doc, 0, len(doc.Blocks), nil) {
		got = append(got, strings.Join(s.Gaps, "+"))
	}
	if want := []string{"", "a picture", "", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVersionsAreToldApart(t *testing.T) {
	posted := func(edition string, ts chat.TS) version {
		return version{Edition: edition, Message: chat.Message{TS: ts}}
	}
	for want, versions := range map[string][]version{
		"r2|2 Jan|1 Jan":                                          {posted("r2", "1767312060.000000"), posted("", "1767312000.000000"), posted("", "1767225600.000000")},
		"1 Jan 01:00 UTC|1 Jan 00:00 UTC":                         {posted("", "1767229200.000000"), posted("", "1767225600.000000")},
		"r2, 1 Jan 00:00:30 UTC|r2, 1 Jan 00:00:00 UTC":           {posted("r2", "1767225630.000000"), posted("r2", "1767225600.000000")},
		"1 Jan 00:00:00 UTC (2 of 2)|1 Jan 00:00:00 UTC (1 of 2)": {posted("", "1767225600.000200"), posted("", "1767225600.000100")},
	} {
		var got []string
		labelVersions(versions)
		for _, v := range versions {
			got = append(got, v.Label)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}

	s := newSite(t)
	conversation, older := s.drop(heaterNote.Name, heaterNote.Data)
	s.say(conversation, "@Rev again", local.Upload{Name: heaterNote.Name, Data: bytes.Replace(heaterNote.Data, []byte("48"), []byte("58"), 1)})
	s.await(conversation, "1 result is wrong")
	labels := matches(s.get("/documents"), `title="heater.md"[^>]*>([^<]*)`)
	if len(labels) != 2 || labels[0] == labels[1] {
		t.Fatalf("the versions are %q", labels)
	}
	s.shows(older, "Version "+labels[1]+" Open the newest version", labels[0])
}

func TestACorrectedNumberShowsTheCorrectedResultThatItTakes(t *testing.T) {
	s := newSite(t)
	conversation, _ := s.drop("leg.md", []byte("m = 1.5 kg + 0.7 kg = 2.0 kg\n\nF = m × 9.8 m/s² = 2.0 kg × 9.8 m/s² = 19.6 N\n"))
	page := s.get(matches(s.get(conversation), `href="([^"]*)"[^>]*>21\.56.{1,2}N`)[0])
	inputs := matches(page, `<div><strong>([^<]*)`)
	if !slices.Contains(inputs, "2.2 kg, printed as 2") || slices.Contains(inputs, "1.5 kg") {
		t.Errorf("the inputs are %q", inputs)
	}
}
