package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Source is a message or a document, read.
type Source struct {
	graph.Origin

	// Text has no blocks if the document could not be read, and Problem says why.
	Text    *document.Document
	Problem string
	// Fault is set if the reader broke down on a message, which then has no text.
	Fault error
	Style units.Style
	// Hidden is set by a review that finds that the surface no longer shows it. Its figures are used, and its words are not quoted.
	Hidden bool
	// Explores is set for a message whose figures all belong to a question, such as a sweep. It is never under review.
	Explores bool

	// Edition is set for a document, and the rest for a message.
	Edition   fact.Edition
	Decision  *chat.Decision
	Pointers  []fact.Pointer
	Documents []*Source

	content *content
}

// Read reads a message and its documents. The topic is that of its thread, and nil for a reader in another.
func (x *Index) Read(ctx context.Context, m chat.Message, topic fact.Topic) (*Source, error) {
	return x.ReadEntry(ctx, Entry{Message: m}, topic)
}

// ReadEntry is Read for a message that the index gave.
func (x *Index) ReadEntry(ctx context.Context, m Entry, topic fact.Topic) (*Source, error) {
	s, in, err := x.readAlone(ctx, m.Message, topic)
	if err != nil || s.Fault != nil {
		return s, err
	}
	if t := m.Thread(); topic == nil && t.TS != m.TS && len(s.Facts) > 0 {
		opener, err := x.store.Message(ctx, t.Channel, t.TS)
		if err != nil {
			return nil, err
		}
		s.Discusses = opener != nil && slices.ContainsFunc(opener.Files, func(f chat.File) bool { return document.Supported(f.Name) })
	}
	return s, x.follow(ctx, s, m, in)
}

// readAlone reads a message without the one that it answers.
func (x *Index) readAlone(ctx context.Context, m chat.Message, topic fact.Topic) (s *Source, in fact.Setting, err error) {
	s = &Source{Origin: graph.Origin{Source: SourceOf(m), Addressed: m.Mention || m.Channel.Direct, Carries: len(m.Files) > 0}}
	if in = (fact.Setting{Topic: topic, Addressed: s.Addressed}); strings.Contains(m.Text, "~") {
		in.Struck = struck(m.Text)
	}
	s.Fault = Contain(func() error {
		s.Text = document.Parse("", m.Text)
		s.Style = fact.StyleOf(s.Text)
		said := x.Says(s.Text, in)
		s.Facts, s.Reply, s.Pointers = said.Facts, said.Reply, said.Pointers
		x.weigh(s, m)
		x.readAssignments(s, m.Assignments)
		return nil
	})
	if s.Fault != nil {
		s.Text, s.Facts, s.Pointers, s.Targets = &document.Document{}, nil, nil, nil
	}
	s.Points = len(s.Pointers) > 0 || len(x.NamedFiles(m.Text)) > 0
	s.Documents, err = x.Attachments(ctx, m)
	return s, in, err
}

// SourceOf returns what a finding keeps of a message.
func SourceOf(m chat.Message) evidence.Source {
	return evidence.Source{Key: m.Key(), Channel: m.Channel, Thread: m.Thread(), TS: m.TS, Edited: m.Edited, Author: m.Author}
}

// Attachments reads a message's documents, and not its text.
func (x *Index) Attachments(ctx context.Context, m chat.Message) ([]*Source, error) {
	var docs []*Source
	for _, f := range m.Files {
		doc, err := x.attachment(ctx, SourceOf(m), f)
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

// attachment reads a file as one that a message carried.
func (x *Index) attachment(ctx context.Context, message evidence.Source, f chat.File) (*Source, error) {
	s := &Source{Origin: graph.Origin{Source: message}, Text: &document.Document{Name: f.Name}, Edition: x.policies.Reader.Edition(f.Name)}
	s.Key, s.Name, s.Edited = message.Key+"/"+f.ID, f.Name, ""
	if f.Name == "" {
		s.Name = f.ID
	}
	if !document.Supported(f.Name) {
		_, err := document.Read(ctx, s.Name, nil, x.policies.Limits.Document)
		s.Problem = fmt.Sprint(err)
		return s, ctx.Err()
	}
	file, err := x.store.File(ctx, f.ID)
	switch {
	case err != nil:
		return nil, err
	case file == nil:
		s.Problem = s.Name + " is known only by name: an export does not hold its files"
		return s, nil
	case file.Problem != "":
		s.Problem = file.Problem
		return s, nil
	}
	read, err := x.content(ctx, *file, f.Name)
	if errors.As(err, new(*Panic)) {
		s.Problem = "Rev broke down on " + s.Name
		return s, nil
	} else if err != nil {
		return nil, err
	}
	s.SHA256, s.Text, s.Style, s.Facts, s.content = file.SHA256, &read.text, read.style, read.facts, read
	return s, nil
}

// FigureAt reads the figure that starts a span, and reports false if none does.
func (s *Source) FigureAt(at document.Span) (fact.Figure, bool) {
	return fact.FigureAt(s.Text, s.Style, at)
}

// FormulaAt returns the formula of the cell that a span is in, if it has one that may be shown.
func (s *Source) FormulaAt(at document.Span) string {
	if c := s.Text.CalculatedAt(at); c != nil {
		return s.Text.ShownFormula(at.Block, *c)
	}
	return ""
}

// IsCalculated reports whether a span is in a cell that has a formula.
func (s *Source) IsCalculated(at document.Span) bool { return s.Text.CalculatedAt(at) != nil }
