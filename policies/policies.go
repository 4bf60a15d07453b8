// Package policies is the default pack: the engineering domains that Rev knows
// out of the box, the English that it reads, and the gates that say when it speaks.
package policies

import (
	"embed"

	"github.com/threadrev/threadrev/engine/policy"
	"github.com/threadrev/threadrev/plugins"
)

//go:embed *.hcl
var files embed.FS

// Default returns the default pack, with the built-in checkers.
func Default() policy.Pack {
	return policy.Pack{Path: "<default>", Files: files, Modules: plugins.Builtin()}
}
