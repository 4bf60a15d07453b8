package graph

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// A claim takes one figure for a value of one quantity, and holds the evidence for that.
type claim struct {
	Statement
	wording

	// here is set in the card's own thread or that of the quantity's document, and asked if the card has asked the author about the quantity.
	here, asked bool
	// old is set if the figure names a value of the quantity as the one that it replaces.
	old bool
	// follows is set if it carries on from what was last said of the quantity.
	follows bool
	// guessed is set if it has no unit and has been given the quantity's, or is a whole number that could count anything.
	guessed bool
	// recast is set if it has a unit of another kind, which has been set aside: "120 days" for a bare 90.
	recast bool
	size   size
	// alone is set if no other input fits the figure as well, by its name and its size, and crowded if any other is of a likely size.
	alone, crowded bool
	// accompanied is set if another figure in its message surely changes an input.
	accompanied bool
	// ownName is set if it has a bound's whole name, and that name has no word such as "limit": "available pressure".
	ownName bool
	// distance is the logarithm of its ratio to the nearest known value.
	distance float64

	verdict Verdict
}

// A size is how a figure compares with the values that a quantity has had.
type size int

const (
	same      size = iota
	near           // within a factor of 2
	plausible      // within a factor of 4, or the spread that a policy gives
	far
	absurd // past a factor of 30
)

// decisive is how much nearer one value must be than another for size alone to choose it.
var decisive = math.Log(1.6)

// claimsOn pairs the figure at an index in its message with each quantity that it could be a value of.
func (g *Graph) claimsOn(s Statement, index int, accompanied bool) (claims []*claim) {
	var c claim
	tag := g.tagged(s.Context)
	for _, q := range g.candidates(s) {
		if q.Home == s.Source || !q.FromPolicy() && len(q.Expected) == 0 {
			continue
		}
		c = claim{Statement: s, here: g.isHere(s.Source, q)}
		if c.Of, c.Fact = q, g.readFor(q, s.Fact); !c.takeUnit(g.reader) {
			continue
		}
		if words := c.Context.Announcers; c.Change == fact.Updates && c.Old == nil && words != nil && !slices.ContainsFunc(words, q.lacksWord) {
			c.Change = ""
		}
		c.findOld(index)
		if c.measure(); c.recast && c.size > plausible {
			continue
		}
		if c.wording = g.weighWords(&c); !g.weighTag(&c, tag) || c.isUnderNamed() {
			continue
		}
		c.ownName = q.Role == Bound && c.name == fully && !slices.ContainsFunc(slices.Concat(q.Names...), g.reader.IsBounding)
		c.asked, c.follows = c.here && Answers(g.Asks, q.ID, s.Source), g.follows(&c)
		claims = append(claims, new(c))
	}
	claims = amongParts(claims)
	inputs := slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool { return !c.Of.IsWatched() || c.Of.Role == Bound || c.size > plausible })
	for _, c := range claims {
		c.accompanied, c.crowded = accompanied, len(inputs) > 1
		c.alone = !slices.ContainsFunc(inputs, func(other *claim) bool {
			return other != c && other.fit >= c.fit && other.distance < c.distance+decisive
		})
	}
	return claims
}

// isUnderNamed reports whether the figure's unit or size is too far off for what little name it has.
func (c *claim) isUnderNamed() bool {
	if c.recast && (c.name < named || c.name < fully && c.Of.Unit.Symbol == "") {
		return true
	}
	return c.size == absurd && c.name == unnamed && !c.old && !c.Of.Total
}

// readFor returns a figure as it is read by the pack that has a quantity, or by one that calls the quantity something else.
func (g *Graph) readFor(q *Quantity, f fact.Fact) fact.Fact {
	if q.Kind == "" || f.Context == nil {
		return f
	}
	kind := g.reader.Quantity(q.Kind)
	read, named := f.As(q.Kind)
	for i := 0; !named && i < len(q.Also); i++ {
		read, named = f.As(q.Also[i].Kind)
	}
	if read.Quantity = q.Kind; !named {
		read = f.For(kind.Pack)
	}
	read.Context = cmp.Or(read.Context, f.Context)
	return kind.Adopt(read)
}

func (g *Graph) isHere(message *Origin, q *Quantity) bool {
	return message.Thread == g.Thread || !q.FromPolicy() && q.Home.IsDocument() && message.Thread == q.Home.Thread
}

// findOld looks for the quantity's value among what the figure replaces. Where the quantity is a sum, a part
// nearby implies it: whatever the words, "a 140 µF snubber, so 820" speaks of 680.
func (c *claim) findOld(index int) {
	const nearby = 12 // figures
	q, facts := c.Of, c.Source.Facts
	c.old = c.Old != nil && c.Old.Unit.Dimension == q.Unit.Dimension && q.knows(*c.Old) != nil
	couldBeTotal := c.Stance == fact.Asserted && c.Shift == "" && c.Change != fact.Replaces && !c.guessed
	if c.old || !q.Traits.Sums || !couldBeTotal || q.knows(c.Figure) != nil {
		return
	}
	for _, part := range facts[max(0, index-nearby):min(len(facts), index+nearby+1)] {
		if part.Unit.Dimension != c.Unit.Dimension || part.Stance != fact.Asserted || part.Example != 0 {
			continue
		}
		old := c.Figure
		old.Value = old.Unit.FromSI(c.Total() - Statement{Fact: part}.Total())
		if known := q.knows(old); known != nil && q.knows(part.Figure) == nil {
			c.Change, c.Old, c.Grounds, c.old = fact.Updates, known, fact.Hinted, true
		}
	}
}

