package markdown

import (
	"context"
	"regexp"
	"sort"
	"strings"

	"golang.org/x/net/html"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// A writer turns ranges of the source into blocks. Markdown and the HTML inside
// it drive the same writer, because either can open what the other continues.
type writer struct {
	ctx       context.Context
	src       string
	masked    string
	equations []equation
	omissions []omission // that are not yet in the list
	lines     draft.Lines

	list  draft.List
	block draft.Block
	text  draft.Builder
	line  int // of the last text written

	table
	page   bool // the source is HTML throughout
	struck int  // depth of HTML elements whose text is struck out
	open   []element
	// commentEnd is where a comment ends that runs on past its block of HTML.
	commentEnd int
	hiddenLine int // of the last gap for hidden text
}

// A syntax says which escapes a range of the source may hold.
type syntax string

const (
	codeText     syntax = "\r\n"
	htmlText     syntax = "\r\n&"
	markdownText syntax = "\r\n&\\"
)

func newWriter(ctx context.Context, src, masked string, equations []equation, omissions []omission) *writer {
	return &writer{ctx: ctx, src: src, masked: masked, equations: equations, omissions: omissions, lines: draft.LinesOf(src)}
}

// add adds a block, after the omissions that come before it.
func (w *writer) add(b draft.Block) {
	w.omit(b.Line)
	w.list.Add(b)
}

// omit adds the omissions up to a line.
func (w *writer) omit(line int) {
	for ; len(w.omissions) > 0 && w.omissions[0].line <= line; w.omissions = w.omissions[1:] {
		if o := w.omissions[0]; o.wide {
			w.list.Add(draft.GapAt(o.line, draft.TooManyColumns))
		} else {
			w.list.Skip(draft.Block{Kind: draft.Row, Line: o.line, Opens: o.opens})
		}
	}
}

// write adds the source from start to end, with the equations that begin there.
func (w *writer) write(start, end int, in syntax) {
	if start = max(start, w.commentEnd); start >= end || w.struck > 0 || w.hides(start, end) {
		return
	}
	first := sort.Search(len(w.equations), func(i int) bool { return w.equations[i].start >= start })
	for _, eq := range w.equations[first:] {
		if eq.end > end {
			break
		}
		w.decode(start, eq.start, in)
		alone := eq.alone(w.src)
		if alone {
			w.flush()
		}
		w.equation(eq)
		if alone {
			w.flush()
		}
		start = eq.end
	}
	w.decode(start, end, in)
}

func (w *writer) equation(eq equation) {
	delimiter := "$"
	if eq.display {
		delimiter = "$$"
	}
	w.moveTo(eq.from)
	w.text.Add(delimiter)
	start := eq.from
	for line := range strings.Lines(w.src[eq.from:eq.to]) {
		indent := 0
		if start > 0 && w.src[start-1] == '\n' {
			indent = len(line) - len(strings.TrimLeft(line, " \t>"))
		}
		w.decode(start+indent, start+len(line), htmlText)
		start += len(line)
	}
	w.text.Add(delimiter)
}

var entity = regexp.MustCompile(`\A&#?\w{1,32};`)

// decode adds the source from start to end with its escapes resolved.
func (w *writer) decode(start, end int, in syntax) {
	for start < end {
		rest := w.src[start:end]
		size := strings.IndexAny(rest, string(in))
		if size < 0 {
			size = len(rest)
		}
		switch {
		case size > 0:
		case rest[0] == '\r' || rest[0] == '\n':
			start++
			continue
		case rest[0] == '\\' && len(rest) > 1 && strings.IndexByte("\\`*_[]<>()#+-.!|~$&=^\"'", rest[1]) >= 0:
			start, size = start+1, 1
		case entity.MatchString(rest):
			name := entity.FindString(rest)
			w.moveTo(start)
			w.text.Add(strings.ReplaceAll(html.UnescapeString(name), "\n", " "))
			start += len(name)
			continue
		default:
			size = 1
		}
		if s := w.src[start : start+size]; w.text.Len() > 0 || strings.TrimSpace(s) != "" {
			w.moveTo(start)
			w.text.Copy(s, start)
		}
		start += size
	}
}

// moveTo breaks as many lines as the source did, so that counting the breaks in
// a block gives true line numbers even where a comment or a tag was dropped.
func (w *writer) moveTo(offset int) {
	line := w.lines.At(offset)
	if w.block.Line == 0 {
		w.block.Line = line
	} else if line > w.line && !w.page {
		w.text.Add(strings.Repeat("\n", line-w.line))
	}
	w.line = line
}

func (w *writer) heading(level int) {
	w.flush()
	w.block.Kind, w.block.Level = draft.Heading, level
}

// flush ends the block or, inside a table cell, the line.
func (w *writer) flush() {
	if w.inCell {
		w.text.Add("\n")
		w.block = draft.Block{}
		return
	}
	whole := w.text.Take()
	if w.block.Text = whole.Trim(); !w.block.Text.Empty() {
		lead := strings.Index(whole.String(), w.block.Text.String())
		w.block.Line += strings.Count(whole.String()[:lead], "\n")
		w.add(w.block)
	}
	w.block = draft.Block{}
}

var equationPicture = regexp.MustCompile(`(?i)equation|formula|\beqn?[\d_.-]|latex|render/math`)

// picture reports an image that follows an equals sign, or whose markup says that
// it shows an equation.
func (w *writer) picture(markup string, offset int) {
	markup, _, _ = strings.Cut(markup, ")")
	before := strings.TrimRight(w.src[:max(offset, 0)], " \t")
	if equationPicture.MatchString(markup) || strings.HasSuffix(before, "=") || strings.HasSuffix(before, "≈") {
		w.add(draft.GapAt(w.lines.At(offset), "an equation is a picture"))
	}
}
