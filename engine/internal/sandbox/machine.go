package sandbox

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/tetratelabs/wazero"

	"github.com/threadrev/threadrev/engine/internal/sandbox/internal/meter"
)

// The exports by which a module is run.
const (
	commandEntry = "_start"
	reactorInit  = "_initialize"
	reactorEntry = "check"
)

// A machine is a module that has been compiled, and is ready to run.
type machine struct {
	runtime     wazero.Runtime
	cache       wazero.CompilationCache // may be nil
	module      wazero.CompiledModule
	entry       string
	globals     []string
	memoryBytes int64
	cores       chan struct{}

	// For a reactor only.
	snapshot atomic.Pointer[snapshot]
	idle     chan *instance
}

func newMachine(ctx context.Context, config wazero.RuntimeConfig, mod *meter.Module, cores chan struct{}) (*machine, error) {
	m := &machine{
		runtime: wazero.NewRuntimeWithConfig(ctx, config),
		globals: mod.Globals, memoryBytes: mod.MemoryBytes,
		cores: cores, idle: make(chan *instance, cap(cores)),
	}
	if err := m.load(ctx, mod.Code); err != nil {
		m.close()
		return nil, err
	}
	return m, nil
}

func (m *machine) load(ctx context.Context, code []byte) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("invalid WebAssembly: %v", r)
		}
	}()
	if m.module, err = m.runtime.CompileModule(ctx, code); err != nil {
		return fmt.Errorf("invalid WebAssembly: %w", err)
	}
	exports := m.module.ExportedFunctions()
	switch {
	case exports[commandEntry] != nil:
		m.entry = commandEntry
	case exports[reactorEntry] != nil:
		m.entry = reactorEntry
	default:
		return errors.New("not a checker: the module exports neither " + commandEntry + " nor " + reactorEntry)
	}
	return provideHost(context.WithoutCancel(ctx), m.runtime, m.module.ImportedFunctions())
}

// run makes one call and returns its stdout.
func (m *machine) run(c *call) ([]byte, error) {
	select {
	case m.cores <- struct{}{}:
		defer func() { <-m.cores }()
	case <-c.caller.Done():
		return nil, c.caller.Err()
	}
	ctx := c.begin()
	in, err := m.acquire(ctx, c)
	if err != nil {
		if fault := c.verdict(err); fault != nil {
			return nil, fault
		}
		return nil, errors.New("the module exited while it was starting")
	}
	_, err = in.entry.Call(ctx)
	m.release(in, err == nil)
	return c.stdout, c.verdict(err)
}

// acquire returns an instance in the state that every run starts from.
func (m *machine) acquire(ctx context.Context, c *call) (*instance, error) {
	select {
	case in := <-m.idle:
		if in.memory.limit == c.limits.MemoryBytes {
			in.restore(m.snapshot.Load(), c)
			return in, nil
		}
		in.close()
	default:
	}
	in, err := m.instantiate(ctx, c)
	if err != nil || m.entry == commandEntry {
		return in, err
	}
	if err := m.initialize(ctx, in, c); err != nil {
		in.close()
		return nil, err
	}
	in.restore(m.snapshot.Load(), c)
	return in, nil
}

// initialize gives a new instance of a reactor the snapshot's size, and first
// takes the snapshot if there is none.
func (m *machine) initialize(ctx context.Context, in *instance, c *call) error {
	if s := m.snapshot.Load(); s != nil {
		if !in.growTo(s.size) {
			return c.memoryLimit()
		}
		return nil
	}
	if init := in.module.ExportedFunction(reactorInit); init != nil {
		// The request is withheld, or the snapshot could carry it into later runs.
		stdin := c.stdin
		c.stdin = nil
		if _, err := init.Call(ctx); err != nil {
			return err
		}
		c.stdin, c.stdout, c.stderr, c.stderrBytes = stdin, nil, nil, 0
	}
	if c.fault == nil {
		// Initialization is deterministic, so rivals hold the same state.
		m.snapshot.CompareAndSwap(nil, in.capture(c))
	}
	return c.fault
}

// release keeps an instance if the snapshot can restore it. Memory cannot
// shrink, so one that grew is dropped, which also returns the memory.
func (m *machine) release(in *instance, healthy bool) {
	in.memory.call = nil
	if s := m.snapshot.Load(); healthy && s != nil && in.memory.size == s.size {
		select {
		case m.idle <- in:
			return
		default:
		}
	}
	in.close()
}

// close frees the machine, which must have no run in progress.
func (m *machine) close() {
	for len(m.idle) > 0 {
		(<-m.idle).close()
	}
	_ = m.runtime.Close(context.Background())
	if m.cache != nil {
		_ = m.cache.Close(context.Background())
	}
}
