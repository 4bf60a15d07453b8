package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/threadrev/threadrev/engine/internal/schema"
)

// ErrNoDescription means that a module does not describe itself, which is allowed.
var ErrNoDescription = errors.New("the module does not describe itself")

type description struct {
	Description
	outputs *schema.Schema
	err     error
}

// describe asks the module once, unless a limit or the caller cut it short.
// Tight limits on a run do not apply, but generous ones do.
func (p *program) describe(ctx context.Context, limits Limits) *description {
	if d := p.description.Load(); d != nil {
		return d
	}
	stdout, err := p.exchange(ctx, []byte(`{"describe":true}`), Limits{
		Time:        max(limits.Time, DefaultLimits.Time),
		MemoryBytes: max(limits.MemoryBytes, DefaultLimits.MemoryBytes),
		OutputBytes: DefaultLimits.OutputBytes,
	})
	d := &description{}
	switch {
	case ctx.Err() != nil:
		return &description{err: ctx.Err()}
	case errors.As(err, new(limitError)):
		return &description{err: fmt.Errorf("describe: %w", err)}
	case p.failed():
		d.err = p.err
	case err != nil:
		d.err = fmt.Errorf("%w: %w", ErrNoDescription, err)
	default:
		d.err = d.read(stdout)
	}
	p.description.Store(d)
	return d
}

func (d *description) read(stdout []byte) error {
	var said Description
	if len(stdout) == 0 {
		return ErrNoDescription
	}
	if err := decodeReply(stdout, &said); err != nil {
		return fmt.Errorf("describe: %w", err)
	}
	switch {
	case said.Name == "": // it took the question for a request
		return ErrNoDescription
	case said.Version == "" || !isObject(said.Inputs) || !isObject(said.Outputs):
		return errors.New("invalid description: it needs a version, and schemas for inputs and outputs")
	}
	if err := json.Unmarshal(said.Outputs, &d.outputs); err != nil {
		return fmt.Errorf("invalid description: outputs: %w", err)
	}
	d.Description = said
	return nil
}
