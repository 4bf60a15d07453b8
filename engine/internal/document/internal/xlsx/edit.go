package xlsx

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// Edit returns a copy with other text at a place. A number stays a number. Every
// other byte stays as it is, so the copy needs [Invalidate] next.
func Edit(data []byte, unpacked int64, at draft.Place, with string) ([]byte, error) {
	ctx := context.Background()
	w, err := open(ctx, data, unpacked)
	if err != nil {
		return nil, err
	}
	target := w.locate(at)
	p, cell, err := w.find(ctx, target)
	if err != nil {
		return nil, err
	}
	refuse := func(reason string) ([]byte, error) { return nil, fmt.Errorf("%s!%s %s", at.Sheet, at.Cell.Ref, reason) }
	switch {
	case cell.formula != "" || cell.Child("f") != nil:
		return refuse("holds a formula; correct the formula or its inputs")
	case p.locks(cell):
		return refuse("is locked, on a protected sheet; ask its owner to change it")
	case slices.ContainsFunc(p.tables, func(t table) bool { return t.heads(target) }):
		return refuse("names a column of an Excel table; change it by hand")
	}
	var change patch
	if at.Cell.Value != nil {
		change, err = setNumber(p.xml, cell, at, with)
	} else {
		change, err = w.setText(ctx, p.xml, cell, at, with)
	}
	if err != nil {
		return nil, err
	}
	return w.archive.With(w.sheets[target.sheet].part, apply(p.xml, []patch{change}))
}

// find returns a cell and its sheet.
func (w *workbook) find(ctx context.Context, at location) (*page, stored, error) {
	var (
		cell    stored
		element draft.Range
	)
	p, err := w.walk(ctx, w.sheets[at.sheet], func(p *page, _ *ooxml.Node) {
		if i := slices.IndexFunc(p.cells, func(c stored) bool { return c.at == at.point }); i >= 0 {
			cell, element = p.cells[i], p.cells[i].Range
		}
	})
	if err != nil {
		return nil, cell, err
	}
	if cell.Node == nil {
		return nil, cell, errors.New("there is no such cell")
	}
	// The walk has since reused its nodes.
	cell.Node, err = ooxml.Walk(ctx, p.xml[element.Start:element.End], element.Start, nil)
	return p, cell, cmp.Or(err, p.tableErr)
}

// locks reports whether the sheet's protection keeps a cell from being changed.
func (p *page) locks(c stored) bool {
	if !p.root.Child("sheetProtection").Flag("sheet") || c.style.unlocked {
		return false
	}
	// The owner may have opened some ranges to everyone.
	for r := range p.root.Child("protectedRanges").All("protectedRange") {
		guarded := r.Attr("password")+r.Attr("hashValue")+r.Attr("securityDescriptor") != "" || len(r.Children) > 0
		for ref := range strings.FieldsSeq(r.Attr("sqref")) {
			if a, ok := parseArea(ref); ok && a.holds(c.at) && !guarded {
				return false
			}
		}
	}
	return true
}

func setNumber(xml string, c stored, at draft.Place, with string) (patch, error) {
	old := at.Cell.Text.String()
	value, ok := c.style.format.sectionFor(*at.Cell.Value).read(old[:at.Start] + with + old[at.End:])
	if !ok || c.kind == "d" {
		return patch{}, fmt.Errorf("%s!%s holds a number, and %q is not one", at.Sheet, at.Cell.Ref, with)
	}
	return patch{inside(xml, c.Child("v").Range), strconv.FormatFloat(value, 'G', keptDigits, 64)}, nil
}

var (
	tagStart     = regexp.MustCompile(`<(/?)(?:[\w.-]+:)?(\w)`)
	sharedType   = regexp.MustCompile(`(\st\s*=\s*["'])s(["'])`)
	exposedSpace = regexp.MustCompile(`(<(?:[\w.-]+:)?t)(>\s)`)
)

// setText rewrites a cell's string. A shared one is copied into the cell, runs and
// all, so that the other cells that show it do not change.
func (w *workbook) setText(ctx context.Context, xml string, c stored, at draft.Place, with string) (patch, error) {
	ranges, err := at.Origins()
	if err != nil {
		return patch{}, err
	}
	splice := func(source string, within draft.Range) string {
		for i, r := range ranges {
			ranges[i] = draft.Range{Start: r.Start - within.Start, End: r.End - within.Start}
		}
		text := draft.Splice(source[within.Start:within.End], ranges, html.EscapeString(with))
		// Excel drops a space that the edit has left at the start of a run.
		return exposedSpace.ReplaceAllString(text, `$1 xml:space="preserve"$2`)
	}
	if c.kind != "s" {
		return patch{c.Range, splice(xml, c.Range)}, nil
	}
	shared, err := w.archive.Unpack(ctx, w.stringsPart)
	if err != nil {
		return patch{}, err
	}
	v, prefix := c.Child("v"), prefixOf(xml, c.Node)
	inline := tagStart.ReplaceAllString("<is>"+splice(shared, inside(shared, c.words.element))+"</is>", "<${1}"+prefix+"${2}")
	return patch{draft.Range{Start: c.Start, End: v.End}, sharedType.ReplaceAllString(xml[c.Start:v.Start], "${1}inlineStr${2}") + inline}, nil
}
