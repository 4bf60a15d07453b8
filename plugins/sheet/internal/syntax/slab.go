package syntax

// A slab allocates in chunks, and can take back what was added since it was last told to keep.
// Most formulas are copies of one already parsed, and so cost no memory.
type slab[T any] struct {
	chunk []T
	kept  int
}

func (s *slab[T]) add(items ...T) []T {
	if len(s.chunk)+len(items) > cap(s.chunk) {
		size := min(2*cap(s.chunk), 1024)
		s.chunk, s.kept = make([]T, 0, max(size, len(items))), 0
	}
	start := len(s.chunk)
	s.chunk = append(s.chunk, items...)
	return s.chunk[start:len(s.chunk):len(s.chunk)]
}

func (s *slab[T]) keep()   { s.kept = len(s.chunk) }
func (s *slab[T]) rewind() { s.chunk = s.chunk[:s.kept] }
