package replay

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/fixtures/office"
)

// TestTellings plays the conversations in fixtures/tellings, whose README gives the format.
func TestTellings(t *testing.T) {
	paths, _ := filepath.Glob("../../../fixtures/tellings/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no tellings")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		rig.Must(t, err)
		sections := map[string]string{}
		for _, f := range archive.Files {
			if _, repeated := sections[f.Name]; repeated {
				t.Fatalf("%s has two sections %q", path, f.Name)
			}
			sections[f.Name] = string(f.Data)
		}
		for _, f := range archive.Files {
			if name, ok := strings.CutPrefix(f.Name, "case "); ok {
				t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+name, func(t *testing.T) {
					t.Parallel()
					tell(t, sections, string(f.Data), sections["policy "+name])
				})
			}
		}
	}
}

type telling struct {
	t        *testing.T
	sections map[string]string
	dir      string
	now      time.Time
	labelled map[string]Step
	steps    []Step
	wants    []string
}

func tell(t *testing.T, sections map[string]string, lines, hcl string) {
	g := &telling{t: t, sections: sections, dir: t.TempDir(), now: time.Date(2026, 6, 1, 9, 0, 0, 0, time.UTC), labelled: map[string]Step{}}
	g.read(lines)
	r := rig.New(t, hcl)
	player := New(r.Config)
	rig.Must(t, player.Play(t.Context(), g.steps...))
	g.expect(collect(t, r, player))
}

func (g *telling) read(lines string) {
	for line := range strings.Lines(lines) {
		line = strings.TrimSpace(line)
		switch verb, rest, _ := strings.Cut(line, " "); {
		case line == "" || verb == "//":
		case verb == "include" && g.sections["part "+rest] != "":
			g.read(g.sections["part "+rest])
		case expectations[verb] != nil:
			g.wants = append(g.wants, line)
		case strings.Contains(line, ":"):
			g.message(line)
		default:
			g.t.Fatalf("cannot read %q", line)
		}
	}
}

func (g *telling) message(line string) {
	head, text, _ := strings.Cut(line, ":")
	words, label := strings.Fields(head), ""
	s := Step{User: strings.ToUpper("U0" + words[0]), UserName: words[0], Role: "trigger", Text: strings.ReplaceAll(strings.TrimSpace(text), `\n`, "\n")}
	if len(g.steps) > 0 {
		s.replyTo(g.steps[len(g.steps)-1])
	}
	g.now = g.now.Add(5 * time.Minute)
	for _, word := range words[1:] {
		if word[0] == '=' {
			label = word[1:]
		} else {
			g.option(&s, word)
		}
	}
	if s.TS == "" {
		s.TS = Stamp(chat.At(g.now))
	}
	g.labelled[label], g.steps = s, append(g.steps, s)
}

func (s *Step) replyTo(other Step) {
	if s.Channel, s.ChannelName, s.ThreadTS = other.Channel, other.ChannelName, other.ThreadTS; s.ThreadTS == "" {
		s.ThreadTS = other.TS
	}
}

func (g *telling) step(label string) Step {
	s, ok := g.labelled[label]
	if !ok {
		g.t.Fatalf("no message is labelled %q", label)
	}
	return s
}

func (g *telling) option(s *Step, word string) {
	flags := map[string]*bool{"during": &s.DuringCheck, "private": &s.Private, "external": &s.External, "bot": &s.Bot,
		"direct": &s.Direct, "admin": &s.Admin, "outsider": &s.Outsider}
	day, notADay := time.Parse(time.DateOnly, word)
	switch key, value, _ := strings.Cut(word, "="); {
	case word[0] == '#':
		s.Channel, s.ChannelName, s.ThreadTS = "C-"+word[1:], word[1:], ""
	case word[0] == '^':
		s.replyTo(g.step(word[1:]))
	case word[0] == '+':
		s.Files = append(s.Files, g.file(word[1:]))
	case notADay == nil:
		g.now = day.Add(10 * time.Hour)
	case word == seed:
		s.Role = seed
	case flags[word] != nil:
		*flags[word] = true
	case key == "click":
		s.Click, s.Reason = value, s.Text
	case key == "remark":
		s.Text = value
	case key == "again":
		*s = g.step(value)
	case key == "edit":
		s.replyTo(g.step(value))
		s.EditOf = g.step(value).TS
	case key == "delete":
		s.replyTo(g.step(value))
		s.DeleteOf = g.step(value).TS
	default:
		g.t.Fatalf("unknown option %q", word)
	}
}

// file writes a section to disk. A folder in its name only tells sections apart.
func (g *telling) file(name string) string {
	text, ok := g.sections[name]
	if !ok {
		return filepath.Join("../../../fixtures/documents", name)
	}
	data := []byte(text)
	switch filepath.Ext(name) {
	case ".docx":
		data = word(text)
	case ".xlsx":
		data = g.workbook(text)
	}
	path := filepath.Join(g.dir, name)
	rig.Must(g.t, os.MkdirAll(filepath.Dir(path), 0o700))
	rig.Must(g.t, os.WriteFile(path, data, 0o600))
	return path
}

func word(markdown string) []byte {
	var body []office.XML
	for block := range strings.SplitSeq(strings.TrimSpace(markdown), "\n\n") {
		switch mark, rest, _ := strings.Cut(block, " "); mark {
		case "#":
			body = append(body, office.Title(rest))
		case "##":
			body = append(body, office.Heading(1, rest))
		case "|":
			var rows [][]string
			for line := range strings.Lines(block) {
				rows = append(rows, strings.Split(strings.Trim(line, "| \n"), " | "))
			}
			body = append(body, office.Table(rows...))
		default:
			body = append(body, office.Paragraph(strings.ReplaceAll(block, "\n", " ")))
		}
	}
	return office.Docx(body...)
}

func (g *telling) workbook(text string) []byte {
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1
	records, err := reader.ReadAll()
	rig.Must(g.t, err)
	sheet := office.Sheet{Name: "Sheet1"}
	for _, record := range records {
		row := make([]any, len(record))
		for i, cell := range record {
			row[i] = cellOf(cell)
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return office.Xlsx(sheet)
}

// cellOf reads a number, a text, or a formula with an optional stored result: "=B2*C2 -> 6".
func cellOf(text string) any {
	if formula, ok := strings.CutPrefix(text, "="); ok {
		formula, stored, _ := strings.Cut(formula, " -> ")
		return office.Cell{Formula: formula, Value: cellOf(stored)}
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number
	}
	if text == "" {
		return nil
	}
	return text
}
