package graph

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A wording is what the words around a figure say for or against its being a quantity's.
type wording struct {
	name naming
	// fit ranks names more finely, to choose between quantities.
	fit     int
	foreign foreignness
	// about is set if the message names what the quantity's document is about.
	about bool
	// titled is set if it does so by more than a word that could be any such thing's: "audit cluster", unlike "cluster".
	titled bool
}

type naming int

const (
	unnamed naming = iota
	hinted         // by a commonplace word of its name, or by one further off
	named          // by a word that is its own
	fully
)

// foreignness is how plainly a figure is said of something that the quantity's document does not have.
type foreignness int

const (
	familiar  foreignness = iota
	unknown               // "the hop is…", which may be another word for it
	framed                // "on the motor controller, the load current is…"
	otherwise             // "the fan voltage is…"
	excluded              // the policy lists it as another thing
)

func (g *Graph) weighWords(c *claim) wording {
	q := c.Of
	if len(c.called) > 0 && slices.ContainsFunc(g.Taught, func(t Teaching) bool {
		return t.Quantity == q.ID && slices.Equal(digestWords(t.Words), c.called)
	}) {
		return wording{name: fully, fit: 1 << 10, about: true, titled: true}
	}
	if q.Kind != "" && (q.FromPolicy() || c.Quantity == q.Kind) {
		w := c.byPolicy()
		if !q.FromPolicy() {
			w.fit += c.byNames(g.reader).fit
		}
		return w
	}
	return c.byNames(g.reader)
}

// byPolicy goes by what the fact reader found, since a policy says what its quantities are called.
func (c *claim) byPolicy() (w wording) {
	q := c.Of
	switch {
	case c.Quantity == q.Kind && c.Grounds == fact.Presumed && c.Change != "" && len(q.Holding) > 0:
		c.Grounds = fact.Hinted // it counts as unnamed, so its value must decide
	case c.Quantity == q.Kind && c.Grounds == fact.Named:
		w.name, w.fit = named, 16
	case c.Quantity == q.Kind:
		w.name, w.fit = hinted, 8
	case c.PlainlyOther || c.Quantity != "" && c.Grounds != fact.Presumed:
		w.foreign = excluded
	case c.here && c.changes() && q.calledBy(c.called):
		w.fit = 2
	case c.Suggests == q.Kind:
		w.foreign, w.fit = framed, 1
	case c.MaybeOther:
		w.foreign = otherwise
	}
	return w
}

// calledBy reports whether the quantity's value has been given under these very
// words. That is how a thread teaches its own names: "the loop", or "K1".
func (q *Quantity) calledBy(words []uint32) bool {
	return len(words) > 0 && slices.ContainsFunc(q.Heard, func(s Statement) bool {
		return !slices.ContainsFunc(words, func(word uint32) bool { return !slices.Contains(s.called, word) })
	})
}

// byNames compares the words with those that the quantity's document has for it.
func (c *claim) byNames(reader *fact.Reader) (w wording) {
	q := c.Of
	for _, name := range q.Names {
		strength, fit := c.match(name, reader)
		w.name, w.fit = max(w.name, strength), max(w.fit, fit)
	}
	if w.name < named && c.here && q.calledBy(c.called) {
		w.name, w.fit = named, w.fit+2
	}
	if slices.ContainsFunc(c.Context.Groups, q.isAnotherUnit) {
		return wording{name: w.name, fit: w.fit, foreign: excluded}
	}
	w.about = slices.ContainsFunc(c.Context.Message, q.isAbout)
	w.titled = w.about && q.isTitled(c.Context.Message)
	for _, group := range c.Context.Groups {
		if group.Tie >= fact.InClause {
			w.foreign = max(w.foreign, c.foreignness(group, w))
		}
	}
	if owner := c.Context.Owner; owner != nil && slices.ContainsFunc(owner.Words, q.isStrange) && w.name < named {
		w.foreign = max(w.foreign, c.foreignness(*owner, wording{about: w.about, titled: w.titled}))
	}
	return w
}

