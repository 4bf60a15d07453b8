package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tetratelabs/wazero/sys"
)

// A limitError is the fault of a run that passed one of its limits.
type limitError struct{ kind, limit string }

func (e limitError) Error() string { return e.kind + " limit of " + e.limit + " exceeded" }

// A call is everything that a module can reach during one run.
type call struct {
	caller   context.Context
	limits   Limits
	deadline time.Time
	fault    error // the limit that was passed, or why else the run must stop

	world       world
	stdin       []byte
	stdout      []byte
	stderr      []byte // its beginning only
	stderrBytes int64
}

type callKey struct{}

// begin starts the clock and returns the context that carries c to host functions.
func (c *call) begin() context.Context {
	c.deadline = time.Now().Add(c.limits.Time)
	return context.WithValue(c.caller, callKey{}, c)
}

// resume is the first step of every host function. It returns the call, or
// stops the module by panicking, which wazero turns into an error.
func resume(ctx context.Context) *call {
	c := ctx.Value(callKey{}).(*call)
	switch {
	case c.fault != nil:
	case c.caller.Err() != nil:
		c.fault = c.caller.Err()
	case time.Until(c.deadline) < 0:
		c.fault = limitError{"time", c.limits.Time.String()}
	default:
		return c
	}
	panic(c.fault)
}

func (c *call) write(fd uint32, p []byte) {
	const keptStderr = 512
	total := int64(len(c.stdout) + len(p))
	if fd == stderrFD {
		c.stderrBytes += int64(len(p))
		total = c.stderrBytes
	}
	switch {
	case total > c.limits.OutputBytes:
		c.fault = limitError{"output", formatBytes(c.limits.OutputBytes)}
		panic(c.fault)
	case fd == stderrFD:
		c.stderr = append(c.stderr, p[:min(len(p), keptStderr-len(c.stderr))]...)
	default:
		c.stdout = append(c.stdout, p...)
	}
}

func (c *call) memoryLimit() error {
	return limitError{"memory", formatBytes(c.limits.MemoryBytes)}
}

// verdict names the cause of a failed run, given the error from wazero.
func (c *call) verdict(err error) error {
	if c.fault != nil || err == nil {
		return c.fault
	}
	// What follows the first line is a stack trace of bare function numbers.
	cause, _, _ := strings.Cut(err.Error(), "\n")
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		if exit.ExitCode() == 0 {
			return nil
		}
		cause = fmt.Sprintf("exit status %d", exit.ExitCode())
	} else if _, trap, ok := strings.Cut(cause, "wasm error: "); ok {
		cause = "trap: " + trap
	} else if cause == "stack overflow" { // native code gives this trap bare
		cause = "trap: " + cause
	}
	if said, _, _ := bytes.Cut(bytes.TrimSpace(c.stderr), []byte("\n")); len(said) > 0 {
		return fmt.Errorf("%s (stderr: %q)", cause, said)
	}
	return errors.New(cause)
}

func (l Limits) orDefault() Limits {
	const addressable = 1 << 32
	return Limits{
		Time:        cmp.Or(l.Time, DefaultLimits.Time),
		MemoryBytes: min(cmp.Or(l.MemoryBytes, DefaultLimits.MemoryBytes), addressable),
		OutputBytes: cmp.Or(l.OutputBytes, DefaultLimits.OutputBytes),
	}
}

func formatBytes(n int64) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}
