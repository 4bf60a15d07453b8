// Package evidence is the record behind every card: the sources that were
// quoted, the runs that were made, and a hash-chained log of what happened.
package evidence

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/engine/sandbox"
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

// The first group is read from a source, and the second from a run.
const (
	Figure   RefersTo = "figure"   // the number at Span, in Unit
	Quote    RefersTo = "quote"    // the text at Span
	Place    RefersTo = "place"    // where Span is
	Whole    RefersTo = "source"   // the source, by its name
	Gap      RefersTo = "gap"      // why the source, or its gap number Span.Block, could not be read
	Output   RefersTo = "output"   // the value at Path, in Unit, shown in As
	Constant RefersTo = "constant" // the input at Path, which a policy declared
	Check    RefersTo = "check"    // the check named Path
	Failure  RefersTo = "failure"  // the run's error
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
	As     string        `json:"as,omitempty"`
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
}

// Digest returns the SHA-256 of data, in hexadecimal.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
