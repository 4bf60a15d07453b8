package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/threadrev/threadrev/engine/internal/codecache"
	"github.com/threadrev/threadrev/engine/internal/sandbox/internal/meter"
)

// A diskCache is the folder for one module's native code, or empty for none.
//
// wazero validates and hashes a whole module before it looks in its cache, and
// on a hit has no use for the functions that it was given. So the native code is
// filed under the name of the module's shell, and a later process loads only that.
// This halves the time of a small review, and relies on wazero's file names, which a test checks.
type diskCache string

func cacheFor(root, digest string) diskCache {
	if root == "" {
		return ""
	}
	return diskCache(filepath.Join(root, digest))
}

func (c diskCache) shellPath() string {
	return filepath.Join(string(c), meter.Version()+"-"+runtime.GOARCH+".wasm")
}

// load returns the native code that an earlier process left, or nil if it is missing or damaged.
func (c diskCache) load(ctx context.Context, cores chan struct{}) *machine {
	if c == "" || codecache.Prepare(string(c)) != nil {
		return nil
	}
	code, err := os.ReadFile(c.shellPath())
	if err != nil {
		return nil
	}
	shell, err := meter.ReadShell(code)
	if err != nil {
		return nil
	}
	// A hit does not consult the context. A miss must fail, not compile the empty functions.
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	m, _ := compileIn(ctx, string(c), shell, cores)
	return m
}

// compile makes native code, where wazero can, and keeps it if that is possible.
func (c diskCache) compile(ctx context.Context, mod *meter.Module, cores chan struct{}) (*machine, error) {
	if c != "" {
		if m, err := c.fill(ctx, mod, cores); err == nil {
			return m, nil
		}
	}
	return newMachine(withWorkers(ctx), wazero.NewRuntimeConfig(), mod, cores)
}

// fill works in a folder of its own, so that no other process can find the shell's empty functions.
func (c diskCache) fill(ctx context.Context, mod *meter.Module, cores chan struct{}) (*machine, error) {
	scratch, err := os.MkdirTemp(string(c), "*"+codecache.Unfinished)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	whole, hollow := filepath.Join(scratch, "whole"), filepath.Join(scratch, "shell")
	m, err := compileIn(ctx, whole, mod, cores)
	if err != nil {
		return nil, err
	}
	// Compiling the shell is how to learn what wazero names its entry.
	shell := &meter.Module{Code: mod.Shell()}
	if empty, err := compileIn(ctx, hollow, shell, cores); err == nil {
		empty.close()
		_ = c.keep(whole, hollow, shell.Code) // failing costs only speed
	}
	return m, nil
}

// keep moves the entry in whole into the cache, under the name of the one in hollow.
func (c diskCache) keep(whole, hollow string, shell []byte) error {
	from, _ := fs.Glob(os.DirFS(whole), "*/*")
	to, _ := fs.Glob(os.DirFS(hollow), "*/*")
	if len(from) != 1 || len(to) != 1 {
		return errors.New("there is no native code to keep")
	}
	entry, draft := filepath.Join(string(c), to[0]), filepath.Join(hollow, "shell.wasm")
	if err := errors.Join(os.MkdirAll(filepath.Dir(entry), 0o700), os.WriteFile(draft, shell, 0o600)); err != nil {
		return err
	}
	defer codecache.Seal(string(c))
	return errors.Join(os.Rename(filepath.Join(whole, from[0]), entry), os.Rename(draft, c.shellPath()))
}

// primeWazero has wazero note its own version, which it does at first use and
// with no lock, before modules are loaded side by side.
var primeWazero = sync.OnceFunc(func() {
	ctx := context.Background()
	_ = wazero.NewRuntime(ctx).Close(ctx)
})

// compileIn loads a module with wazero's cache in dir.
func compileIn(ctx context.Context, dir string, mod *meter.Module, cores chan struct{}) (*machine, error) {
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		return nil, err
	}
	m, err := newMachine(withWorkers(ctx), wazero.NewRuntimeConfig().WithCompilationCache(cache), mod, cores)
	if err != nil {
		_ = cache.Close(ctx)
		return nil, err
	}
	m.cache = cache
	return m, nil
}

// withWorkers has wazero use every core. With one worker, it does not watch ctx.
func withWorkers(ctx context.Context) context.Context {
	return experimental.WithCompilationWorkers(ctx, max(2, runtime.GOMAXPROCS(0)))
}
