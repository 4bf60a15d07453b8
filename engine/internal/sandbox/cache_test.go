package sandbox

import (
	"context"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/sandbox/internal/meter"
	w "github.com/threadrev/threadrev/engine/internal/sandbox/internal/wasmtest"
)

// The cache relies on how wazero files its entries, which is not a part of its API. If a release
// changes that, every start compiles again and nothing else shows it.
func TestWazeroFindsNativeCodeUnderTheShellsName(t *testing.T) {
	cache, cores := cacheFor(t.TempDir(), "module"), make(chan struct{}, 1)
	metered, err := meter.Rewrite(w.Module{Body: w.Reply, Text: "whole"}.Code())
	if err != nil {
		t.Fatal(err)
	}
	if cache.load(t.Context(), cores) != nil {
		t.Fatal("an empty cache has native code")
	}
	compiled, err := cache.fill(t.Context(), metered, cores)
	if err != nil {
		t.Fatal(err)
	}
	compiled.close()
	loaded := cache.load(t.Context(), cores)
	if loaded == nil {
		t.Fatal("wazero no longer keeps one file for a module, or no longer finds it by its name alone: see diskCache")
	}
	defer loaded.close()
	if stdout, err := loaded.run(&call{caller: context.Background(), limits: DefaultLimits}); string(stdout) != "whole" {
		t.Errorf("wazero ran the shell's empty functions, and not the cached code: %q, %v", stdout, err)
	}
}
