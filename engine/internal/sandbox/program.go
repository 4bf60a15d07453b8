package sandbox

import (
	"context"
	"sync/atomic"

	"github.com/threadrev/threadrev/engine/internal/sandbox/internal/meter"
)

// A program is a module on its way to native code. Unless the disk cache has it, that takes a second or two.
type program struct {
	// retire abandons compilation, unless the disk cache will keep its result.
	retire func()

	compiled chan struct{} // closed once native or err is set
	native   *machine
	err      error

	description atomic.Pointer[description]
}

func loadProgram(ctx context.Context, code []byte, cache diskCache, cores, compiler chan struct{}) *program {
	ctx, cancel := context.WithCancel(ctx)
	p := &program{compiled: make(chan struct{})}
	p.retire = func() {
		if cache == "" {
			cancel()
		}
	}
	go func() {
		defer close(p.compiled)
		defer cancel()
		if p.native = cache.load(ctx, cores); p.native == nil {
			p.native, p.err = compile(ctx, code, cache, cores, compiler)
		}
	}()
	return p
}

func failedProgram(err error) *program {
	p := &program{compiled: make(chan struct{}), err: err}
	close(p.compiled)
	return p
}

func compile(ctx context.Context, code []byte, cache diskCache, cores, compiler chan struct{}) (*machine, error) {
	metered, err := meter.Rewrite(code)
	if err != nil {
		return nil, err
	}
	if err := checkImports(metered.Imports); err != nil {
		return nil, err
	}
	select {
	case compiler <- struct{}{}:
		defer func() { <-compiler }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	return cache.compile(ctx, metered, cores)
}

// exchange gives stdin to the module and returns what it wrote.
func (p *program) exchange(ctx context.Context, stdin []byte, limits Limits) ([]byte, error) {
	select {
	case <-p.compiled:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.native.run(&call{caller: ctx, stdin: stdin, limits: limits})
}

// failed reports whether the module has turned out not to compile.
func (p *program) failed() bool {
	select {
	case <-p.compiled:
		return p.err != nil
	default:
		return false
	}
}

func (p *program) close() {
	<-p.compiled
	if p.native != nil {
		p.native.close()
	}
}
