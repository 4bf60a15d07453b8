package ooxml

import (
	"context"
	"path"
	"strings"
)

// A Link leads to another part. Its Kind is the last word of its type, on which
// Strict and Transitional files agree.
type Link struct{ ID, Kind, Target string }

// Links are the links of one part, in the file's order.
type Links []Link

// Links returns the links of a part or, for "", those of the package.
func (a *Archive) Links(ctx context.Context, name string) (Links, error) {
	folder, base := path.Split(name)
	root, err := a.Walk(ctx, folder+"_rels/"+base+".rels", nil)
	var links Links
	for r := range root.All("Relationship") {
		target, absolute := strings.CutPrefix(r.Attr("Target"), "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		links = append(links, Link{r.Attr("Id"), path.Base(r.Attr("Type")), target})
	}
	return links, err
}

// LinksByID is [Archive.Links] as a map.
func (a *Archive) LinksByID(ctx context.Context, name string) (map[string]Link, error) {
	links, err := a.Links(ctx, name)
	return links.ByID(), err
}

// ByID indexes the links.
func (links Links) ByID() map[string]Link {
	byID := make(map[string]Link, len(links))
	for _, l := range links {
		byID[l.ID] = l
	}
	return byID
}

// First returns the target of the first link of a kind, or "".
func (links Links) First(kind string) string {
	for _, l := range links {
		if l.Kind == kind {
			return l.Target
		}
	}
	return ""
}
