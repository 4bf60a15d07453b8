// Package tex reads LaTeX documents. Their equations pass through as they are written.
package tex

import (
	"context"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// The reasons for a gap.
const (
	otherFile = "a file that the document includes is not read; send it too"
	unclosed  = "a brace, an equation or an environment is never closed"
	tooDeep   = "its groups or its macros nest too deeply to be read"
)

// Read returns the blocks of src.
func Read(ctx context.Context, src string) ([]draft.Block, error) {
	r := &reader{ctx: ctx, src: src, lines: draft.LinesOf(src), macros: map[string]macro{}, budget: 4*len(src) + 1<<16}
	r.preamble = documentStart.MatchString(src)
	r.read(source{text: src})
	r.endTable()
	blocks := r.list.Blocks()
	draft.Pad(blocks)
	return blocks, ctx.Err()
}

var documentStart = regexp.MustCompile(`(?m)^[^%\n]*\\begin\{document\}`)

type reader struct {
	ctx      context.Context //nolint:containedctx // it lives for one call of Read
	src      string
	lines    draft.Lines
	macros   map[string]macro
	depth    int
	budget   int  // bytes that may still be read, since a macro can be used to repeat itself
	preamble bool // nothing shows yet, or any more

	list     draft.List
	block    draft.Block
	text     draft.Builder
	notes    []source // of the open block
	sections [3]int
	chapters bool
	table    *table
	gapLine  int // of the last gap
}

// A source is text that is being read, and where the file has it.
type source struct {
	text     string
	origin   int
	expanded bool // it comes from a macro that is used at origin
}

// take removes the first n bytes, and returns them.
func (s *source) take(n int) source {
	taken := source{s.text[:n], s.origin, s.expanded}
	if s.text = s.text[n:]; !s.expanded {
		s.origin += n
	}
	return taken
}

func (s *source) skip(prefix string) bool {
	found := strings.HasPrefix(s.text, prefix)
	if found {
		s.take(len(prefix))
	}
	return found
}

func (s *source) skipAny(chars string) { s.take(len(s.text) - len(strings.TrimLeft(s.text, chars))) }

// upTo takes the text before a closer, and then the closer. With none, it takes all.
func (r *reader) upTo(s *source, closer string) source {
	for i := 0; i < len(s.text); i++ {
		if strings.HasPrefix(s.text[i:], closer) {
			defer s.skip(closer)
			return s.take(i)
		} else if s.text[i] == '\\' {
			i++
		}
	}
	r.gap(*s, unclosed)
	return s.take(len(s.text))
}

// group takes the next argument, without its braces.
func (r *reader) group(s *source) source {
	if s.skipAny(" \t\r\n"); !s.skip("{") {
		_, size := utf8.DecodeRuneInString(s.text)
		return s.take(max(size, len(commandAt(s.text))))
	}
	for i, open := 0, 1; i < len(s.text); i++ {
		switch s.text[i] {
		case '\\':
			i++
		case '%':
			i += len(firstLine(s.text[i:])) - 1
		case '{':
			open++
		case '}':
			if open--; open == 0 {
				defer s.skip("}")
				return s.take(i)
			}
		}
	}
	r.gap(*s, unclosed)
	return s.take(len(s.text))
}

// option takes an argument in square brackets, if there is one.
func (s *source) option() string {
	const longest = 200
	end := strings.IndexByte(s.text[:min(len(s.text), longest)], ']')
	if end < 0 || s.text[0] != '[' {
		return ""
	}
	return s.take(end + 1).text[1:end]
}

// lengthBefore returns how many bytes of text come before the first of some characters.
func lengthBefore(text, chars string) int {
	if i := strings.IndexAny(text, chars); i >= 0 {
		return i
	}
	return len(text)
}

func firstLine(text string) string {
	for line := range strings.Lines(text) {
		return line
	}
	return ""
}

func (r *reader) read(s source) {
	if !r.enter(s) {
		return
	}
	defer r.leave()
	for s.text != "" && r.ctx.Err() == nil {
		if plain := lengthBefore(s.text, "\\%$&{}~\r\n"); plain > 0 {
			r.write(s.take(plain))
			continue
		}
		switch at := s; {
		case s.text[0] == '\\':
			r.command(&s)
		case s.text[0] == '%':
			r.comment(&s)
		case s.skip("$$"):
			r.equation(r.upTo(&s, "$$"), true)
		case s.skip("$"):
			r.equation(r.upTo(&s, "$"), false)
		case s.skip("&"):
			r.endCell(at)
		case s.skip("\n") && strings.TrimSpace(firstLine(s.text)) == "":
			r.flush()
		case at.text[0] == '\n', s.skip("~"):
			r.add(at, " ")
			s.skipAny(" \t")
		default:
			s.take(1)
		}
	}
}

func (r *reader) enter(s source) bool {
	const deepest = 64
	if r.budget -= 1 + len(s.text)/deepest; s.expanded {
		r.budget -= len(s.text)
	}
	if r.depth == deepest || r.budget < 0 {
		r.gap(s, tooDeep)
		return false
	}
	r.depth++
	return true
}

func (r *reader) leave() { r.depth-- }

func (r *reader) comment(s *source) {
	if line := s.take(len(firstLine(s.text))); draft.Working.MatchString(line.text) {
		r.gap(line, draft.HiddenText)
	}
	if s.skipAny(" \t"); strings.TrimSpace(firstLine(s.text)) == "" {
		r.flush()
	}
}
