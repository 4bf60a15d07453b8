package function

import "github.com/threadrev/threadrev/plugins/sheet/internal/value"

var xlookups = family{
	"XMATCH":  scalar("va?nn", xmatch),
	"XLOOKUP": gridded("vaa?rnn", xlookup),
}

func xmatch(c *Call) value.Value {
	keys, ok := vectorOf(c.grid(1))
	mode, order := c.option(2, 0), c.option(3, 1)
	if c.Args[1].Failed() {
		return c.Args[1].Value
	} else if !ok || !validModes(mode, order) {
		return value.ErrValue
	}
	i := c.xfind(keys, mode, order)
	if i < 0 {
		return missed(i)
	}
	return value.Int(i + 1)
}

func xlookup(c *Call) value.Operand {
	for _, arg := range c.Args[1:3] {
		if arg.Failed() {
			return arg
		}
	}
	keys, ok := vectorOf(c.grid(1))
	mode, order := c.option(4, 0), c.option(5, 1)
	if rows, _ := c.Args[2].Size(); keys.length == 1 && rows > 1 {
		keys.across = true
	}
	if count, _ := (stack{c.grid(2), keys.across}).size(); !ok || count != keys.length || !validModes(mode, order) {
		return value.ErrValue.Operand()
	}
	switch i := c.xfind(keys, mode, order); {
	case i >= 0:
		return value.Operand{Grid: line(c.grid(2), i, !keys.across).Grid}
	case i == absent && c.has(3):
		return c.Args[3]
	default:
		return missed(i).Operand()
	}
}

func validModes(mode, order int) bool {
	bisectsWithWildcards := mode == 2 && order%2 == 0
	return between(mode, -1, 3) && between(order, -2, 2) && order != 0 && !bisectsWithWildcards
}

// xfind searches with a match mode: exact (0), or else the next smaller (-1) or larger (1), or wildcards (2).
// The order is forwards (1), backwards (-1), or by halving what rises (2) or falls (-2).
func (c *Call) xfind(v vector, mode, order int) int {
	sought := c.Args[0].Value
	switch {
	case mode == 3, sought.Kind == value.Blank && order%2 == 0: // 3 is for regular expressions.
		return doubtful
	case sought.Kind == value.Blank:
		return c.findBlank(v, mode, order < 0)
	case order%2 == 0:
		return c.binarySearch(v, sought, mode, order/2)
	case mode == 2:
		return c.findLike(v, sought, order < 0)
	}
	if i := c.findEqual(v, sought, order < 0); i != absent || mode == 0 {
		return i
	}
	return c.nearest(v, sought, mode, order < 0)
}

func (c *Call) findBlank(v vector, mode int, last bool) int {
	if mode != 0 {
		return doubtful
	}
	for i := 0; i < v.length && c.Spend(1); i++ {
		position := i
		if last {
			position = v.length - 1 - i
		}
		if v.at(position).Kind == value.Blank {
			return position
		}
	}
	return absent
}

// nearest finds the value that is closest to the one sought on one side, below (-1) or above (1).
func (c *Call) nearest(v vector, sought value.Value, side int, last bool) int {
	found, best, filled := absent, value.Value{}, 0
	for at, x := range v.Filled() {
		filled++
		order, sure := value.Compare(x, sought)
		gain, surer := value.Compare(best, x)
		isBetter := found == absent || gain*side > 0 || gain == 0 && last
		switch {
		case !sure || !surer || x.Failed() || !c.Spend(2):
			return doubtful
		case order*side > 0 && isBetter:
			found, best = at.Row+at.Column, x
		}
	}
	if found == absent && side > 0 && filled < v.length { // A blank may count as the largest.
		return doubtful
	}
	return found
}

// binarySearch is the binary search of XLOOKUP, which finds the first of equal values in what rises, and the last in what falls.
func (c *Call) binarySearch(v vector, sought value.Value, mode, direction int) int {
	low, high := 0, v.length
	for low < high {
		middle := (low + high - 1) / 2
		x := v.at(middle)
		order, sure := value.Compare(x, sought)
		if x.Kind == value.Blank && direction > 0 {
			order = 1 // Blanks sort last.
		} else if !sure || x.Kind == value.Blank || x.Failed() {
			return doubtful
		}
		if (order < 0) == (direction > 0) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	notBelow, below := low, low-1
	if direction < 0 {
		notBelow, below = below, notBelow
	}
	within := func(i int) bool { return 0 <= i && i < v.length }
	switch {
	case within(notBelow) && (mode > 0 || same(v.at(notBelow), sought)):
		return notBelow
	case within(below) && mode < 0:
		return below
	}
	return absent
}
