package policy

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
)

// replaceable lists the types of block that take the place of an earlier pack's of the same name.
var replaceable = []string{"review", "gate", "checker", "scope", "listen", "link", "roster", "group", "sizes"}

// replacing takes the "replaces" attribute out of a block, and returns the rest. No block may replace another pack's in silence.
func (l *loader) replacing(block *hcl.Block) *hcl.Block {
	if !slices.Contains(replaceable, block.Type) || block.Type == "checker" && attribute(block, "module") == nil {
		return block
	}
	content, body, _ := block.Body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "replaces"}}})
	meant := false
	if attr := content.Attributes["replaces"]; attr != nil {
		l.report(gohcl.DecodeExpression(attr.Expr, nil, &meant))
	}
	earlier, exists := l.declared[keyOf(block)]
	const remedy = "Give it another name or, if that is meant, add replaces = true."
	switch {
	case block.Type == "checker" && block.Labels[0] == equationChecker:
		l.errorf(block.DefRange, "Two packs collide", "This checker would replace the one that evaluates every pack's formulas. Give it another name.")
	case block.Type == "checker" && !meant && !exists && l.builtIn[block.Labels[0]]:
		l.warnf(block.DefRange, "A built-in checker is replaced", "This checker turns off the built-in one of its name. "+remedy)
	case meant && !exists && block.Type != "checker":
		l.errorf(block.DefRange, "Nothing to replace", "No earlier pack has such a %s.", block.Type)
	case meant || !exists || earlier.pack == l.at.pack:
	case isDisabled(block) || isDisabled(earlier.Block):
	case block.Type == "checker" && textOf(block, "sha256") == textOf(earlier.Block, "sha256"):
	case collide(block, earlier):
		l.errorf(block.DefRange, "Two packs collide", "This %s would turn off the one at %s. "+remedy, block.Type, earlier.DefRange)
	default:
		l.warnf(block.DefRange, "Another pack's "+block.Type+" is replaced", "This %s turns off the one at %s. "+remedy, block.Type, earlier.DefRange)
	}
	l.declared[keyOf(block)] = l.at
	rest := *block
	rest.Body = body
	return &rest
}

func isDisabled(block *hcl.Block) bool {
	enabled := true
	if attr := attribute(block, "enabled"); attr != nil {
		_ = gohcl.DecodeExpression(attr.Expr, nil, &enabled) // reading the block reports it
	}
	return !enabled
}

// collide reports whether two blocks are so unlike that the later cannot be a new version of the earlier.
func collide(later *hcl.Block, earlier placed) bool {
	switch later.Type {
	case "gate":
		return textOf(later, "on") != textOf(earlier.Block, "on")
	case "review":
		checker := textOf(later, "checker")
		return checker == "" || checker != textOf(earlier.Block, "checker") && earlier.pack.index > 0
	}
	return later.Type == "checker" || later.Type == "group" || later.Type == "sizes"
}
