package policy

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A Review binds quantities to a checker's inputs, and says what its outputs mean.
type Review struct {
	Name, Label, Checker string
	// Quantities holds the ids of those that its inputs use, in the order written.
	Quantities []string
	// Each has it run, with its limits, for each row of a table.
	Each bool
	// Ask is "requester", "uploader", "author" or a user id. If it is empty,
	// the engine asks whoever is closest to the dispute.
	Ask string
	// Matters says why a wrong result of this review is worth attention.
	Matters string
	Assumes []string
	// NotFor matches the words for a case that it does not allow for. It may be nil.
	NotFor  *regexp.Regexp
	Results []*Result
	Checks  []*Check

	fits   atomic.Bool // it has been held to its checker's description
	faulty bool
	pack   *namespace
	// ids gives the quantity that each name in its expressions stands for, and own holds those that it declares itself.
	ids map[string]string
	own []string
	// formulas is nil unless it states its own.
	formulas *formulas
	optional []string
	either   [][]string
	when     condition
	inputs   hcl.Expression
	at       map[string]hcl.Range
}

// A Result is an output that a card can show.
type Result struct {
	Name  string `hcl:"name,label"`
	Label string `hcl:"label,optional"`
	Unit  string `hcl:"unit"`
	// Printed is the quantity by which sources print this result.
	Printed string `hcl:"printed,optional"`
	// Needs lists the optional quantities that it cannot be computed without.
	Needs []string `hcl:"needs,optional"`
	// Always shows it even if no source prints it.
	Always bool           `hcl:"always,optional"`
	Value  hcl.Expression `hcl:"value"`
	// Also is another output that a source may rightly print for it.
	Also hcl.Expression `hcl:"also,optional"`
	At   hcl.Range      `hcl:",def_range"`
}

// A Check gives meaning to one of the checker's checks.
type Check struct {
	Name string `hcl:"name,label"`
	// Of is the checker's name for the check.
	Of     hcl.Expression `hcl:"of"`
	Result string         `hcl:"result"`
	// Claim is what passing means. Fails is a sentence in which {name} stands
	// for a result or a quantity.
	Claim   string `hcl:"claim"`
	Fails   string `hcl:"fails"`
	Matters string `hcl:"matters,optional"`
	// Min or Max, if the check is a limit, names the result or the quantity that bounds Result. Margin is then the output that says by how much it holds.
	Min    string         `hcl:"min,optional"`
	Max    string         `hcl:"max,optional"`
	Margin hcl.Expression `hcl:"margin,optional"`
	// Needs lists the quantities that the review can run without, but not make this check. The card says if one is missing.
	Needs []string
	At    hcl.Range `hcl:",def_range"`
}

// Placeholder matches a {name} in a check's sentence.
var Placeholder = regexp.MustCompile(`\{([^{}]*)\}`)

// Applies evaluates the review's condition.
func (r *Review) Applies(ctx context.Context, in *Situation) (bool, error) {
	if r.when.program != nil {
		return r.when.holdsWithin(ctx, reviewTime, in)
	}
	states := in.states
	some := slices.ContainsFunc(r.Quantities, states)
	if r.formulas == nil || !some {
		return some, nil
	}
	// One common input says too little: every other document has an ambient temperature.
	printed := slices.ContainsFunc(r.Results, func(result *Result) bool { return result.Printed != "" && states(result.Printed) })
	return printed || 2*len(r.Missing(states)) < len(r.Missing(func(string) bool { return false })), nil
}

func (in *Situation) states(quantity string) bool {
	return slices.ContainsFunc(in.Facts, func(f Fact) bool { return f.Quantity == quantity })
}

// Awaits returns the inputs whose lack keeps a team's own review from applying, if some that it needs are stated.
// It returns none for a built-in review, whose names are common in documents on other subjects.
func (r *Review) Awaits(ctx context.Context, in *Situation) []string {
	missing := r.Missing(in.states)
	if r.pack.isBuiltIn() || len(missing) == len(r.Missing(func(string) bool { return false })) {
		return nil
	}
	// Its condition may rule it out on other grounds, such as the channel.
	complete := *in
	complete.Facts = slices.Clone(in.Facts)
	for _, quantity := range missing {
		complete.Facts = append(complete.Facts, Fact{Quantity: quantity, Stance: string(fact.Asserted)})
	}
	if applies, err := r.Applies(ctx, &complete); err != nil || !applies {
		return nil
	}
	return missing
}

// Reads returns the ids of its inputs, and of the quantities by which sources print its results.
func (r *Review) Reads() []string {
	ids := slices.Clone(r.Quantities)
	for _, result := range r.Results {
		if result.Printed != "" {
			ids = append(ids, result.Printed)
		}
	}
	return ids
}

// Missing returns the quantities that the review cannot run without and lacks.
func (r *Review) Missing(has func(quantity string) bool) []string {
	var missing, fewest []string
	for _, name := range r.Quantities {
		spared := slices.Contains(r.optional, name) || slices.ContainsFunc(r.either, func(group []string) bool { return slices.Contains(group, name) })
		if !spared && !has(name) {
			missing = append(missing, name)
		}
	}
	for i, group := range r.either {
		if lacking := slices.DeleteFunc(slices.Clone(group), has); i == 0 || len(lacking) < len(fewest) {
			fewest = lacking
		}
	}
	return append(missing, fewest...)
}

