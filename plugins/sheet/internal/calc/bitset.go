package calc

import "math/bits"

// A bitset is a set of cells' IDs in which the next member is quick to find.
type bitset struct {
	words   []uint64
	summary []uint64 // a bit for each word that is not zero
}

func newBitset(size int) bitset {
	return bitset{make([]uint64, size>>6+1), make([]uint64, size>>12+1)}
}

func (s *bitset) has(id int32) bool { return s.words[id>>6]>>(id&63)&1 != 0 }

func (s *bitset) add(id int32) {
	s.words[id>>6] |= 1 << (id & 63)
	s.summary[id>>12] |= 1 << (id >> 6 & 63)
}

func (s *bitset) remove(id int32) {
	if s.words[id>>6] &^= 1 << (id & 63); s.words[id>>6] == 0 {
		s.summary[id>>12] &^= 1 << (id >> 6 & 63)
	}
}

// next returns the first member in a run, or else the run's end.
func (s *bitset) next(r run) int32 {
	for id := r.from; id < r.to; {
		if word := s.words[id>>6] >> (id & 63); word != 0 {
			return min(id+int32(bits.TrailingZeros64(word)), r.to)
		}
		if s.summary[id>>12] == 0 {
			id |= 1<<12 - 1
		}
		id = id | 63 + 1
	}
	return r.to
}
