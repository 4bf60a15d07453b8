package program

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// A program's text is words with spaces between them. A word is an operation's
// name, or a letter and numbers, of which zeros at the end are left out:
//
//	r2,36,1 q0,12 q1,3,0.001 *
//
// The first word has the kind, the quantity and what the verdict needs. The others are the code.
// Stored runs hold such text, so a word must keep its meaning.

var names = [...]string{
	Add: "+", Subtract: "-", Multiply: "*", Divide: "/", Power: "^", Min: "min", Max: "max", Margin: "margin",
	Negate: "neg", Abs: "abs", Ln: "ln", Log10: "lg", Log2: "lb", Exp: "exp", Floor: "floor", Ceil: "ceil", Round: "round",
	Sin: "sin", Cos: "cos", Tan: "tan", Asin: "asin", Acos: "acos", Atan: "atan", Factorial: "!",
}

// The flags of a printed result, and of a limit's side.
const (
	product = 1 << iota
	about
	count
	isCeiling
	isFloor
)

// String returns the text that Parse reads.
func (p *Program) String() string {
	r := p.Printed
	flags := flag(r.Product, product) + flag(r.About, about) + flag(r.Count, count) + flag(p.Side > 0, isCeiling) + flag(p.Side < 0, isFloor)
	text := appendWord(make([]byte, 0, 256), byte(p.Kind), float64(p.Of), r.Value, r.Step, flags, float64(p.Verdict),
		brief(p.Spread.Carried), brief(p.Spread.Hidden), float64(r.Rounds), float64(p.Whole))
	for _, s := range p.Code {
		switch text = append(text, ' '); {
		case s.Op == Constant:
			text = appendWord(text, '#', s.Value)
		case s.Op != Operand:
			text = append(text, names[s.Op]...)
		case s.Gain == 1 && s.Offset == 0:
			text = appendWord(text, 'q', float64(s.Quantity), s.Value)
		default:
			text = appendWord(text, 'q', float64(s.Quantity), s.Value, s.Gain, s.Offset)
		}
	}
	return string(text)
}

func flag(set bool, bit float64) float64 {
	if set {
		return bit
	}
	return 0
}

// brief keeps three digits of a spread, which is itself an estimate.
func brief(spread float64) float64 {
	if spread == 0 {
		return 0
	}
	short, _ := strconv.ParseFloat(strconv.FormatFloat(spread, 'e', 2, 64), 64) // it has just been written
	return short
}

func appendWord(text []byte, letter byte, numbers ...float64) []byte {
	for len(numbers) > 1 && numbers[len(numbers)-1] == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	for _, n := range numbers {
		if text, letter = append(text, letter), ','; isIndex(n) {
			text = strconv.AppendInt(text, int64(n), 10)
		} else {
			text = strconv.AppendFloat(text, n, 'g', -1, 64)
		}
	}
	return text
}

var errMalformed = errors.New("it is not a program that this checker wrote")

// Parse reads a program's text. What it returns can be run.
func Parse(text string) (*Program, error) {
	head, code, _ := strings.Cut(text, " ")
	var n [9]float64
	if !readNumbers(head, n[:]) || !slices.Contains([]Kind{Result, Formula, Limit, StrictLimit}, Kind(head[0])) {
		return nil, errMalformed
	}
	indexes := isIndex(n[0]) && isIndex(n[3]) && isIndex(n[4]) && n[4] <= float64(Wrong)
	badDirection := math.Abs(n[7]) > 1 || math.Abs(n[8]) > 1
	infinite := math.IsInf(n[1], 0) || math.IsInf(n[2], 0)
	if !indexes || badDirection || infinite {
		return nil, errMalformed
	}
	flags := int(n[3])
	p := &Program{
		Kind: Kind(head[0]), Of: int(n[0]), Verdict: Verdict(n[4]), Spread: units.Spread{Carried: n[5], Hidden: n[6]}, Whole: int(n[8]),
		Printed: units.Result{Value: n[1], Step: n[2], Product: flags&product != 0, About: flags&about != 0, Count: flags&count != 0, Rounds: int(n[7])},
	}
	p.Side = int(flag(flags&isCeiling != 0, 1) - flag(flags&isFloor != 0, 1))
	depth := 0
	for word := range strings.SplitSeq(code, " ") {
		step, ok := parseStep(word)
		if !ok || depth < step.Op.takes() {
			return nil, errMalformed
		}
		p.Code, depth = append(p.Code, step), depth+1-step.Op.takes()
	}
	if depth != 1 || p.Side != 0 && p.Code[len(p.Code)-1].Op != Margin {
		return nil, errMalformed
	}
	return p, nil
}

func parseStep(word string) (s Step, ok bool) {
	n := [4]float64{2: 1}
	switch {
	case strings.HasPrefix(word, "#"):
		ok = readNumbers(word, n[:1])
		return Step{Value: n[0]}, ok
	case strings.HasPrefix(word, "q"):
		ok = readNumbers(word, n[:]) && isIndex(n[0])
		return Step{Op: Operand, Quantity: int(n[0]), Value: n[1], Gain: n[2], Offset: n[3]}, ok
	}
	op := slices.Index(names[:], word)
	return Step{Op: Op(op)}, op >= int(Add)
}

// readNumbers fills into from the numbers after a word's letter, and reports whether they fit.
func readNumbers(word string, into []float64) bool {
	if word == "" {
		return false
	}
	for text := range strings.SplitSeq(word[1:], ",") {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || len(into) == 0 {
			return false
		}
		into[0], into = n, into[1:]
	}
	return true
}

func isIndex(n float64) bool { return 0 <= n && n < 1<<31 && n == math.Trunc(n) }
