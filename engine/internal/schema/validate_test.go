package schema

import (
	"encoding/json"
	"testing"
)

func TestSchema(t *testing.T) {
	for _, tc := range []struct{ schema, value, want string }{
		{`{"type":"integer"}`, `2`, ""},
		{`{"type":"integer"}`, `2.5`, " must be of type [integer]"},
		{`{"type":["number","null"]}`, `null`, ""},
		{`{"enum":["a",1]}`, `1`, ""},
		{`{"enum":["a",1]}`, `"b"`, " must be one of [a 1]"},
		{`{"minimum":0,"maximum":0}`, `0`, ""},
		{`{"exclusiveMinimum":0}`, `0`, " is out of bounds at 0"},
		{`{"exclusiveMaximum":0}`, `0`, " is out of bounds at 0"},
		{`{"minLength":2}`, `"µ"`, " is too short"},
		{`{"minItems":1}`, `[]`, " has too few items"},
		{`{"items":{"properties":{"a":false}}}`, `[{},{"a":1}]`, "[1].a is not allowed"},
		{`{"additionalProperties":{"type":"boolean"}}`, `{"c":1,"a":1,"b":true}`, ".a must be of type [boolean]"},
		{`{"$ref":"file:///schema.json","additionalProperties":true}`, `{"a":1}`, ""},
	} {
		var s Schema
		var value any
		if json.Unmarshal([]byte(tc.schema), &s) != nil || json.Unmarshal([]byte(tc.value), &value) != nil {
			t.Fatalf("bad case: %v", tc)
		}
		if got := s.problem(value); got != tc.want {
			t.Errorf("%s against %s: got %q, want %q", tc.value, tc.schema, got, tc.want)
		}
	}
}
