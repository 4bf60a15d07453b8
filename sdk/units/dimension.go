package units

import "strconv"

// A Dimension is a product of powers of the base quantities. The zero value is
// dimensionless. Data, money and decibels are base quantities of their own.
type Dimension struct {
	length, mass, time, current, temperature, amount, light, data, money, level int8
}

// Mul returns the dimension of a product.
func (d Dimension) Mul(e Dimension) Dimension {
	return Dimension{
		d.length + e.length, d.mass + e.mass, d.time + e.time, d.current + e.current,
		d.temperature + e.temperature, d.amount + e.amount, d.light + e.light,
		d.data + e.data, d.money + e.money, d.level + e.level,
	}
}

// Div returns the dimension of a quotient.
func (d Dimension) Div(e Dimension) Dimension { return d.Mul(e.Pow(-1)) }

// Pow returns the dimension of a whole power.
func (d Dimension) Pow(n int8) Dimension {
	for _, power := range d.powers() {
		*power *= n
	}
	return d
}

// Root returns the dimension of an nth root, and false if there is none.
func (d Dimension) Root(n int8) (Dimension, bool) {
	for _, power := range d.powers() {
		if n == 0 || *power%n != 0 {
			return Dimension{}, false
		}
		*power /= n
	}
	return d, true
}

// IsZero reports whether d is dimensionless.
func (d Dimension) IsZero() bool { return d == Dimension{} }

// IsLevel reports whether d is measured in decibels.
func (d Dimension) IsLevel() bool { return d.level != 0 }

// IsMoney reports whether d involves a currency.
func (d Dimension) IsMoney() bool { return d.money != 0 }

// IsData reports whether d involves bits or bytes.
func (d Dimension) IsData() bool { return d.data != 0 }

// String returns a stable key such as "m.s-2", or "" if d is dimensionless.
func (d Dimension) String() string {
	names := [...]string{"m", "kg", "s", "A", "K", "mol", "cd", "bit", "¤", "dB"}
	var key []byte
	for i, power := range d.powers() {
		if *power == 0 {
			continue
		}
		if key != nil {
			key = append(key, '.')
		}
		key = append(key, names[i]...)
		if *power != 1 {
			key = strconv.AppendInt(key, int64(*power), 10)
		}
	}
	return string(key)
}

// Symbol returns the usual name of d's SI unit, such as "W", or else its key.
func (d Dimension) Symbol() string {
	for _, symbol := range [...]string{"V", "Ω", "F", "H", "W", "J", "N", "Pa", "Hz", "C", "S", "T", "Wb"} {
		if u, _ := metric(symbol); u.Dimension == d {
			return symbol
		}
	}
	return d.String()
}

func (d *Dimension) powers() [10]*int8 {
	return [...]*int8{
		&d.length, &d.mass, &d.time, &d.current, &d.temperature,
		&d.amount, &d.light, &d.data, &d.money, &d.level,
	}
}

// mksa builds a dimension from powers of the metre, kilogram, second and ampere.
func mksa(m, kg, s, a int8) Dimension {
	return Dimension{length: m, mass: kg, time: s, current: a}
}
