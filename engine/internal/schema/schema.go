// Package schema reads the part of a checker's JSON Schemas that the engine goes by: a field's
// type and unit, and the bounds that outputs are held to. Other keywords are ignored.
//
// It is not a full validator on purpose. A module writes its own schema and the host applies
// it outside the sandbox's limits, so there must be no $ref to follow and no alternatives to search.
package schema

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// A Schema describes one value. A nil Schema declares nothing.
type Schema struct {
	Type    Types
	Unit    string
	Enum    []any
	Default any

	Minimum, Maximum                   *float64
	ExclusiveMinimum, ExclusiveMaximum *float64
	MinLength, MinItems                int

	Required   []string
	Properties map[string]*Schema
	Items      *Schema
	Others     *Schema `json:"additionalProperties"`

	// Never is set for the schema false, which no value fits.
	Never bool `json:"-"`
}

// Types are the JSON types that a value may have. With none, it may have any.
type Types []string

// UnmarshalJSON takes one type's name, or a list of them.
func (t *Types) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(t))
}

func (t Types) String() string { return strings.Join(t, " or ") }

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
	return slices.Contains(s.Type, kind) || kind == "number" && slices.Contains(s.Type, "integer")
}
