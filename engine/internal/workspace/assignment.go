package workspace

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// AssignedValue reads what follows the last equals sign in a block, for something that is shown in a unit.
func (x *Index) AssignedValue(text *document.Document, block int, shown units.Unit) (fact.Figure, error) {
	line := text.Blocks[block].Text
	value := strings.TrimLeft(line[strings.LastIndex(line, "=")+1:], " ")
	return x.policies.Reader.Exact(text, document.Span{Block: block, Start: len(line) - len(value), End: len(line)}, shown)
}

// readAssignments puts one exact fact in place of whatever was read in each of a message's last blocks.
func (x *Index) readAssignments(s *Source, assignments []chat.Assignment) {
	first := len(s.Text.Blocks) - len(assignments)
	if len(assignments) == 0 || first < 0 {
		return
	}
	s.Facts = slices.DeleteFunc(s.Facts, func(f fact.Fact) bool { return f.Span.Block >= first })
	s.Pointers = slices.DeleteFunc(s.Pointers, func(p fact.Pointer) bool { return p.Sentence.Block >= first })
	s.Reply, s.Targets = fact.Reply{}, map[document.Span][]chat.Target{}
	for i, a := range assignments {
		var shown units.Unit
		_ = shown.UnmarshalText([]byte(a.Unit)) // it takes any
		if f, err := x.AssignedValue(s.Text, first+i, shown); err == nil {
			line := document.Span{Block: first + i, End: len(s.Text.Blocks[first+i].Text)}
			s.Facts = append(s.Facts, fact.Fact{Figure: f, Quantity: a.Kind, Context: &fact.Context{}, Stance: fact.Asserted, Change: fact.Updates, Sentence: line})
			s.Targets[f.Span] = a.Targets
		}
	}
}
