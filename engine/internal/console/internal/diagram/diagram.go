// Package diagram works out where things go in the console's chart of what becomes of cards, and leaves the SVG to a template.
package diagram

import (
	"fmt"
)

// A Point is in pixels from the top left.
type Point struct{ X, Y int }

// curve continues a path from one point to another, level at both ends.
func curve(from, to Point) string {
	middle := (from.X + to.X) / 2
	return fmt.Sprintf("C%d %d %d %d %d %d", middle, from.Y, middle, to.Y, to.X, to.Y)
}

func move(to Point) string { return fmt.Sprintf("M%d %d", to.X, to.Y) }

func line(to Point) string { return fmt.Sprintf("L%d %d", to.X, to.Y) }
