// Package shape derives a JSON decoder, validator, encoder and schema from a
// Go type and its tags.
//
// It stands in for encoding/json, which with fmt and os would add a megabyte
// to every checker for the host to compile, and which cannot tell an absent
// field from a zero one. Decoding and validation are a single pass.
package shape

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A shape is a type together with the rules of the field that holds it.
type shape struct {
	kind   reflect.Kind
	elem   *shape  // of a pointer, slice or map
	object *object // of a struct
	rules
}

// An object is the fields of a struct, shared by every use of that struct so
// that a type may contain itself.
type object struct{ fields []field }

type field struct {
	name      string
	key       string // the name as JSON, with its colon
	index     []int
	shape     *shape
	doc       string
	fallback  string // the default, as JSON
	omitEmpty bool
}

// required reports whether the field must be present.
func (f *field) required() bool {
	return !f.omitEmpty && f.fallback == "" && f.shape.kind != reflect.Pointer
}

var (
	mu      sync.Mutex
	shapes  = map[reflect.Type]*shape{}
	objects = map[reflect.Type]*object{}
)

// Prepare analyses T ahead of its first use. Like every function here, it
// panics on a type or a tag that is not supported.
func Prepare[T any]() { of(reflect.TypeFor[T]()) }

func of(t reflect.Type) *shape {
	mu.Lock()
	defer mu.Unlock()
	s := shapes[t]
	if s == nil {
		s = build(t, rules{}, t.String())
		shapes[t] = s
	}
	return s
}

func build(t reflect.Type, r rules, where string) *shape {
	s := &shape{kind: t.Kind()}
	switch k := s.kind; {
	case k == reflect.Pointer:
		s.elem = build(t.Elem(), r, where)
		return s
	case k == reflect.Slice, k == reflect.Map && t.Key().Kind() == reflect.String:
		if k == reflect.Slice {
			s.minLen, r.minLen = r.minLen, 0
		}
		s.elem = build(t.Elem(), r, where)
		return s
	case k == reflect.Struct:
		if s.object = objects[t]; s.object == nil {
			s.object = &object{}
			objects[t] = s.object
			s.object.addFields(t, nil)
		}
	case k == reflect.Bool, k == reflect.String, isNumber(k), k == reflect.Interface && t.NumMethod() == 0:
	default:
		misuse(where, "type "+t.String()+" has no JSON form")
	}
	r.mustSuit(s.kind, where)
	s.rules = r
	return s
}

func (o *object) addFields(t reflect.Type, parent []int) {
	for i := range t.NumField() {
		sf := t.Field(i)
		where, index := t.String()+"."+sf.Name, append(slices.Clone(parent), i)
		name, options, _ := strings.Cut(sf.Tag.Get("json"), ",")
		switch {
		case sf.Anonymous && name == "" && sf.Type.Kind() == reflect.Struct:
			o.addFields(sf.Type, index)
			continue
		case name == "-" || !sf.IsExported():
			continue
		case name == "":
			name = sf.Name
		}
		if o.find(name, 0) >= 0 {
			misuse(where, "another field is also named "+name)
		}
		f := field{
			name:      name,
			key:       string(appendString(nil, name)) + ":",
			index:     index,
			shape:     build(sf.Type, parseRules(sf.Tag, where), where),
			doc:       sf.Tag.Get("doc"),
			omitEmpty: strings.Contains(options, "omitempty") || strings.Contains(options, "omitzero"),
		}
		if text, ok := sf.Tag.Lookup("default"); ok {
			f.setDefault(text, sf.Type, where)
		}
		o.fields = append(o.fields, f)
	}
}

func (f *field) setDefault(text string, t reflect.Type, where string) {
	if f.shape.kind == reflect.String || f.shape.kind == reflect.Pointer && f.shape.elem.kind == reflect.String {
		text = string(appendString(nil, text))
	}
	if err := decode(text, f.shape, reflect.New(t).Elem()); err != nil {
		misuse(where, "the default "+err.Error())
	}
	f.fallback = text
}

// find returns the position of the named field, or -1. It starts at hint,
// because keys tend to arrive in the order of their declaration.
func (o *object) find(name string, hint int) int {
	for i := range o.fields {
		if i = (i + hint) % len(o.fields); o.fields[i].name == name {
			return i
		}
	}
	return -1
}

func isNumber(k reflect.Kind) bool { return reflect.Int <= k && k <= reflect.Float64 }
func isFloat(k reflect.Kind) bool  { return k == reflect.Float32 || k == reflect.Float64 }

func misuse(where, problem string) { panic("sdk: " + where + ": " + problem) }
