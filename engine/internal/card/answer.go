package card

import (
	"strings"
	"unicode/utf8"
)

// An Answer is Rev's reply to a question. Unlike a card, it is never updated.
type Answer struct {
	ID   string `json:"answer_id"`
	Kind string `json:"kind"`
	// Text is all of its passages, as plain text.
	Text     string    `json:"text"`
	Passages []Passage `json:"passages"`
	Rows     []Row     `json:"rows"`
	Limits   []Limit   `json:"limits"`
	Plot     *Plot     `json:"plot,omitempty"`
	Sources  []Source  `json:"sources"`
	Runs     []Run     `json:"runs"`
	Buttons  []Button  `json:"-"`
}

// A Passage is a line of text, or a table whose first row has its headings.
type Passage struct {
	Text  string     `json:"text,omitempty"`
	Table [][]string `json:"table,omitempty"`
}

// A Plot shows how a result follows an input, beside its limits.
type Plot struct {
	X      Series   `json:"x"`
	Y      Series   `json:"y"`
	Bounds []Series `json:"bounds,omitempty"`
}

// A Series has a value for each point of a plot, or nil where there is none.
type Series struct {
	Label  string     `json:"label"`
	Unit   string     `json:"unit"`
	Values []*float64 `json:"values"`
}

// Lines returns a passage as lines of plain text, with a table's columns aligned.
func (p Passage) Lines() []string {
	if p.Table == nil {
		return []string{p.Text}
	}
	widths := make([]int, len(p.Table[0]))
	for _, row := range p.Table {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(p.Table))
	for j, row := range p.Table {
		for i, cell := range row {
			lines[j] += cell + strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)+3)
		}
		lines[j] = strings.TrimRight(lines[j], " ")
	}
	return lines
}

// Say adds passages.
func (a *Answer) Say(passages ...Passage) {
	for _, p := range passages {
		if a.Passages != nil {
			a.Text += "\n"
		}
		a.Passages, a.Text = append(a.Passages, p), a.Text+strings.Join(p.Lines(), "\n")
	}
}

// Add continues an answer with another. It keeps the first plot.
func (a *Answer) Add(more Answer) {
	a.Say(more.Passages...)
	a.Rows, a.Limits, a.Sources, a.Runs = joined(a.Rows, more.Rows), joined(a.Limits, more.Limits), joined(a.Sources, more.Sources), joined(a.Runs, more.Runs)
	if a.Plot == nil {
		a.Plot = more.Plot
	}
}

// joined is never nil, since JSON has these as lists.
func joined[T any](a, b []T) []T { return append(append([]T{}, a...), b...) }
