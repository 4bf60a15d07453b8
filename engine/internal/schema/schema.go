// Package schema reads as much of a checker's JSON Schemas as it takes to find a
// field, and its type and unit.
package schema

import (
	"encoding/json"
	"strconv"
	"strings"
)

// A Schema describes one value. A nil Schema declares nothing.
type Schema struct {
	Type       any                `json:"type"`
	Unit       string             `json:"unit"`
	Enum       []any              `json:"enum"`
	Default    any                `json:"default"`
	Required   []string           `json:"required"`
	Properties map[string]*Schema `json:"properties"`
	Items      *Schema            `json:"items"`
	Others     *Schema            `json:"additionalProperties"`

	// Never is set for the schema false, which no value fits.
	Never bool `json:"-"`
}

// Parse reads a schema.
func Parse(data json.RawMessage) (*Schema, error) {
	var s Schema
	return &s, json.Unmarshal(data, &s)
}

// UnmarshalJSON allows for the schemas true and false.
func (s *Schema) UnmarshalJSON(data []byte) error {
	type fields Schema
	if s.Never = string(data) == "false"; data[0] != '{' {
		return nil
	}
	return json.Unmarshal(data, (*fields)(s))
}

// Steps splits a path such as items/0/length.
func Steps(path string) []string { return strings.Split(strings.Trim(path, "/"), "/") }

// Field returns the schema of a field or an item.
func (s *Schema) Field(step string) *Schema {
	switch _, notAnIndex := strconv.Atoi(step); {
	case s == nil:
		return nil
	case s.Properties[step] != nil:
		return s.Properties[step]
	case s.Items != nil && notAnIndex == nil:
		return s.Items
	}
	return s.Others
}

// At returns the schema of the field at a path, or nil if it has no declared type.
func (s *Schema) At(path string) *Schema {
	for _, step := range Steps(path) {
		s = s.Field(step)
	}
	if s == nil || s.Type == nil && s.Enum == nil {
		return nil
	}
	return s
}

// Allows reports whether a value of a JSON type could fit.
func (s *Schema) Allows(kind string) bool {
	if s == nil || s.Type == nil {
		return true
	}
	kinds, several := s.Type.([]any)
	if !several {
		kinds = []any{s.Type}
	}
	for _, allowed := range kinds {
		if allowed == kind || allowed == "integer" && kind == "number" {
			return true
		}
	}
	return false
}
