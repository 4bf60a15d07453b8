package graph

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// Evidence is what a graph is built from.
type Evidence struct {
	Setting

	// History is oldest first. A message's documents come before the message.
	History []Step
	// Reviews holds the policies' reviews that apply.
	Reviews []Review
	// Subjects are the sources whose printed results are under review, and their neighbours.
	Subjects []Subject
	// Crowded is set if the documents are too many to have been chosen as one design's.
	Crowded bool
	// OneDesign is set if someone has declared that they are.
	OneDesign bool
	// Quoted are figures that a planner has used, where no calculation shows them.
	Quoted []Quotation
	Reader *fact.Reader
}

// A Review is what the graph needs to know of a policy's review.
type Review struct {
	Name   string
	Design int
	// Each is set if it is run for each row of a table.
	Each            bool
	Inputs, Results []fact.Quantity
}

// A Subject is a source with what checkers have read in it, which may be nothing.
type Subject struct {
	*Origin

	// Readings holds the reading of its text, and then that of its workbook.
	Readings []Reading
	// Neighbour is set if it is not under review, and counts only for what a subject takes from it.
	Neighbour bool
	// Stem is its file's name without a version, and Refers holds those of the documents that it names.
	Stem   string
	Refers map[string]bool
	// Earlier holds its other versions.
	Earlier []*Origin
	// SectionAt returns the number or the title of the section that a span is in.
	SectionAt func(document.Span) string
	// FigureAt scans the figure that starts a span.
	FigureAt func(document.Span) (fact.Figure, bool)
}

// A Quotation is a figure in a source.
type Quotation struct {
	Source *Origin
	fact.Figure
}

// A binder decides which readings are one quantity. A figure's identity is the place of its digits.
type binder struct {
	*Graph

	joiner *joiner
	// posted holds the step at which each source last came to hold.
	posted map[*Origin]*Step
	// figures holds what each version of a document says, by value.
	figures map[*Origin]map[string][]fact.Fact
	// shared holds the quantities that other sources may state too.
	shared map[sharedName][]sharer
	// keys counts the quantities that each key has been given to.
	keys map[string]int
}

// Build binds the evidence into a graph, and works out which values hold.
func Build(e Evidence) *Graph {
	b := &binder{
		Graph: &Graph{Setting: e.Setting, reader: e.Reader, lookup: newLookup()}, joiner: newJoiner(e),
		posted: map[*Origin]*Step{}, figures: map[*Origin]map[string][]fact.Fact{}, shared: map[sharedName][]sharer{}, keys: map[string]int{},
	}
	for _, step := range e.History {
		step.unresolved = !step.Source.IsDocument()
		if b.history = append(b.history, &step); !step.Withdrawn {
			b.posted[step.Source] = &step
		}
	}
	for _, r := range e.Reviews {
		b.bindReview(r, slices.DeleteFunc(slices.Clone(e.Subjects), func(s Subject) bool { return s.Neighbour || s.Design != r.Design }))
	}
	b.joinParties()
	for _, quoted := range e.Quoted {
		b.bindQuotation(quoted)
	}
	b.amend()
	slices.Sort(b.claims)
	b.noteSections(e.Subjects)
	b.play()
	return b.Graph
}

// noteSections lets an answer name the section that has the right value, where a document gives several.
func (b *binder) noteSections(subjects []Subject) {
	sections := map[*Origin]func(document.Span) string{}
	for _, s := range subjects {
		sections[s.Origin] = s.SectionAt
	}
	for _, step := range b.history {
		for i, s := range step.printed {
			if sectionAt := sections[s.Source]; sectionAt != nil && s.Source.IsDocument() && len(s.Of.Expected) > 1 {
				step.printed[i].Section = sectionAt(s.Span)
			}
		}
	}
}

// state enters a statement where its source was posted.
func (b *binder) state(s Statement) {
	step := b.posted[s.Source]
	if !s.Of.FromPolicy() {
		step = b.firstStated(s, step)
	}
	step.printed = append(step.printed, s)
	if b.place(s); !s.Of.FromPolicy() {
		s.Of.expect(s.Figure)
	}
}

func (q *Quantity) expect(f fact.Figure) {
	repeats := func(known fact.Figure) bool { return known.Value == f.Value && known.Unit == f.Unit }
	if len(q.Expected) < maxValues && !slices.ContainsFunc(q.Expected, repeats) {
		q.Expected = append(q.Expected, f)
	}
}

// own adds a quantity that only its source names. Key sets it apart from the others in the source's family.
func (b *binder) own(q *Quantity, key string, names ...string) *Quantity {
	b.addNames(q, names)
	key = cmp.Or(q.Home.Family, q.Home.Key) + "\n" + key
	b.keys[key]++
	q.ID, q.Label = "q"+strconv.FormatUint(digest(key+"\n"+strconv.Itoa(b.keys[key])), 36), cmp.Or(q.Label, Unnamed)
	return b.add(q)
}

func (b *binder) addNames(q *Quantity, names []string) {
	for _, name := range names {
		if symbol, subscript, found := strings.Cut(name, "_"); found && len(symbol) < 3 && len(subscript) > 3 {
			names = append(slices.Clip(names), subscript) // R_shunt is the shunt
		}
	}
	for _, name := range names {
		if words := b.reader.Words(name); len(words) > 0 && !slices.ContainsFunc(q.Names, func(known []string) bool { return slices.Equal(known, words) }) {
			q.Names = append(q.Names, words)
		}
	}
}

// Unnamed is the label of a quantity that nothing names.
const Unnamed = "unnamed value"

func digest(text string) uint64 {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(text)) // it cannot fail
	return sum.Sum64()
}

// valueKey spells a figure so that its unit's prefix makes no difference.
func valueKey(f fact.Figure) string {
	return strconv.FormatFloat(f.SI(), 'g', 9, 64) + " " + f.Unit.Dimension.String()
}

// claim records a digest of something that a finding will say, so that Since can tell when it has changed.
func (b *binder) claim(parts ...any) { b.claims = append(b.claims, digest(fmt.Sprintln(parts...))) }

func (b *binder) bindQuotation(quoted Quotation) {
	q := b.At(quoted.Source.Key, quoted.Span)
	if q != nil && q.Role == Unused {
		q.Role = Input
	}
	if q != nil || b.posted[quoted.Source] == nil {
		return
	}
	s := Statement{Fact: fact.Fact{Figure: quoted.Figure, Stance: fact.Asserted, Sentence: quoted.Span}, Source: quoted.Source}
	if i := slices.IndexFunc(s.Source.Facts, func(f fact.Fact) bool { return f.Span == s.Span }); i >= 0 {
		s.Subject = s.Source.Facts[i].Subject
	}
	name := strings.Join(s.Subject, " ")
	s.Of = b.own(&Quantity{Label: name, Unit: s.Unit, Home: s.Source}, "quoted "+valueKey(s.Figure), name)
	b.state(s)
}

func parseUnit(symbol string) (unit units.Unit) {
	_ = unit.UnmarshalText([]byte(symbol)) // it accepts any symbol
	return unit
}

func labelOf(kind string) evidence.Reference {
	return evidence.Reference{To: evidence.Label, Path: kind}
}
