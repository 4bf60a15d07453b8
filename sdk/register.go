package sdk

import "github.com/threadrev/threadrev/sdk/internal/shape"

// registered answers the module's requests.
var registered func(request string) []byte

// Register makes c the checker that this module runs. Call it once, from init.
// It panics if c is incomplete or if its types or tags cannot be used, so that
// any test of the package reports the mistake.
func Register[In, Out any](c Checker[In, Out]) {
	switch {
	case registered != nil:
		panic("sdk: a module holds one checker, but Register was called twice")
	case c.Name == "" || c.Version == "" || c.Run == nil:
		panic("sdk: a checker needs a Name, a Version and a Run function")
	case shape.SchemaFor[In]().Type != "object" || shape.SchemaFor[Out]().Type != "object":
		panic("sdk: a checker's inputs and outputs must be structs")
	}
	// The host snapshots memory after init, so no run repeats this work.
	shape.Prepare[request[In]]()
	shape.Prepare[response[Out]]()
	registered = c.handle
}
