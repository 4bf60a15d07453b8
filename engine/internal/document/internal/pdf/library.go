package pdf

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly/imports"
	"github.com/tetratelabs/wazero/api"
)

// A library is one instance of PDFium, called through its C interface.
//
// Every call into WebAssembly starts a goroutine that watches for cancellation,
// and go-pdfium's wrappers add two calls for each result, to allocate and free
// it. Reusing one buffer reads a page in well under half the time.
type library struct {
	instance pdfium.Pdfium
	memory   api.Memory
	export   func(name string) api.Function
	exports  map[string]api.Function
	ctx      context.Context // its end stops the call in progress
	stack    [8]uint64       // as many arguments as any call takes
	out      uint64          // the address at which calls leave their results
	err      error           // the first trap; until it is cleared, calls do nothing and return 0
}

const outSize = 256

func openLibrary(ctx context.Context) (*library, error) {
	instances, err := shared.pool(ctx)
	if err != nil {
		return nil, err
	}
	instance, err := instances.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, err
	}
	module := imports.NewModule(nil)
	if err := extract(instance.GetImplementation(), "Module", &module); err != nil {
		return nil, errors.Join(err, instance.Close())
	}
	l := &library{
		instance: instance, memory: module.Memory().(api.Memory), ctx: ctx, exports: map[string]api.Function{},
		export: func(name string) api.Function { return module.ExportedFunction(name).(api.Function) },
	}
	if l.out = l.allocate(outSize); l.err != nil {
		l.close()
		return nil, l.err
	}
	return l, nil
}

// extract copies a field of the struct that from points to. The one that is needed is exported, but its struct is internal to go-pdfium.
func extract(from any, name string, into any) error {
	field, target := reflect.ValueOf(from).Elem().FieldByName(name), reflect.ValueOf(into).Elem()
	if !field.IsValid() || !field.Type().AssignableTo(target.Type()) {
		return fmt.Errorf("this release of go-pdfium has no field %s of type %s", name, target.Type())
	}
	target.Set(field)
	return nil
}

// close discards the instance, and with it all that was allocated or opened.
func (l *library) close() { _ = l.instance.Close() }

func (l *library) call(name string, args ...uint64) uint64 {
	if l.err != nil {
		return 0
	}
	function, ok := l.exports[name]
	if !ok {
		function = l.export(name)
		l.exports[name] = function
	}
	copy(l.stack[:], args)
	if l.err = function.CallWithStack(l.ctx, l.stack[:]); l.err != nil {
		return 0
	}
	return l.stack[0]
}

// count calls a function that returns a C int, and gives 0 for its failure, -1.
func (l *library) count(name string, args ...uint64) uint64 {
	return uint64(max(int32(l.call(name, args...)), 0))
}

// pointer calls a function that returns a pointer, which may be null.
func (l *library) pointer(name string, args ...uint64) uint64 {
	return uint64(uint32(l.call(name, args...)))
}

// must calls a function that returns a pointer or a truth value, and notes its failure.
func (l *library) must(name string, args ...uint64) uint64 {
	result := l.pointer(name, args...)
	if result == 0 && l.err == nil {
		l.err = errors.New(name + " failed")
	}
	return result
}

func (l *library) allocate(size uint64) uint64 { return l.must("malloc", size) }

// bytes returns a view of PDFium's memory, which holds until the next call.
func (l *library) bytes(address, size uint64) []byte {
	view, _ := l.memory.Read(uint32(address), uint32(size))
	return view
}

// float returns the ith result of the last call, if its results are C floats.
func (l *library) float(i uint64) float64 {
	return float64(api.DecodeF32(uint64(l.integer(i))))
}

// integer returns the ith result of the last call, if its results are C ints.
func (l *library) integer(i uint64) uint32 {
	return binary.LittleEndian.Uint32(l.bytes(l.out+4*i, 4))
}

// double returns the ith result of the last call, if its results are C doubles.
func (l *library) double(i uint64) float64 {
	return api.DecodeF64(binary.LittleEndian.Uint64(l.bytes(l.out+8*i, 8)))
}

// matrix returns the result of the last call, if it is an FS_MATRIX.
func (l *library) matrix() matrix {
	return matrix{l.float(0), l.float(1), l.float(2), l.float(3), l.float(4), l.float(5)}
}

// key returns the address of a short C string, which holds until a call
// leaves a result.
func (l *library) key(name string) uint64 {
	copy(l.bytes(l.out, outSize), name+"\x00")
	return l.out
}

// words calls a function that fills a buffer with UTF-16, given after args.
func (l *library) words(name string, args ...uint64) string {
	const terminator = 2
	size := l.count(name, append(args, 0, 0)...)
	if size <= terminator {
		return ""
	}
	buffer := l.allocate(size)
	defer l.call("free", buffer)
	l.call(name, append(args, buffer, size)...)
	units := make([]uint16, (size-terminator)/2)
	_, _ = binary.Decode(l.bytes(buffer, size), binary.LittleEndian, units) // it fails only after a trap
	return string(utf16.Decode(units))
}
