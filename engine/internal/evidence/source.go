// Package evidence is the record behind every card: the sources that were
// quoted, the runs that were made, and a hash-chained log of what happened.
package evidence

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
)

// A Source is one version of a message, or of a document that a message carried.
type Source struct {
	Key     string       `json:"key"`
	Channel chat.Channel `json:"channel"`
	Thread  chat.Thread  `json:"thread"`
	TS      chat.TS      `json:"ts"`
	Edited  chat.TS      `json:"edited,omitempty"`
	Author  chat.Person  `json:"author"`
	// Name is a document's file name, and empty for a message.
	Name   string `json:"name,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
}

// IsDocument reports whether s is a document and not a message.
func (s Source) IsDocument() bool { return s.Name != "" }

// Message returns the key of the message that s is or came with.
func (s Source) Message() string { return s.Channel.ID + "/" + string(s.TS) }

// RefersTo tells what a Reference stands for.
type RefersTo string

// What is read from a source.
const (
	Figure  RefersTo = "figure"  // the number at Span, in Unit if it is printed without one
	Quote   RefersTo = "quote"   // the text at Span
	Name    RefersTo = "name"    // the text at Span, which names something
	Place   RefersTo = "place"   // where Span is
	Whole   RefersTo = "source"  // the source, by its name; to a checker, its content in the form that Path names
	Author  RefersTo = "author"  // who posted the source
	Date    RefersTo = "date"    // when it was posted
	Cell    RefersTo = "cell"    // the formula of the cell at Span
	Problem RefersTo = "problem" // why the source could not be read
	Gap     RefersTo = "gap"     // the source's gap number Span.Block
)

// What is read from a run.
const (
	Output   RefersTo = "output"   // the value at Path, in Unit
	Program  RefersTo = "program"  // the output at Path, which is a checker's own form of a derivation
	Constant RefersTo = "constant" // the input at Path, which a policy declared
	Formula  RefersTo = "formula"  // the input at Path, which a planner proposed
	Check    RefersTo = "check"    // the check named Path
	Failure  RefersTo = "failure"  // the run's error
)

// What is read from the policies.
const (
	Label RefersTo = "label" // of the quantity named Path
	Limit RefersTo = "limit" // on the input named Path; it has no bearing on a value
)

// A Reference points at something that is on record. It has no field that
// could hold a value, which is why a finding cannot state a number of its own.
type Reference struct {
	To     RefersTo      `json:"to"`
	Source string        `json:"source,omitempty"`
	Span   document.Span `json:"span,omitzero"`
	Run    string        `json:"run,omitempty"`
	Path   string        `json:"path,omitempty"`
	Unit   string        `json:"unit,omitempty"`
	// As is the unit to convert the value to.
	As string `json:"as,omitempty"`
	// Unsigned shows a value's size alone, where words give its direction: "over by 4 °C".
	Unsigned bool `json:"unsigned,omitempty"`
}

// A Run is one execution of a checker, with all that it takes to repeat it.
type Run struct {
	sandbox.Response
	Module   string         `json:"module_sha256"`
	Limits   sandbox.Limits `json:"limits"`
	Thread   chat.Thread    `json:"thread"`
	Revision chat.TS        `json:"revision"`
	// Origins says where each number in Inputs came from, by its JSON pointer.
	Origins map[string]Reference `json:"origins"`
	// Erased is set if it was given a source that has been deleted. It then has no inputs or outputs.
	Erased bool `json:"erased,omitempty"`
	// Occasion is zero for a run from format 2.
	Occasion Occasion `json:"occasion,omitzero"`
}

// An Occasion is why Rev went to work in a thread.
type Occasion struct {
	// Message is the key of the one that asked, and Gate the name of the gate that let it.
	Message string      `json:"message,omitempty"`
	By      chat.Person `json:"by"`
	Gate    string      `json:"gate,omitempty"`
	// Replacing is the id of the finding that had to be worked out again, if that is why.
	Replacing string `json:"replacing,omitempty"`
	// After is the key of the message that called for that, unless it made the finding stale and so is among its causes.
	After string `json:"after,omitempty"`
	// Unposted is set for a question that was asked outside the chat. Its message is not kept.
	Unposted bool `json:"unposted,omitempty"`
}

// NewID returns an identifier that is unique without asking the store.
func NewID(prefix string) string {
	var random [6]byte
	rand.Read(random[:])
	return prefix + "-" + hex.EncodeToString(random[:])
}

// Digest returns the SHA-256 of data, in hexadecimal.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// OutputOf refers to a run's output, by the names and indexes that lead to it.
func OutputOf(run, unit string, path ...any) Reference {
	var pointer []byte
	for _, step := range path {
		pointer = fmt.Appendf(pointer, "/%v", step)
	}
	return Reference{To: Output, Run: run, Path: string(pointer), Unit: unit}
}
