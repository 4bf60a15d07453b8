package policy

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
)

// A Review binds quantities to a checker's inputs, and says what its outputs mean.
type Review struct {
	Name, Label, Checker string
	// Quantities are those that its inputs use, in the order written.
	Quantities []string
	// Ask is "requester", "uploader", "author" or a user id. If it is empty,
	// the engine asks whoever is closest to the dispute.
	Ask string
	// Matters says why a wrong result of this review is worth attention.
	Matters     string
	Assumptions []string
	Results     []*Result
	Checks      []*Check

	fits     atomic.Bool // it has been held to its checker's description
	faulty   bool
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
	At     hcl.Range      `hcl:",def_range"`
}

// Placeholder matches a {name} in a check's sentence.
var Placeholder = regexp.MustCompile(`\{([^{}]*)\}`)

// Applies evaluates the review's condition.
func (r *Review) Applies(ctx context.Context, in *Situation) (bool, error) {
	if r.when.program == nil {
		return slices.ContainsFunc(in.Facts, func(f Fact) bool { return slices.Contains(r.Quantities, f.Quantity) }), nil
	}
	return r.when.holdsWithin(ctx, reviewTime, in)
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

func (l *loader) review(block *hcl.Block) {
	name := block.Labels[0]
	count := len(l.set.Reviews)
	l.set.Reviews = slices.DeleteFunc(l.set.Reviews, func(r *Review) bool { return r.Name == name })
	body, enabled := l.enabled(block, len(l.set.Reviews) < count)
	if !enabled {
		return
	}
	var spec struct {
		Label      string         `hcl:"label,optional"`
		Checker    string         `hcl:"checker"`
		CheckerAt  hcl.Range      `hcl:"checker,attr_value_range"`
		When       string         `hcl:"when,optional"`
		WhenAt     hcl.Range      `hcl:"when,attr_value_range"`
		Inputs     *hcl.Attribute `hcl:"inputs"`
		Optional   []string       `hcl:"optional,optional"`
		OptionalAt hcl.Range      `hcl:"optional,attr_value_range"`
		Either     [][]string     `hcl:"either,optional"`
		EitherAt   hcl.Range      `hcl:"either,attr_value_range"`
		Ask        string         `hcl:"ask,optional"`
		AskAt      hcl.Range      `hcl:"ask,attr_value_range"`
		Matters    string         `hcl:"matters,optional"`
		Assumes    []string       `hcl:"assumes,optional"`
		Results    []*Result      `hcl:"result,block"`
		Checks     []*Check       `hcl:"check,block"`
	}
	if !l.decode(body, &spec) {
		return
	}
	if spec.Inputs == nil {
		l.errorf(block.DefRange, "Missing inputs", "A review needs inputs, such as { length_m = quantity.length.value }.")
		return
	}
	r := &Review{
		Name: name, Label: cmp.Or(spec.Label, strings.ReplaceAll(name, "_", " ")), Checker: spec.Checker, Ask: spec.Ask,
		Matters: spec.Matters, Assumptions: spec.Assumes, Results: spec.Results, Checks: spec.Checks,
		optional: spec.Optional, either: spec.Either, inputs: spec.Inputs.Expr,
		at: map[string]hcl.Range{"checker": spec.CheckerAt, "optional": spec.OptionalAt, "either": spec.EitherAt},
	}
	if spec.When != "" {
		r.when = l.condition(spec.When, spec.WhenAt, interruptible, "sources", "facts", "channel")
	}
	if spec.Ask != "" && !userID.MatchString(spec.Ask) {
		l.oneOf(spec.AskAt, "role to ask", spec.Ask, "requester", "uploader", "author")
	}
	l.words(block.DefRange, append([]string{r.Label, r.Matters}, r.Assumptions...)...)
	l.set.Reviews = append(l.set.Reviews, r)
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

func (l *loader) linkReview(r *Review) {
	known(l, r.at["checker"], "checker", r.Checker, l.set.Checkers)
	r.Quantities = l.references(r.inputs, "quantity")
	for _, name := range r.optional {
		l.oneOf(r.at["optional"], "input quantity", name, r.Quantities...)
	}
	for _, name := range slices.Concat(r.either...) {
		l.oneOf(r.at["either"], "input quantity", name, r.Quantities...)
	}
	var results []string
	for _, result := range r.Results {
		result.Label = cmp.Or(result.Label, strings.ReplaceAll(result.Name, "_", " "))
		results = append(results, result.Name)
		l.linkResult(r, result)
	}
	for _, check := range r.Checks {
		l.references(check.Of, "quantity")
		l.oneOf(check.At, "result", check.Result, results...)
		l.words(check.At, check.Claim, check.Matters, Placeholder.ReplaceAllString(check.Fails, ""))
		for _, m := range Placeholder.FindAllStringSubmatch(check.Fails, -1) {
			l.oneOf(check.At, "result or input quantity", m[1], append(results, r.Quantities...)...)
		}
		l.linkLimit(r, check, append(results, r.Quantities...))
	}
}

func (l *loader) linkLimit(r *Review, check *Check, names []string) {
	l.references(check.Margin, "quantity", "outputs")
	bound, result := cmp.Or(check.Min, check.Max), r.Result(check.Result)
	if check.Min != "" && check.Max != "" || (bound == "") != (len(check.Margin.Variables()) == 0) {
		l.errorf(check.At, "Incomplete limit", "A check that is a limit needs a margin, and either min or max. A range is two checks.")
	}
	if bound == "" || !l.oneOf(check.At, "result or input quantity", bound, names...) || result == nil {
		return
	}
	unit := l.set.Quantities[bound].Unit
	if other := r.Result(bound); other != nil {
		unit = other.Unit
	}
	if !commensurate(unit, result.Unit) {
		l.errorf(check.At, "Units do not agree", "The result is in %q, but its bound %s is in %q.", result.Unit, bound, unit)
	}
}

func (l *loader) linkResult(r *Review, result *Result) {
	l.unit(result.At, result.Unit)
	l.words(result.At, result.Label)
	l.references(result.Value, "quantity", "outputs")
	l.references(result.Also, "quantity", "outputs")
	if len(result.Value.Variables()) == 0 {
		l.errorf(result.At, "Missing value", "A result needs a value, such as outputs.total.")
	}
	for _, name := range result.Needs {
		l.oneOf(result.At, "input quantity", name, r.Quantities...)
	}
	if result.Printed == "" || !known(l, result.At, "quantity", result.Printed, l.set.Quantities) {
		return
	}
	q := l.set.Quantities[result.Printed]
	q.Result = true
	l.set.Quantities[result.Printed] = q
	if !commensurate(q.Unit, result.Unit) {
		l.errorf(result.At, "Units do not agree", "The result is in %q, but quantity %s is in %q.", result.Unit, q.Name, q.Unit)
	}
}
