package meter

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Go's functions keep these in their first two locals.
const (
	localPC = 0 // the place to start from
	localSP = 1 // the stack pointer
)

// goPrologue begins every function that follows Go's calling convention.
var goPrologue = []byte{opGlobalGet, 0, opLocalSet, localSP}

// An instruction is one of a function's, decoded as far as streamlining needs.
type instruction struct {
	op byte
	// n is a label, a local, a non-negative constant or the offset of an access.
	n uint64
	// raw is the whole encoding. It is nil if op and n say it all.
	raw []byte
}

// A streamliner rewrites what Go's compiler emits into code that is much
// cheaper to compile. It runs before metering, and the runtime validates the
// result, so a module that only claims to be Go's can harm nothing but itself.
type streamliner struct {
	w *rewriter
	// These are reused from one function to the next.
	decoded, jumped, folded []instruction
	out                     []byte
}

// function returns a function's streamlined code, which is valid until the next call.
func (s *streamliner) function(code []byte) []byte {
	if !bytes.HasPrefix(code, goPrologue) {
		return code
	}
	s.decode(code)
	body := s.decoded
	if d, ok := findDispatcher(body); ok {
		if s.jumped, ok = d.resolve(s.jumped[:0], body); ok {
			body = s.jumped
		}
	}
	s.folded = foldFrameOffsets(s.folded[:0], body)
	s.out = s.out[:0]
	for _, in := range s.folded {
		s.out = in.appendTo(s.out)
	}
	return s.out
}

func (s *streamliner) decode(code []byte) {
	s.decoded = s.decoded[:0]
	for r := (&reader{data: code}); !r.done(); {
		start := r.pos
		in := instruction{op: r.byte()}
		switch {
		case in.op == opNop:
			continue
		case in.op == opBr, in.op == opBrIf, opLocalGet <= in.op && in.op <= opLocalTee:
			in.n = r.uint()
		case isAccess(in.op):
			r.skip() // the alignment, which is only a hint
			in.n = r.uint()
		default:
			s.w.operands(in.op, r)
			in.raw = code[start:r.pos]
		}
		s.decoded = append(s.decoded, in)
	}
}

func (in instruction) appendTo(out []byte) []byte {
	switch {
	case in.raw != nil:
		return append(out, in.raw...)
	case in.op == opI32Const:
		return appendInt(append(out, in.op), int(in.n))
	case isAccess(in.op):
		return appendUint(append(out, in.op, 0), in.n)
	case in.op == opBr, in.op == opBrIf, opLocalGet <= in.op && in.op <= opLocalTee:
		return appendUint(append(out, in.op), in.n)
	}
	return append(out, in.op)
}

func (in instruction) is(op byte, n uint64) bool { return in.op == op && in.n == n }

// constant returns what an integer constant pushes, if that is in [0, 2²⁰).
func (in instruction) constant() (uint64, bool) {
	size := len(in.raw)
	if in.op != opI32Const && in.op != opI64Const || size < 2 || size > 4 || in.raw[size-1] >= 0x40 {
		return 0, false
	}
	n, _ := binary.Uvarint(in.raw[1:])
	return n, true
}

// startsWith reports whether the first instructions of code have these opcodes.
func startsWith(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, func(in instruction, op byte) bool { return in.op == op })
}
