package chain

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// NamesCount reports whether l names a number of whole things: "N_cells", "bolt count" or "servers needed".
func (l *Label) NamesCount() bool {
	words := l.lowerWords()
	per := slices.Index(words, "per")
	rate := per >= 0 && per+1 < len(words) && (words[per+1] == "second" || words[per+1] == "sec")
	if rate || slices.ContainsFunc(words, isRatio) || len(words) > 0 && isMeasureName(words[0]) {
		return false
	}
	return strings.HasPrefix(strings.ToLower(l.Written), "n") || slices.ContainsFunc(words, func(word string) bool {
		return isPlural(word) || slices.Contains([]string{"number", "no", "count", "qty", "quantity"}, word)
	})
}

// NamesNeed reports whether l names how many it takes to cover a demand: "fans needed" or "N_min".
func (l *Label) NamesNeed() bool {
	return slices.ContainsFunc(l.lowerWords(), func(word string) bool {
		return slices.Contains([]string{"needed", "required", "necessary", "req", "minimum", "min"}, word)
	})
}

// lowerWords returns the words of l's phrase and the parts of its symbol, in lower case.
func (l *Label) lowerWords() []string {
	return strings.Fields(strings.ToLower(l.Phrase + " " + strings.ReplaceAll(l.Written, "_", " ")))
}

// isMeasureName reports whether word spells out a unit of something that does not come in whole pieces.
func isMeasureName(word string) bool {
	u, known := units.Lookup(word)
	countable := u.Dimension.IsZero() || u.Dimension.IsData() || expr.IsCalendar(u)
	return known && len(word) > 3 && !countable
}

// rounding returns 1 if the words from i on say that a figure is rounded up, and -1 if down.
func (r *Reader) rounding(i int) int {
	for limit := i + 4; i < limit && r.at(i).Kind != notation.Number; i++ {
		if !r.at(i).Is("rounded") && !r.at(i).Is("rounding") || r.at(i+2).Is("to") {
			continue
		}
		if r.at(i + 1).Is("up") {
			return 1
		} else if r.at(i + 1).Is("down") {
			return -1
		}
	}
	return 0
}

func isPlural(word string) bool {
	switch word = strings.ToLower(word); word {
	case "pcs", "people", "teeth", "staff", "off", "cpus", "gpus", "psus":
		return true
	case "times", "losses", "across", "always", "perhaps", "whereas":
		return false
	}
	stem, plural := strings.CutSuffix(word, "s")
	return plural && len(stem) > 2 && !strings.ContainsAny(stem[len(stem)-1:], "sui") && !IsStopWord(word)
}

// isRatio reports whether word names a measure that has no unit.
func isRatio(word string) bool {
	switch word {
	case "ratio", "factor", "gain", "margin", "coefficient", "efficiency", "index", "fos", "average", "mean",
		"reynolds", "mach", "nusselt", "prandtl", "froude", "biot", "rayleigh", "grashof":
		return true
	}
	return false
}
