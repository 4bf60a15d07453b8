package meter

import "bytes"

// A dispatcher is the loop by which Go and other compilers emulate goto:
//
//	loop; block; block; …; local.get pc; br_table …
//
// A jump is "i32.const n; local.set pc; br loop". Left alone, each would burn
// fuel and take an indirect branch. But a forward jump leads to the end of a
// block that is still open, so it can go there directly, and needs no fuel.
//
// Depths count the blocks that enclose a point in the function.
type dispatcher struct {
	loop    int    // the depth just inside the loop; 0 if there is none
	open    int    // blocks up to this depth have not ended since the br_table
	pc      []byte // the local's index, encoded
	targets []int  // the depth of the block that each value of pc leaves
}

// match records the dispatcher that starts at r, if one does. r is a copy,
// just inside a loop at the given depth.
func (d *dispatcher) match(r reader, depth int) {
	if d.loop != 0 { // an enclosing one is in use
		return
	}
	inner := depth
	for ; bytes.HasPrefix(r.rest(), []byte{opBlock, typeEmpty}); inner++ {
		r.bytes(2)
	}
	if r.byte() != opLocalGet {
		return
	}
	start := r.pos
	r.skip()
	pc := r.data[start:r.pos]
	if r.byte() != opBrTable {
		return
	}
	*d = dispatcher{loop: depth, open: inner, pc: pc}
	for range r.uint() {
		d.targets = append(d.targets, inner-int(r.uint()))
	}
}

// leave notes that a block has ended, and depth are left.
func (d *dispatcher) leave(depth int) {
	if d.open = min(d.open, depth); d.open < d.loop {
		*d = dispatcher{}
	}
}

// shortcut returns the label that "br label" at depth may use instead, given
// the two instructions before it.
func (d *dispatcher) shortcut(push, set []byte, label uint64, depth int) uint64 {
	n, ok := smallConstant(push)
	if !ok || n >= len(d.targets) || depth-int(label) != d.loop || set[0] != opLocalSet || !bytes.Equal(set[1:], d.pc) {
		return label
	}
	if target := d.targets[n]; d.loop < target && target <= d.open {
		return uint64(depth - target)
	}
	return label
}

// appendFirstCase adds, ahead of "local.get pc; br_table", a direct branch for
// a pc of 0, which is what every call of a Go function begins with. table is a
// copy of the reader, at the br_table's operands.
func appendFirstCase(out, get []byte, table reader) []byte {
	table.uint() // with no cases, the default comes first
	return appendUint(append(append(out, get...), opI32Eqz, opBrIf), table.uint())
}
