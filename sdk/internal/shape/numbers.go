package shape

import (
	"reflect"
	"strconv"
)

// plainNumbers reads the rest of an array of numbers that have no bounds. A workbook is mostly such arrays, and
// reflection would spend most of a run on them. It reads nothing unless all is well, so it has no errors of its own.
func (s *scanner) plainNumbers(item *shape, v reflect.Value) bool {
	if item.min != nil || item.above != nil || item.max != nil || item.below != nil {
		return false
	}
	start, ok := s.pos, false
	switch list := v.Addr().Interface().(type) {
	case *[]float64:
		*list, ok = readNumbers[float64](s)
	case *[]int:
		*list, ok = readNumbers[int](s)
	}
	if !ok {
		s.pos = start
	}
	return ok
}

func readNumbers[T int | float64](s *scanner) (list []T, ok bool) {
	for text := s.text; ; {
		// Most are small whole numbers, which need no parser.
		n, end := 0, s.pos
		for ; end < len(text) && end-s.pos < 9 && text[end]-'0' <= 9; end++ {
			n = 10*n + int(text[end]-'0')
		}
		leadingZero := end > s.pos+1 && text[s.pos] == '0'
		if end > s.pos && !leadingZero && end < len(text) && text[end] == ',' {
			list, s.pos = append(list, T(n)), end+1
			continue
		}
		x, err := strconv.ParseFloat(s.number(), 64)
		if _, whole := any(list).([]int); err != nil || whole && x != float64(int32(x)) {
			return nil, false
		}
		if list = append(list, T(x)); !s.take(',') {
			if !s.take(']') {
				return nil, false
			}
			return list, true
		}
	}
}
