package pptx

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// A slide is one that is being read, or its notes.
type slide struct {
	*deck
	part

	place  string
	ground string
	seen   map[string]bool
	last   string // the text of its last block
	// worded is set once it has text under its title, and pictured if a picture fills it.
	worded, pictured bool
}

func (s *slide) add(b draft.Block) {
	b.Part, s.last, s.worded = s.place, b.Text.String(), s.worded || b.Kind == draft.Paragraph || b.Kind == draft.Row
	s.list.Add(b)
}

func (s *slide) gap(reason string) {
	if s.last != reason {
		s.add(draft.NewGap(reason))
	}
}

// shapes reads the shapes of a slide or a group: its title, and then the rest from the top down.
// onSlide is set if their positions are in the slide's coordinates, as a group's are not.
func (s *slide) shapes(tree *ooxml.Node, onSlide bool) {
	var shapes []*ooxml.Node
	for n := range tree.All("") {
		if n.Name == "AlternateContent" { // an equation, with a picture of it to fall back on
			shapes = slices.AppendSeq(shapes, n.Child("Choice").All(""))
		} else {
			shapes = append(shapes, n)
		}
	}
	order := map[*ooxml.Node]float64{}
	for _, n := range shapes {
		if order[n] = number(frameOf(n).Child("off"), "y"); isTitle(n) {
			order[n] = math.Inf(-1)
		}
	}
	slices.SortStableFunc(shapes, func(a, b *ooxml.Node) int { return cmp.Compare(order[a], order[b]) })
	for _, n := range shapes {
		switch {
		case s.ctx.Err() != nil:
			return
		case !n.Find("cNvPr").Flag("hidden") && (!onSlide || s.isOnSlide(frameOf(n))):
			s.shape(n)
		case hasDigit(n):
			s.gap(draft.HiddenText)
		}
	}
}

func frameOf(shape *ooxml.Node) *ooxml.Node {
	return cmp.Or(shape.Child("xfrm"), shape.Child("spPr", "xfrm"), shape.Child("grpSpPr", "xfrm"))
}

func roleOf(shape *ooxml.Node) string { return shape.Child("nvSpPr", "nvPr", "ph").Attr("type") }

func isTitle(shape *ooxml.Node) bool { return roleOf(shape) == "title" || roleOf(shape) == "ctrTitle" }

func (s *slide) isOnSlide(frame *ooxml.Node) bool {
	x, y, size := number(frame.Child("off"), "x"), number(frame.Child("off"), "y"), frame.Child("ext")
	overlaps := x < s.width && y < s.height && x+number(size, "cx") >= 0 && y+number(size, "cy") >= 0
	return s.width == 0 || overlaps
}

func (s *slide) shape(n *ooxml.Node) {
	switch content := n.Child("graphic", "graphicData"); {
	case n.Name == "grpSp":
		s.shapes(n, false)
	case n.Name == "pic":
		s.picture(n)
	case n.Name == "sp" && !slices.Contains([]string{"sldNum", "dt", "ftr", "hdr"}, roleOf(n)):
		for p := range n.Child("txBody").All("p") {
			b := draft.Block{Text: s.paragraph(p, cmp.Or(s.theme.Fill(n).Colour, s.ground))}
			if isTitle(n) {
				b.Kind, b.Level = draft.Heading, 1
			}
			if !b.Text.Empty() {
				s.add(b)
			}
		}
	case content.Child("tbl") != nil:
		s.table(content.Child("tbl"))
	case content.Child("relIds") != nil:
		s.diagram(s.links[content.Child("relIds").Attr("dm")].Target)
	case content.Find("oleObj") != nil:
		s.gap(draft.EmbeddedObject)
	}
}

var equationPicture = regexp.MustCompile(`(?i)equation|formula|calculation|latex`)

func (s *slide) picture(n *ooxml.Node) {
	about, size := n.Find("cNvPr"), frameOf(n).Child("ext")
	if equationPicture.MatchString(about.Attr("name")+about.Attr("descr")) || strings.HasSuffix(s.last, "=") {
		s.gap(draft.PicturedEquation)
	}
	const most = 0.9 // of the slide
	s.pictured = s.pictured || number(size, "cx")*number(size, "cy") > most*s.width*s.height
}

// diagram reads the words of SmartArt.
func (s *slide) diagram(name string) {
	if s.seen[name] {
		return
	}
	s.seen[name] = true
	root, _ := s.Walk(s.ctx, name, nil)
	if root == nil {
		s.gap(missingPart)
	}
	for point := range root.Child("ptLst").All("pt") {
		for p := range point.Child("t").All("p") {
			if text := s.paragraph(p, ink.Unknown); !text.Empty() {
				s.add(draft.Block{Text: text})
			}
		}
	}
}

func (s *slide) table(tbl *ooxml.Node) {
	var rows []draft.Block
	for tr := range tbl.All("tr") {
		row := draft.Block{Kind: draft.Row, Opens: len(rows) == 0}
		for tc := range tr.All("tc") {
			cell := draft.Cell{Merged: tc.Flag("vMerge")}
			if !cell.Merged && !tc.Flag("hMerge") {
				cell.Text = s.cellText(tc)
			}
			row.Cells = append(row.Cells, cell)
		}
		if slices.ContainsFunc(row.Cells, draft.Cell.Filled) {
			row.Header = row.Opens && draft.Labels(row.Cells)
			rows = append(rows, row)
		}
	}
	for _, row := range rows {
		s.add(row)
	}
}

func (s *slide) cellText(tc *ooxml.Node) draft.Text {
	var text draft.Builder
	for p := range tc.Child("txBody").All("p") {
		// A table's style may fill any cell that has no fill of its own.
		text.Append(s.paragraph(p, cmp.Or(s.theme.Colour(tc.Child("tcPr", "solidFill")), ink.Unknown)))
		text.Add("\n")
	}
	return text.Take().Trim()
}
