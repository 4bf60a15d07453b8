package markdown

import (
	"context"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// ReadHTML returns the blocks of a web page. It runs no script, and applies no style sheet.
func ReadHTML(ctx context.Context, src string) ([]draft.Block, error) {
	w := newWriter(ctx, src, src, nil, nil)
	w.page = true
	w.html(0, len(src), false)
	w.endTable()
	blocks := w.list.Blocks()
	draft.Pad(blocks)
	// Where a program has written the page on a few long lines, only its paragraphs find a place.
	for i := 0; i < len(blocks) && len(blocks) > 2*len(w.lines); i++ {
		blocks[i].Line = 0
	}
	return blocks, ctx.Err()
}

// pageText writes the text of a page, in which a line break is only a space, except in preformatted text.
func (w *writer) pageText(start, end int) {
	if w.struck > 0 || w.hides(start, end) {
		return
	}
	for text := w.src[start:end]; w.innermost().preformatted && text != ""; text = w.src[start:end] {
		line := firstLine(text)
		w.block.Kind = draft.Code
		if w.decode(start, start+len(line), htmlText); strings.HasSuffix(line, "\n") {
			w.flush()
		}
		start += len(line)
	}
	for start < end {
		text := w.src[start:end]
		word := strings.IndexAny(text, htmlSpace)
		if word < 0 {
			word = len(text)
		}
		w.decode(start, start+word, htmlText)
		gap := len(text[word:]) - len(strings.TrimLeft(text[word:], htmlSpace))
		if gap > 0 && w.text.Len() > 0 && !w.text.EndsInSpace() {
			w.space(start + word)
		}
		start += word + gap
	}
}

const htmlSpace = " \t\r\n\f"

// space keeps the origin of a plain one, so that an edit can span it.
func (w *writer) space(offset int) {
	if w.src[offset] == ' ' {
		w.text.Copy(" ", offset)
	} else {
		w.text.Add(" ")
	}
}
