package meter

import "fmt"

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opSelectTyped  = 0x1c
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opTableGet     = 0x25
	opFirstAccess  = 0x28 // loads and stores
	opLastAccess   = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opFirstNumeric = 0x45
	opI32Eqz       = 0x45
	opI32LtS       = 0x48
	opI32Sub       = 0x6b
	opI32ShrU      = 0x76
	opLastNumeric  = 0xc4
	opRefNull      = 0xd0
	opRefIsNull    = 0xd1
	opRefFunc      = 0xd2
	opPrefix       = 0xfc

	// These follow opPrefix.
	subLastTruncate = 7
	subMemoryInit   = 8
	subMemoryCopy   = 10
	subMemoryFill   = 11
	subTableSize    = 16
)

// operands passes the immediates of an instruction that needs no rewriting.
// An opcode that it does not know is refused, since it might hide a loop.
func (w *rewriter) operands(op byte, r *reader) {
	switch {
	case opLocalGet <= op && op <= opLocalTee, op == opI32Const, op == opI64Const:
		r.skip()
	case opFirstNumeric <= op && op <= opLastNumeric:
	case opFirstAccess <= op && op <= opLastAccess, op == opCallIndirect:
		r.skip()
		r.skip()
	default:
		w.rareOperands(op, r)
	}
}

func (w *rewriter) rareOperands(op byte, r *reader) {
	switch op {
	case opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect, opRefIsNull:
	case opBrIf, opTableGet, opMemorySize, opMemoryGrow, opRefNull:
		r.skip()
	case opGlobalGet, opGlobalSet:
		if r.uint() >= w.globals { // would become valid, and reach the fuel
			malformed()
		}
	case opBrTable:
		for range r.uint() + 1 {
			r.skip()
		}
	case opSelectTyped:
		r.sized()
	case opF32Const:
		r.bytes(4)
	case opF64Const:
		r.bytes(8)
	default:
		unsupported(fmt.Sprintf("instruction %#x", op))
	}
}

// prefixed passes the rest of an instruction that starts with opPrefix, and
// reports whether it works on a run of memory whose length is on the stack.
func prefixed(r *reader) (bulk bool) {
	switch sub := r.uint(); {
	case sub <= subLastTruncate:
	case sub == subTableSize:
		r.skip()
	case sub == subMemoryInit, sub == subMemoryCopy:
		r.skip()
		fallthrough
	case sub == subMemoryFill:
		r.skip()
		return true
	default:
		unsupported(fmt.Sprintf("instruction %#x %d, which changes a table or a segment", opPrefix, sub))
	}
	return false
}
