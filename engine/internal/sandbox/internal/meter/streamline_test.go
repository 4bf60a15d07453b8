package meter

import (
	"bytes"
	"testing"

	"github.com/threadrev/threadrev/plugins"
)

// Streamlining relies on the shape of Go's output. If a release changes that, checkers only get slower, and nothing else shows it.
func TestStreamliningRecognisesGosFunctions(t *testing.T) {
	sections, byGo := split(plugins.Builtin()["formula"].Code[len(header):])
	if !byGo {
		t.Fatal("Go no longer signs its modules as goProducer says")
	}
	s, resolved := streamliner{w: new(rewriter)}, uint64(0)
	s.w.addType(sections[secType]) // decoding checks indexes against these
	s.w.addGlobals(sections[secGlobal])
	r, functions := vector(sections[secCode])
	for range functions {
		code := r.sized()
		if code = code[localsSize(code):]; !bytes.HasPrefix(code, goPrologue) {
			continue
		}
		s.decode(code)
		if d, found := findDispatcher(s.decoded, code); found {
			if _, ok := d.resolve(nil, s.decoded); ok {
				resolved++
			}
		}
	}
	if resolved < functions*3/4 {
		t.Errorf("it resolves the jumps of only %d functions of %d, so Go now compiles them otherwise", resolved, functions)
	}
}
