package sdk

import (
	"syscall"
	"unsafe"
)

var _ = check // only the host calls it

// check is the reactor's entry point: a request on stdin, a response on stdout.
// It uses package syscall because os would add to every module's compile time.
//
//go:wasmexport check
func check() {
	if registered == nil {
		panic("sdk: no checker is registered: call sdk.Register from init, not from main")
	}
	for reply := registered(readRequest()); len(reply) > 0; {
		n, err := syscall.Write(syscall.Stdout, reply)
		if err != nil {
			panic(err)
		}
		reply = reply[n:]
	}
}

func readRequest() string {
	// The host reports the request's size, which saves growing the buffer.
	var stat syscall.Stat_t
	_ = syscall.Fstat(syscall.Stdin, &stat)
	buf := make([]byte, 0, stat.Size+1)
	for {
		if len(buf) == cap(buf) {
			buf = append(buf, 0)[:len(buf)]
		}
		n, err := syscall.Read(syscall.Stdin, buf[len(buf):cap(buf)])
		if err != nil {
			panic(err)
		}
		if n == 0 {
			return unsafe.String(unsafe.SliceData(buf), len(buf)) // buf is never written again
		}
		buf = buf[:len(buf)+n]
	}
}