// Result returns the result of that name, or nil.
func (r *Review) Result(name string) *Result {
	if i := slices.IndexFunc(r.Results, func(result *Result) bool { return result.Name == name }); i >= 0 {
		return r.Results[i]
	}
	return nil
}

// A reviewSpec holds the attributes that every review may have.
type reviewSpec struct {
	Label      string    `hcl:"label,optional"`
	Each       bool      `hcl:"each,optional"`
	When       string    `hcl:"when,optional"`
	WhenAt     hcl.Range `hcl:"when,attr_value_range"`
	Optional   []string  `hcl:"optional,optional"`
	OptionalAt hcl.Range `hcl:"optional,attr_value_range"`
	Ask        string    `hcl:"ask,optional"`
	AskAt      hcl.Range `hcl:"ask,attr_value_range"`
	Matters    string    `hcl:"matters,optional"`
	Assumes    []string  `hcl:"assumes,optional"`
	NotFor     []string  `hcl:"not_for,optional"`
	Rest       hcl.Body  `hcl:",remain"`
}

func (l *loader) review(block *hcl.Block) {
	name := block.Labels[0]
	count := len(l.set.Reviews)
	l.set.Reviews = slices.DeleteFunc(l.set.Reviews, func(r *Review) bool { return r.Name == name })
	body, enabled := l.enabled(block, len(l.set.Reviews) < count)
	var spec reviewSpec
	if !enabled || !l.decode(body, &spec) {
		return
	}
	r := &Review{
		Name: name, Label: cmp.Or(spec.Label, strings.ReplaceAll(name, "_", " ")), Each: spec.Each, Ask: spec.Ask, Matters: spec.Matters,
		pack: l.at.pack, Assumes: spec.Assumes, optional: spec.Optional, ids: map[string]string{}, at: map[string]hcl.Range{"optional": spec.OptionalAt},
	}
	read := l.readFormulas
	if body.Body = spec.Rest; attribute(body, "checker") != nil || attribute(body, "inputs") != nil {
		read = l.readBindings
	}
	if spec.When != "" {
		r.when = l.condition(spec.When, spec.WhenAt, interruptible, "sources", "facts", "channel")
	}
	if spec.Ask != "" && !userID.MatchString(spec.Ask) {
		l.oneOf(spec.AskAt, "role to ask", spec.Ask, "requester", "uploader", "author")
	}
	l.words(block.DefRange, append([]string{r.Label, r.Matters}, r.Assumes...)...)
	r.NotFor = anyPhrase(spec.NotFor)
	if read(r, body) {
		l.set.Reviews = append(l.set.Reviews, r)
	}
}

// readBindings reads the rest of a review that gives its quantities to a checker, and reports whether it could.
func (l *loader) readBindings(r *Review, block *hcl.Block) bool {
	var spec struct {
		Checker   string         `hcl:"checker"`
		CheckerAt hcl.Range      `hcl:"checker,attr_value_range"`
		Inputs    *hcl.Attribute `hcl:"inputs"`
		Either    [][]string     `hcl:"either,optional"`
		EitherAt  hcl.Range      `hcl:"either,attr_value_range"`
		Results   []*Result      `hcl:"result,block"`
		Checks    []*Check       `hcl:"check,block"`
	}
	if !l.decode(block, &spec) {
		return false
	}
	if spec.Inputs == nil {
		l.errorf(block.DefRange, "Missing inputs", "A review needs inputs, such as { length_m = quantity.length.value }.")
		return false
	}
	r.Checker, r.inputs, r.either, r.Results, r.Checks = spec.Checker, spec.Inputs.Expr, spec.Either, spec.Results, spec.Checks
	r.at["checker"], r.at["either"] = spec.CheckerAt, spec.EitherAt
	return true
}

var userID = regexp.MustCompile(`^[UW][A-Z0-9_]+$`)

// words refuses numbers in what a card will say, which must all be earned.
func (l *loader) words(at hcl.Range, texts ...string) {
	for _, text := range texts {
		if strings.ContainsAny(text, "0123456789{}") {
			l.errorf(at, "Number in a card's wording",
				"%q holds a digit or a brace. A card's numbers come from runs and sources: a check's fails can name one as {name}.", text)
		}
	}
}

// HasFormulas reports whether it states its own arithmetic, and names no checker.
func (r *Review) HasFormulas() bool { return r.formulas != nil }

// anyPhrase matches any of some phrases as whole words, in any letter case. It is nil if there are none.
func anyPhrase(phrases []string) *regexp.Regexp {
	if len(phrases) == 0 {
		return nil
	}
	for i, phrase := range phrases {
		phrases[i] = regexp.QuoteMeta(phrase)
	}
	return regexp.MustCompile(`(?i)\b(?:` + strings.Join(phrases, "|") + `)\b`)
}
