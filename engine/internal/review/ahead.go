package review

import (
	"bytes"
	"context"
	"encoding/json"
	"sync"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
)

// Anticipate begins to recalculate a workbook that is about to be reviewed, so that this overlaps with
// storing it and with reading its text. Call it before any session opens, and once at most.
func (r *Reviewer) Anticipate(ctx context.Context, doc *document.Document) {
	if !r.recalculates(doc) {
		return
	}
	box, name := r.Sandbox, r.Policies.Recalculator
	checker, ahead := r.Policies.Checkers[name], &headStart{Sandbox: box, checker: name}
	ahead.inputs = sync.OnceValue(func() []byte {
		inputs, _ := json.Marshal(readRequest(doc.Workbook)) // if it fails, no request is equal to it
		return inputs
	})
	ahead.response = sync.OnceValues(func() (sandbox.Response, error) {
		return box.Run(ctx, checker.Module, sandbox.Request{Checker: name, Inputs: ahead.inputs()}, checker.Limits)
	})
	go func() { _, _ = ahead.response() }() // whoever asks for the run gets its error
	r.Sandbox = ahead
}

// A headStart is a sandbox that has begun one run before it was asked to. A response depends on its request alone.
type headStart struct {
	Sandbox

	checker  string
	inputs   func() []byte
	response func() (sandbox.Response, error)
	taken    bool
}

func (h *headStart) Run(ctx context.Context, m sandbox.Module, req sandbox.Request, limits sandbox.Limits) (sandbox.Response, error) {
	if h.taken || req.Checker != h.checker || !bytes.Equal(req.Inputs, h.inputs()) {
		return h.Sandbox.Run(ctx, m, req, limits)
	}
	h.taken = true // two runs cannot have one id
	return h.response()
}
