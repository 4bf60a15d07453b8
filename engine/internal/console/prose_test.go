package console

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// outline writes prose with each marked span as mark[text].
func outline(p prose) string {
	var text strings.Builder
	for _, s := range p {
		inner := s.Text
		if s.Inner != nil {
			inner = outline(s.Inner)
		}
		if s.Mark != "" {
			inner = s.Mark + "[" + inner + "]"
		}
		text.WriteString(inner)
	}
	return text.String()
}

func cite(to evidence.RefersTo, path string) finding.Phrase {
	return finding.Cite(evidence.Reference{To: to, Path: path})
}

func TestNumbersAreFoundInTheirSentences(t *testing.T) {
	figure, place, quote := cite(evidence.Figure, ""), cite(evidence.Place, ""), cite(evidence.Quote, "")
	for want, phrase := range map[string]finding.Phrase{
		"Section 3, paragraph 2: number[1,200 Ω], number[2 mF] and more.": finding.Say("{}: {}, {} and more.", place, figure, figure),
		"The mass is number[8 kg]. [model]":                               finding.Say("the mass is {}.", figure),
		"number[“(2 * 15) + (3) = 33”] (line 4)":                          finding.Say("{} ({})", quote, place),
		"[erased] comes to number[5 V]":                                   finding.Say("{} comes to {}", quote, figure),
		"Other words, with 5 V":                                           finding.Say("the value is {}", figure),
	} {
		text := strings.NewReplacer("number[", "", "], ", ", ", "] and", " and", "].", ".", "] (", " (", "V]", "V").Replace(want)
		if got, _ := linked("F", phrase, text); outline(got) != want {
			t.Errorf("got  %s\nwant %s", outline(got), want)
		}
	}
}

func TestASentenceOfDoubtfulOriginGetsNoLinks(t *testing.T) {
	a, b := finding.Say("it is {}", cite(evidence.Output, "a")), finding.Say("it is {}", cite(evidence.Output, "b"))
	if got := linkedAll("F", []finding.Phrase{a, b}, []string{"It is 1", "It is 2"}); got[0][1].Link == got[1][1].Link || got[1][1].Link != numberLink("F", *b[1].Ref) {
		t.Errorf("two sentences of one form: %v", got)
	}
	if got := linkedAll("F", []finding.Phrase{a, a, b}, []string{"It is 1", "It is 2"}); outline(got[0]) != "It is number[1]" || outline(got[1]) != "It is 2" {
		t.Errorf("after a repeat was left out: %v", got)
	}
}

func TestAGlossaryLinksOnlyWholeValues(t *testing.T) {
	g := glossary{}
	for _, entry := range [][2]string{{"5 V", "/a"}, {"12", "/b"}, {"3 A", "/c"}, {"3 A", "/d"}} {
		g.add(entry[0], entry[1])
	}
	if got := outline(g.apply("now 5 V (it was 2.5 V, 12.5, 3 A or 12).")); got != "now number[5 V] (it was 2.5 V, 12.5, 3 A or number[12])." {
		t.Error(got)
	}
}

// composed typesets a text, and highlights what is between its two bars, if it has those.
func composed(written string) prose {
	parts := append(strings.Split(written, "|"), "", "")
	text := strings.Join(parts, "")
	return highlighted(piecesOf(document.Block{Text: text}), 0, len(parts[0]), len(parts[0]+parts[1]), len(text), &span{Mark: "quoted"})
}

func TestNotation(t *testing.T) {
	const over = "hidden[ over ]"
	for written, want := range map[string]string{
		`W_{body} = |4 m^{2}|`:                             "Wbelow[body] = quoted[4 mabove[2]]",
		`$$\frac{|3.7|}{5} \approx 0.74$$`:                 "fraction[numerator[quoted[3.7]]" + over + "denominator[5]] ≈ 0.74",
		`so $\tau = 2\,\text{ms}$ here`:                    "so τ = 2 ms here",
		`$LC$ at $40V$, $12 °C$ or $3 \sim 4$`:             "LC at 40V, 12 °C or 3 ∼ 4",
		`$U_a^2 = 10^-3 \leqslant 9^\circ C$`:              "Ubelow[a]above[2] = 10above[-3] ≤ 9°C",
		`$${1 \over 2}m = \frac12 m$$`:                     "fraction[numerator[1]" + over + "denominator[2]]m = fraction[numerator[1]" + over + "denominator[2]] m",
		`$\sqrt[3]{8} \ln(x) \sin{y} \dot{m}$`:             "above[3]root[8] ln(x) sin y m\u0307",
		"$$\\begin{aligned}a &= 1 \\\\\nb\\end{aligned}$$": "a = 1 \nb",
		`$\left\{ 47\mu F \right.$ costs $\$5$`:            "{ 47µF  costs $5",
		`a sign s\in\{0,1\} here`:                          "a sign s∈{0,1} here",
		// A mark can start or end anywhere in an equation.
		`|$$x = \frac{1}{2}$$|`:    "quoted[x = fraction[numerator[1]" + over + "denominator[2]]]",
		`$\frac{1}{|2} = 5\mu| F$`: "fraction[numerator[1]" + over + "denominator[quoted[2]]]quoted[ = 5µ]F",
		`$|3 × 10^{8|}$`:           "quoted[3 × 10above[8]]",
		// What is not understood stays as it was written.
		`$$\unknown{x} + \frac{1} + x_{open $$`: `\unknown{x} + \frac{1} + x_{open `,
	} {
		if got := outline(composed(written)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	for _, text := range []string{
		"$5 and $6", "$5-$6", "5$/6$", "$5 ($/kg)", "$5 for a_b, or $6", "$A$1", "$HOME/$USER", "rated $$$$", `C:\times {or so}`, `C:\in\Users\{id}`,
	} {
		if got := outline(composed(text)); got != text {
			t.Errorf("%s is set as %s", text, got)
		}
	}
}

func TestAQuotationFromWithinAnEquationIsSet(t *testing.T) {
	s := source{Text: &document.Document{Blocks: []document.Block{{Text: `$$C = \frac{47\mu F}{2} = 23.5\mu F$$`}}}}
	for quoted, want := range map[string]string{`23.5\mu F`: "23.5µF", `47\mu F`: "plain[47µF]"} {
		start := strings.Index(s.Text.Blocks[0].Text, quoted)
		if got := outline(s.quote(document.Span{Start: start, End: start + len(quoted)}, 80)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNotationKeepsEveryDigitAndMark(t *testing.T) {
	piece := rapid.SampledFrom([]string{"$", "$$", "{", "}", "[", "]", "_", "^", `\frac`, `\over`, `\sqrt`, `\text`, `\dot`, `\times`, `\`, " ", "1", "2", "3", "x", "é"})
	digits := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, text)
	}
	var quoted func(p prose) string
	quoted = func(p prose) (text string) {
		for _, s := range p {
			if s.Mark == "quoted" {
				text += s.Text
			} else {
				text += quoted(s.Inner)
			}
		}
		return text
	}
	rapid.Check(t, func(t *rapid.T) {
		text := func() string { return strings.Join(rapid.SliceOf(piece).Draw(t, "text"), "") }
		marked := text()
		written := text() + "|" + marked + "|" + text()
		if got := composed(written); digits(outline(got)) != digits(written) || digits(quoted(got)) != digits(marked) || !utf8.ValidString(outline(got)) {
			t.Fatalf("%s is set as %s", written, outline(got))
		}
	})
}
