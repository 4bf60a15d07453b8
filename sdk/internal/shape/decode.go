package shape

import (
	"reflect"
	"strconv"
	"strings"
)

// Decode reads text into *into, filling in defaults. An unknown, repeated,
// missing or out-of-bounds value is an error that gives the value's path.
func Decode[T any](text string, into *T) error {
	v := reflect.ValueOf(into).Elem()
	if f := decode(text, of(v.Type()), v); f != nil {
		return f
	}
	return nil
}

func decode(text string, sh *shape, v reflect.Value) *fault {
	s := scanner{text: text}
	f := s.value(sh, v)
	if s.peek(); f == nil && s.pos < len(text) {
		return s.invalid()
	}
	return f
}

func (s *scanner) value(sh *shape, v reflect.Value) *fault {
	switch sh.kind {
	case reflect.Pointer:
		if s.word("null") {
			return nil
		}
		v.Set(reflect.New(v.Type().Elem()))
		return s.value(sh.elem, v.Elem())
	case reflect.Struct:
		return s.structValue(sh.object, v)
	case reflect.Slice:
		return s.sliceValue(sh, v)
	case reflect.Map:
		return s.mapValue(sh, v)
	case reflect.Interface:
		return s.anyValue(v)
	case reflect.Bool:
		if v.SetBool(s.word("true")); !v.Bool() && !s.word("false") {
			return newFault("must be true or false")
		}
		return nil
	case reflect.String:
		if !s.take('"') {
			return newFault("must be a string")
		}
		text, f := s.quoted()
		if f != nil {
			return f
		}
		v.SetString(text)
		return sh.checkString(text)
	}
	return s.numberValue(sh, v)
}

func (s *scanner) numberValue(sh *shape, v reflect.Value) *fault {
	text := s.number()
	x, err := strconv.ParseFloat(text, 64)
	// Beyond 2^53 a float no longer holds every whole number.
	whole := -1<<53 < x && x < 1<<53 && x == float64(int64(x))
	switch {
	case err != nil:
		return newFault("must be a finite number")
	case v.CanFloat() && !v.OverflowFloat(x):
		v.SetFloat(x)
	case v.CanInt() && whole && !v.OverflowInt(int64(x)):
		v.SetInt(int64(x))
	case v.CanUint() && whole && x >= 0 && !v.OverflowUint(uint64(x)):
		v.SetUint(uint64(x))
	default:
		return newFault(text, " does not fit the type ", sh.kind.String())
	}
	return sh.checkNumber(x)
}

func (s *scanner) structValue(o *object, v reflect.Value) *fault {
	if !s.take('{') {
		return newFault("must be an object")
	}
	const absent, null, given = 0, 1, 2
	state := append(make([]byte, 0, 32), make([]byte, len(o.fields))...) // on the stack, if it fits
	f := s.items('}', func(n int) *fault {
		name, f := s.key()
		if f != nil {
			return f
		}
		i := o.find(name, n)
		switch {
		case i < 0:
			return o.unknown().in(name)
		case state[i] != absent:
			return newFault("is given twice").in(name)
		case o.fields[i].shape.kind != reflect.Interface && s.word("null"):
			state[i] = null
			return nil
		}
		state[i] = given
		if f := s.value(o.fields[i].shape, v.FieldByIndex(o.fields[i].index)); f != nil {
			return f.in(name)
		}
		return nil
	})
	for i := 0; f == nil && i < len(o.fields); i++ {
		switch field := &o.fields[i]; {
		case state[i] == given:
		case field.required():
			f = newFault("is required").in(field.name)
		case field.fallback != "":
			f = decode(field.fallback, field.shape, v.FieldByIndex(field.index))
		}
	}
	return f
}

func (o *object) unknown() *fault {
	names := make([]string, len(o.fields))
	for i := range o.fields {
		names[i] = o.fields[i].name
	}
	return newFault("is not a known field (known: ", strings.Join(names, ", "), ")")
}

func (s *scanner) sliceValue(sh *shape, v reflect.Value) *fault {
	if !s.take('[') {
		return newFault("must be an array")
	}
	if sh.elem.kind == reflect.Float64 || sh.elem.kind == reflect.Int {
		if s.plainNumbers(sh.elem, v) {
			return sh.checkLen(v.Len(), "items")
		}
	}
	f := s.items(']', func(i int) *fault {
		if i == v.Cap() {
			v.Grow(max(1, min(i, 4096))) // which doubles for longer than append does
		}
		v.SetLen(i + 1)
		if f := s.value(sh.elem, v.Index(i)); f != nil {
			return f.at(i)
		}
		return nil
	})
	if f != nil {
		return f
	}
	return sh.checkLen(v.Len(), "items")
}

func (s *scanner) mapValue(sh *shape, v reflect.Value) *fault {
	if !s.take('{') {
		return newFault("must be an object")
	}
	v.Set(reflect.MakeMap(v.Type()))
	key, elem := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	return s.items('}', func(i int) *fault {
		name, f := s.key()
		if f != nil {
			return f
		}
		key.SetString(name)
		elem.SetZero()
		if f := s.value(sh.elem, elem); f != nil {
			return f.in(name)
		}
		if v.SetMapIndex(key, elem); v.Len() == i {
			return newFault("is given twice").in(name)
		}
		return nil
	})
}

// anyValue picks the type that encoding/json would.
func (s *scanner) anyValue(v reflect.Value) *fault {
	if s.word("null") {
		return nil
	}
	t := reflect.TypeFor[float64]()
	switch s.peek() {
	case '{':
		t = reflect.TypeFor[map[string]any]()
	case '[':
		t = reflect.TypeFor[[]any]()
	case '"':
		t = reflect.TypeFor[string]()
	case 't', 'f':
		t = reflect.TypeFor[bool]()
	}
	held := reflect.New(t).Elem()
	f := s.value(of(t), held)
	v.Set(held)
	return f
}
