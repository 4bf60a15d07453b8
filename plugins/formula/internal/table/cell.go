package table

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// withoutMarks returns the text of a cell less the mark of a footnote, or the × or the :1 of a ratio.
func withoutMarks(text string) string {
	if last := text[len(text)-1]; last <= '9' && last != '*' && !strings.HasSuffix(text, ":1") {
		return text
	}
	return strings.TrimRight(trailingMark.ReplaceAllString(text, "$1"), " ")
}

var trailingMark = regexp.MustCompile(`(?:(\d) ?(?:[x×]|:1)|[*†‡§]+| ?\[\d\d?\])$`)

// operand returns the figure that a row has in a column, which may be that of a cell merged down from above.
func (g *Grid) operand(row, c int) *expr.Figure {
	const tallest = 200 // rows
	for top := max(g.first, row-tallest); row > top && c < len(g.blocks[row].Cells) && g.blocks[row].Cells[c].Merged; {
		row--
	}
	return g.figure(row, c)
}

// holdsDurations reports whether a column holds durations, and not times of day, which are never added.
func (g *Grid) holdsDurations(c int) bool {
	return rankOf(g.label(g.end-1)) != item && clock.MatchString(g.text(g.end-1, c)) &&
		!g.titled(c, "start", "starts", "begin", "end", "ends", "stop", "finish", "from", "to", "until", "in", "out", "at", "clock", "arrive", "arrival", "depart", "departure", "utc")
}

// duration reads 12:30 or 1:02:30, in a column of durations that has a total.
func (g *Grid) duration(row, c int) *expr.Figure {
	text := g.text(row, c)
	if !strings.Contains(text, ":") || !clock.MatchString(text) || !g.holdsDurations(c) {
		return nil
	}
	// Two fields are hours and minutes unless the heading says otherwise. The sum holds either way.
	symbol := "h"
	if strings.Count(text, ":") == 1 && (g.columns[c].unit.Symbol == "min" || g.titled(c, "ss", "sec", "s")) {
		symbol = "min"
	}
	cell := &g.blocks[row].Cells[c]
	f := &expr.Figure{Figure: units.Figure{Step: 60, Start: cell.Start, NumberEnd: cell.End, End: cell.End}, Block: row}
	f.Unit, _ = units.Lookup(symbol)
	for field := range strings.SplitSeq(text, ":") {
		n, _ := strconv.ParseFloat(field, 64) // it is digits
		f.Step /= 60
		f.Value += n * f.Step
	}
	return f
}

var clock = regexp.MustCompile(`^\d{1,4}(:[0-5]\d){1,2}$`)
