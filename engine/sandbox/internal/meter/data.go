package meter

import "encoding/binary"

// mergeData joins neighbouring data segments. Go's linker splits its data at
// every run of zeros, into tens of thousands of segments, and the runtime pays
// for each one on every load and every instantiation.
//
// Segments keep their numbers if code can refer to them, which a data count
// section signals. Either way, each length is checked against the section.
func (w *rewriter) mergeData(section []byte, numbered bool) []byte {
	const passive, explicit, maxGap = 1, 2, 256
	type segment struct {
		offset int
		data   []byte
	}
	var merged []segment
	mergeable, end := !numbered, 0
	r, n := vector(section)
	for range n {
		flags, offset := r.uint(), -1
		if flags == explicit {
			r.uint()
		}
		if flags != passive {
			offset = w.offset(r)
		}
		data := r.sized()
		// A gap is known to hold zeros only if no segment goes back over another.
		if mergeable = mergeable && flags == 0 && offset >= end; !mergeable {
			continue
		}
		if len(merged) == 0 || offset-end > maxGap {
			merged, end = append(merged, segment{offset: offset}), offset
		}
		last := &merged[len(merged)-1]
		last.data = append(append(last.data, make([]byte, offset-end)...), data...)
		end = offset + len(data)
	}
	if !mergeable {
		return section
	}
	out := appendUint(nil, uint64(len(merged)))
	for _, s := range merged {
		out = append(appendInt(append(out, 0, opI32Const), s.offset), opEnd)
		out = append(appendUint(out, uint64(len(s.data))), s.data...)
	}
	return out
}

// offset reads a constant expression, and returns -1 unless it is a plain positive number.
func (w *rewriter) offset(r *reader) int {
	var buf [8]byte
	expr := w.constant(buf[:0], r)
	n, size := binary.Uvarint(expr[1:])
	if expr[0] != opI32Const || size != len(expr)-2 || expr[size] >= 0x40 || n >= 1<<30 {
		return -1
	}
	return int(n)
}
