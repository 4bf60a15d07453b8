package shape

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// rules are what a field's tags say of its value.
type rules struct {
	unit                   string
	min, max, above, below *float64
	enum                   []string
	minLen                 int
}

func parseRules(tag reflect.StructTag, where string) rules {
	number := func(key string) *float64 {
		text, ok := tag.Lookup(key)
		if !ok {
			return nil
		}
		x, err := strconv.ParseFloat(text, 64)
		if err != nil || !finite(x) {
			misuse(where, "tag "+key+" is not a number")
		}
		return &x
	}
	r := rules{unit: tag.Get("unit"), min: number("min"), max: number("max"), above: number("above"), below: number("below")}
	if n := number("minlen"); n != nil {
		r.minLen = int(*n)
	}
	if list, ok := tag.Lookup("enum"); ok {
		r.enum = strings.Split(list, ",")
	}
	return r
}

// mustSuit refuses a rule that would silently do nothing.
func (r *rules) mustSuit(k reflect.Kind, where string) {
	bounded := r.min != nil || r.max != nil || r.above != nil || r.below != nil
	if bounded && !isNumber(k) {
		misuse(where, "only numbers have bounds")
	}
	if k != reflect.String && (r.enum != nil || r.minLen > 0) {
		misuse(where, "enum is for strings, and minlen for strings and slices")
	}
}

func (r *rules) checkNumber(x float64) *fault {
	outside := func(relation string, bound float64) *fault {
		return newFault("must be ", relation, " ", string(appendFloat(nil, bound, 64)), ", not ", string(appendFloat(nil, x, 64)))
	}
	switch {
	case r.min != nil && x < *r.min:
		return outside("at least", *r.min)
	case r.above != nil && x <= *r.above:
		return outside("above", *r.above)
	case r.max != nil && x > *r.max:
		return outside("at most", *r.max)
	case r.below != nil && x >= *r.below:
		return outside("below", *r.below)
	}
	return nil
}

func (r *rules) checkString(s string) *fault {
	if r.enum != nil && !slices.Contains(r.enum, s) {
		return newFault("must be one of ", strings.Join(r.enum, ", "), ", not ", strconv.Quote(s))
	}
	if r.minLen > 0 {
		return r.checkLen(utf8.RuneCountInString(s), "characters")
	}
	return nil
}

func (r *rules) checkLen(n int, things string) *fault {
	switch {
	case n >= r.minLen:
		return nil
	case r.minLen == 1:
		return newFault("must not be empty")
	}
	return newFault("must have at least ", strconv.Itoa(r.minLen), " ", things)
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
