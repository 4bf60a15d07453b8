package value

import "testing"

func TestToNumber(t *testing.T) {
	for text, want := range map[string]Value{
		" -1.5e3 ": Num(-1500), "+.5": Num(0.5), "12 %": Num(0.12), "€3": Num(3), "6:00": Num(0.25),
		"1234567890123456789": Num(1.23456789012346e18),
		"":                    ErrValue, "inf": ErrValue, "0x10": ErrValue, "1_000": ErrValue, "5 V": ErrValue, "TRUE": ErrValue,
		"1,000": Unsure, "1/2": Unsure, "3 Jan": Unsure, "$5": Unsure, "(5)": Unsure,
	} {
		if got := Str(text).ToNumber(); got != want {
			t.Errorf("%q = %#v, want %#v", text, got, want)
		}
	}
}

func TestString(t *testing.T) {
	for x, want := range map[float64]string{
		1.0 / 3: "0.333333333333333", -1e15: "-1000000000000000", 1e21: "1E+21", 1e-9: "0.000000001", 1e-9 / 3: "3.33333333333333E-10",
	} {
		if got := Num(x).String(); got != want {
			t.Errorf("%v = %s, want %s", x, got, want)
		}
	}
}

func TestCompare(t *testing.T) {
	rising := []Value{Num(-1), Num(1), Num(1 + 1e-14), Str(""), Str("_"), Str("10"), Str("9"), Str("a"), Str("B"), Bool(false), Bool(true)}
	for i, a := range rising {
		for j, b := range rising {
			if order, sure := Compare(a, b); !sure || (order < 0) != (i < j) || Equal(a, b) != (i == j) {
				t.Errorf("Compare(%q, %q) = %d, %t", a, b, order, sure)
			}
		}
	}
	for _, pair := range [][2]Value{{{}, Num(0)}, {{}, Str("")}, {{}, Bool(false)}, {Num(1), Num(1 + 1e-15)}, {Str("É"), Str("é")}} {
		if order, _ := Compare(pair[0], pair[1]); order != 0 || !Equal(pair[0], pair[1]) {
			t.Errorf("%q differ", pair)
		}
	}
	if _, sure := Compare(Str("ä"), Str("z")); sure {
		t.Error("the order of ä and z depends on the language")
	}
}
