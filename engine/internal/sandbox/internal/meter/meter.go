// Package meter rewrites a WebAssembly module so that a host can stop it and
// can reset it.
//
// The rewritten module burns fuel in every loop, every call that might recur
// and every bulk memory operation, and asks the host for more when it runs
// out. wazero's own cancellation leaves native code at every turn of every
// loop, which is slow for Go modules, whose jumps are all loops, and it never
// looks at recursion that has no loop.
//
// The module also exports its mutable globals. With memory, they are its whole
// state, because instructions that change tables or segments are refused.
//
// Modules that Go built are first streamlined, which makes them smaller as
// native code, sooner compiled, and about a quarter faster.
package meter

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
)

// The rewritten module imports this function, of type () → i32, to get fuel.
const (
	HostModule = "threadrev"
	RefuelFunc = "refuel"
)

// Tank is the fuel to hand out at a time: at most tens of milliseconds' worth.
const Tank = 1 << 18

const maxTableSize = 1 << 20 // entries, which cost host memory

// A Module is rewritten code and what was learned on the way.
type Module struct {
	Code        []byte
	Imports     []Import // the original's, which are all functions
	Globals     []string // export names of the mutable globals
	MemoryBytes int64    // the initial size
}

// An Import names a function that a module needs.
type Import struct{ Module, Name string }

type rewriter struct {
	Module
	types   uint64
	globals uint64 // how many the original has; the meter's come next
}

// Rewrite meters code. It checks only what it relies on: validation is left to the runtime.
func Rewrite(code []byte) (_ *Module, err error) {
	defer catch(&err)
	body, ok := bytes.CutPrefix(code, []byte(header))
	if !ok {
		return nil, errors.New("not a WebAssembly module")
	}
	sections, byGo := split(body)
	var w rewriter
	// Each step relies on those before it.
	sections[secType] = w.addType(sections[secType])
	sections[secImport] = w.addImport(sections[secImport])
	sections[secGlobal] = w.addGlobals(sections[secGlobal])
	sections[secExport] = w.addExports(sections[secExport])
	sections[secElement] = w.elements(sections[secElement])
	sections[secCode] = w.bodies(sections[secCode], byGo)
	sections[secData] = w.mergeData(sections[secData], sections[secDataCount] != nil)
	if start := sections[secStart]; start != nil {
		sections[secStart] = w.function(nil, &reader{data: start})
	}
	checkTables(sections[secTable])
	w.MemoryBytes = initialMemory(sections[secMemory])
	w.Code = join(sections)
	return &w.Module, nil
}

func (w *rewriter) addType(section []byte) []byte {
	r, n := vector(section)
	w.types = n
	out := append(appendUint(nil, n+1), r.rest()...)
	for range n {
		if r.byte() != typeFunc {
			unsupported("a type that is not a function")
		}
		r.sized() // the parameters
		r.sized() // the results
	}
	return append(out, typeFunc, 0, 1, typeI32)
}

func (w *rewriter) addImport(section []byte) []byte {
	r, n := vector(section)
	out := append(appendUint(nil, n+1), r.rest()...)
	for range n {
		imp := Import{Module: string(r.sized()), Name: string(r.sized())}
		if r.byte() != kindFunc {
			panic(refusal{fmt.Errorf("unknown import %s.%s: only functions can be imported", imp.Module, imp.Name)})
		}
		r.uint()
		w.Imports = append(w.Imports, imp)
	}
	out = appendName(appendName(out, HostModule), RefuelFunc)
	return appendUint(append(out, kindFunc), w.types)
}

// function copies a function index, making room for the added import.
func (w *rewriter) function(out []byte, r *reader) []byte {
	index := r.uint()
	if index >= uint64(len(w.Imports)) {
		index++
	}
	return appendUint(out, index)
}

const globalPrefix = HostModule + ":"

// addGlobals adds two: the fuel, and a place for an operand.
func (w *rewriter) addGlobals(section []byte) []byte {
	r, n := vector(section)
	w.globals = n
	out := appendUint(nil, n+2)
	for i := range n {
		kind, mutable := r.byte(), r.byte()
		if mutable != 0 {
			if kind < typeF64 || kind > typeI32 {
				unsupported("a mutable global that is not a number")
			}
			w.Globals = append(w.Globals, globalPrefix+strconv.FormatUint(i, 10))
		}
		out = w.constant(append(out, kind, mutable), r)
	}
	return append(out, bytes.Repeat([]byte{typeI32, 1, opI32Const, 0, opEnd}, 2)...)
}

func (w *rewriter) addExports(section []byte) []byte {
	r, n := vector(section)
	out := appendUint(nil, n+uint64(len(w.Globals)))
	for range n {
		out = appendName(out, string(r.sized()))
		kind := r.byte()
		if out = append(out, kind); kind == kindFunc {
			out = w.function(out, r)
		} else {
			out = appendUint(out, r.uint())
		}
	}
	for _, name := range w.Globals {
		index, _ := strconv.ParseUint(name[len(globalPrefix):], 10, 32)
		out = appendUint(append(appendName(out, name), kindGlobal), index)
	}
	return out
}

// elements renumbers the functions that tables are filled with.
func (w *rewriter) elements(section []byte) []byte {
	const inactive, explicit, expressions = 1, 2, 4 // a segment's flags
	r, n := vector(section)
	out := appendUint(nil, n)
	for range n {
		flags := r.uint()
		out = appendUint(out, flags)
		if flags&inactive == 0 {
			if flags&explicit != 0 {
				out = appendUint(out, r.uint()) // the table
			}
			out = w.constant(out, r) // the offset
		}
		if flags&(inactive|explicit) != 0 {
			out = append(out, r.byte()) // the type
		}
		count := r.uint()
		out = appendUint(out, count)
		for range count {
			if flags&expressions != 0 {
				out = w.constant(out, r)
			} else {
				out = w.function(out, r)
			}
		}
	}
	return out
}

func checkTables(section []byte) {
	r, n := vector(section)
	var total uint64
	for range n {
		if kind := r.byte(); kind != typeFuncRef && kind != typeExternRef {
			unsupported("a table of typed references")
		}
		if total += r.minimum(); total > maxTableSize {
			unsupported("more than " + strconv.Itoa(maxTableSize) + " table entries")
		}
	}
}

func initialMemory(section []byte) int64 {
	const pageSize = 1 << 16
	r, n := vector(section)
	if n != 1 {
		panic(refusal{errors.New("not a WASI module: it must have one memory")})
	}
	return int64(r.minimum()) * pageSize
}
