package pdf

import (
	"slices"

	"github.com/tetratelabs/wazero/api"

	"github.com/threadrev/threadrev/engine/internal/document/internal/layout"
)

// withdrawHidden takes the texts that have a hidden character off the page, in
// memory, and reports whether there were any.
func (r *pageReader) withdrawHidden(chars []char) bool {
	one, away := api.EncodeF64(1), api.EncodeF64(1e5)
	before := len(r.texts)
	for _, c := range chars {
		if c.hidden && c.owner != nil && r.texts[c.owner.handle] != nil {
			// A text that is only turned off still counts as the first of two.
			r.call("FPDFPageObj_Transform", c.owner.handle, one, 0, 0, one, away, away)
			r.show(c.owner.handle, false)
			delete(r.texts, c.owner.handle)
		}
	}
	return len(r.texts) < before
}

// mergeReadings replaces the characters of each text of which a later reading found more.
func mergeReadings(chars, later []char) []char {
	gained := map[*text]int{}
	for _, c := range later {
		gained[c.owner]++
	}
	for _, c := range chars {
		gained[c.owner]--
	}
	chars = slices.DeleteFunc(chars, func(c char) bool { return gained[c.owner] > 0 })
	for _, c := range later {
		if gained[c.owner] > 0 {
			chars = append(chars, c)
		}
	}
	return chars
}

// withoutHiddenCopies drops the hidden characters that a shown one repeats in their place.
func withoutHiddenCopies(chars []char) []char {
	if !slices.ContainsFunc(chars, func(c char) bool { return c.hidden }) {
		return chars
	}
	type onLine struct {
		code rune
		band int // of the page, ten points tall
	}
	key := func(c char) onLine { return onLine{c.Char, int(c.Baseline / 10)} }
	shown := map[onLine][]layout.Box{}
	for _, c := range chars {
		if !c.hidden {
			shown[key(c)] = append(shown[key(c)], c.Box())
		}
	}
	return slices.DeleteFunc(chars, func(c char) bool { return c.hidden && slices.ContainsFunc(shown[key(c)], c.Box().Holds) })
}
