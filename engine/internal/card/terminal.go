package card

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mitchellh/go-wordwrap"
)

// A Terminal lays cards out as text.
type Terminal struct {
	// Width is the column to wrap at; 100 if zero.
	Width int
	Color bool
	// All adds the details.
	All bool
}

// The ANSI styles in use.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
)

var signStyles = map[Sign]string{Cross: red, Tick: green, Ask: yellow, Warn: yellow}

// Render returns the card's lines.
func (t Terminal) Render(c Card) string {
	p := &page{Terminal: t}
	if c.Status == Live {
		p.hang(string(c.Sign())+" ", cmp.Or(signStyles[c.Sign()], bold), c.Headline, bold)
	} else {
		p.hang(strings.ToUpper(string(c.Status))+" · ", yellow, c.Headline, bold)
		p.hang("  ", "", c.StatusNote, yellow)
	}
	front := c.Front()
	p.lines(front.Lines)
	if !t.All {
		p.hang("  ", "", join(" · ", front.Footer, c.ID, "--all for details"), faint)
		return p.text.String()
	}
	p.hang("  ", "", front.Footer, faint)
	for _, section := range c.Details() {
		p.text.WriteString("\n" + p.paint(bold, section.Title) + "\n")
		p.lines(section.Lines)
	}
	return p.text.String()
}

type page struct {
	Terminal

	text strings.Builder
}

func (p *page) lines(lines []Line) {
	const widest = 32 // a longer label or value does not push the others apart
	var label, value int
	for _, l := range lines {
		if n, m := utf8.RuneCountInString(l.Label), utf8.RuneCountInString(l.Value); n <= widest && m <= widest {
			label, value = max(label, n), max(value, m)
		}
	}
	for _, l := range lines {
		aligned := l
		if l.Label != "" {
			aligned.Label, aligned.Value = pad(l.Label, label), pad(l.Value, value)
		}
		if utf8.RuneCountInString(aligned.String())+len("  • ") <= p.width() {
			l = aligned
		}
		p.hang("  "+string(cmp.Or(l.Sign, " "))+" ", signStyles[l.Sign], strings.TrimSpace(l.String()+" "+l.Link), "")
	}
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-utf8.RuneCountInString(text)))
}

func (p *page) width() int { return max(30, cmp.Or(p.Width, 100)) }

var beforeUnit = regexp.MustCompile(`(\d) (\S{1,3}(?:[ .,;)]|$))`)

// hang writes a text after a mark of Rev's own, and indents the lines that it wraps onto.
func (p *page) hang(mark, markStyle, text, style string) {
	if text == "" {
		return
	}
	margin := utf8.RuneCountInString(mark)
	// A figure and its unit stay on one line. Printable has left no other control character.
	folded := wordwrap.WrapString(beforeUnit.ReplaceAllString(Printable(text), "$1\x00$2"), uint(p.width()-margin))
	folded = strings.ReplaceAll(folded, "\x00", " ")
	p.text.WriteString(p.paint(markStyle, mark) + p.paint(style, strings.ReplaceAll(folded, "\n", "\n"+strings.Repeat(" ", margin))) + "\n")
}

func (p *page) paint(style, text string) string {
	if !p.Color || style == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// IsControl reports whether a character steers a terminal or reorders the text around it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// Printable keeps users' text from moving the cursor or posing as another line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
