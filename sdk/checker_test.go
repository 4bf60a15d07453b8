package sdk_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk"
)

type inputs struct {
	Current    float64 `json:"I_A" unit:"A" min:"0" doc:"Load current."`
	Resistance float64 `json:"R_ohm" unit:"ohm" above:"0" default:"0.5"`
}

type outputs struct {
	Drop float64 `json:"drop_V" unit:"V"`
}

var drop = sdk.Checker[inputs, outputs]{
	Name: "drop", Version: "1", Doc: "Ohm's law.",
	Run: func(in inputs) (outputs, []sdk.Check, error) {
		v := in.Current * in.Resistance
		return outputs{v}, []sdk.Check{{Name: "small", Pass: v <= 1, Expected: 1, Actual: v}}, nil
	},
}

func ExampleChecker_Call() {
	out, checks, _ := drop.Call(`{"I_A": 4}`)
	fmt.Println(out.Drop, checks[0].Pass)

	_, _, err := drop.Call(`{"I_A": -4}`)
	fmt.Println(err)
	// Output:
	// 2 false
	// inputs.I_A: must be at least 0, not -4
}

func TestHandle(t *testing.T) {
	refusal := func(reason string) string {
		return fmt.Sprintf(`{"checker":"drop","version":"1","outputs":{},"checks":[],"error":%q}`, reason)
	}
	for request, want := range map[string]string{
		`{"checker":"drop","version":"1","inputs":{"I_A":1}}`: `{"checker":"drop","version":"1","outputs":{"drop_V":0.5},` +
			`"checks":[{"name":"small","pass":true,"expected":1,"actual":0.5}],"error":null}`,
		`{"describe": true}`: `{"name":"drop","version":"1","doc":"Ohm's law.","inputs":{"type":"object","properties":{` +
			`"I_A":{"type":"number","description":"Load current.","unit":"A","minimum":0},` +
			`"R_ohm":{"type":"number","unit":"ohm","default":0.5,"exclusiveMinimum":0}},"required":["I_A"],"additionalProperties":false},` +
			`"outputs":{"type":"object","properties":{"drop_V":{"type":"number","unit":"V"}},"required":["drop_V"],"additionalProperties":false}}`,
		`{"checker":"beam","inputs":{"span_m":1}}`: refusal(`checker: this is "drop", not "beam"`),
		`{"version":"2","inputs":{"I_A":1}}`:       refusal(`version: this is "1", not "2"`),
		`{"inputs":{"I_A":1e308,"R_ohm":10}}`:      refusal("outputs.drop_V: is not a finite number"),
		`{}`:                                       refusal("inputs: is required"),
		``:                                         refusal("must be an object"),
	} {
		if got := string(drop.Handle([]byte(request))); got != want {
			t.Errorf("%s\n got %s\nwant %s", request, got, want)
		}
	}
}

func TestErrorsAndPanicsBecomeTheResponsesError(t *testing.T) {
	for want, fail := range map[string]func() error{
		"inputs.I_A: is odd": func() error { return sdk.Invalid("I_A", "is odd") },
		"panic: text":        func() error { panic("text") },
		"panic: an error":    func() error { panic(errors.New("an error")) },
	} {
		c := drop
		c.Run = func(inputs) (outputs, []sdk.Check, error) { return outputs{1}, nil, fail() }
		if got := string(c.Handle([]byte(`{"inputs":{"I_A":1}}`))); !strings.HasSuffix(got, `"outputs":{},"checks":[],"error":"`+want+`"}`) {
			t.Errorf("got %s, want the error %q", got, want)
		}
	}
}

func TestWithin(t *testing.T) {
	for _, tc := range []struct {
		expected, actual, tolerance float64
		pass                        bool
	}{
		{0.13, 0.125, 0.005, true},
		{-0.13, -0.125, 0.005, true},
		{0.13, 0.1249999, 0.005, false},
		{1, 1, 0, true},
		{1, math.NaN(), 1, false},
		{1, math.Inf(1), 1, false},
	} {
		if c := sdk.Within("x", tc.expected, tc.actual, tc.tolerance); c.Pass != tc.pass || *c.Tolerance != tc.tolerance {
			t.Errorf("%v: got %+v", tc, c)
		}
	}
}

func TestRegisterRefusesMistakes(t *testing.T) {
	refused := func(want string, register func()) {
		t.Helper()
		defer func() {
			if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
				t.Errorf("got panic %q, want %q", got, want)
			}
		}()
		register()
	}
	refused("needs a Name", func() { sdk.Register(sdk.Checker[inputs, outputs]{}) })
	refused("must be structs", func() {
		sdk.Register(sdk.Checker[int, int]{Name: "a", Version: "1", Run: func(int) (int, []sdk.Check, error) { return 0, nil, nil }})
	})
}
