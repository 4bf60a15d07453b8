package syntax

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

// spell writes a tree with each operator before its arguments, as seen from B2.
func spell(n *Node) string {
	var head string
	switch n.Kind {
	case Number, Logical:
		head = fmt.Sprint(n.Number)
	case Reference:
		a := n.Ref.Area(2, 2)
		head = fmt.Sprintf("%s%d:%s%d", ColumnName(a.Left), a.Top, ColumnName(a.Right), a.Bottom)
	case Table:
		head = fmt.Sprint(n.Name, *n.Part)
	case Unary, Binary:
		head = strings.Fields("+ - * / ^ & = <> < <= > >= neg pos range union meet")[n.Op-1]
	default:
		head = n.Name + n.Text + map[Kind]string{Missing: "_", External: "external", Percent: "%", Array: "array"}[n.Kind]
	}
	if n.Ref != nil && n.Ref.Sheet != "" {
		head = strings.TrimSuffix(n.Ref.Sheet+".."+n.Ref.LastSheet, "..") + "!" + head
	}
	if len(n.Args) == 0 {
		return head
	}
	for _, arg := range n.Args {
		head += " " + spell(arg)
	}
	return "(" + head + ")"
}

var trees = map[string]string{
	"1+2*3":                     "(+ 1 (* 2 3))",
	"(1+2) * 3":                 "(* (+ 1 2) 3)",
	"-2^2":                      "(^ (neg 2) 2)",
	"2^3^-2":                    "(^ (^ 2 3) (neg 2))",
	"2^5%":                      "(^ 2 (% 5))",
	"1&2<=3-4":                  "(<= (& 1 2) (- 3 4))",
	`"a""b"&""`:                 `(& a"b )`,
	"1.5E+3-.5":                 "(- 1500 0.5)",
	"$a$1:c3":                   "A1:C3",
	"A:$B":                      "A1:B1048576",
	"3:2":                       "A2:XFD3",
	"XFE1":                      "XFE1",
	"LOG10(E1)":                 "(LOG10 E1:E1)",
	"'It''s'!A1":                "It's!A1:A1",
	"Jan:Mar!A1":                "Jan..Mar!A1:A1",
	"Q1!mass":                   "Q1!MASS",
	"S!A1:S!B2":                 "(range S!A1:A1 S!B2:B2)",
	"A1:INDEX(A:A,2)":           "(range A1:A1 (INDEX A1:A1048576 2))",
	"SUM((A1,B1),A:A 1:1)":      "(SUM (union A1:A1 B1:B1) (meet A1:A1048576 A1:XFD1))",
	"_xlfn._xlws.sort(x,,\n-1)": "(SORT X _ (neg 1))",
	"@A1#":                      "(SINGLE (ANCHORARRAY A1:A1))",
	`{1,-2;"a",TRUE}`:           "(array 1 -2 a 1)",
	"S!#REF!+#REF!A1":           "(+ #REF! #REF!)",
	"[1]S!A1+'[2]a b'!x+[3]!y":  "(+ (+ external external) external)",
	"[0]!mass":                  "MASS",
	"T[Mass '[kg']]":            "T{2 MASS [KG] MASS [KG]}",
	"T[[#This Row], [a]:[b]]":   "T{8 A B}",
	"[@a]*T[#All]":              "(* {8 A A} T{7  })",
	"LAMBDA(x,x)(1)":            "(LAMBDA X X 1)",
}

func TestParse(t *testing.T) {
	var p Parser
	for formula, want := range trees {
		if n, err := p.Parse(formula, 2, 2); err != nil {
			t.Errorf("%s: %v", formula, err)
		} else if got := spell(n); got != want {
			t.Errorf("%s = %s, want %s", formula, got, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, formula := range []string{
		"", "1+", "(1", "1)", "1 2", `"a`, "'a", "SUM(1;2)", "{1,2;3}", "{A1}", "T[a", "T[#Some]", "#WHAT!", "1E", "1E999", "S!",
		strings.Repeat("(", 300) + "1" + strings.Repeat(")", 300), strings.Repeat("-", 300) + "1", strings.Repeat("1+", 9000) + "1",
	} {
		if n, err := new(Parser).Parse(formula, 1, 1); err == nil {
			t.Errorf("%.20s parses as %.20s", formula, spell(n))
		}
	}
}

func TestKeptTreesSurvive(t *testing.T) {
	var p Parser
	kept := map[string]*Node{}
	for formula := range trees {
		_, _ = p.Parse("SUM(X9,Y9)*7", 2, 2)
		kept[formula], _ = p.Parse(formula, 2, 2)
		p.Keep()
	}
	for formula, n := range kept {
		if got := spell(n); got != trees[formula] {
			t.Errorf("%s became %s", formula, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for formula := range trees {
		f.Add(formula)
	}
	f.Fuzz(func(t *testing.T, formula string) {
		n, err := new(Parser).Parse(formula, 2, 2)
		if err != nil {
			return
		}
		bracketed, err := new(Parser).Parse("( "+formula+" )", 2, 2)
		if len(formula) < maxNesting && (err != nil || !bytes.Equal(n.AppendKey(nil), bracketed.AppendKey(nil))) {
			t.Errorf("brackets change %q, which is %s", formula, spell(n))
		}
	})
}