// match says how well the words give one name. A word counts for more the nearer it is tied, and the less common.
func (c *claim) match(name []string, reader *fact.Reader) (strength naming, fit int) {
	if slices.ContainsFunc(c.Context.Groups, func(g fact.Group) bool {
		return g.Tie >= fact.Agent && slices.ContainsFunc(g.Words, func(w fact.Word) bool { return abbreviates(w.Text, name) })
	}) {
		return fully, 8 * len(name)
	}
	whole, titled, common := true, 0, 0
	for i, part := range name {
		word, tie, found := c.find(part)
		switch {
		case !found:
			// The unit says "temperature", so "ambient" is the whole of "ambient temperature".
			unitSaysIt := i == len(name)-1 && !c.guessed && !c.Bare() && reader.IsMeasure(part)
			whole = whole && (unitSaysIt || reader.IsIncidental(part))
		case word.Bounding:
			fit++
		case tie == fact.Distant:
			strength, fit, whole = max(strength, hinted), fit+2, false
		case slices.Contains(c.Of.Home.About, part) && !word.Common && tie != fact.Following:
			titled += 2 // it may only say which document is meant
		case word.Common || len(word.Text) < len(part) && len(word.Text) == 1:
			if common++; common > 1 {
				strength = named // "loss factor" says more than either word
			}
			strength, fit = max(strength, hinted), fit+4+plainness(word, tie, part)
		default:
			strength, fit = named, fit+8+plainness(word, tie, part)
		}
	}
	namedByTitle := titled > 0 && (len(name) == 1 || c.here)
	switch {
	case whole && (strength > unnamed || namedByTitle):
		return fully, fit + titled + 2
	case strength > unnamed:
		return strength, fit + titled
	}
	return unnamed, fit
}

// plainness is more for a word that is spelled as the name has it, and for one right by the figure.
func plainness(word fact.Word, tie fact.Tie, part string) (points int) {
	if word.Text == part {
		points++
	}
	if tie >= fact.Owner {
		points += 2
	}
	return points
}

// abbreviates reports whether a word is the initials of a name, with one more or less for a small word: ACH, for air changes per hour.
func abbreviates(word string, name []string) bool {
	const shortest = 3
	if slices.Contains(name, word) {
		return false
	}
	rest, missed := word, 0
	for _, part := range name {
		if at := strings.IndexByte(rest, part[0]); at == 0 || at == 1 && len(word) > len(name) {
			rest, missed = rest[at+1:], missed+at
		} else {
			missed++
		}
	}
	nearEnough := missed == 0 || missed == 1 && len(word) >= shortest
	return rest == "" && len(name) > 1 && nearEnough
}

// find returns the most closely tied word that is a part of a name. A symbol, or an initial, must stand right by the figure.
func (c *claim) find(part string) (word fact.Word, tie fact.Tie, found bool) {
	for _, group := range c.Context.Groups {
		for _, w := range group.Words {
			fits := fact.Alike(w.Text, part)
			if len([]rune(w.Text)) < 3 {
				symbol := fits && (c.here || len(part) > 1)
				initial := c.here && len(group.Words) == 1 && w.Text == part[:1]
				fits = group.Tie >= fact.Following && (symbol || initial)
			}
			closer := !found || group.Tie > tie
			if fits && closer && (group.Tie > fact.Distant || !c.Implied) {
				word, tie, found = w, group.Tie, true
			}
		}
	}
	return word, tie, found
}

// foreignness judges a group that is tied to the figure. A thing in it counts against the
// quantity if the document does not have it, unless the quantity is named as the subject of another.
func (c *claim) foreignness(group fact.Group, w wording) foreignness {
	q := c.Of
	strange := slices.IndexFunc(group.Words, q.isStrange)
	setApart := len(group.Words) > 1 && group.Words[0].Aside && !q.isCalled(group.Words[0])
	if setApart && group.Tie >= fact.Agent && q.Role != Bound {
		return otherwise // "the spare battery"
	}
	// The document has the thing, but not as this quantity's: "the radio draws 2 W", against a total load.
	unrelated := func(word fact.Word) bool { return word.Thing && !slices.Contains(q.Home.About, word.Text) }
	if strange < 0 {
		if w.name == unnamed && isSubject(group) && slices.ContainsFunc(group.Words, unrelated) && !q.isAbout(group) {
			return unknown
		}
		return familiar
	}
	qualifies := slices.ContainsFunc(group.Words[strange:], func(w fact.Word) bool {
		return q.isCalled(w) || group.Tie == fact.Subject && w.Thing && q.isFamiliar(w)
	})
	switch {
	case group.Tie == fact.Following && slices.ContainsFunc(c.Context.Groups, q.isNamedBy):
		return familiar // "the pump is swapped for a 30 L/min gear pump"
	case qualifies && (group.Tie > fact.Frame || group.Opens && w.name < named):
		return otherwise
	case group.Tie == fact.Subject && w.name < named, group.Tie >= fact.Agent && group.Tie != fact.Owner && w.name == unnamed:
		// One word may be another for it, and what only acts on the figure or follows it need not be what it measures.
		things := len(slices.DeleteFunc(slices.Clone(group.Words), func(w fact.Word) bool { return w.Common }))
		if (c.here || w.titled) && (things == 1 || group.Tie != fact.Subject) {
			return unknown
		}
		return otherwise
	case group.Tie == fact.Subject && strange == len(group.Words)-1 && c.here:
		return unknown // "the power analyser"
	case group.Tie == fact.Owner && !w.about && !slices.ContainsFunc(group.Words, q.isFamiliar):
		return otherwise
	case c.here:
	case !w.about, group.Opens && group.Tie == fact.InClause && w.name < named: // "the cable out to the barn"
		return framed
	}
	return familiar
}

