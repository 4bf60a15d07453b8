// Package sandbox runs checkers: WASI modules that read a JSON request on
// stdin and write a JSON response on stdout.
//
// A module gets no files, network, environment, real clock, real randomness or
// memory of an earlier run, so its response depends on its request alone. It
// runs under limits on time, memory and output, and whatever it does wrong is
// reported in the response, not as an error of the caller's.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
)

// ErrClosed is returned by a Sandbox that is used after Close.
var ErrClosed = errors.New("sandbox is closed")

// A Sandbox loads modules once and runs them many times. It is safe for concurrent use.
type Sandbox struct {
	cacheDir string
	// cores admits one run a core, so that a burst neither piles up memory nor
	// makes runs miss their time limit by competing with each other.
	cores chan struct{}
	// compiler admits one compilation, which uses every core. Taking turns costs
	// no time, needs less memory, and has the first module ready sooner.
	compiler chan struct{}

	loading     context.Context
	stopLoading context.CancelFunc
	users       sync.WaitGroup

	mu       sync.Mutex
	programs map[string]*program // by digest; nil once closed
}

// New returns a Sandbox that keeps compiled code in cacheDir, or nowhere if
// that is empty. A cache that cannot be used costs only speed.
func New(cacheDir string) (*Sandbox, error) {
	primeWazero()
	s := &Sandbox{
		cacheDir: cacheDir, programs: map[string]*program{},
		cores: make(chan struct{}, runtime.GOMAXPROCS(0)), compiler: make(chan struct{}, 1),
	}
	s.loading, s.stopLoading = context.WithCancel(context.Background())
	return s, nil
}

// Run gives req to m. Every fault of the module or the request is a Response
// whose Error names the cause. The error is that of ctx, or ErrClosed.
func (s *Sandbox) Run(ctx context.Context, m Module, req Request, limits Limits) (Response, error) {
	p, err := s.enter(m)
	if err != nil {
		return Response{}, err
	}
	defer s.users.Done()
	res := Response{Checker: req.Checker, Version: req.Version}
	fault := p.check(ctx, req, limits.orDefault(), &res)
	if fault != nil && ctx.Err() != nil {
		return Response{}, ctx.Err()
	}
	res.finish(fault)
	return res, nil
}

// Describe asks m what it is. It returns ErrNoDescription if m does not say.
func (s *Sandbox) Describe(ctx context.Context, m Module) (Description, error) {
	p, err := s.enter(m)
	if err != nil {
		return Description{}, err
	}
	defer s.users.Done()
	d := p.describe(ctx, DefaultLimits)
	return d.Description, d.err
}

// Exchange gives m any bytes at all, and returns what it writes. It is for
// testing how a module takes what Run would never send. The error is why the
// module did not end normally.
func (s *Sandbox) Exchange(ctx context.Context, m Module, stdin []byte, limits Limits) ([]byte, error) {
	p, err := s.enter(m)
	if err != nil {
		return nil, err
	}
	defer s.users.Done()
	return p.exchange(ctx, stdin, limits.orDefault())
}

// Preload starts to load m in the background.
func (s *Sandbox) Preload(m Module) {
	if _, err := s.enter(m); err == nil {
		s.users.Done()
	}
}

// enter returns the program for m. On success the caller must call s.users.Done.
func (s *Sandbox) enter(m Module) (*program, error) {
	claimed := m.SHA256
	if !m.certain {
		m = NewModule(m.Code)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.programs == nil {
		return nil, ErrClosed
	}
	p := s.programs[m.SHA256]
	if claimed != "" && claimed != m.SHA256 {
		p = failedProgram(fmt.Errorf("wrong digest: the module's is %s, not %s", m.SHA256, claimed))
	} else if p == nil {
		p = loadProgram(s.loading, m.Code, cacheFor(s.cacheDir, m.SHA256), s.cores, s.compiler)
		s.programs[m.SHA256] = p
	}
	s.users.Add(1)
	return p, nil
}

// Close waits for the runs in progress and frees the modules. With a disk
// cache it also waits for compilation, so that a short-lived process leaves
// the cache warm for the next. If ctx ends first, compilation is abandoned.
func (s *Sandbox) Close(ctx context.Context) error {
	s.mu.Lock()
	programs := s.programs
	s.programs = nil
	s.mu.Unlock()

	done := make(chan struct{})
	go func() {
		defer close(done)
		s.users.Wait()
		for _, p := range programs {
			p.retire()
		}
		for _, p := range programs {
			p.close()
		}
	}()
	defer s.stopLoading()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
