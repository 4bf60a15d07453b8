package replay

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/threadrev/threadrev/engine/internal/rig"
)

var contracts = map[string]func() (*jsonschema.Schema, error){"finding": strict("finding"), "event": strict("event"), "answer": strict("answer", "finding")}

// strict compiles a contract, closed to the fields and kinds that it does not
// list. Readers must allow for more, and the code must not yet write more.
func strict(name string, referred ...string) func() (*jsonschema.Schema, error) {
	return sync.OnceValues(func() (*jsonschema.Schema, error) {
		compiler := jsonschema.NewCompiler()
		compiler.AssertFormat()
		for _, name := range append(referred, name) {
			text, err := os.ReadFile("../../../contracts/" + name + ".json")
			if err != nil {
				return nil, err
			}
			text = bytes.ReplaceAll(text, []byte(`"type": "object"`), []byte(`"type": "object", "additionalProperties": false`))
			schema, err := jsonschema.UnmarshalJSON(bytes.NewReader(bytes.ReplaceAll(text, []byte(`"examples"`), []byte(`"enum"`))))
			if err != nil {
				return nil, err
			}
			if err := compiler.AddResource(name+".json", schema); err != nil {
				return nil, err
			}
		}
		return compiler.Compile(name + ".json")
	})
}

func mustFit(t *testing.T, contract string, value any) {
	t.Helper()
	schema, err := contracts[contract]()
	rig.Must(t, err)
	text, err := json.Marshal(value)
	rig.Must(t, err)
	decoded, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	rig.Must(t, err)
	if err := schema.Validate(decoded); err != nil {
		t.Errorf("%s\n%v", text, err)
	}
}

func TestTheContractsExamplesFit(t *testing.T) {
	for contract, path := range map[string]string{"finding": "finding.json", "event": "events.jsonl"} {
		file, err := os.Open(filepath.Join("../../../contracts/examples", path))
		rig.Must(t, err)
		defer file.Close()
		decoder := json.NewDecoder(file)
		for first := true; first || decoder.More(); first = false {
			var example json.RawMessage
			rig.Must(t, decoder.Decode(&example))
			mustFit(t, contract, example)
		}
	}
}

// TestScripts holds the scripts that the docs point people to.
func TestScripts(t *testing.T) {
	scripts, _ := filepath.Glob("../../../fixtures/scripts/*.json")
	for i, path := range scripts {
		steps, err := Load(path)
		rig.Must(t, err)
		r := rig.New(t, "")
		player := New(r.Config)
		rig.Must(t, player.Play(t.Context(), steps...))
		end := collect(t, r, player)
		// Each must also fail some other script's expectation, lest it be too lax.
		for j, other := range map[int]string{i: path, -1: scripts[(i+1)%len(scripts)]} {
			want, err := LoadExpectation("../../../fixtures/expected/" + filepath.Base(other))
			if rig.Must(t, err); (len(want.Misses(end.cards, end.log)) == 0) != (i == j) {
				t.Errorf("%s against %s: %q", path, other, want.Misses(end.cards, end.log))
			}
		}
	}
}