// isSubject reports whether a figure is said of a group: "the mass is 80 kg", "the radio draws 2 W".
func isSubject(g fact.Group) bool { return g.Tie == fact.Subject || g.Tie == fact.Agent }

func (q *Quantity) isCalled(word fact.Word) bool {
	return slices.ContainsFunc(q.Names, func(name []string) bool {
		return slices.ContainsFunc(name, func(part string) bool { return len(part) > 1 && fact.Alike(word.Text, part) })
	})
}

// isNamedBy reports whether a group is a subject with a word of the quantity's name, and nothing strange.
func (q *Quantity) isNamedBy(group fact.Group) bool {
	return group.Tie == fact.Subject && slices.ContainsFunc(group.Words, q.isCalled) && !slices.ContainsFunc(group.Words, q.isStrange)
}

func (q *Quantity) lacksWord(word string) bool {
	return !slices.ContainsFunc(q.Names, func(name []string) bool { return slices.Contains(name, word) })
}

func (q *Quantity) isFamiliar(word fact.Word) bool { return q.Home.HasWord(word.Text) }

// HasWord reports whether the source has a word, or one of its stem.
func (o *Origin) HasWord(word string) bool {
	_, has := slices.BinarySearch(o.Vocabulary, digestStem(word))
	return has || slices.ContainsFunc(o.About, func(known string) bool { return fact.Alike(word, known) })
}

func (q *Quantity) isStrange(word fact.Word) bool {
	return word.Thing && !q.isFamiliar(word) && !q.answersTo(word)
}

// answersTo reports whether a word is one of a name of the quantity's, or its initials.
func (q *Quantity) answersTo(word fact.Word) bool {
	return q.isCalled(word) || slices.ContainsFunc(q.Names, func(name []string) bool { return abbreviates(word.Text, name) })
}

// isAbout reports whether a group names the subject of the quantity's document, and not another's of its kind: "sprinkler pump".
func (q *Quantity) isAbout(group fact.Group) bool {
	i := slices.IndexFunc(group.Words, func(w fact.Word) bool {
		return !w.Common && len(w.Text) > 1 && slices.Contains(q.Home.About, w.Text) && !q.isCalled(w)
	})
	if i < 0 || slices.ContainsFunc(group.Words[:i], q.isStrange) {
		return false
	}
	return !group.Qualified || slices.ContainsFunc(group.Words[i+1:], func(w fact.Word) bool { return slices.Contains(q.Home.About, w.Text) }) || q.Home.About[0] == group.Words[i].Text
}

// isTitled reports whether some groups have two words of the title of the quantity's document, or one that opens a group.
func (q *Quantity) isTitled(groups []fact.Group) bool {
	return slices.ContainsFunc(groups, func(g fact.Group) bool {
		inTitle := func(w fact.Word) bool { return slices.Contains(q.Home.About, w.Text) }
		first := slices.IndexFunc(g.Words, inTitle)
		return q.isAbout(g) && (first == 0 || slices.ContainsFunc(g.Words[first+1:], inTitle))
	})
}

// isAnotherUnit reports whether a group has a word of the document's title with another number than that has: P-204, for P-101.
func (q *Quantity) isAnotherUnit(group fact.Group) bool {
	for i := 1; i < len(group.Words); i++ {
		if q.Home.hasOtherNumber(group.Words[i-1].Text, group.Words[i].Text) {
			return true
		}
	}
	return false
}

// Vocabulary digests a source's words, so that the graph can tell a thing that it has from one that it has not.
func Vocabulary(words []string) []uint32 {
	return slices.Compact(slices.Sorted(slices.Values(each(words, digestStem))))
}

// digestStem is the same for "clamp" and "clamped".
func digestStem(word string) uint32 {
	const stem = 5
	return digestWord(word[:min(len(word), stem)])
}

func digestWords(words []string) []uint32 { return each(words, digestWord) }

func digestWord(word string) uint32 {
	digest := fnv.New32a()
	_, _ = digest.Write([]byte(word)) // it cannot fail
	return digest.Sum32()
}
