// Package plugins embeds the built-in checkers.
//
// Each folder here with a main.go is a checker written on the SDK. Its module
// is committed beside it, so that go install needs no second toolchain step.
// Rebuild them all with go generate ./plugins, or one with
//
//	go run ./plugins/internal/generate -dir plugins rc
package plugins

import (
	"embed"
	"strings"
)

//go:generate go run ./internal/generate

//go:embed *.wasm
var modules embed.FS

// Builtin returns the code of each built-in checker, by name.
func Builtin() map[string][]byte {
	// Reading what the compiler embedded cannot fail.
	entries, _ := modules.ReadDir(".")
	builtin := make(map[string][]byte, len(entries))
	for _, entry := range entries {
		builtin[strings.TrimSuffix(entry.Name(), ".wasm")], _ = modules.ReadFile(entry.Name())
	}
	return builtin
}
