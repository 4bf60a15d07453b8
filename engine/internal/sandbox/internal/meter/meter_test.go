package meter_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/threadrev/threadrev/engine/internal/sandbox/internal/meter"
	w "github.com/threadrev/threadrev/engine/internal/sandbox/internal/wasmtest"
	"github.com/threadrev/threadrev/plugins"
)

// execute runs a module and returns its global and how often it refuelled.
// It is given no fuel, so it asks at every burn.
func execute(t *testing.T, code []byte) (global uint64, burns int) {
	t.Helper()
	ctx := t.Context()
	r := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter())
	defer r.Close(ctx)
	provide := func(module, name string, fn any) {
		if _, err := r.NewHostModuleBuilder(module).NewFunctionBuilder().WithFunc(fn).Export(name).Instantiate(ctx); err != nil {
			t.Fatal(err)
		}
	}
	provide("wasi_snapshot_preview1", "fd_write", func(_ context.Context, _, _, _, _ uint32) uint32 { return 0 })
	provide(meter.HostModule, meter.RefuelFunc, func() uint32 { burns++; return 0 })
	m, err := r.InstantiateWithConfig(ctx, code, wazero.NewModuleConfig().WithStartFunctions("check"))
	if err != nil {
		t.Fatal(err)
	}
	return m.(experimental.InternalModule).Global(0).Get(), burns
}

func rewrite(t *testing.T, m w.Module) []byte {
	t.Helper()
	metered, err := meter.Rewrite(m.Code())
	if err != nil {
		t.Fatal(err)
	}
	return metered.Code
}

// gotos returns a function in the form that Go compiles to, which visits its
// sections in the given order, from 0, and folds their numbers into the global.
func gotos(order []int) w.Module {
	n := len(order)
	table := []byte{byte(n - 1)}
	next := make([]int, n)
	for i := range n {
		table = append(table, byte(i))
		next[order[i]] = order[(i+1)%n]
	}
	body := w.GlobalGet + "\x00" + w.LocalSet + "\x01" + w.Loop + strings.Repeat(w.Block, n) + w.LocalGet + "\x00" + w.BrTable + string(table)
	for i := range n {
		get := w.GlobalGet + "\x00"
		body += w.End + get + get + w.Add + get + w.Add + w.Const(i) + w.Add + w.GlobalSet + "\x00"
		if next[i] == 0 {
			body += w.Return
			continue
		}
		// The extra block takes the depth of one that has ended, which a direct jump must not mistake for it.
		body += []string{w.Block, w.Const(1) + w.If}[i%2] +
			w.Const(next[i]) + w.LocalSet + "\x00" + w.Br + string(rune(n-i)) + w.End + w.Unreachable
	}
	return w.Module{Body: body + w.End, ByGo: true}
}

func TestJumpsKeepTheirMeaningAndOnlyBackwardOnesBurn(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		order := []int{0}
		wantBurns := 1 // on entry
		for _, section := range dice.Perm(1 + dice.IntN(12)) {
			if section+1 < order[len(order)-1] {
				wantBurns++
			}
			order = append(order, section+1)
		}
		want, _ := execute(t, gotos(order).Code())
		if got, burns := execute(t, rewrite(t, gotos(order))); got != want || burns != wantBurns {
			t.Fatalf("order %v: got %d with %d burns, want %d with %d", order, got, burns, want, wantBurns)
		}
	}
}

func TestWhatBurns(t *testing.T) {
	fill := func(n int) string { return w.Const(0) + w.Const(0) + w.Const(n) + w.MemoryFill }
	callHelper := w.Const(0) + w.Call + "\x02"
	for _, tc := range []struct {
		name, body string
		want       int
	}{
		{"a short leaf", "", 0},
		{"a caller", callHelper, 1},
		{"a caller that starts with a loop", w.Loop + callHelper + w.End, 1},
		{"a caller that skips its loop", w.Block + w.Br + "\x00" + w.Loop + w.End + w.End + callHelper, 1},
		{"a small fill", fill(100), 0},
		{"a large fill", fill(60_000), 1},
	} {
		if _, got := execute(t, rewrite(t, w.Module{Body: tc.body})); got != tc.want {
			t.Errorf("%s burned %d times, want %d", tc.name, got, tc.want)
		}
	}
}

func BenchmarkRewrite(b *testing.B) {
	code := plugins.Builtin()["formula"].Code
	b.SetBytes(int64(len(code)))
	for b.Loop() {
		if _, err := meter.Rewrite(code); err != nil {
			b.Fatal(err)
		}
	}
}