func (c *claim) measure() {
	q, value := c.Of, c.Figure
	// Time that has passed is the value itself if it is of that size, and otherwise adds to it.
	if c.Elapsed && len(q.Holding) > 0 && c.Old == nil && 2*c.SI() <= q.Holding[0].Value {
		c.Shift, c.Change = fact.More, fact.Shifts
	}
	switch {
	case c.Shift != "" && len(q.Holding) > 0:
		value = shifted(q.Holding[0], c.Statement).Figure()
	case c.Formula() != "":
		value.Value = value.Unit.FromSI(c.Total())
	}
	spread := 4.0
	if q.FromPolicy() {
		spread = q.Traits.Factor()
	}
	switch c.distance = q.distanceTo(value); {
	case c.Shift == "" && (q.Holds(c.Total()) != nil || q.restates(c.Statement)):
		c.size, c.distance = same, 0
	case c.distance <= math.Log(2)+1e-9:
		c.size = near
	case c.distance <= math.Log(spread)+1e-9:
		c.size = plausible
	case c.distance <= math.Log(30):
		c.size = far
	default:
		c.size = absurd
	}
}

// distanceTo is 0 for a quantity that has had no value.
func (q *Quantity) distanceTo(f fact.Figure) float64 {
	figures, least := q.figures(), math.Inf(1)
	if len(figures) == 0 {
		return 0
	}
	for _, known := range figures {
		least = min(least, apart(known.Unit, known.Value, known.Unit.FromSI(f.SI())))
	}
	return least
}

// apart is the logarithm of a ratio. On a scale whose zero means nothing, it goes by the difference.
func apart(unit units.Unit, a, b float64) float64 {
	const doubling = 20 // degrees or decibels
	if unit.Offset != 0 || unit.Dimension.IsLevel() {
		return math.Log1p(math.Abs(a-b) / max(doubling, min(math.Abs(a), math.Abs(b))))
	}
	if ratio := b / a; ratio > 0 {
		return math.Abs(math.Log(ratio))
	}
	return math.Inf(1)
}

// follows reports whether a claim answers the message that last spoke of its quantity, or corrects what a person said of it that day.
func (g *Graph) follows(c *claim) bool {
	return slices.ContainsFunc(c.Of.Heard, func(earlier Statement) bool {
		from := earlier.Source
		own := from.Author.ID == c.Source.Author.ID && from.Channel.ID == c.Source.Channel.ID && c.Source.TS.Time().Sub(from.TS.Time()) < 24*time.Hour
		last := from == g.latest[c.Source.Author.ID] && from.Thread == c.Source.Thread
		correctable := last || !c.guessed && (c.Of.FromPolicy() || !from.IsDocument())
		return from.Key == c.Source.Follows || own && c.Change == fact.Corrects && correctable
	})
}

// figures returns the values that the quantity is known by.
func (q *Quantity) figures() []fact.Figure {
	if len(q.Holding) == 1 && len(q.Expected) == 1 && q.Holding[0].Value == q.Expected[0].SI() {
		return q.Expected
	}
	return append(each(q.Holding, (*Candidate).Figure), q.Expected...)
}

// knows returns the quantity's figure that f repeats, with or without its unit.
func (q *Quantity) knows(f fact.Figure) *fact.Figure {
	figures := q.figures()
	i := slices.IndexFunc(figures, func(known fact.Figure) bool {
		return f.Unit.Dimension == q.Unit.Dimension && fact.Same(known.SI(), f.SI()) || f.Bare() && fact.Same(known.Value, f.Value)
	})
	if i < 0 {
		return nil
	}
	return &figures[i]
}

// evidence lists what was weighed. It quotes nothing from the message.
func (c *claim) evidence() (found []string) {
	for _, e := range []struct {
		holds bool
		text  string
	}{
		{c.here, "in the card's thread"},
		{c.old, "names the old value"},
		{c.name >= named, "has its name"},
		{c.name == hinted, "has a word of its name"},
		{c.about, "names the document's subject"},
		{c.foreign != familiar, "is said of a thing that the document does not have"},
		{c.changes(), "speaks of a change"},
		{c.asked, "its author was asked"},
		{c.follows, "carries on from an earlier message"},
		{c.accompanied, "comes with another change"},
		{c.alone, "fits no other input"},
		{c.guessed, "has no unit"},
		{true, [...]string{"is the same value", "is close in size", "is of a likely size", "is far in size", "is very far in size"}[c.size]},
	} {
		if e.holds {
			found = append(found, e.text)
		}
	}
	return found
}
