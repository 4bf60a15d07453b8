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
	opI32Load8U    = 0x2d
	opLastLoad     = 0x35
	opI64Store     = 0x37
	opLastAccess   = 0x3e
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opFirstNumeric = 0x45
	opI32LtS       = 0x48
	opI32LtU       = 0x49
	opI32Add       = 0x6a
	opI32Sub       = 0x6b
	opI32ShrU      = 0x76
	opI64Add       = 0x7c
	opI32Wrap      = 0xa7
	opI64ExtendU   = 0xad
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

// accessSize is the bytes that each load and store moves, from opFirstAccess on.
var accessSize = [...]byte{4, 8, 4, 8, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4, 4, 8, 4, 8, 1, 2, 1, 2, 4}

func isAccess(op byte) bool  { return opFirstAccess <= op && op <= opLastAccess }
func isLoad(op byte) bool    { return opFirstAccess <= op && op <= opLastLoad }
func isNumeric(op byte) bool { return opFirstNumeric <= op && op <= opLastNumeric }

// isBinary reports whether op is a comparison, or arithmetic on two operands.
func isBinary(op byte) bool {
	within := func(first, last byte) bool { return first <= op && op <= last }
	compares := within(0x46, 0x4f) || within(0x51, 0x66)
	onIntegers, onFloats := within(0x6a, 0x78) || within(0x7c, 0x8a), within(0x92, 0x98) || within(0xa0, 0xa6)
	return compares || onIntegers || onFloats
}

// operands passes the immediates of an instruction.
// An opcode that it does not know is refused, since it might hide a loop.
func (w *rewriter) operands(op byte, r *reader) {
	switch {
	case opLocalGet <= op && op <= opLocalTee, op == opI32Const, op == opI64Const:
		r.skip()
	case isNumeric(op):
	case isAccess(op), op == opCallIndirect:
		r.skip()
		r.skip()
	default:
		w.rareOperands(op, r)
	}
}

func (w *rewriter) rareOperands(op byte, r *reader) {
	switch op {
	case opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect, opRefIsNull:
	case opBlock, opLoop, opIf, opBr, opBrIf, opCall, opTableGet, opMemorySize, opMemoryGrow, opRefNull, opRefFunc:
		r.skip()
	case opPrefix:
		prefixed(r)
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
