// Package rig assembles the real engine for tests, on a store in memory.
package rig

import (
	"log/slog"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/fixtures/pgtest"
)

// A test binary compiles the checkers and loads the default pack once.
var (
	sharedSandbox   = sync.OnceValues(func() (*sandbox.Sandbox, error) { return sandbox.New("") })
	defaultPolicies = sync.OnceValues(func() (*policy.Set, error) { return policy.Load(policy.Default()) })
)

// A Rig is what an engine is made from, with its parts in view. It has no surface and no queue.
type Rig struct {
	conversation.Config

	DB      *store.Store
	Sandbox *sandbox.Sandbox
}

// New returns a rig whose policies are the default pack and, unless it is empty, an HCL file.
func New(t testing.TB, hcl string) Rig {
	t.Helper()
	db, err := store.OpenMemory(t.Context())
	Must(t, err)
	return On(t, db, hcl)
}

// OnBoth runs a test with a rig on each kind of database.
func OnBoth(t *testing.T, test func(*testing.T, Rig)) {
	t.Run("sqlite", func(t *testing.T) { test(t, New(t, "")) })
	t.Run("postgres", func(t *testing.T) {
		db, err := store.Connect(t.Context(), pgtest.Start(t).Database())
		Must(t, err)
		test(t, On(t, db, ""))
	})
}

// On is New with a given store, which it closes when the test ends.
func On(t testing.TB, db *store.Store, hcl string) Rig {
	t.Helper()
	t.Cleanup(func() { Must(t, db.Close()) })
	box, err := sharedSandbox()
	Must(t, err)
	set, err := defaultPolicies()
	if hcl != "" {
		set, err = policy.Load(policy.Default(), policy.Pack{Path: "test", Files: fstest.MapFS{"test.hcl": {Data: []byte(hcl)}}})
	}
	Must(t, err)
	reviewer := &review.Reviewer{Index: workspace.New(db, set), Policies: set, Sandbox: box, Store: db, Now: time.Now}
	return Rig{conversation.Config{Reviewer: reviewer, Planner: rules.Planner{}, Store: db, Log: slog.New(slog.DiscardHandler)}, db, box}
}

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
