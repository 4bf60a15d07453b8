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

var contracts = map[string]func() (*jsonschema.Schema, error){"finding": strict("finding"), "event": strict("event")}

// strict compiles a contract, closed to the fields and kinds that it does not
// list. Readers must allow for more, and the code must not yet write more.
func strict(name string) func() (*jsonschema.Schema, error) {
	return sync.OnceValues(func() (*jsonschema.Schema, error) {
		text, err := os.ReadFile("../../contracts/" + name + ".json")
		if err != nil {
			return nil, err
		}
		text = bytes.ReplaceAll(text, []byte(`"type": "object"`), []byte(`"type": "object", "additionalProperties": false`))
		schema, err := jsonschema.UnmarshalJSON(bytes.NewReader(bytes.ReplaceAll(text, []byte(`"examples"`), []byte(`"enum"`))))
		if err != nil {
			return nil, err
		}
		compiler := jsonschema.NewCompiler()
		compiler.AssertFormat()
		if err := compiler.AddResource(name, schema); err != nil {
			return nil, err
		}
		return compiler.Compile(name)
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
		file, err := os.Open(filepath.Join("../../contracts/examples", path))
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
	for name, want := range map[string]string{
		"a-precharge": "stale discrepancy, live discrepancy, ", "a-cross-channel": "live discrepancy, ", "a-late": "stale discrepancy, live discrepancy, ",
		"b-stale-inputs": "stale question, live question, ", "rc1-clean": "live clean, ", "rc2-conflict": "live question, ", "rc3-mid-run": "live question, ",
	} {
		steps, err := Load("../../fixtures/scripts/" + name + ".json")
		rig.Must(t, err)
		r, got := rig.New(t, ""), ""
		player := New(r.Engine)
		rig.Must(t, player.Play(t.Context(), steps...))
		for _, c := range collect(t, r, player).cards {
			got += string(c.Status) + " " + string(c.Outcome) + ", "
		}
		if got != want {
			t.Errorf("%s ends with %s", name, got)
		}
	}
}
