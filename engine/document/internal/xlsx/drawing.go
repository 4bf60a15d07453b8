package xlsx

import (
	"path"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/ooxml"
)

// drawnCalculations reports each sheet on which a text box or an equation holds
// an equals sign. excelize reads neither.
func drawnCalculations(archive *ooxml.Archive) ([]draft.Block, error) {
	if len(archive.Names("xl/drawings/*.xml")) == 0 {
		return nil, nil
	}
	book := slices.Min(archive.Names("xl/workbook*.xml"))
	root, err := archive.Tree(book)
	if err != nil {
		return nil, err
	}
	sheets, err := related(archive, book, "/worksheet")
	if err != nil {
		return nil, err
	}
	var gaps []draft.Block
	for sheet := range root.Child("sheets").All("sheet") {
		drawings, err := related(archive, sheets[sheet.Attr("id")], "/drawing")
		if err != nil {
			return nil, err
		}
		for _, name := range drawings { // there is at most one
			drawing, err := archive.Tree(name)
			if err != nil {
				return nil, err
			}
			if calculates(drawing) {
				gap := draft.NewGap("a text box or an equation drawn over the cells is not read; put it in a cell")
				gap.Sheet = sheet.Attr("name")
				gaps = append(gaps, gap)
			}
		}
	}
	return gaps, nil
}

// related returns the parts of one kind that a part refers to, by their ids.
func related(archive *ooxml.Archive, part, kind string) (map[string]string, error) {
	dir, file := path.Split(part)
	root, err := archive.Tree(dir + "_rels/" + file + ".rels")
	parts := map[string]string{}
	for r := range root.All("Relationship") {
		if !strings.HasSuffix(r.Attr("Type"), kind) {
			continue
		}
		target, absolute := strings.CutPrefix(r.Attr("Target"), "/")
		if !absolute {
			target = path.Join(dir, target)
		}
		parts[r.Attr("Id")] = target
	}
	return parts, err
}

func calculates(n *ooxml.Node) bool {
	return n != nil && (n.Name == "t" && strings.ContainsAny(n.Text.String(), "=≈") || slices.ContainsFunc(n.Children, calculates))
}
