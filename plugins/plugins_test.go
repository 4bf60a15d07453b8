package plugins_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/threadrev/threadrev/plugins"
)

func TestEveryCheckerIsEmbedded(t *testing.T) {
	builtin := plugins.Builtin()
	mains, _ := filepath.Glob("*/main.go")
	if len(mains) == 0 || len(mains) != len(builtin) {
		t.Errorf("%d modules are embedded for %q: run go generate ./plugins", len(builtin), mains)
	}
	for _, main := range mains {
		if name := filepath.Dir(main); !bytes.HasPrefix(builtin[name].Code, []byte("\x00asm")) {
			t.Errorf("%s has no module", name)
		} else if fmt.Sprintf("%x", sha256.Sum256(builtin[name].Code)) != builtin[name].SHA256 {
			t.Errorf("SHA256SUMS is wrong for %s: run go generate ./plugins", name)
		}
	}
}
