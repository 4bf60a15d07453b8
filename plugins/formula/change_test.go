package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk"
)

// A file in testdata/changes holds synthetic notes. Each opens with "=== name", and
// ends with "---" and a model-labelled key that has a line for each figure:
//
//	U: 24 V                 an input, by the text of its first statement
//	U2: 24 V #2             the second quantity with that text, or with #last the last
//	P: 72 W = U * I         a result, and how it follows from the printed numbers
//	E: 144 Wh = P * 2 ? U   a result that a change to U must leave unchecked
type keyLine struct {
	name     string
	quantity int
	formula  ast.Expr // nil for an input
	openTo   []string
}

func TestAChangeGivesTheValuesOfTheKey(t *testing.T) {
	files, _ := filepath.Glob("testdata/changes/*.txt")
	if len(files) == 0 {
		t.Fatal("no notes")
	}
	for _, file := range files {
		forEachNote(t, file, func(r reading, key string) {
			lines := r.parseKey(key)
			for _, line := range lines {
				if line.formula == nil {
					r.checkChange(lines, line)
				}
			}
		})
	}
}

// forEachNote reads each note of a file, and checks it against its key in a test of its own.
func forEachNote(t *testing.T, file string, check func(r reading, key string)) {
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, note := range strings.Split("\n"+string(content), "\n=== ")[1:] {
		name, note, _ := strings.Cut(note, "\n")
		text, key, _ := strings.Cut(note, "\n---\n")
		t.Run(name, func(t *testing.T) {
			r := read(t, text)
			r.checkContract(text)
			check(r, key)
		})
	}
}

func (r reading) parseKey(key string) (lines []keyLine) {
	for text := range strings.Lines(strings.TrimSpace(key)) {
		name, text, _ := strings.Cut(strings.TrimSpace(text), ": ")
		text, openTo, _ := strings.Cut(text, " ? ")
		text, formula, derived := strings.Cut(text, " = ")
		text, ordinal, _ := strings.Cut(text, " #")
		var found []int
		for i, q := range r.Quantities {
			if slices.ContainsFunc(q.Statements, func(s sdk.Statement) bool { return r.quote(s.At) == text }) {
				found = append(found, i)
			}
		}
		n, _ := strconv.Atoi(ordinal)
		if ordinal == "last" {
			n = len(found)
		}
		if n = max(n, 1); len(found) < n {
			r.t.Fatalf("no quantity is stated as %q", text)
		}
		line := keyLine{name: name, quantity: found[n-1], openTo: strings.Fields(openTo)}
		if derived {
			var err error
			if line.formula, err = parser.ParseExpr(formula); err != nil {
				r.t.Fatal(err)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// checkChange gives one input another value, and holds every result to the key.
func (r reading) checkChange(lines []keyLine, input keyLine) {
	values := map[string]float64{}
	for _, line := range lines {
		values[line.name] = r.Quantities[line.quantity].Statements[0].Value
	}
	values[input.name] *= 0.77
	outcomes, open := r.with(sdk.Value{Quantity: input.quantity, Value: values[input.name]}), r.openTo(input.quantity)
	for _, line := range lines {
		if line.formula == nil {
			continue
		}
		values[line.name] = workOut(line.formula, values)
		i := slices.IndexFunc(r.Derivations, func(d sdk.Derivation) bool { return d.Of == line.quantity })
		if i < 0 {
			r.t.Fatalf("%s is not derived", line.name)
		}
		switch got, want := outcomes[i].Computed, values[line.name]; {
		case open[line.quantity] != slices.Contains(line.openTo, input.name):
			r.t.Errorf("a change to %s leaves %s unchecked: %t (%s)", input.name, line.name, open[line.quantity], r.bindings(r.Derivations[i]))
		// A result that has not moved is used as it is printed, to about three digits.
		case !open[line.quantity] && !(math.Abs(got/want-1) < 0.005):
			r.t.Errorf("a change to %s makes %s %.5g, not %.5g (%s)", input.name, line.name, got, want, r.bindings(r.Derivations[i]))
		}
	}
}

// openTo returns the results that may or may not rest on a quantity, as the contract defines them.
func (r reading) openTo(quantity int) map[int]bool {
	moved, open := map[int]bool{quantity: true}, map[int]bool{}
	for _, d := range r.Derivations {
		before := maps.Clone(moved)
		for _, o := range d.Operands {
			if open[o.Quantity] || !before[o.Quantity] && slices.ContainsFunc(o.Or, func(q int) bool { return before[q] }) {
				open[d.Of] = true
			}
			moved[d.Of] = moved[d.Of] || open[d.Of] || before[o.Quantity]
		}
	}
	return open
}

// workOut evaluates a formula of a key, with none of the checker's code.
func workOut(e ast.Expr, values map[string]float64) float64 {
	of := func(e ast.Expr) float64 { return workOut(e, values) }
	switch e := e.(type) {
	case *ast.BasicLit:
		v, _ := strconv.ParseFloat(e.Value, 64)
		return v
	case *ast.Ident:
		if v, known := values[e.Name]; known {
			return v
		}
	case *ast.ParenExpr:
		return of(e.X)
	case *ast.BinaryExpr:
		x, y := of(e.X), of(e.Y)
		return map[token.Token]float64{token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.QUO: x / y}[e.Op]
	case *ast.CallExpr:
		if name, ok := e.Fun.(*ast.Ident); ok {
			return map[string]func(float64) float64{"sqrt": math.Sqrt, "ln": math.Log, "log": math.Log10, "exp": math.Exp, "ceil": math.Ceil}[name.Name](of(e.Args[0]))
		}
	}
	return math.NaN()
}

func TestACountStaysWholeAfterAChange(t *testing.T) {
	for _, c := range []struct {
		count   string
		airflow float64
		verdict string
		power   float64 // 0 if it has no value
	}{
		{"Fans needed = 200 / 50", 210, sdk.VerdictError, 30},
		{"Fans needed = 200 / 50", 160, sdk.VerdictOK, 24},
		{"Fans = 200 / 50", 210, sdk.VerdictError, 0},
		{"Fans = 200 / 50", 190, sdk.VerdictError, 0},
		{"Fans = 200 / 50", 250, sdk.VerdictError, 30},
		{"Fans = 200 / 53", 205, sdk.VerdictOK, 24},
		{"Fans = 200 / 53", 220, sdk.VerdictError, 0},
		{"Fans = 200 / 60", 250, sdk.VerdictError, 30},
	} {
		r := read(t, paragraphs("Airflow is 200 CFM.; "+c.count+" = 4 fans; Fan power = 4 × 6 W = 24 W"))
		got := r.with(sdk.Value{Quantity: r.stated("200 CFM"), Value: c.airflow})
		if got[0].Verdict != c.verdict || got[1].Computed != c.power || strings.Contains(got[1].Error, "whole") != (c.power == 0) {
			t.Errorf("%s at %g CFM: %+v", c.count, c.airflow, got)
		}
	}
}
