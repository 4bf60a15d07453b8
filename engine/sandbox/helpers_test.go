package sandbox_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/threadrev/threadrev/engine/sandbox"
)

func open(tb testing.TB, cacheDir string) *sandbox.Sandbox {
	tb.Helper()
	s, err := sandbox.New(cacheDir)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { shut(tb, s) })
	return s
}

func shut(tb testing.TB, s *sandbox.Sandbox) {
	tb.Helper()
	if err := s.Close(context.Background()); err != nil {
		tb.Error(err)
	}
}

func asJSON(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		return err.Error()
	}
	return string(text)
}
