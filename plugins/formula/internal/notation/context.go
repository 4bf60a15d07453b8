package notation

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// readContext appends in to out, and settles the tokens whose meaning depends on their
// neighbours: x, //, "divided by", "gives", and a line break within a formula.
func readContext(out, in Tokens) Tokens {
	barred := false // inside |…|
	for i := 0; i < len(in); i++ {
		if n := plainWords(out, in[i:]); n > 1 {
			out, i = append(out, in[i:i+n]...), i+n-1
			continue
		}
		t, next := in[i], in.At(i+1)
		before := out.At(len(out) - 1)
		switch {
		case t.Is("\n") && wraps(before, next):
			continue
		case t.Is("x"), t.Is("X"):
			if t.Kind != Operator && before.mayEndOperand() && startsOperand(in, i+1) {
				t.Kind, t.Text = Operator, "x"
			}
		case (t.Is("@") || t.Is("at")) && givesRate(out, in[i:]):
			t.Kind, t.Text = Operator, "*"
		case t.Is("by") && endsQuantity(out) && next.Kind == Number && operatorOfVerb(out) != "":
			t.Kind, t.Text = Operator, operatorOfVerb(out)
		case isExtremeOfList(in[i:]):
			t.Kind, t.Text, in[i+1].Spaced = Word, strings.ToLower(t.Text), false
		case t.Is("∑") || t.Is("∏") || t.Is("Σ"):
			if limits, used := seriesLimits(in[i+1:]); used > 0 {
				t.Kind, t.Text = Opaque, strings.Replace(t.Text, "Σ", "∑", 1)
				out, i = append(append(out, t), limits...), i+used
				continue
			}
		case t.Is("|") && barred:
			t.Kind, t.Text, barred = Close, ")", false
		case t.Is("|") && opensBars(before, in[i+1:]):
			t.Kind, t.Text = Word, "abs"
			out = append(out, t)
			t.Kind, t.Text, t.Spaced, barred = Open, "(", false, true
		case t.Is(",") && endsQuantity(out) && relativeClause(in[i+1:]) > 0:
			t.Kind, t.Text = Relation, Leads
			i += relativeClause(in[i+1:])
		case t.Is("which") && endsQuantity(out) && relativeClause(in[i:]) > 0 && slices.ContainsFunc(out[max(0, len(out)-4):], func(t Token) bool { return t.IsTimes() }):
			t.Kind, t.Text = Relation, Leads
			i += relativeClause(in[i:]) - 1
		case t.Is("//"):
			t.Kind, t.Text = Punct, ";"
			if isResistor(out, len(out)-2) && isResistor(in, i+1) || isResistor(out, len(out)-1) && isResistor(in, i+1) {
				t.Kind, t.Text = Operator, Parallel
			}
		case before.Kind == Relation && isHedge(&t) && (next.Kind == Number || next.IsAny(".", "$", "-")):
			if before.Is(Equals) {
				before.Text = About
			}
			if next.Is(".") {
				i++
			}
			continue
		case t.Is(Tilde) && next.Kind == Number && (before.Kind == Operator || before.Kind == Open),
			before.Kind == Relation && (t.Is("*") || t.Is("_")):
			continue
		case t.Kind == Word && endsQuantity(out):
			i += spoken(&t, before, in[i+1:])
			if t.Is("^") {
				out = append(out, t)
				t.Kind, t.Text, t.Literal = Number, "2", &two
			}
		}
		out = append(out, t)
	}
	return out
}

// plainWords counts the words that rest opens with, if they follow two others. No rule applies so far from a figure or a sign.
func plainWords(before, rest Tokens) int {
	if before.At(len(before)-1).Kind != Word || before.At(len(before)-2).Kind != Word {
		return 0
	}
	n := 0
	for n < len(rest) && rest[n].Kind == Word && len(rest[n].Text) > 1 {
		n++
	}
	return n
}

var two = Literal{Value: 2, Step: 1, Unit: units.Unit{Scale: 1}}

// wraps reports whether a formula carries on across a line break.
func wraps(before, next *Token) bool {
	if before.Is("*") {
		return before.Spaced || continuesFormula(next) // an unspaced star closes emphasis
	}
	return before.Kind == Operator && !before.Is("-") || before.IsEquals() || continuesFormula(next)
}

func continuesFormula(t *Token) bool {
	return t.IsEquals() || t.Is("+") || t.Is("/")
}

func startsOperand(ts Tokens, i int) bool {
	t := ts.At(i)
	if t.Is("-") {
		return t.Spaced && !ts.At(i+1).Spaced // the sign of a number
	} else if t.IsName() {
		return t.Spaced
	}
	return t.Kind == Number || t.Kind == Open || t.Is(Root)
}

// endsQuantity reports whether ts ends in a number, with or without a unit, or a bracket.
func endsQuantity(ts Tokens) bool {
	last := ts.At(len(ts) - 1)
	if before := ts.At(len(ts) - 2); last.IsName() {
		return before.Kind == Number || before.Is("/")
	}
	return last.Kind == Number || last.Kind == Close
}

// givesRate reports whether the "at" that rest starts with gives what each of the things before it costs or takes.
func givesRate(before, rest Tokens) bool {
	priced := rest.At(1).Kind == Symbol && strings.Contains("$€£", rest.At(1).Text)
	if priced && rest.At(0).Is("@") {
		return endsQuantity(before)
	}
	noun := before.At(len(before) - 1)
	_, measured := units.Lookup(noun.Text)
	counted := noun.Kind == Word && strings.HasSuffix(noun.Text, "s") && !measured && rest.At(1).Kind == Number
	equated := slices.ContainsFunc(rest[:min(len(rest), 7)], func(t Token) bool { return t.Is(Equals) })
	return (priced || counted) && equated && endsQuantity(before)
}

