package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/sdk"
)

// isSetApart reports whether a heading over s names a test, an option or an example.
func (p *page) isSetApart(s *section) bool {
	for ; s != nil; s = s.parent {
		if chain.CuesOf(s.title)&chain.Qualified != 0 {
			return true
		}
	}
	return false
}

// isIntroducedAsVariant reports whether the line that leads into a block, or its own start, sets a condition.
func (p *page) isIntroducedAsVariant(block int) bool {
	const reach = 12
	if b := &p.blocks[block]; b.Kind == sdk.Paragraph && chain.CuesOf(b.Text[:min(len(b.Text), 60)])&chain.Variant != 0 {
		return true
	}
	for i := block - 1; i >= max(0, block-reach) && p.blocks[i].Kind != sdk.Heading; i-- {
		if b := &p.blocks[i]; b.Header || strings.HasSuffix(b.Text, ":") || len(b.Text) < 40 && !strings.ContainsAny(b.Text, "=:|") {
			if cues := chain.CuesOf(b.Text); cues&chain.Variant != 0 || !b.Header {
				return cues&chain.Qualified != 0
			}
		}
	}
	return false
}

func (s *section) isRoot() bool { return s == nil || s.parent == nil }

// top returns the outermost heading over s.
func (s *section) top() *section {
	for !s.parent.isRoot() {
		s = s.parent
	}
	return s
}

// isAspect reports whether s is about the whole design, as "Thermal" and "Assumptions" are, and not about one of its parts.
func (s *section) isAspect() bool {
	return s.parent.isRoot() && s.level <= 1 || isAspectTitle(s.title)
}

func isAspectTitle(title string) bool {
	return slices.ContainsFunc(words(title), func(word string) bool {
		switch strings.TrimSuffix(word, "s") {
		case "overview", "scope", "summary", "introduction", "background", "conclusion", "requirement", "specification", "spec", "parameter", "assumption",
			"input", "given", "data", "design", "calculation", "analysi", "sizing", "result", "budget", "timing", "thermal", "losse", "check", "verification", "note",
			"circuit", "power", "energy", "range", "runtime", "performance", "protection", "safety", "cost", "discussion", "margin", "braking", "cooling",
			"working", "sum", "basi", "calc", "value", "figure", "number", "verdict", "method", "estimate", "constant", "where", "condition":
			return true
		}
		return false
	})
}

// areSiblings reports whether two headings read as members of a series: "5 V rail" and "12 V rail".
func areSiblings(a, b *section) bool {
	for ; !a.isRoot() && !b.isRoot() && a != b; a, b = a.parent, b.parent {
		x, y := words(a.title), words(b.title)
		if len(x) == 0 || len(y) == 0 {
			continue
		}
		if unnumbered(a.title) == unnumbered(b.title) {
			if a.parent == b.parent || !a.parent.isRoot() && a.parent.parent == b.parent.parent {
				return true // they differ in a number, or are the same subsection of two parts
			}
		} else if readAsSeries(a.title, b.title) {
			return true
		}
	}
	return false
}

// readAsSeries reports whether two titles have one form: "Pump east" and "Pump west", or "Front axle" and "Rear axle".
func readAsSeries(a, b string) bool {
	x, y := words(a), words(b)
	if len(x) == 0 || len(x) != len(y) {
		return false
	}
	return areOpposites(x[0], y[0]) || x[0] == y[0] && len(x) <= 2 || x[len(x)-1] == y[len(y)-1]
}

// areOpposites reports whether two words name the two modes or ends of one thing.
func areOpposites(a, b string) bool {
	return slices.Contains([][2]string{{"cooling", "heating"}, {"charging", "discharging"}, {"charge", "discharge"}, {"input", "output"}, {"inlet", "outlet"},
		{"downlink", "uplink"}, {"lifting", "lowering"}, {"acceleration", "braking"}, {"receive", "transmit"},
		{"extract", "supply"}, {"exhaust", "supply"}, {"return", "supply"}}, [2]string{min(a, b), max(a, b)})
}

// isOfInputs reports whether s sets out what the design takes as given.
func (s *section) isOfInputs() bool {
	return s.hasWord("assumption", "input", "given", "basi", "parameter", "data")
}

// isTopic reports whether s is about the whole design, or an activity such as "Charging".
func (s *section) isTopic() bool { return s.isAspect() || isActivity(s.title) }

// isActivity reports whether a title names a process or a field, as "Charging" and "Propulsion" do.
func isActivity(title string) bool {
	head := chain.Head(title)
	return len(head) > 7 && slices.ContainsFunc([]string{"ing", "sion", "ation", "ics"}, func(ending string) bool { return strings.HasSuffix(head, ending) })
}

func unnumbered(title string) string { return strings.TrimLeft(title, "0123456789. ") }

// isOfTheWhole reports whether word names something that a design has only one of.
func isOfTheWhole(word string) bool {
	switch word {
	case "vehicle", "car", "robot", "aircraft", "system", "design", "ambient", "gross", "kerb", "curb", "bus", "pack", "battery", "tank",
		"payload", "wheelbase", "wingspan", "span":
		return true
	}
	return false
}

// isComponent reports whether word names something that many parts of a design have.
func isComponent(word string) bool {
	switch word {
	case "motor", "pipe", "cable", "wire", "shaft", "wall", "bolt", "duct", "link", "fuse", "spring", "bearing", "frame", "wheel", "gear", "valve", "board", "coil", "floor", "ceiling", "face", "cargo":
		return true
	}
	return false
}

// isGeneric reports whether q's name gives a role that every stage of a design has, as "output voltage" does.
func isGeneric(q *quantity) bool {
	name := words(plainName(q.Phrase))
	if len(name) == 0 {
		return true
	}
	switch name[0] {
	case "input", "output", "supply", "load", "rated", "nominal", "operating", "total", "peak", "average", "maximum", "minimum", "max", "min",
		"switching", "power", "voltage", "current", "time", "forward", "quiescent", "reference", "sample", "sampling", "clock", "safety", "duty", "unit", "data":
		return len(name) < 3 || name[0] != "total"
	}
	return false
}

func (s *section) hasWord(singulars ...string) bool {
	return slices.ContainsFunc(words(s.title), func(word string) bool { return slices.Contains(singulars, strings.TrimSuffix(word, "s")) })
}
