package xlsx

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/grid"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// The reasons for a workbook's gaps.
const (
	hiddenSheet     = "a hidden sheet holds numbers, and is not read; unhide it to have it checked"
	hiddenCells     = "hidden cells hold numbers, which are not checked; unhide them to have them checked"
	drawnText       = "a text box or an equation drawn over the cells is not read; put it in a cell"
	pictured        = "an equation is a picture"
	commented       = "a calculation in a comment is not read; put it in a cell"
	inMargin        = "a calculation in a page header or footer is not read; put it in a cell"
	orphanedFormula = "a formula is copied from one that the file has lost; enter it again"
)

var (
	// calculation matches an equals sign with a figure on each side.
	calculation     = regexp.MustCompile(`\d.*\s*[=≈].*\d`)
	equationPicture = regexp.MustCompile(`(?i)equation|formula|latex`)
	paintProgram    = regexp.MustCompile(`^(?:Paint|PBrush|Photoshop|MSPhotoEd|StaticDib)`)
	// marginCode matches the font, size, colour and fields of a header or footer.
	marginCode = regexp.MustCompile(`&(?:"[^"]*"|K\w{6}|\d+|.)`)
)

// holdsFigure reports whether a text is a number or a calculation.
func holdsFigure(text string) bool { return draft.Numeric(text) || calculation.MatchString(text) }

// hiddenFigures returns a gap at the first cell of a sheet that hides a figure.
// A formula needs none, because the calculator lists every one that it does not check.
func hiddenFigures(s grid.Sheet) []draft.Block {
	for _, row := range s.Rows {
		if i := slices.IndexFunc(row.Cells, func(c grid.Cell) bool { return c.HidesFigure && c.Formula == "" }); i >= 0 {
			gap := draft.NewGap(hiddenCells)
			gap.Sheet, gap.Ref = s.Name, grid.Ref(row.Cells[i].Column, row.Number)
			return []draft.Block{gap}
		}
	}
	return nil
}

// gaps returns what may hold a calculation on a sheet, outside its cells. Charts
// only draw what cells hold, and are no gap.
func (w *workbook) gaps(ctx context.Context, s sheet, p *page, drawings *ooxml.Node) ([]draft.Block, error) {
	var gaps []draft.Block
	add := func(reason, ref string) {
		gap := draft.NewGap(reason)
		gap.Sheet, gap.Ref = s.name, ref
		gaps = append(gaps, gap)
	}
	if p.formulas.orphan.isCell() {
		add(orphanedFormula, p.formulas.orphan.String())
	}
	if holds(p.root.Child("headerFooter"), func(n *ooxml.Node) bool { return calculation.MatchString(marginCode.ReplaceAllString(n.Content(), "")) }) {
		add(inMargin, "")
	}
	if holds(p.root, func(n *ooxml.Node) bool { return n.Name == "oleObject" && !paintProgram.MatchString(n.Attr("progId")) }) {
		add(draft.EmbeddedObject, "")
	}
	links, err := w.archive.Links(ctx, s.part)
	if err != nil {
		return nil, err
	}
	// A threaded comment is also stored as a plain one, for older programs.
	comments, err := w.archive.Walk(ctx, links.First("comments"), nil)
	if err != nil {
		return nil, err
	}
	for comment := range comments.Child("commentList").All("comment") {
		if calculation.MatchString(withoutLinks(w.palette.readRichText(comment.Child("text")).in(font{}).String())) {
			add(commented, comment.Attr("ref"))
		}
	}
	if holds(drawings, func(n *ooxml.Node) bool {
		return n.Name == "t" && strings.ContainsAny(withoutLinks(n.Content()), "=≈")
	}) {
		add(drawnText, "")
	}
	if holds(drawings, showsEquation) {
		add(pictured, "")
	}
	return gaps, nil
}

// drawings returns a sheet's drawing and its SmartArt, as the children of one node.
func (w *workbook) drawings(ctx context.Context, s sheet) (*ooxml.Node, error) {
	links, err := w.archive.Links(ctx, s.part)
	part := links.First("drawing")
	if part == "" {
		return nil, err
	}
	if links, err = w.archive.Links(ctx, part); err != nil {
		return nil, err
	}
	all := &ooxml.Node{}
	for _, l := range append(links, ooxml.Link{Target: part}) {
		if l.Target != part && l.Kind != "diagramData" {
			continue
		}
		root, err := w.archive.Walk(ctx, l.Target, nil)
		if err != nil {
			return nil, err
		}
		if root != nil {
			all.Children = append(all.Children, root)
		}
	}
	return all, nil
}

// showsEquation reports whether n is a picture that is named or described as an equation.
func showsEquation(n *ooxml.Node) bool {
	about := n.Child("nvPicPr", "cNvPr")
	return about != nil && equationPicture.MatchString(withoutLinks(about.Attr("name")+" "+about.Attr("title")+" "+about.Attr("descr")))
}

var webAddress = regexp.MustCompile(`https?://\S+`)

// withoutLinks drops web addresses, whose queries are full of equals signs.
func withoutLinks(text string) string { return webAddress.ReplaceAllString(text, "") }

// holds reports whether n, or any element in it, passes a test.
func holds(n *ooxml.Node, test func(*ooxml.Node) bool) bool {
	return n != nil && (test(n) || slices.ContainsFunc(n.Children, func(child *ooxml.Node) bool { return holds(child, test) }))
}
