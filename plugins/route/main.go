// The route checker computes the energy that a vehicle needs to cover a level
// route at a steady speed, and compares it with what the pack may give.
package main

import "github.com/threadrev/threadrev/sdk"

var checker = sdk.Checker[inputs, outputs]{
	Name:    "route",
	Version: "1",
	Doc:     "Energy for a level route at a steady speed: E = (m·g·Crr + ½·ρ·CdA·v²)·d, with no regeneration or auxiliary load.",
	Run:     run,
}

func init() { sdk.Register(checker) }

func main() {}
