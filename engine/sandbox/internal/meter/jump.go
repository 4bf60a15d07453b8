package meter

import "slices"

// A dispatcher is how Go emulates goto, and resumes a goroutine in the middle
// of a function:
//
//	loop; block; block; …; local.get pc; br_table …; end; section 0; end; section 1 …
//
// A jump is "i32.const n; local.set pc; br loop". Left alone, each would burn
// fuel and take an indirect branch, and since any section can follow any other,
// the compiler could carry nothing over from one to the next. But a forward jump
// leads to the end of a block that is still open, so it can go there directly.
// Only backward jumps and resumed calls are left to dispatch.
type dispatcher struct {
	at    int      // the index of "local.get pc"
	first []uint64 // each section's least pc, and then one more than the greatest

	looped  []bool // by section: a backward jump leads to it
	resumed []bool // by section: the runtime may enter the function there
}

func findDispatcher(code []instruction) (d dispatcher, ok bool) {
	d.at = 2 // past the prologue
	for d.at < len(code) && (code[d.at].op == opBlock || code[d.at].op == opLoop) {
		d.at++
	}
	if !startsWith(code[d.at:], opLocalGet, opBrTable, opEnd) || code[d.at].n != localPC {
		return d, false
	}
	table := reader{data: code[d.at+1].raw[1:]}
	pcs := table.uint() + 1 // the default is the last section's
	for pc := range pcs {
		if section := table.uint(); section == uint64(len(d.first)) {
			d.first = append(d.first, pc)
		} else if section+1 != uint64(len(d.first)) {
			return d, false
		}
	}
	d.looped, d.resumed = make([]bool, len(d.first)), make([]bool, len(d.first))
	d.first = append(d.first, 1<<16) // a pc is the lower half of a return address
	return d, true
}

// resolve appends code to out, with direct jumps and a dispatcher for the rest.
// It reports false if the function uses pc or the loop in a way it does not know.
func (d *dispatcher) resolve(out, code []instruction) (_ []instruction, ok bool) {
	sections := len(d.looped)
	hasLoop := d.at-sections > 2 && code[d.at-sections-1].op == opLoop
	section, depth := 0, 0 // depth counts the blocks that are open within the section
	for i := d.at + 3; i < len(code); i++ {
		in, loop := code[i], uint64(depth+sections-1-section)
		conditional := startsWith(code[i:], opIf, opI32Const, opLocalSet, opBr, opEnd)
		if target, ok := d.jump(code[i:], loop); ok && hasLoop {
			if target > section {
				out = append(out, instruction{op: opBr, n: uint64(depth + target - section - 1)})
			} else {
				out, d.looped[target] = append(out, code[i:i+3]...), true
			}
			i += 2
			continue
		}
		if target, ok := d.jump(code[i+1:], loop+1); ok && hasLoop && conditional && target > section {
			out = append(out, instruction{op: opBrIf, n: uint64(depth + target - section - 1)})
			i += 4
			continue
		}
		switch {
		case depth > 0 && startsWith(code[i-1:], opCall, opGlobalGet, opLocalSet, opBrIf, opEnd):
			// A call within an if panics or grows the stack, and so always unwinds.
			out = append(out, code[i+2], instruction{op: opUnreachable})
			i += 2
			continue
		case startsWith(code[i:], opLocalGet, opCallIndirect): // pc doubles as a place for the callee
		case in.is(opLocalGet, localPC), in.op == opBrTable, hasLoop && (in.is(opBr, loop) || in.is(opBrIf, loop)) && depth >= 0:
			return out, false
		case in.op == opBlock, in.op == opLoop, in.op == opIf:
			depth++
		case in.op == opEnd && depth == 0 && section < sections-1:
			section++
			d.resumed[section] = resumable(code[i-1], code[i+1:])
		case in.op == opEnd:
			depth--
		}
		out = append(out, in)
	}
	return slices.Insert(out, 0, d.appendCases(slices.Clone(code[:d.at]))...), true
}

// jump returns the section that code begins by jumping to, through the loop with that label.
func (d *dispatcher) jump(code []instruction, loop uint64) (section int, ok bool) {
	if !startsWith(code, opI32Const, opLocalSet, opBr) || code[1].n != localPC || code[2].n != loop {
		return 0, false
	}
	pc, ok := code[0].constant()
	after, _ := slices.BinarySearch(d.first, pc+1)
	return after - 1, ok && after < len(d.first)
}

// resumable reports whether the runtime can enter at a section, given the
// instruction before it. It does so after a call, which ends by testing whether
// to unwind, and at the bare call that runs deferred functions after a recovery.
func resumable(before instruction, section []instruction) bool {
	return before.op == opBrIf || startsWith(section, opLocalGet, opI32Const, opI32Sub, opLocalTee, opGlobalSet)
}

// appendCases tests for the sections that still need it, the likeliest first.
// Any other pc traps, so a wrong guess about Go can never give a wrong number.
func (d *dispatcher) appendCases(out []instruction) []instruction {
	appendCase := func(section int) {
		from, to := d.first[section], d.first[section+1]
		out = append(out, instruction{op: opLocalGet, n: localPC}, instruction{op: opI32Const, n: from}, instruction{op: opI32Sub},
			instruction{op: opI32Const, n: to - from}, instruction{op: opI32LtU}, instruction{op: opBrIf, n: uint64(section)})
	}
	appendCase(0)
	for section := 1; section < len(d.looped); section++ {
		if d.looped[section] {
			appendCase(section)
		}
	}
	for section := 1; section < len(d.looped); section++ {
		if d.resumed[section] && !d.looped[section] {
			appendCase(section)
		}
	}
	return append(out, instruction{op: opUnreachable}, instruction{op: opEnd})
}
