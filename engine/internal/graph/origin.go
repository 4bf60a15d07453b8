package graph

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// An Origin is a message or a document, as far as the graph needs to know it.
type Origin struct {
	evidence.Source

	Facts []fact.Fact `json:"-"`

	// Addressed is set for a message to Rev, Decides for a recorded decision, and Decisive for one that has a say in the thread.
	Decides   bool `json:"decides,omitempty"`
	Addressed bool `json:"addressed,omitempty"`
	Decisive  bool `json:"decisive,omitempty"`
	// Carries is set for a message with documents, and Points for one that speaks of their versions.
	Carries bool `json:"carries,omitempty"`
	Points  bool `json:"points,omitempty"`

	// Family is shared by the versions of a document. UnderReview is set if they are the thread's to check.
	Family      string `json:"family,omitempty"`
	UnderReview bool   `json:"under_review,omitempty"`
	// Design tells apart the things that a thread's documents are about.
	Design int `json:"-"`
	// About holds the words of a document's title.
	About []string `json:"about,omitempty"`
	// Vocabulary is what [Vocabulary] makes of the words around its figures.
	Vocabulary []uint32 `json:"vocabulary,omitempty"`

	// Targets holds the quantities that "@Rev set" has assigned each figure to, by the figure's place.
	Targets map[document.Span][]chat.Target `json:"-"`

	// Discusses is set for a reply in a thread that a document opened.
	Discusses bool       `json:"-"`
	Reply     fact.Reply `json:"reply,omitzero"`
	// Follows is the key of the message that it replies to. Answers is set if that asked for its figure.
	Follows string `json:"follows,omitempty"`
	Answers bool   `json:"-"`
}

// Version tells the versions of one source apart.
func (o *Origin) Version() string { return cmp.Or(o.SHA256, string(o.Edited)) }

func (o *Origin) isMessageIn(thread chat.Thread) bool { return !o.IsDocument() && o.Thread == thread }

// States reports whether the source gives the design a value for a policy's quantity.
func (o *Origin) States(quantity string) bool {
	return slices.ContainsFunc(o.Facts, func(f fact.Fact) bool {
		f, is := f.As(quantity)
		return is && f.Example == 0 && f.Stance == fact.Asserted
	})
}

// Bounds reports whether the source may set a limit.
func (o *Origin) Bounds() bool {
	return slices.ContainsFunc(o.Facts, func(f fact.Fact) bool { return f.Bounded && f.Firm() })
}

// Cite returns a reference to a part of the source.
func (o *Origin) Cite(to evidence.RefersTo, at document.Span) evidence.Reference {
	return evidence.Reference{To: to, Source: o.Key, Span: at}
}

// CiteFigure returns a reference to one of the source's figures. One in words has no digits that give its value, so it is quoted.
func (o *Origin) CiteFigure(f fact.Figure) evidence.Reference {
	if f.Worded {
		return o.Cite(evidence.Quote, f.Span)
	}
	return evidence.Reference{To: evidence.Figure, Source: o.Key, Span: f.Span, Unit: f.Unit.Symbol}
}

// A Statement is a fact in its source, taken for a quantity.
type Statement struct {
	fact.Fact

	Source *Origin
	Of     *Quantity
	// Output, if it is set, is where a run has the value, whose notation only a checker reads.
	Output *evidence.Reference

	// Rule names the one by which a message's figure was resolved, and Section is where a document has its own.
	Rule, Section string

	// points marks a shift of a percentage: 5 % less than 40 % is 35 %.
	points bool
	// called digests the words that it is said of. The graph keeps no word of a message.
	called []uint32
}

// Cite returns a reference to the statement's figure.
func (s Statement) Cite() evidence.Reference {
	if s.Output != nil {
		return *s.Output
	}
	return s.Source.CiteFigure(s.Figure)
}

// Place returns a reference to where the statement is.
func (s Statement) Place() evidence.Reference { return s.Source.Cite(evidence.Place, s.Span) }

// Total returns the value that a statement gives, in SI units.
func (s Statement) Total() float64 {
	switch {
	case s.Remainder:
		_, value := s.remainder()
		return value
	case s.Times != nil:
		return s.Times.Value * s.SI()
	}
	return s.SI()
}
