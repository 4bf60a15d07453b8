// Package plugins embeds the built-in checkers.
//
// Each folder here with a main.go is a checker written on the SDK. Its module
// is committed beside it, so that go install needs no second toolchain step.
// Rebuild them all with go generate ./plugins, or one with
//
//	go run ./plugins/internal/generate -dir plugins rc
package plugins

import (
	_ "embed"
	"strings"

	"github.com/threadrev/threadrev/plugins/internal/equation"
)

//go:generate go run ./internal/generate

// An embed.FS would copy them all at every start.
var (
	//go:embed equation.wasm
	equationCode []byte
	//go:embed formula.wasm
	formula []byte
	//go:embed rc.wasm
	rc []byte
	//go:embed route.wasm
	route []byte
	//go:embed sheet.wasm
	sheet []byte
)

// sums lists the modules' digests as sha256sum does. Hashing them at every start would cost a tenth of a small review.
//
//go:embed SHA256SUMS
var sums string

// Calculator is the name of the checker that nearly every review needs.
const Calculator = "formula"

// A Module is a checker's code, which must not be modified, with its SHA-256.
type Module struct {
	SHA256 string
	Code   []byte
}

// Builtin returns each built-in checker, by name.
func Builtin() map[string]Module {
	codes, modules := map[string][]byte{"equation": equationCode, "formula": formula, "rc": rc, "route": route, "sheet": sheet}, map[string]Module{}
	for line := range strings.Lines(sums) {
		digest, file, _ := strings.Cut(line, "  ")
		name := strings.TrimSuffix(strings.TrimSpace(file), ".wasm")
		modules[name] = Module{digest, codes[name]}
	}
	return modules
}

// Equations lets a policy's formulas be checked at load, by the code that the equation checker evaluates them with.
type Equations = equation.Scope
