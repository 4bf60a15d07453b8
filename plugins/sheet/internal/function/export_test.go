package function

import (
	"maps"
	"slices"
)

// Names lists the library for the tests outside the package.
func Names() []string { return slices.Sorted(maps.Keys(library)) }
