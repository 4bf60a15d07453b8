package policy

import (
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
)

// An Intent is something that people ask of Rev in their own words.
type Intent string

// The intents, in the order that they are looked for.
const (
	Resume   Intent = "resume"
	Quiet    Intent = "quiet"
	ShowWork Intent = "show_work"
	Thanks   Intent = "thanks"
)

// These are not acted on by themselves. They bear on how a message is read and answered.
const (
	// WhatIf leads up to a value that is only supposed.
	WhatIf Intent = "what_if"
	// Recheck asks after the card, or for another review.
	Recheck Intent = "recheck"
	// Inquiry is a sentence that asks about values or versions, and so states none.
	Inquiry Intent = "inquiry"
	// Invitation is the clause around a mention of someone who is asked to review.
	Invitation Intent = "invitation"
	// NoInvitation is such a clause that says otherwise.
	NoInvitation Intent = "no_invitation"
)

var (
	actionable = []Intent{Resume, Quiet, ShowWork, Thanks}
	intents    = append(slices.Clone(actionable), WhatIf, Recheck, Inquiry, Invitation, NoInvitation)
)

// Intent returns what a message asks for, or "".
func (s *Set) Intent(text string) Intent {
	for _, intent := range actionable {
		if s.Asks(intent, text) {
			return intent
		}
	}
	return ""
}

// Asks reports whether a text has one of an intent's patterns.
func (s *Set) Asks(intent Intent, text string) bool {
	const longest = 300 // a longer message says more than one thing
	return len(text) <= longest && slices.ContainsFunc(s.requests[intent], func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}

// Mask hides the secrets in a text. Where a pattern has a group, that much of the match is kept.
func (s *Set) Mask(text string) string {
	for _, pattern := range s.secrets {
		text = pattern.ReplaceAllString(text, "${1}[masked]")
	}
	return text
}

func (l *loader) requests(block *hcl.Block) {
	var schema hcl.BodySchema
	for _, intent := range intents {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: string(intent)})
	}
	content, diags := block.Body.Content(&schema)
	l.report(diags)
	for _, intent := range intents {
		var patterns []string
		if attr := content.Attributes[string(intent)]; attr != nil && !l.report(gohcl.DecodeExpression(attr.Expr, nil, &patterns)) {
			l.set.requests[intent] = append(l.set.requests[intent], l.regexps(attr.Expr.Range(), "(?i)", patterns)...)
		}
	}
}

func (l *loader) secrets(block *hcl.Block) {
	var spec struct {
		Patterns   []string  `hcl:"patterns"`
		PatternsAt hcl.Range `hcl:"patterns,attr_value_range"`
	}
	if l.decode(block, &spec) {
		l.set.secrets = append(l.set.secrets, l.regexps(spec.PatternsAt, "", spec.Patterns)...)
	}
}

func (l *loader) regexps(at hcl.Range, flags string, patterns []string) (compiled []*regexp.Regexp) {
	for _, pattern := range patterns {
		if re, err := regexp.Compile(flags + pattern); err != nil {
			l.errorf(at, "Invalid regular expression", "%s.", err)
		} else {
			compiled = append(compiled, re)
		}
	}
	return compiled
}
