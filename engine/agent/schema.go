package agent

import (
	"encoding/json"
	"strconv"
	"strings"
)

// A checker is what its self-description tells the planner.
type checker struct{ inputs, outputs *schema }

// A schema is the part of a JSON Schema that leads to a field's unit.
type schema struct {
	Type       any                `json:"type"`
	Unit       string             `json:"unit"`
	Enum       []any              `json:"enum"`
	Default    any                `json:"default"`
	Properties map[string]*schema `json:"properties"`
	Items      *schema            `json:"items"`
	Others     *schema            `json:"additionalProperties"`
}

// UnmarshalJSON allows for the schemas true and false, which declare nothing.
func (s *schema) UnmarshalJSON(data []byte) error {
	type fields schema
	if data[0] != '{' {
		return nil
	}
	return json.Unmarshal(data, (*fields)(s))
}

func steps(path string) []string { return strings.Split(strings.Trim(path, "/"), "/") }

// at returns the schema of the field at a path, or nil.
func (s *schema) at(path string) *schema {
	for _, step := range steps(path) {
		switch _, notAnIndex := strconv.Atoi(step); {
		case s == nil:
		case s.Properties[step] != nil:
			s = s.Properties[step]
		case s.Items != nil && notAnIndex == nil:
			s = s.Items
		default:
			s = s.Others
		}
	}
	if s == nil || s.Type == nil && s.Enum == nil {
		return nil
	}
	return s
}

// put sets the field at a path within a tree, and reports false if a list
// would have a gap or the field is already set.
func put(tree any, path []string, value any) (any, bool) {
	if len(path) == 0 {
		return value, tree == nil
	}
	var ok bool
	if i, err := strconv.Atoi(path[0]); err == nil {
		items, _ := tree.([]any)
		if i == len(items) {
			items = append(items, nil)
		}
		if i >= 0 && i < len(items) {
			items[i], ok = put(items[i], path[1:], value)
		}
		return items, ok
	}
	fields, _ := tree.(object)
	if fields == nil {
		fields = object{}
	}
	fields[path[0]], ok = put(fields[path[0]], path[1:], value)
	return fields, ok
}
