package sandbox_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/plugins"
)

// disowned returns a module that no longer says that Go built it, and so is not streamlined.
func disowned(t *testing.T, code []byte) []byte {
	section := bytes.LastIndex(code, []byte("\x09producers"))
	if section < 0 {
		t.Fatal("Go no longer names itself in a producers section")
	}
	code = bytes.Clone(code)
	code[section+1] = 'q'
	return code
}

// verify repeats a run through the same rewrite, so only this shows that the rewrite keeps a module's meaning.
func TestStreamliningChangesNoResponse(t *testing.T) {
	var blocks []map[string]string
	for _, page := range []string{"calculations", "limits", "tutorial", "workbooks"} {
		text, err := os.ReadFile("../../../docs/" + page + ".md")
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(text) {
			blocks = append(blocks, map[string]string{"kind": "paragraph", "text": string(line)})
		}
	}
	reading, _ := json.Marshal(map[string]any{"read": []any{map[string]any{"blocks": blocks}}})
	s := open(t, "")
	for name, inputs := range map[string]string{"formula": string(reading), "rc": string(rcRequest.Inputs)} {
		code := plugins.Builtin()[name].Code
		got, want := run(t, s, sandbox.NewModule(code), inputs, patient), run(t, s, sandbox.NewModule(disowned(t, code)), inputs, patient)
		if got.Error != nil || len(got.Outputs) < 100 || !bytes.Equal(got.Outputs, want.Outputs) || asJSON(got.Checks) != asJSON(want.Checks) {
			t.Errorf("%s gives %.300s, and without streamlining %.300s", name, asJSON(got), asJSON(want))
		}
	}
}
