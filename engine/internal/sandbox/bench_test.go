package sandbox_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/plugins"
)

var (
	rc        = sandbox.NewModule(plugins.Builtin()["rc"].Code)
	rcRequest = sandbox.Request{Checker: "rc", Version: "1", Inputs: json.RawMessage(
		`{"R_ohm":470,"threshold":0.999,"timer_s":2.5,` +
			`"capacitances":[{"label":"text","C_F":680e-6},{"label":"figure","C_F":750e-6}],` +
			`"printed":[{"label":"worked","value_s":2.435,"against":["text","figure"]}]}`)}
)

// rcInPython does the sums of rcRequest and answers in the same form.
const rcInPython = `
import json, math, sys
i = json.load(sys.stdin)["inputs"]
per, checks = {}, []
for c in i["capacitances"]:
    rc = i["R_ohm"] * c["C_F"]
    per[c["label"]] = {"RC_s": rc, "t_threshold_s": -rc * math.log1p(-i["threshold"]),
                       "fraction_at_timer": -math.expm1(-i["timer_s"] / rc)}
for p in i["printed"]:
    for label in p["against"]:
        t = per[label]["t_threshold_s"]
        checks.append({"name": p["label"] + "_matches_" + label, "pass": abs(t - p["value_s"]) <= 0.0005,
                       "expected": p["value_s"], "actual": t})
for label, r in per.items():
    t = r["t_threshold_s"]
    checks.append({"name": label + "_reaches_threshold_by_timer", "pass": t <= i["timer_s"],
                   "expected": i["timer_s"], "actual": t})
json.dump({"outputs": {"per_capacitance": per}, "checks": checks}, sys.stdout)
`

func runRC(tb testing.TB, s *sandbox.Sandbox) sandbox.Response {
	res, err := s.Run(tb.Context(), rc, rcRequest, sandbox.DefaultLimits)
	if err != nil || res.Error != nil || len(res.Checks) != 4 {
		tb.Errorf("Run = %s, %v", asJSON(res), err)
	}
	return res
}

// warmCache returns a cache folder that holds rc.
func warmCache(tb testing.TB) string {
	dir := tb.TempDir()
	s := open(tb, dir)
	s.Preload(rc)
	shut(tb, s)
	return dir
}

// BenchmarkRun times warm runs through the whole host path, beside the same
// sums in a Python subprocess.
func BenchmarkRun(b *testing.B) {
	s := open(b, warmCache(b))
	want := runRC(b, s)

	var python time.Duration
	b.Run("python", func(b *testing.B) {
		// Asking for the real path keeps a version manager's shim out of the time,
		// and -I -S keeps installed packages out of it.
		path, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
		if err != nil {
			b.Skip("python3 is not installed")
		}
		for b.Loop() {
			cmd := exec.Command(strings.TrimSpace(string(path)), "-I", "-S", "-c", rcInPython)
			cmd.Stdin = bytes.NewReader([]byte(asJSON(rcRequest)))
			out, err := cmd.Output()
			var got sandbox.Response
			if err != nil || json.Unmarshal(out, &got) != nil || len(got.Checks) != len(want.Checks) ||
				math.Abs(got.Checks[0].Actual.(float64)-want.Checks[0].Actual.(float64)) > 1e-12 {
				b.Fatalf("python gave %s, %v", out, err)
			}
		}
		python = b.Elapsed() / time.Duration(b.N)
	})
	b.Run("sandbox", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			runRC(b, s)
		}
		if python > 0 {
			b.ReportMetric(float64(python)*float64(b.N)/float64(b.Elapsed()), "x-python")
		}
	})
	b.Run("all-cores", func(b *testing.B) {
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				runRC(b, s)
			}
		})
	})
}

// BenchmarkFirstUse times a sandbox's whole life in a small review, which runs
// formula and then rc, and reports when the answers came.
func BenchmarkFirstUse(b *testing.B) {
	formula := sandbox.NewModule(plugins.Builtin()["formula"].Code)
	request := sandbox.Request{Inputs: json.RawMessage(
		`{"documents":[{"blocks":[{"kind":"paragraph","text":"I = 120 / 470 = 0.355 A"}]}]}`)}
	life := func(b *testing.B, cache string) (answered time.Duration) {
		start := time.Now()
		s := open(b, cache)
		defer shut(b, s)
		s.Preload(formula)
		s.Preload(rc)
		if res, err := s.Run(b.Context(), formula, request, sandbox.DefaultLimits); err != nil || len(res.Checks) != 1 {
			b.Fatalf("Run = %s, %v", asJSON(res), err)
		}
		runRC(b, s)
		return time.Since(start)
	}
	lives := func(b *testing.B, cache func() string) {
		var answered time.Duration
		for b.Loop() {
			answered += life(b, cache())
		}
		b.ReportMetric(answered.Seconds()*1000/float64(b.N), "ms-to-answer")
	}
	b.Run("no-cache", func(b *testing.B) { lives(b, func() string { return "" }) })
	b.Run("empty-cache", func(b *testing.B) { lives(b, b.TempDir) })
	b.Run("warm-cache", func(b *testing.B) {
		dir := b.TempDir()
		life(b, dir)
		lives(b, func() string { return dir })
	})
}

// BenchmarkLargeRequest times a request of 0.4 MB, whose response is 2 MB.
func BenchmarkLargeRequest(b *testing.B) {
	items := make([]string, 10_000)
	for i := range items {
		items[i] = fmt.Sprintf(`{"label":"candidate%d","C_F":%de-7}`, i, i+1)
	}
	req := rcRequest
	req.Inputs = []byte(`{"R_ohm":470,"threshold":0.999,"capacitances":[` + strings.Join(items, ",") + `],"V":120,"time_constants":3}`)
	s := open(b, warmCache(b))
	runRC(b, s)
	for b.Loop() {
		if res, err := s.Run(b.Context(), rc, req, sandbox.DefaultLimits); err != nil || res.Error != nil {
			b.Fatal(asJSON(res.Error), err)
		}
	}
}

// BenchmarkFlatMemory reports the process's resident memory on Linux after
// 1,000 runs and after 100,000 more.
func BenchmarkFlatMemory(b *testing.B) {
	s := open(b, warmCache(b))
	residentAfter := func(runs int) float64 {
		for range runs {
			runRC(b, s)
		}
		debug.FreeOSMemory()
		statm, err := os.ReadFile("/proc/self/statm")
		var size, resident int
		if _, scanErr := fmt.Sscan(string(statm), &size, &resident); err != nil || scanErr != nil {
			b.Skip("resident memory is not known on this system")
		}
		return float64(resident*os.Getpagesize()) / (1 << 20)
	}
	for b.Loop() {
		b.ReportMetric(residentAfter(1000), "MB-before")
		b.ReportMetric(residentAfter(100_000), "MB-after")
	}
}
