package schema

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"
)

func (t Types) admit(value any) bool {
	name := "null"
	switch v := value.(type) {
	case float64:
		if name = "number"; v == math.Trunc(v) && slices.Contains(t, "integer") {
			return true
		}
	case string:
		name = "string"
	case bool:
		name = "boolean"
	case []any:
		name = "array"
	case map[string]any:
		name = "object"
	}
	return len(t) == 0 || slices.Contains(t, name)
}

// Validate reports the first way in which a decoded output breaks the schema.
func (s *Schema) Validate(value any) error {
	if problem := s.problem(value); problem != "" {
		return fmt.Errorf("output against its schema: outputs%s", problem)
	}
	return nil
}

// problem returns the path below value and what is wrong there, or "".
func (s *Schema) problem(value any) string {
	switch {
	case s == nil:
		return ""
	case s.Never:
		return " is not allowed"
	case !s.Type.admit(value):
		return fmt.Sprintf(" must be of type %s", []string(s.Type))
	case s.Enum != nil && !slices.ContainsFunc(s.Enum, func(e any) bool { return reflect.DeepEqual(e, value) }):
		return fmt.Sprintf(" must be one of %v", s.Enum)
	}
	switch v := value.(type) {
	case float64:
		if s.isTooLow(v) || s.isTooHigh(v) {
			return fmt.Sprintf(" is out of bounds at %v", v)
		}
	case string:
		if s.MinLength > 0 && utf8.RuneCountInString(v) < s.MinLength {
			return " is too short"
		}
	case []any:
		return s.arrayProblem(v)
	case map[string]any:
		return s.objectProblem(v)
	}
	return ""
}

func (s *Schema) isTooLow(v float64) bool {
	return s.Minimum != nil && v < *s.Minimum || s.ExclusiveMinimum != nil && v <= *s.ExclusiveMinimum
}

func (s *Schema) isTooHigh(v float64) bool {
	return s.Maximum != nil && v > *s.Maximum || s.ExclusiveMaximum != nil && v >= *s.ExclusiveMaximum
}

func (s *Schema) arrayProblem(items []any) string {
	if len(items) < s.MinItems {
		return " has too few items"
	}
	for i, item := range items {
		if problem := s.Items.problem(item); problem != "" {
			return "[" + strconv.Itoa(i) + "]" + problem
		}
	}
	return ""
}

func (s *Schema) objectProblem(members map[string]any) (first string) {
	for _, name := range s.Required {
		if _, ok := members[name]; !ok {
			return "." + name + " is missing"
		}
	}
	for name, value := range members {
		rule, ok := s.Properties[name]
		if !ok {
			rule = s.Others
		}
		// The least is kept, so that a rerun gives the same error.
		if problem := rule.problem(value); problem != "" && (first == "" || "."+name+problem < first) {
			first = "." + name + problem
		}
	}
	return first
}
