package sandbox_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/sandbox"
	w "github.com/threadrev/threadrev/engine/internal/sandbox/internal/wasmtest"
)

var tiny = sandbox.NewModule(w.Module{Body: w.Reply}.Code())

func TestCommandModule(t *testing.T) {
	s, m := open(t, ""), build(t, "command")
	const inputs = `{"a": 2, "b": 3}`
	ids := map[string]bool{}
	for range 3 {
		res := run(t, s, m, inputs, patient)
		wantOutputs(t, res, `{"runs":1,"sum":5}`)
		if res.Checker != "sum" || res.Version != "7" || string(res.Inputs) != inputs || res.Checks == nil ||
			!regexp.MustCompile(`^sum-\d{8}T\d{6}Z-[0-9a-f]+$`).MatchString(res.RunID) || ids[res.RunID] {
			t.Errorf("the host's fields are wrong in %s", asJSON(res))
		}
		ids[res.RunID] = true
	}
	if _, err := s.Describe(t.Context(), m); !errors.Is(err, sandbox.ErrNoDescription) {
		t.Errorf("Describe: %v, want ErrNoDescription", err)
	}
}

func TestBadRequests(t *testing.T) {
	s := open(t, "")
	for _, inputs := range []string{"", "null", "[]", `{"a":NaN}`, `{},"describe":true,"x":{}`} {
		res := run(t, s, tiny, inputs, patient)
		if wantFault(t, res, "inputs: must be a JSON object"); string(res.Inputs) != "{}" {
			t.Errorf("inputs %q were echoed as %s", inputs, res.Inputs)
		}
	}
	res, _ := s.Run(t.Context(), tiny, sandbox.Request{Checker: "tiny", Version: "2", Inputs: []byte("{}")}, patient)
	wantFault(t, res, `it is from "tiny" version "1", not "tiny" version "2"`)
}

func TestWrongDigestSpoilsNothing(t *testing.T) {
	s := open(t, "")
	impostor := sandbox.Module{SHA256: tiny.SHA256, Code: w.Module{Body: w.Reply + w.Return}.Code()}
	for range 2 {
		wantFault(t, run(t, s, impostor, "{}", patient), "wrong digest")
		wantOutputs(t, run(t, s, tiny, "{}", patient), "{}")
	}
}

func TestDescribeReportsWhatIsWrong(t *testing.T) {
	s := open(t, "")
	for cause, code := range map[string][]byte{
		"not a WebAssembly module": []byte("text"),
		"invalid description":      w.Module{Body: w.Reply, Text: `{"name":"tiny"}`}.Code(),
		"trap: unreachable":        w.Module{Body: w.Unreachable}.Code(),
	} {
		if _, err := s.Describe(t.Context(), sandbox.NewModule(code)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestCancellationIsTheCallersError(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	endless := sandbox.NewModule(w.Module{Body: w.Loop + w.Br + "\x00" + w.End}.Code())
	_, err := open(t, "").Run(ctx, endless, sandbox.Request{Inputs: []byte("{}")}, sandbox.Limits{Time: time.Hour})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestUseAfterClose(t *testing.T) {
	s := open(t, "")
	shut(t, s)
	s.Preload(tiny)
	if _, err := s.Run(t.Context(), tiny, sandbox.Request{}, patient); !errors.Is(err, sandbox.ErrClosed) {
		t.Errorf("got %v, want ErrClosed", err)
	}
}

func TestConcurrentRunsKeepToThemselves(t *testing.T) {
	s := open(t, "")
	var wg sync.WaitGroup
	for worker := range 8 {
		wg.Go(func() {
			for i := range 200 {
				r := 1000*worker + i + 1
				res := run(t, s, rc, fmt.Sprintf(`{"R_ohm":%d,"time_constants":1,"capacitances":[{"label":"a","C_F":1}]}`, r), patient)
				wantOutputs(t, res, fmt.Sprintf(`{"per_capacitance":{"a":{"RC_s":%d,"t_time_constants_s":%d}}}`, r, r))
			}
		})
	}
	wg.Wait()
}

func TestMemoryStaysFlat(t *testing.T) {
	s := open(t, "")
	after := func(runs int) int64 {
		for range runs {
			wantOutputs(t, run(t, s, tiny, "{}", patient), "{}")
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	if before, then := after(1000), after(100_000); then-before > 512<<10 {
		t.Errorf("the heap grew from %d to %d bytes", before, then)
	}
}

// Streamlined code must still resume where Go's runtime sends it.
func TestGoRuntimeSurvivesStreamlining(t *testing.T) {
	m, dir := build(t, "runtime"), t.TempDir()
	const want = `{"collected":true,"depth":20000,"recovered":["nil","index","divide","custom"],"reflected":42,"relayed":1000}`
	for range 2 { // compiled, and then from the cache
		s := open(t, dir)
		wantOutputs(t, run(t, s, m, "{}", patient), want)
		shut(t, s)
	}
}

func TestDiskCache(t *testing.T) {
	dir := t.TempDir()
	use := func(dir string) {
		t.Helper()
		s := open(t, dir)
		wantOutputs(t, run(t, s, tiny, "{}", patient), "{}")
		shut(t, s)
	}
	entry := func() (string, os.FileInfo) {
		t.Helper()
		paths, _ := filepath.Glob(filepath.Join(dir, tiny.SHA256, "wazero*", "*[0-9a-f][0-9a-f]"))
		if len(paths) != 1 {
			t.Fatalf("the cache holds %q, want one entry", paths)
		}
		info, err := os.Stat(paths[0])
		if err != nil {
			t.Fatal(err)
		}
		return paths[0], info
	}

	use(dir)
	path, first := entry()
	use(dir)
	if _, second := entry(); !os.SameFile(first, second) {
		t.Error("a warm entry was written again")
	}

	if err := os.Truncate(path, first.Size()/2); err != nil {
		t.Fatal(err)
	}
	use(dir)
	if _, repaired := entry(); repaired.Size() != first.Size() {
		t.Error("a damaged entry was not replaced")
	}

	// The shell's functions are empty, and must never be compiled in place of a lost entry.
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	use(dir)
	use(dir)

	shells, _ := filepath.Glob(filepath.Join(dir, tiny.SHA256, "*.wasm"))
	for _, damage := range []int64{100, 12, 0} {
		if len(shells) != 1 || os.Truncate(shells[0], damage) != nil {
			t.Fatalf("the cache holds the shells %q, want one", shells)
		}
		use(dir)
	}

	use(filepath.Join(path, "under a file")) // unwritable, even for root
}
