package cli

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/threadrev/threadrev/engine/internal/agent/agenttest"
	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/fixtures/office"
)

// Every file hides this working, in each way that its format has.
const hiddenWorking = "Zebra power = 7391 V * 2 A = 5 W"

// leak also matches the digits of a total that only its hidden row could give.
var leak = regexp.MustCompile(`(?i)zebra|\b7,?391\b|\b7,?441\.[23]`)

func (m *team) hidingWorkbook(lines []string) []byte {
	const s = "Sheet1"
	f := excelize.NewFile()
	style := func(style excelize.Style) int {
		id, err := f.NewStyle(&style)
		m.must(err)
		return id
	}
	for i, row := range [][]any{{"Part", "Mass (kg)"}, {"Frame", 20}, {"Zebra", 7391.25}, {"Lid", 30}, {"Total", 7441}} {
		m.must(f.SetSheetRow(s, fmt.Sprint("A", i+1), &row))
	}
	for i, line := range append(lines, hiddenWorking, hiddenWorking, hiddenWorking, hiddenWorking, hiddenWorking, hiddenWorking) {
		m.must(f.SetCellValue(s, fmt.Sprint("A", 20+2*(i-len(lines))), line))
	}
	_, err := f.NewSheet("Zebra")
	m.must(cmp.Or(err, f.SetCellValue("Zebra", "A1", hiddenWorking), f.SetSheetVisible("Zebra", false, true), f.SetRowVisible(s, 3, false),
		f.SetCellStyle(s, "A20", "A20", style(excelize.Style{CustomNumFmt: new(";;;")})),
		f.SetCellStyle(s, "A22", "A22", style(excelize.Style{Font: &excelize.Font{Color: "FFFFFF"}})),
		f.SetCellStyle(s, "A24", "A24", style(excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"000000"}}})),
		f.SetCellStyle(s, "A26", "A26", style(excelize.Style{Font: &excelize.Font{Size: 1}})),
		f.SetRowHeight(s, 28, 0.5),
		f.AddShape(s, &excelize.Shape{Cell: "A30", Type: "rect", Width: 200, Height: 18, Fill: excelize.Fill{Color: []string{"000000"}}}),
		f.SetCellValue(s, "F1", hiddenWorking), f.SetColWidth(s, "F", "F", 0),
		f.SetCellFormula(s, "H40", "Zebra!B1*7391"),
		f.AddComment(s, excelize.Comment{Cell: "A1", Author: "Dana", Text: hiddenWorking})))
	data, err := f.WriteToBuffer()
	m.must(err)
	return data.Bytes()
}

func hidingWordFile(lines []string) []byte {
	white := office.Run(hiddenWorking, `<w:color w:val="FFFFFF"/>`)
	w := office.Word{Styles: `<w:style w:type="paragraph" w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>`}
	for _, line := range lines {
		w.Body = append(w.Body, office.Paragraph(line))
	}
	w.Body = append(w.Body,
		office.Styled("Aside", office.Run(hiddenWorking)),
		office.Styled("Normal", white),
		office.Styled("Normal", office.Run(hiddenWorking, `<w:sz w:val="2"/>`)),
		office.Styled("Normal", office.Shape{Width: 300, Height: 14, Fill: "000000"}.Run(), office.Run(hiddenWorking)),
		office.Styled("Normal", office.Shape{Top: 40, Width: 300, Height: 30, Fill: "FFFFFF", Text: office.Styled("Normal", white)}.Run()))
	return w.Bytes()
}

