package shape

import (
	"strconv"
	"strings"
)

// A fault is a problem with one value. It gathers its path on the way out of
// the recursion, so that a valid document pays nothing for good messages.
type fault struct{ path, problem string }

func newFault(parts ...string) *fault { return &fault{problem: strings.Join(parts, "")} }

func (f *fault) in(name string) *fault {
	f.path = "." + name + f.path
	return f
}

func (f *fault) at(i int) *fault {
	f.path = "[" + strconv.Itoa(i) + "]" + f.path
	return f
}

func (f *fault) Error() string {
	if f.path == "" {
		return f.problem
	}
	return strings.TrimPrefix(f.path, ".") + ": " + f.problem
}
