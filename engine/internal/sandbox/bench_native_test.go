package sandbox_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/plugins"
)

// timesItself is laid over the checker's package, to make a program that answers one request and prints how long that took.
const timesItself = `package main

import ("fmt"; "io"; "os"; "time")

func init() {
	request, _ := io.ReadAll(os.Stdin)
	began := time.Now()
	checker.Handle(request)
	fmt.Print(time.Since(began))
}`

func buildNative(b *testing.B) string {
	dir := b.TempDir()
	source, _ := filepath.Abs("../../../plugins/formula/zz.go")
	timer, overlay, program := filepath.Join(dir, "zz.go"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "formula")
	_ = os.WriteFile(timer, []byte(timesItself), 0o600) // the build fails without them
	_ = os.WriteFile(overlay, []byte(asJSON(map[string]any{"Replace": map[string]string{source: timer}})), 0o600)
	if log, err := exec.Command("go", "build", "-overlay", overlay, "-o", program, filepath.Dir(source)).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, log)
	}
	return program
}

// BenchmarkAgainstNative has formula read 1,000 workings, by turns in the sandbox and as a native program on one core.
func BenchmarkAgainstNative(b *testing.B) {
	var blocks []map[string]string
	for i := range 1000 {
		volts, amps := 5+i%43, 1+i%7
		for _, text := range []string{strings.Repeat("The bracket carries the module through the whole duty cycle. ", 3), fmt.Sprintf("P_%d = %d V × %d A = %d W", i, volts, amps, volts*amps)} {
			blocks = append(blocks, map[string]string{"kind": "paragraph", "text": text})
		}
	}
	inputs := asJSON(map[string]any{"read": []any{map[string]any{"blocks": blocks}}})
	s, module, program := open(b, ""), sandbox.NewModule(plugins.Builtin()["formula"].Code), buildNative(b)
	request := []byte(`{"inputs":` + inputs + `}`)
	exchange := func() time.Duration {
		began := time.Now()
		if response, err := s.Exchange(b.Context(), module, request, patient); err != nil || bytes.Count(response, []byte(`"verdict":"ok"`)) != 1000 {
			b.Fatalf("%.200s, %v", response, err)
		}
		return time.Since(began)
	}
	exchange()
	var sandboxed, native time.Duration
	for b.Loop() {
		cmd := exec.Command(program)
		cmd.Stdin, cmd.Env = bytes.NewReader(request), []string{"GOMAXPROCS=1"}
		printed, _ := cmd.Output() // a failure prints no time
		took, err := time.ParseDuration(string(printed))
		if err != nil {
			b.Fatal(err)
		}
		sandboxed, native = sandboxed+exchange(), native+took
	}
	b.ReportMetric(sandboxed.Seconds()*1000/float64(b.N), "sandbox-ms")
	b.ReportMetric(float64(sandboxed)/float64(native), "x-native")
}
