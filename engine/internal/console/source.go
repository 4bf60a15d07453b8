package console

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A source is a message or a document as the store has it now.
type source struct {
	Key     string
	Message chat.Message
	Venue   venue
	// Name and SHA256 are set for a document.
	Name, SHA256 string
	// Text is nil if there is none to show, and Missing then says why.
	Text    *document.Document
	Missing string

	// typeset holds the blocks that have been quoted, since a page may quote one many times.
	typeset map[int][]piece
}

func (s *source) pieces(block int) []piece {
	if s.typeset == nil {
		s.typeset = map[int][]piece{}
	}
	if s.typeset[block] == nil {
		s.typeset[block] = piecesOf(s.Text.Blocks[block])
	}
	return s.typeset[block]
}

// quote returns the start of the text at a place, which must be in the source.
func (s *source) quote(at document.Span, most int) prose {
	to := head(s.Text.Blocks[at.Block].Text[:at.End], at.Start, most)
	p := passage{from: at.Start, to: to, markAt: unmarked}.write(s.pieces(at.Block))
	if to < at.End {
		p = append(p, span{Text: " …"})
	}
	return p
}

// message returns the message that a key is or starts with. It returns nil if
// that is unknown, deleted or out of view.
func (v *visit) message(key string) (*chat.Message, error) {
	parts := strings.SplitN(key, "/", 3)
	if len(parts) < 2 || !v.sees(key) {
		return nil, nil
	}
	entry, err := v.Store.Message(v.ctx, parts[0], chat.TS(parts[1]))
	if entry == nil || entry.Deleted {
		return nil, err
	}
	return &entry.Message, nil
}

func (v *visit) source(key string) (*source, error) {
	if s := v.sources[key]; s != nil {
		return s, nil
	}
	m, err := v.message(key)
	if m == nil {
		return &source{Key: key, Missing: "Its message has been deleted, or is no longer in view."}, err
	}
	s := &source{Key: key, Message: *m, Venue: v.venue(m.Channel.ID)}
	if id, isDocument := strings.CutPrefix(key, m.Key()+"/"); isDocument {
		err = v.readDocument(s, id)
	} else {
		s.Text = document.Parse("", m.Text)
	}
	v.sources[key] = s
	return s, err
}

func (v *visit) readDocument(s *source, id string) error {
	i := slices.IndexFunc(s.Message.Files, func(f chat.File) bool { return workspace.IsOrCopies(id, f.ID) })
	if s.Missing = "The document has been deleted."; i < 0 {
		return nil
	}
	if s.Name = s.Message.Files[i].Name; id != s.Message.Files[i].ID {
		s.Name = "An edited copy of " + s.Name
	}
	file, err := v.Store.File(v.ctx, id)
	switch {
	case file == nil:
		s.Missing = "The store does not have its content: it was deleted, or was never downloaded."
	case file.Problem != "":
		s.Missing = file.Problem
	default:
		s.SHA256, s.Missing = file.SHA256, ""
		s.Text, err = v.Store.Document(v.ctx, file.SHA256)
	}
	return err
}

// An excerpt is the text around a place in a source, with that place marked.
type excerpt struct {
	*source
	// Heading is the header row above a row of a table.
	Heading string
	Passage prose
	Locator string
	Link    string
	// Absent says why there is no passage.
	Absent string
}

// surroundings is how many bytes an excerpt of a long block shows on either side.
const surroundings = 140

// excerpt quotes a place in a source that was read at some time.
func (v *visit) excerpt(key string, at document.Span, read time.Time) (*excerpt, error) {
	s, err := v.source(key)
	if err != nil {
		return nil, err
	}
	e := &excerpt{source: s, Absent: s.Missing}
	if s.Text == nil {
		return e, nil
	}
	_, found := s.Text.Quote(at)
	if !found || s.Name == "" && s.Message.Edited != "" && s.Message.Edited.Time().After(read) {
		e.Absent = "The message has been edited since, and its earlier text is not kept."
		return e, nil
	}
	block := s.Text.Blocks[at.Block]
	from, to := 0, len(block.Text)
	if len(block.Text) > 4*surroundings {
		from, to = tail(block.Text, at.Start, surroundings), head(block.Text, at.End, surroundings)
	}
	if e.Passage = highlighted(s.pieces(at.Block), from, at.Start, at.End, to, &span{Mark: "quoted"}); from > 0 {
		e.Passage = slices.Insert(e.Passage, 0, span{Text: "… "})
	}
	if to < len(block.Text) {
		e.Passage = append(e.Passage, span{Text: " …"})
	}
	if i := slices.IndexFunc(s.Text.Blocks[:at.Block], func(b document.Block) bool { return b.Header && b.Table == block.Table }); i >= 0 {
		e.Heading = s.quote(document.Span{Block: i, End: len(s.Text.Blocks[i].Text)}, 2*surroundings).String()
	}
	if e.Link = v.engine.Surfaces.For(s.Message.Channel.ID).Link(s.Message.Thread(), s.Message.TS); s.Name != "" {
		e.Locator, e.Link = s.Text.Locate(at).String(), s.link(at)
	}
	return e, nil
}

func blockLink(key string, block int) string {
	link := documentLink(key)
	if block >= blocksPerPage {
		link += fmt.Sprintf("?from=%d", block/blocksPerPage*blocksPerPage)
	}
	return fmt.Sprintf("%s#b%d", link, block)
}

// link leads to a place in a document: to its cell on a sheet, or else to its block.
func (s *source) link(at document.Span) string {
	link, ref := blockLink(s.Key, at.Block), s.Text.Locate(at).Cell
	if slices.ContainsFunc(s.Text.Blocks[at.Block].Cells, func(c document.Cell) bool { return c.Ref == ref && ref != "" && isSeen(c) }) {
		link += "-" + ref
	}
	return link
}

// head returns where to end a text that may go on for so many bytes from a place.
// To stop within a word could make another number of it.
func head(text string, from, most int) int {
	if len(text)-from <= most {
		return len(text)
	}
	return from + max(strings.LastIndexByte(text[from:from+most], ' '), 0)
}

// tail is head for where to start.
func tail(text string, to, most int) int {
	if to <= most {
		return 0
	}
	_, rest, _ := strings.Cut(text[to-most:to], " ")
	return to - len(rest)
}