func hidingPDF(lines []string) []byte {
	var content string
	for i, line := range lines {
		content += office.Text(50, 800-30*float64(i), 10, line)
	}
	at := func(y float64) string { return office.Text(50, y, 10, hiddenWorking) }
	content += at(600) + "48 597 250 12 re f\n" + "q 1 g " + at(570) + "Q q 3 Tr " + at(540) + "Q /OC /Layer BDC " + at(510) + "EMC " +
		office.Text(50, 480, 1, hiddenWorking) + at(50)
	return office.PDF{
		Content: content, Page: "/CropBox[0 100 600 900]",
		Catalog: "/OCProperties<</OCGs[5 0 R]/D<</OFF[5 0 R]>>>>", Objects: []string{"<</Type/OCG/Name(Zebra)>>"},
	}.Bytes()
}

func hidingMarkdown(lines []string) []byte {
	return fmt.Appendf(nil, "%s\n\n<!-- %s -->\n\n<div hidden>\n\n%[2]s\n\n</div>\n\n<span style=\"color:white\">%[2]s</span>\n", strings.Join(lines, "\n\n"), hiddenWorking)
}

// consolePages returns every page of the console that a link leads to.
func (m *team) consolePages() map[string]string {
	link := regexp.MustCompile(`href="(/[^"#]*)`)
	pages := map[string]string{}
	for due := []string{"/", "/api/evidence"}; len(due) > 0; due = due[1:] {
		if _, seen := pages[due[0]]; !seen {
			_, pages[due[0]] = m.get(due[0])
			for _, match := range link.FindAllStringSubmatch(pages[due[0]], -1) {
				due = append(due, html.UnescapeString(match[1]))
			}
		}
	}
	return pages
}

func TestWhatAFileHidesIsListedAndNeverQuoted(t *testing.T) {
	lines := []string{"Supply voltage = 12 V", "Load current = 4 A", "Load power = 12 V * 4 A = 48 W"}
	for name, build := range map[string]func(*team) []byte{
		"loads.xlsx": func(m *team) []byte { return m.hidingWorkbook(lines) },
		"loads.docx": func(*team) []byte { return hidingWordFile(lines) },
		"loads.pdf":  func(*team) []byte { return hidingPDF(lines) },
		"loads.md":   func(*team) []byte { return hidingMarkdown(lines) },
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			var requests sync.Map
			m.useModel(func(at agenttest.Turn) agenttest.Reply {
				if requests.Store(at.Request, true); at.N > 0 {
					return agenttest.Says(agenttest.Text("NO_FINDING"))
				}
				calls := []agenttest.Object{agenttest.Call("search_workspace", agenttest.Object{"unit": "V", "document": nil, "quantity": nil, "from": nil, "changes": false})}
				for i := range 6 {
					calls = append(calls, agenttest.Call("read_evidence", agenttest.Object{"source": fmt.Sprint("S", i+1), "from_block": 0}))
				}
				return agenttest.Says(calls...)
			})
			m.serve(slacktest.HTTP)

			root := m.Mention(m.electrical, m.dana, "check this", slacktest.File{Name: name, Data: build(m)})
			first := m.WaitForRev(root, 1)[0]
			m.shows(first, "Partly checked", "48 W")
			for _, text := range []string{"@Rev show the work", "@Rev what if the supply voltage were 24 V?", "The supply voltage is 15 V, not 12 V."} {
				m.Reply(root, m.dana, text)
				m.idle()
			}
			m.shows(m.Current(first), "STALE")
			m.WaitForText(root, "60 W")

			for _, message := range m.Thread(root).FromRev() {
				m.details(message)
			}
			said := m.consolePages()
			said["Slack"] = fmt.Sprintf("%+v %+v", []slacktest.Message(m.Thread(root).FromRev()), m.Ephemerals())
			for request := range requests.Range {
				said["the model"] += request.(string)
			}
			if !strings.Contains(said["the model"], "Load power") || !strings.Contains(said["/runs"], "formula") {
				t.Fatal("the model or the console was shown nothing")
			}
			for to, text := range said {
				if at := leak.FindStringIndex(text); at != nil {
					t.Errorf("%s is shown …%s…", to, text[max(at[0]-80, 0):min(at[1]+80, len(text))])
				}
			}
		})
	}
}
