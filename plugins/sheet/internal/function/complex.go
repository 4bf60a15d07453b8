package function

import (
	"math"
	"math/cmplx"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var complexNumbers = family{
	"COMPLEX":     scalar("NN?t", makeComplex),
	"IMREAL":      complexPart(func(z complex128) value.Value { return value.Num(real(z)) }),
	"IMAGINARY":   complexPart(func(z complex128) value.Value { return value.Num(imag(z)) }),
	"IMABS":       complexPart(func(z complex128) value.Value { return value.Num(cmplx.Abs(z)) }),
	"IMARGUMENT":  complexPart(func(z complex128) value.Value { return angle(real(z), imag(z)) }),
	"IMCONJUGATE": complexUnary(cmplx.Conj),
	"IMSQRT":      complexUnary(func(z complex128) complex128 { return polarPower(z, 0.5) }),
	"IMEXP":       complexUnary(cmplx.Exp),
	"IMLN":        complexUnary(cmplx.Log),
	"IMLOG10":     complexUnary(cmplx.Log10),
	"IMLOG2":      complexUnary(func(z complex128) complex128 { return cmplx.Log(z) / math.Ln2 }),
	"IMSIN":       complexUnary(cmplx.Sin),
	"IMCOS":       complexUnary(cmplx.Cos),
	"IMTAN":       complexUnary(cmplx.Tan),
	"IMSINH":      complexUnary(cmplx.Sinh),
	"IMCOSH":      complexUnary(cmplx.Cosh),
	"IMPOWER":     scalar("vN", complexPower),
	"IMSUB":       complexFold("vv", func(a, b complex128) complex128 { return a - b }),
	"IMDIV":       complexFold("vv", func(a, b complex128) complex128 { return a / b }),
	"IMSUM":       complexFold("a*a", func(a, b complex128) complex128 { return a + b }),
	"IMPRODUCT":   complexFold("a*a", func(a, b complex128) complex128 { return a * b }),
}

// ParseComplex reads a text such as "3-4j". The suffix is empty if it has none.
func ParseComplex(text string) (z complex128, suffix string, ok bool) {
	re, im := text, "0"
	if strings.HasSuffix(text, "i") || strings.HasSuffix(text, "j") {
		text, suffix = text[:len(text)-1], text[len(text)-1:]
		cut := strings.LastIndexAny(text, "+-")
		if cut > 0 && text[cut-1]|0x20 == 'e' {
			cut = strings.LastIndexAny(text[:cut], "+-")
		}
		if re, im = text[:max(cut, 0)], text[max(cut, 0):]; im == "" || im == "+" || im == "-" {
			im += "1"
		}
	}
	if re == "" {
		re = "0"
	}
	x, y := value.Str(re).ToNumber(), value.Str(im).ToNumber()
	return complex(x.Number, y.Number), suffix, !x.Failed() && !y.Failed() && !strings.ContainsAny(text, " %:")
}

func complexText(z complex128, suffix string) value.Value {
	re, im := value.Num(real(z)), value.Num(imag(z))
	switch {
	case re.Failed() || im.Failed():
		return value.ErrNum
	case im.Number == 0:
		return re.ToText()
	case suffix == "":
		suffix = "i"
	}
	text := im.String()
	if text == "1" || text == "-1" {
		text = text[:len(text)-1]
	}
	if re.Number == 0 {
		return value.Str(text + suffix)
	} else if im.Number > 0 {
		text = "+" + text
	}
	return value.Str(re.String() + text + suffix)
}

func makeComplex(c *Call) value.Value {
	suffix := ""
	if c.has(2) {
		suffix = c.text(2)
	}
	if suffix != "" && suffix != "i" && suffix != "j" {
		return value.ErrValue
	}
	return complexText(complex(c.number(0), c.number(1)), suffix)
}

// withComplex calls f with a value as a complex number, if it is one.
func withComplex(v value.Value, f func(z complex128, suffix string) value.Value) value.Value {
	switch z, suffix, ok := ParseComplex(v.Text); {
	case v.Failed():
		return v
	case v.Kind == value.Logical:
		return value.ErrValue
	case v.Kind != value.Text:
		return f(complex(v.Number, 0), "")
	case ok:
		return f(z, suffix)
	case strings.Contains(v.Text, ","):
		return value.Unsure
	}
	return value.ErrNum
}

func complexPart(part func(complex128) value.Value) *Function {
	return scalar("v", func(c *Call) value.Value {
		return withComplex(c.Args[0].Value, func(z complex128, _ string) value.Value { return part(z) })
	})
}

func complexUnary(f func(complex128) complex128) *Function {
	return scalar("v", func(c *Call) value.Value {
		return withComplex(c.Args[0].Value, func(z complex128, suffix string) value.Value { return complexText(f(z), suffix) })
	})
}

// polarPower goes by way of the angle, as Excel does, so that i² has the same trace of an imaginary part.
func polarPower(z complex128, n float64) complex128 {
	return cmplx.Rect(math.Pow(cmplx.Abs(z), n), cmplx.Phase(z)*n)
}

func complexPower(c *Call) value.Value {
	return withComplex(c.Args[0].Value, func(z complex128, suffix string) value.Value {
		if z == 0 && c.number(1) <= 0 {
			return value.ErrNum
		}
		return complexText(polarPower(z, c.number(1)), suffix)
	})
}

func complexFold(signature string, combine func(a, b complex128) complex128) *Function {
	return scalar(signature, func(c *Call) value.Value {
		var result complex128
		count, shared := 0, ""
		for v := range c.values(true) {
			failure := withComplex(v, func(z complex128, suffix string) value.Value {
				if count++; count > 1 {
					z = combine(result, z)
				}
				result, shared = z, shared+strings.Trim(suffix, shared)
				return value.Value{}
			})
			switch {
			case failure.Failed():
				return failure
			case len(shared) > 1 || !c.Spend(64):
				return value.ErrValue
			case v.Kind == value.Blank && combine(2, 0) == 0: // It may count as 0, or not at all.
				return value.Unsure
			}
		}
		return complexText(result, shared)
	})
}
