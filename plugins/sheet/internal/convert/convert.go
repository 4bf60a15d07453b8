// Package convert has the units of the CONVERT function.
// Their names and sizes are Excel's, which is why sdk/units does not serve.
package convert

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

type quantity uint8

const (
	mass quantity = iota
	length
	duration
	pressure
	force
	energy
	power
	magnetism
	temperature
	volume
	area
	information
	speed
)

type unit struct {
	names    string // with spaces between
	quantity quantity
	size     float64
	prefixed int // The power to which a prefix is raised, or 0 if it takes none.
}

// zeros has how far each scale's zero lies above absolute zero, in kelvins.
var zeros = map[string]float64{"C": 273.15, "cel": 273.15, "Reau": 273.15, "F": 459.67 / 1.8, "fah": 459.67 / 1.8}

var byName = func() map[string]unit {
	all := map[string]unit{}
	for _, u := range units {
		for name := range strings.FieldsSeq(u.names) {
			all[name] = u
		}
	}
	return all
}()

var prefixes = map[string]float64{
	"Y": 1e24, "Z": 1e21, "E": 1e18, "P": 1e15, "T": 1e12, "G": 1e9, "M": 1e6, "k": 1e3, "h": 1e2, "da": 10, "e": 10,
	"d": 1e-1, "c": 1e-2, "m": 1e-3, "u": 1e-6, "n": 1e-9, "p": 1e-12, "f": 1e-15, "a": 1e-18, "z": 1e-21, "y": 1e-24,
	"Yi": 1 << 80, "Zi": 1 << 70, "Ei": 1 << 60, "Pi": 1 << 50, "Ti": 1 << 40, "Gi": 1 << 30, "Mi": 1 << 20, "ki": 1 << 10,
}

// Convert gives a number in another unit, or #N/A if the units are unknown or of different quantities.
func Convert(x float64, from, to string) value.Value {
	source, sourceOK := find(from)
	target, targetOK := find(to)
	if !sourceOK || !targetOK || source.quantity != target.quantity {
		return value.ErrNA
	}
	return value.Num(value.Snap(x*source.size+zeros[from]-zeros[to], zeros[to]) / target.size)
}

func find(name string) (unit, bool) {
	if u, ok := byName[name]; ok {
		return u, true
	}
	for cut := 1; cut <= 2 && cut < len(name); cut++ {
		factor, u := prefixes[name[:cut]], byName[name[cut:]]
		if binary := name[cut-1] == 'i'; factor != 0 && u.prefixed != 0 && (!binary || u.quantity == information) {
			u.size *= math.Pow(factor, float64(u.prefixed))
			return u, true
		}
	}
	return unit{}, false
}
