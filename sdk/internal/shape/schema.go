package shape

import (
	"reflect"
	"slices"
)

// A Schema is the part of JSON Schema that tags can express, plus "unit".
type Schema struct {
	Type        any    `json:"type,omitempty"` // a name, or a list of names
	Description string `json:"description,omitempty"`
	Unit        string `json:"unit,omitempty"`
	Default     any    `json:"default,omitempty"`

	Minimum          *float64 `json:"minimum"`
	ExclusiveMinimum *float64 `json:"exclusiveMinimum"`
	Maximum          *float64 `json:"maximum"`
	ExclusiveMaximum *float64 `json:"exclusiveMaximum"`

	Enum      []string `json:"enum,omitempty"`
	MinLength int      `json:"minLength,omitempty"`

	Items    *Schema `json:"items"`
	MinItems int     `json:"minItems,omitempty"`

	Properties           map[string]*Schema `json:"properties,omitempty"`
	Required             []string           `json:"required,omitempty"`
	AdditionalProperties any                `json:"additionalProperties,omitempty"` // false, or a *Schema
}

// SchemaFor describes the JSON form of T.
func SchemaFor[T any]() *Schema { return of(reflect.TypeFor[T]()).schema(nil) }

// schema describes sh, which lies within the given structs.
func (sh *shape) schema(within []*object) *Schema {
	s := &Schema{Unit: sh.unit, Minimum: sh.min, ExclusiveMinimum: sh.above, Maximum: sh.max, ExclusiveMaximum: sh.below}
	switch k := sh.kind; {
	case k == reflect.Pointer:
		return sh.elem.schema(within)
	case k == reflect.Bool:
		s.Type = "boolean"
	case k == reflect.String:
		s.Type, s.Enum, s.MinLength = "string", sh.enum, sh.minLen
	case isFloat(k):
		s.Type = "number"
	case isNumber(k):
		s.Type = "integer"
	case k == reflect.Slice:
		s.Type, s.Items, s.MinItems = "array", sh.elem.elementSchema(within), sh.minLen
	case k == reflect.Map:
		s.Type, s.AdditionalProperties = "object", sh.elem.elementSchema(within)
	case k == reflect.Struct:
		s.Type = "object"
		if !slices.Contains(within, sh.object) { // a struct inside itself is left open
			sh.object.describe(s, append(within, sh.object))
		}
	}
	return s
}

// elementSchema allows null for a pointer: unlike a field, an element cannot be left out.
func (sh *shape) elementSchema(within []*object) *Schema {
	s := sh.schema(within)
	if sh.kind == reflect.Pointer && s.Type != nil {
		s.Type = []any{s.Type, "null"}
	}
	return s
}

func (o *object) describe(s *Schema, within []*object) {
	s.Properties, s.AdditionalProperties = map[string]*Schema{}, false
	for i := range o.fields {
		f := &o.fields[i]
		p := f.shape.schema(within)
		p.Description = f.doc
		if f.fallback != "" {
			_ = Decode(f.fallback, &p.Default) // checked when the tag was read
		}
		if s.Properties[f.name] = p; f.required() {
			s.Required = append(s.Required, f.name)
		}
	}
}
