package function

import "github.com/threadrev/threadrev/plugins/sheet/internal/value"

var totals = family{
	"SUM":     tallied((*Tally).sum),
	"AVERAGE": tallied((*Tally).average),
	"MIN":     tallied((*Tally).least),
	"MAX":     tallied((*Tally).most),
	"COUNT":   scalar("r*r", func(c *Call) value.Value { return value.Int(c.tally().numbers) }),
	"COUNTA":  scalar("r*r", func(c *Call) value.Value { return value.Int(c.tally().filled) }),
}

// A Tally is what SUM, COUNT and their like need to know of some values.
// The evaluator keeps tallies, so that a running sum does not start afresh in each row.
type Tally struct {
	total, last, low, high float64
	numbers, filled        int
	failure                value.Value
}

// Add counts a value, unless it is blank.
func (t *Tally) Add(v value.Value) {
	if v.Kind == value.Blank {
		return
	}
	t.filled++
	switch {
	case v.Kind == value.Number:
		if t.numbers == 0 || v.Number < t.low {
			t.low = v.Number
		}
		if t.numbers == 0 || v.Number > t.high {
			t.high = v.Number
		}
		t.total, t.last = t.total+v.Number, v.Number
		t.numbers++
	case v.Failed() && !t.failure.Failed():
		t.failure = v
	}
}

// Merge counts the values of another tally.
func (t *Tally) Merge(other *Tally) {
	if other.numbers > 0 {
		if t.numbers == 0 {
			t.low, t.high = other.low, other.high
		}
		t.low, t.high = min(t.low, other.low), max(t.high, other.high)
		t.total, t.last = t.total+other.total, other.last
	}
	t.numbers += other.numbers
	t.filled += other.filled
	if !t.failure.Failed() {
		t.failure = other.failure
	}
}

func (t *Tally) sum() value.Value { return t.unlessFailed(value.Num(value.Snap(t.total, t.last))) }
func (t *Tally) average() value.Value {
	return t.unlessFailed(value.Divide(t.total, float64(t.numbers)))
}
func (t *Tally) least() value.Value { return t.unlessFailed(value.Num(t.low)) }
func (t *Tally) most() value.Value  { return t.unlessFailed(value.Num(t.high)) }

func (t *Tally) unlessFailed(v value.Value) value.Value {
	if t.failure.Failed() {
		return t.failure
	}
	return v
}

func tallied(result func(*Tally) value.Value) *Function {
	return scalar("r*r", func(c *Call) value.Value {
		t := c.tally()
		if t.failure.Failed() {
			// Of several errors Excel gives the first by rows, and a tally goes by columns.
			_, t.failure = c.numbers()
		}
		return result(t)
	})
}

// tally counts the arguments. Text and logical values are numbers only where they are given directly.
func (c *Call) tally() *Tally {
	c.total = Tally{}
	for i := range c.Args {
		if arg := &c.Args[i]; arg.Grid != nil {
			c.Tally(&c.total, arg.Grid)
		} else {
			c.total.Add(arg.ToNumber())
		}
	}
	return &c.total
}
