package fact

import "slices"

// A workedCase is a value of an input, with the result that its sentence gives for it.
type workedCase struct{ input, result *site }

// separateCases finds a paragraph that works a result for several values of an input, such as the ends of
// a design window: "600 ms needs 43 Ω, and 150 ms needs 11 Ω". Those values are not in dispute.
func (g *reading) separateCases() {
	for _, result := range g.reader.quantities {
		for _, input := range g.reader.quantities {
			if result.Result && input.Unnamed != "" && input.isFixedInput() && input.related(result) {
				g.separate(input, result)
			}
		}
	}
}

func (g *reading) separate(input, result *quantity) {
	could := func(s *site, q *quantity) bool {
		plain := s.Example == 0 && s.Change == ""
		return plain && (s.gives(q) || s.unclaimed(q)) && !s.limits()
	}
	sites := g.where(func(s *site) bool { return could(s, input) || could(s, result) })
	var last workedCase
	for i := 1; i < len(sites); i++ {
		next := workedCase{sites[i-1], sites[i]}
		if could(next.input, result) {
			next = workedCase{sites[i], sites[i-1]}
		}
		if !could(next.input, input) || !could(next.result, result) || next.input.Sentence != next.result.Sentence {
			continue
		}
		if i++; last.input != nil && next.varies(last) {
			statedElsewhere := func(s *site) bool { return s.of == input && s.Span.Block != next.input.Span.Block }
			if last.input.Example == 0 && slices.ContainsFunc(sites, statedElsewhere) {
				last.setAside(g.newExample())
			}
			last.name(input, result)
			next.name(input, result)
			next.setAside(g.newExample())
		}
		last = next
	}
}

// varies reports whether c is another case in the paragraph of last. Figures with no name must show it by their proportion.
func (c workedCase) varies(last workedCase) bool {
	const rounding = 1.1
	if c.input.Span.Block != last.input.Span.Block || Same(c.input.total(), last.input.total()) || Same(c.result.SI(), last.result.SI()) {
		return false
	}
	named := c.input.of != nil && c.result.of != nil && last.input.of != nil && last.result.of != nil
	return named || Within(rounding, c.result.SI()/c.input.total(), last.result.SI()/last.input.total())
}

func (c workedCase) name(input, result *quantity) {
	if c.input.of == nil {
		c.input.is(input, Hinted)
	}
	if c.result.of == nil {
		c.result.is(result, Hinted)
	}
}

func (c workedCase) setAside(example int) { c.input.Example, c.result.Example = example, example }