// operatorOfVerb returns the operator that a verb before the last figure of ts stands for: "dividing 48 W".
func operatorOfVerb(ts Tokens) string {
	i := len(ts) - 1
	for i > max(0, len(ts)-8) && (ts[i].Kind != Number || ts[i-1].Kind != Word) {
		i--
	}
	switch strings.ToLower(ts.At(i - 1).Text) {
	case "divide", "dividing":
		return "/"
	case "multiply", "multiplying":
		return "*"
	}
	return ""
}

// isResistor reports whether ts[i] is a number with a k, M or Ω, or a name such as R1.
func isResistor(ts Tokens, i int) bool {
	t, unit := ts.At(i), ts.At(i+1).Text
	if t.Kind == Symbol {
		return t.Text[0] == 'R'
	}
	u, _ := units.Lookup(unit)
	prefixed := unit == "k" || unit == "K" || unit == "M"
	return t.Kind == Number && (t.Literal.Unit.Symbol != "" || prefixed || u.Dimension.Symbol() == "Ω")
}

func isHedge(t *Token) bool {
	switch t.Text {
	case Tilde, About, "about", "approx", "approximately", "roughly", "around", "circa", "ca", "nearly", "almost":
		return true
	}
	return false
}

// spoken turns arithmetic in words into signs, and returns how many more tokens it used.
func spoken(t, before *Token, rest Tokens) (used int) {
	if next := rest.At(0); next.Is("by") || next.Is("to") || next.Is("us") {
		used = 1
	}
	operand := rest.At(used)
	kind, text := Operator, ""
	switch t.Text {
	case "squared":
		t.Kind, t.Text = Operator, "^"
		return 0
	case "times", "multiplied":
		text = "*"
	case "of":
		if before.Is("%") {
			text = "*"
		}
	case "divided":
		text = "/"
	case "plus":
		text = "+"
	case "minus":
		text = "-"
	case "equals":
		kind, text = Relation, Equals
	case "is", "gives", "yields", "makes", "comes", "leaves":
		kind, text = Relation, Leads
	}
	figureFollows := operand.Kind == Number || operand.Is("$") || kind == Relation && isHedge(operand)
	if text == "" || !figureFollows {
		return 0
	}
	if kind == Relation && text == Leads && before.Kind != Number && before.Kind != Close {
		if _, unit := units.Lookup(before.Text); !unit {
			return 0
		}
	}
	t.Kind, t.Text = kind, text
	return used
}

// opensBars reports whether a bar after the token before opens an absolute value that rest closes.
func opensBars(before *Token, rest Tokens) bool {
	startsSide := before.Kind == End || before.Kind == Relation || before.Is(":")
	if !startsSide && before.Kind != Operator && before.Kind != Open {
		return false
	}
	for i := range rest[:min(len(rest), 32)] {
		if t := &rest[i]; t.Kind == Punct || t.Kind == Relation {
			return t.Is("|") && i > 0
		}
	}
	return false
}

// relativeClause returns the length of "which is", "we get" or "giving", if rest starts with that and then a number.
func relativeClause(rest Tokens) int {
	n := 1
	if rest.At(0).Is("which") || rest.At(0).Is("we") || rest.At(0).Is("this") {
		n++
	} else if !rest.At(0).Is("giving") {
		return 0
	}
	switch rest.At(n - 1).Text {
	case "is", "gives", "giving", "equals", "yields", "makes", "comes", "get", "obtain":
		if rest.At(n).Is("to") {
			n++
		}
		if rest.At(n).Kind == Number || isHedge(rest.At(n)) {
			return n
		}
	}
	return 0
}

// isExtremeOfList reports whether ts opens with Max or Min as a function. With one figure after it, it is a word.
func isExtremeOfList(ts Tokens) bool {
	if name := ts[0].Text; len(name) != 3 || !strings.EqualFold(name, "max") && !strings.EqualFold(name, "min") || !ts.At(1).Is("(") {
		return false
	}
	list := ts[2:min(len(ts), 48)]
	end := slices.IndexFunc(list, func(t Token) bool { return t.Kind == Relation || t.Is(",") })
	if end <= 0 || !list[end].Is(",") || list.At(end+1).Kind != Number {
		return false
	}
	worded := slices.ContainsFunc(list[:end], func(t Token) bool { return t.Kind == Word && len(t.Text) > 3 })
	return !worded && count(list[:end], Open) == count(list[:end], Close)
}

func count(ts Tokens, kind Kind) (n int) {
	for i := range ts {
		if ts[i].Kind == kind {
			n++
		}
	}
	return n
}

// seriesLimits reads the _{k=1}^{4} of a sum as its index, its first value and its last, so that its equals sign equates nothing.
func seriesLimits(rest Tokens) (limits Tokens, used int) {
	for _, want := range [...]string{"_", "{", "k", Equals, "1", "}", "^", "{", "1", "}"} {
		switch t := rest.At(used); {
		case want == "k" && t.IsName(), want == "1" && t.Kind == Number:
			limits = append(limits, *t)
		case used == 7 && t.Kind == Number:
			return append(limits, *t), used + 1
		case !t.Is(want):
			return nil, 0
		}
		used++
	}
	return limits, used
}
