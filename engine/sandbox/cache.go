package sandbox

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/threadrev/threadrev/engine/sandbox/internal/meter"
)

// A diskCache is the folder for one module's native code, or empty for none.
// wazero cannot be asked whether it holds a module, but a folder can.
type diskCache string

func cacheFor(root, digest string) diskCache {
	dir := filepath.Join(root, digest)
	if root == "" || os.MkdirAll(dir, 0o700) != nil {
		return ""
	}
	return diskCache(dir)
}

// entries lists wazero's finished files, which lie in a folder for each of its versions.
func (c diskCache) entries() (paths []string) {
	if c == "" {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(string(c)), "*/*")
	for _, name := range names {
		if !strings.HasSuffix(name, ".tmp") {
			paths = append(paths, filepath.Join(string(c), name))
		}
	}
	return paths
}

// warm may be wrong after an upgrade. The compilation then does not wait its turn.
func (c diskCache) warm() bool { return len(c.entries()) > 0 }

// compile makes native code, where wazero can, or reads it from the cache.
func (c diskCache) compile(ctx context.Context, mod *meter.Module, cores chan struct{}) (*machine, error) {
	// With one worker, wazero does not watch ctx.
	ctx = experimental.WithCompilationWorkers(ctx, max(2, runtime.GOMAXPROCS(0)))
	if c != "" {
		if m, err := c.compileCached(ctx, mod, cores); err == nil {
			return m, nil
		}
	}
	return newMachine(ctx, wazero.NewRuntimeConfig(), mod, cores)
}

func (c diskCache) compileCached(ctx context.Context, mod *meter.Module, cores chan struct{}) (*machine, error) {
	cache, err := wazero.NewCompilationCacheWithDir(string(c))
	if err != nil {
		return nil, err
	}
	config := wazero.NewRuntimeConfig().WithCompilationCache(cache)
	m, err := newMachine(ctx, config, mod, cores)
	if err != nil && ctx.Err() == nil {
		// wazero fails on a damaged entry, and on one that it cannot write. A
		// second try replaces the former, and finds the latter in memory.
		for _, path := range c.entries() {
			_ = os.Remove(path)
		}
		m, err = newMachine(ctx, config, mod, cores)
	}
	if err != nil {
		_ = cache.Close(ctx)
		return nil, err
	}
	m.cache = cache
	return m, nil
}
