package meter

// Most native code is bounds checks, and most of those guard a Go function's
// own frame. The compiler leaves one out if it has checked a greater offset
// from the same value, so frame slots are made offsets from the stack pointer,
// and the greatest is touched first.
//
// A call stores its return address just below the frame. The function's copy of
// the stack pointer is kept that much lower, so that one check covers this too.
const bias = 8

var (
	getSP, setSP = instruction{op: opLocalGet, n: localSP}, instruction{op: opLocalSet, n: localSP}
	addBias      = []instruction{{op: opI32Const, n: bias}, {op: opI32Add}}
	subtractBias = []instruction{{op: opI32Const, n: bias}, {op: opI32Sub}}
)

// foldFrameOffsets appends code to out. It changes the accesses in code as it goes.
func foldFrameOffsets(out, code []instruction) []instruction {
	var reach uint32 // of the accesses up to where the stack pointer next moves; 0 if not yet known
	var checked bool
	for i := 0; i < len(code); i++ {
		in := code[i]
		if in.n != localSP || in.op < opLocalGet || in.op > opLocalTee {
			out, checked = append(out, in), checked && in.op != opEnd && in.op != opElse && in.op != opLoop
			continue
		}
		slot, inFrame := frameSlot(code[i:])
		switch {
		case inFrame:
			if reach == 0 {
				reach = frameReach(code[i:])
			}
			if !checked && slot.end < reach {
				out = append(out, getSP, instruction{op: opI32Load8U, n: bias + reach - 1}, instruction{op: opDrop})
			}
			out, checked, slot.access.n = append(out, getSP), true, bias+slot.offset
			i += slot.length - 1
		case pushesReturnAddress(code[i:]):
			out = append(append(out, getSP), code[i+4:i+8]...)
			out, reach, checked = append(append(append(out, getSP), subtractBias...), setSP), 0, false
			i += 7
		case in.op == opLocalGet:
			out = append(append(out, in), addBias...)
		default:
			if out, reach, checked = append(append(out, subtractBias...), in), 0, false; in.op == opLocalTee {
				out = append(out, addBias...)
			}
		}
	}
	return out
}

func pushesReturnAddress(code []instruction) bool {
	if !startsWith(code, opLocalGet, opI32Const, opI32Sub, opLocalTee, opGlobalSet, opLocalGet, opI64Const, opI64Store) {
		return false
	}
	return code[1].n == bias && code[0].n == localSP && code[3].n == localSP && code[5].n == localSP
}

// A slot is an access to the frame.
type slot struct {
	length      int // of the code that computes its address
	access      *instruction
	offset, end uint32
}

// frameSlot reads an address in the frame, if code begins with one.
func frameSlot(code []instruction) (s slot, ok bool) {
	if !code[0].is(opLocalGet, localSP) {
		return s, false
	}
	s.length = 1
	if startsWith(code[1:], opI64ExtendU, opI64Const, opI64Add, opI32Wrap) {
		s.offset, s.length = code[2].n, 5
	}
	if s.access = consumer(code[s.length:]); s.access == nil || s.access.n >= notSmall {
		return s, false
	}
	s.offset += s.access.n
	s.end = s.offset + uint32(accessSize[s.access.op-opFirstAccess])
	return s, s.end < notSmall
}

// consumer returns the access that takes the value on top of the stack as its
// address, or nil if none plainly does.
func consumer(code []instruction) *instruction {
	const lookahead = 32 // keeps the pass linear
	above := 0
	for i, in := range code[:min(len(code), lookahead)] {
		switch {
		case isLoad(in.op) && above == 0, isAccess(in.op) && !isLoad(in.op) && above == 1:
			return &code[i]
		case in.op == opLocalGet, in.op == opGlobalGet, opI32Const <= in.op && in.op <= opF64Const:
			above++
		case isBinary(in.op) && above >= 2:
			above--
		case (isLoad(in.op) || isNumeric(in.op) && !isBinary(in.op)) && above >= 1:
		default:
			return nil
		}
	}
	return nil
}

// frameReach returns how far code reaches into the frame before the stack pointer moves.
func frameReach(code []instruction) (reach uint32) {
	for i := 0; i < len(code) && !movesStack(code[i]); i++ {
		if s, ok := frameSlot(code[i:]); ok {
			reach = max(reach, s.end)
		}
	}
	return reach
}

func movesStack(in instruction) bool { return in.is(opLocalSet, localSP) || in.is(opLocalTee, localSP) }
