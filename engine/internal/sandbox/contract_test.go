package sandbox_test

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/plugins"
	"github.com/threadrev/threadrev/sdk/units"
)

var updateCheckers = flag.Bool("update-checkers", false, "rewrite the example responses and description from real runs")

var unitKeyword = regexp.MustCompile(`"unit":"([^"]*)"`)

// TestCheckerProtocol holds the schemas, the examples and real runs to each other.
func TestCheckerProtocol(t *testing.T) {
	t.Chdir("../../../contracts")
	box, err := sandbox.New("")
	if err != nil {
		t.Fatal(err)
	}
	defer box.Close(context.Background())
	builtin := plugins.Builtin()
	request, response, description := checkerSchema(t, "request"), checkerSchema(t, "response"), checkerSchema(t, "description")
	mustFit(t, request, json.RawMessage(`{"describe": true}`))

	inputs, outputs := map[string]*jsonschema.Schema{}, map[string]*jsonschema.Schema{}
	for name, module := range builtin {
		code := module.Code
		d, err := box.Describe(t.Context(), sandbox.NewModule(code))
		if err != nil || d.Name != name {
			t.Fatalf("%s describes itself as %q, %v", name, d.Name, err)
		}
		mustFit(t, description, d)
		for _, m := range unitKeyword.FindAllStringSubmatch(string(d.Inputs)+string(d.Outputs), -1) {
			if _, err := units.Parse(m[1]); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		inputs[name], outputs[name] = inlineSchema(t, d.Inputs), inlineSchema(t, d.Outputs)
		if name == "route" {
			mustMatchExample(t, "examples/checker-description.route.json", d)
		}
	}

	paths, _ := filepath.Glob("examples/checker-request.*.json")
	if len(paths) == 0 {
		t.Fatal("there are no example requests")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var req sandbox.Request
			text, err := os.ReadFile(path)
			if err != nil || json.Unmarshal(text, &req) != nil {
				t.Fatalf("%q, %v", text, err)
			}
			mustFit(t, request, json.RawMessage(text))
			res, err := box.Run(t.Context(), sandbox.NewModule(builtin[req.Checker].Code), req, sandbox.DefaultLimits)
			if err != nil {
				t.Fatal(err)
			}
			mustFit(t, response, res)
			if err := inputs[req.Checker].Validate(plainJSON(t, req.Inputs)); (err == nil) != (res.Error == nil) {
				t.Errorf("the checker and its own input schema disagree: %v", err)
			}
			if res.Error == nil {
				mustFit(t, outputs[req.Checker], res.Outputs)
			}
			res.RunID = req.Checker + "-20260115T093000Z-3fa85f645717"
			mustMatchExample(t, strings.Replace(path, "request", "response", 1), res)
		})
	}

	t.Run("a module that cannot run", func(t *testing.T) {
		res, err := box.Run(t.Context(), sandbox.NewModule([]byte("text")), sandbox.Request{Inputs: []byte("{}")}, sandbox.DefaultLimits)
		if err != nil || res.Error == nil {
			t.Fatalf("got %+v, %v", res, err)
		}
		mustFit(t, response, res)
		res.Outputs = []byte(`{"t": 1}`)
		if response.Validate(plainJSON(t, res)) == nil {
			t.Error("the schema allows a result beside an error")
		}
	})
}

func checkerSchema(t *testing.T, name string) *jsonschema.Schema {
	t.Helper()
	s, err := jsonschema.NewCompiler().Compile("checker-" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func inlineSchema(t *testing.T, text json.RawMessage) *jsonschema.Schema {
	t.Helper()
	c := jsonschema.NewCompiler()
	if err := c.AddResource("inline.json", plainJSON(t, text)); err != nil {
		t.Fatal(err)
	}
	s, err := c.Compile("inline.json")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// plainJSON returns v as the maps, slices and scalars that it encodes to.
func plainJSON(t *testing.T, v any) (plain any) {
	t.Helper()
	text, err := json.Marshal(v)
	if err == nil {
		err = json.Unmarshal(text, &plain)
	}
	if err != nil {
		t.Fatal(err)
	}
	return plain
}

func mustFit(t *testing.T, s *jsonschema.Schema, v any) {
	t.Helper()
	if err := s.Validate(plainJSON(t, v)); err != nil {
		t.Error(err)
	}
}

func mustMatchExample(t *testing.T, path string, got any) {
	t.Helper()
	text, _ := json.MarshalIndent(got, "", "  ")
	if *updateCheckers {
		if err := os.WriteFile(path, append(text, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(plainJSON(t, got), plainJSON(t, json.RawMessage(want))) {
		t.Errorf("%s differs from a real run (-update-checkers rewrites it):\n%s", path, text)
	}
}
