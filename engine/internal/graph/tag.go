package graph

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// The rows of a table are often told apart only by a number: "Camera 1", "Camera 2".

func (g *Graph) tagsOf(q *Quantity) []fact.Tag {
	if !strings.ContainsAny(q.Label, "0123456789") {
		return nil
	}
	return g.reader.Tags(q.Label)
}

// isTag reports whether some quantity has a tag in its name.
func (g *Graph) isTag(tag fact.Tag) bool {
	return slices.ContainsFunc(g.worded[opening(tag.Word)], func(q *Quantity) bool {
		return strings.Contains(q.Label, tag.Number) && slices.Contains(g.tagsOf(q), tag)
	})
}

// tagged returns the tag that a figure is said of, or nil.
func (g *Graph) tagged(c *fact.Context) *fact.Tag {
	if i := slices.IndexFunc(c.Tags, g.isTag); i >= 0 {
		return &c.Tags[i]
	}
	return nil
}

// weighTag counts a tag as a word of a quantity's name. It reports false if the quantity is another of that kind.
func (g *Graph) weighTag(c *claim, tag *fact.Tag) bool {
	if tag == nil {
		return true
	}
	own := g.tagsOf(c.Of)
	if slices.Contains(own, *tag) {
		c.name, c.fit = max(c.name, named), c.fit+8
		return true
	}
	return !slices.ContainsFunc(own, func(t fact.Tag) bool { return t.Word == tag.Word })
}
