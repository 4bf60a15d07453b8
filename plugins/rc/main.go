// The rc checker computes how a capacitance charges or discharges through a
// resistor, and compares that with a timer and with printed times.
package main

import "github.com/threadrev/threadrev/sdk"

var checker = sdk.Checker[inputs, outputs]{
	Name:    "rc",
	Version: "1",
	Doc:     "Charge and discharge of a capacitance through a resistor: t = -R·C·ln(1 - threshold).",
	Run:     run,
}

func init() { sdk.Register(checker) }

func main() {}
