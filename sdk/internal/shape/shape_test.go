package shape_test

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/internal/shape"
)

type named struct {
	Name string `json:"name" minlen:"1"`
}

type sample struct {
	named
	Share    float64            `json:"share" above:"0" below:"1" default:"0.5"`
	Count    uint8              `json:"count,omitempty"`
	Offset   *int               `json:"offset" min:"-5" max:"5"`
	Mode     string             `json:"mode" enum:"fast,slow" default:"slow"`
	On       bool               `json:"on,omitempty"`
	Sizes    []float64          `json:"sizes,omitempty" min:"0" minlen:"2"`
	ByName   map[string]float64 `json:"by_name,omitempty" max:"9"`
	Children []*sample          `json:"children,omitempty"`
	Ignored  func()             `json:"-"`
}

func TestRoundTrip(t *testing.T) {
	for text, want := range map[string]string{
		` { "name" : "a" , "offset" : null } `: `{"name":"a","share":0.5,"mode":"slow"}`,
		`{"children":[null,{"name":"b"}],"by_name":{"z":1,"a":2},"sizes":[0,2e-7],"on":true,"offset":0,"count":1e2,"name":"\u00b5\n\"\ud83d\ude00"}`: `` +
			`{"name":"µ\u000a\"😀","share":0.5,"count":100,"offset":0,"mode":"slow","on":true,"sizes":[0,2e-07],` +
			`"by_name":{"a":2,"z":1},"children":[null,{"name":"b","share":0.5,"mode":"slow"}]}`,
	} {
		var s sample
		if err := shape.Decode(text, &s); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if got, err := shape.Append(nil, &s); string(got) != want || err != nil {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}

func TestRefusalsNameTheField(t *testing.T) {
	for members, want := range map[string]string{
		`"share":0`:                         "share: must be above 0, not 0",
		`"share":1`:                         "share: must be below 1, not 1",
		`"share":"0.5"`:                     "share: must be a finite number",
		`"share":NaN`:                       "share: must be a finite number",
		`"share":1e999`:                     "share: must be a finite number",
		`"offset":-6`:                       "offset: must be at least -5, not -6",
		`"offset":1.5`:                      "offset: 1.5 does not fit the type int",
		`"count":256`:                       "count: 256 does not fit the type uint8",
		`"count":-1`:                        "count: -1 does not fit the type uint8",
		`"mode":"other"`:                    `mode: must be one of fast, slow, not "other"`,
		`"on":1`:                            "on: must be true or false",
		`"sizes":[1]`:                       "sizes: must have at least 2 items",
		`"sizes":[1,-1]`:                    "sizes[1]: must be at least 0, not -1",
		`"sizes":[1,null]`:                  "sizes[1]: must be a finite number",
		`"by_name":{"a":10}`:                "by_name.a: must be at most 9, not 10",
		`"by_name":{"a":1,"a":1}`:           "by_name.a: is given twice",
		`"children":[{}]`:                   "children[0].name: is required",
		`"children":[{"name":null}]`:        "children[0].name: is required",
		`"children":[{"name":""}]`:          "children[0].name: must not be empty",
		`"name":"b"`:                        "name: is given twice",
		`"Share":0.5`:                       "Share: is not a known field (known: name, share,",
		`"on":true,`:                        "invalid JSON at byte 22",
		`"on":true}{`:                       "invalid JSON at byte 22",
		`"mode":"fast`:                      "mode: invalid JSON: it ends too soon",
		strings.Repeat(`"children":[{`, 60): "is nested more than 100 deep",
	} {
		err := shape.Decode(`{"name":"a",`+members+`}`, new(sample))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", members, err, want)
		}
	}
}

func TestNonFiniteOutputNamesTheField(t *testing.T) {
	_, err := shape.Append(nil, &sample{Children: []*sample{{ByName: map[string]float64{"a": math.Inf(1)}}}})
	if want := "children[0].by_name.a: is not a finite number"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestSchema(t *testing.T) {
	properties := shape.SchemaFor[sample]().Properties
	for name, want := range map[string]string{
		"name":     `{"type":"string","minLength":1}`,
		"offset":   `{"type":"integer","minimum":-5,"maximum":5}`,
		"mode":     `{"type":"string","default":"slow","enum":["fast","slow"]}`,
		"sizes":    `{"type":"array","items":{"type":"number","minimum":0},"minItems":2}`,
		"by_name":  `{"type":"object","additionalProperties":{"type":"number","maximum":9}}`,
		"children": `{"type":"array","items":{"type":["object","null"]}}`,
	} {
		if got, err := shape.Append(nil, properties[name]); string(got) != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, want)
		}
	}
}

func TestMisusedTagsPanic(t *testing.T) {
	for want, prepare := range map[string]func(){
		"has no JSON form": shape.Prepare[struct{ A map[int]int }],
		"tag min is not a number": shape.Prepare[struct {
			A int `min:"few"`
		}],
		"only numbers have bounds": shape.Prepare[struct {
			A string `min:"1"`
		}],
		"the default must be at least 1": shape.Prepare[struct {
			A int `min:"1" default:"0"`
		}],
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got panic %q, want %q", got, want)
				}
			}()
			prepare()
		}()
	}
}

// FuzzAgainstEncodingJSON holds the codec to the standard library's reading of JSON.
func FuzzAgainstEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e+3,true,false,null,"\u00b5\t\\/"],"b":{}}`, `"\ud83d\ude00\ud83d"`, `"\u+123"`,
		`01`, `1.`, `-`, `1e`, `[1,]`, `[,1]`, `{"a"}`, "\"\n\"", "1\x00", `1e21`, `5e-324`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got, want, again any
		err, stdErr := shape.Decode(text, &got), json.Unmarshal([]byte(text), &want)
		switch message := fmt.Sprint(err); {
		case !utf8.ValidString(text), strings.Contains(message, "twice"), strings.Contains(message, "nested"):
			return // the deliberate differences
		case (err == nil) != (stdErr == nil):
			t.Fatalf("got %v, but encoding/json gives %v", err, stdErr)
		case err != nil:
			return
		}
		encoded, err := shape.Append(nil, &got)
		if err != nil || json.Unmarshal(encoded, &again) != nil || !reflect.DeepEqual(again, want) {
			t.Fatalf("%s came back as %s, %v", text, encoded, err)
		}
	})
}
