package table

import (
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/sdk/units"
)

// givesUnits reports whether a row of a header has only the units of the columns, which keep their titles. A and B label cases.
func (g *Grid) givesUnits(row int) bool {
	for c := range g.blocks[row].Cells {
		if text := g.text(row, c); !isBlank(text) && !isUnit(strings.Trim(text, "()[]")) || text == "B" && g.text(row, c-1) == "A" {
			return false
		}
	}
	return true
}

// head reads a heading such as "Current (mA)", "Mass [kg]" or "Delay, µs".
func (g *Grid) head(c int, text string) {
	if text == "" {
		return
	}
	col := &g.columns[c]
	u, rest, ok := trailingUnit(text)
	if col.title, col.name = strings.ToLower(rest), rest; ok {
		col.unit = u
	}
	if ok && rest == text {
		col.name = ""
	} else if len(rest) > 2 && strings.HasSuffix(col.title, rest[1:]) {
		col.name = col.title
	}
	if col.title == "unit" || col.title == "units" {
		g.unitsColumn = c
	}
}

// reconsiderUnits reads headings in the light of their neighbours. "Rev A" beside "Rev B" is not in amperes, and "in" beside "mm" is in inches.
func (g *Grid) reconsiderUnits() {
	heading := func(c int) string { return g.text(g.first-1, c) }
	for c := 1; c < len(g.columns) && g.first > g.top; c++ {
		a, b := heading(c-1), heading(c)
		switch {
		case areLettered(a, b):
			g.columns[c-1], g.columns[c] = column{strings.ToLower(a), a, units.One()}, column{strings.ToLower(b), b, units.One()}
		case a == "in" && b == "mm":
			g.columns[c-1].unit, _ = units.Lookup("inch")
		case a == "mm" && b == "in":
			g.columns[c].unit, _ = units.Lookup("inch")
		}
	}
}

// areLettered reports whether two headings differ only by consecutive capitals: "Rev A" and "Rev B".
func areLettered(a, b string) bool {
	last := len(a) - 1
	if last <= 1 || len(b) != len(a) || a[:last] != b[:last] {
		return false
	}
	return a[last-1] == ' ' && unicode.IsUpper(rune(a[last])) && b[last] == a[last]+1
}

func trailingUnit(text string) (u units.Unit, rest string, ok bool) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "（", "("), "）", ")")
	inner := strings.TrimRight(text, ")]")
	i := strings.LastIndexAny(inner, "([,")
	if len(inner) == len(text) && i < 0 {
		i = strings.LastIndexAny(inner, " _")
	}
	name := strings.TrimSpace(inner[i+1:])
	u, err := units.Parse(name)
	if err != nil || u.Symbol == "" {
		return u, text, false
	}
	if unbracketed := len(inner) == len(text); unbracketed && isOnlyWord(inner[:i+1], name, u) {
		return u, text, false
	}
	if i < 0 {
		return u, text, true
	}
	return u, strings.TrimSuffix(strings.TrimSpace(inner[:i]), " in"), true
}

// isOnlyWord reports whether name, which ends a heading after lead and spells the unit u, is likelier a word of that heading.
func isOnlyWord(lead, name string, u units.Unit) bool {
	things, _, rate := strings.Cut(name, "/")
	switch {
	case strings.HasSuffix(lead, " per "): // "Starts per hour"
		return true
	case rate && things != "" && !isUnit(things): // "Unit cost/month"
		return true
	case name == "%":
		return false
	case name == "in", strings.EqualFold(name, "min"), len(name) == 1 && lead == "":
		return true
	}
	plural := lead == "" && strings.HasSuffix(name, "s") // "Hours" heads a column of hours
	return !rate && (len(name) > 4 && !plural || u.Dimension.IsZero())
}

// titled reports whether the title of column c has one of the words.
func (g *Grid) titled(c int, words ...string) bool {
	return naming.HasWord(g.columns[c].title, words...)
}
