//go:build !wasm

package sdk

import "embed"

// Source holds this package and those below it, for "threadrev plugin new" to
// copy beside a checker. It is not part of a checker's module.
//
//go:embed *.go internal units
var Source embed.FS
