package xlsx

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// Invalidate returns a copy in which the formulas that depend on some edited cells
// have no stored results, and are calculated when the workbook is opened.
func Invalidate(ctx context.Context, data []byte, unpacked int64, edited []draft.Place) ([]byte, error) {
	w, err := open(ctx, data, unpacked)
	if err != nil {
		return nil, err
	}
	found, err := w.survey(ctx)
	if err != nil {
		return nil, err
	}
	var changed []location
	for _, at := range edited {
		changed = append(changed, w.locate(at))
	}
	stale := found.dependents(w, changed)
	if len(stale) == 0 {
		return data, nil
	}
	patches := map[int][]patch{}
	for _, f := range stale {
		if f.result != (draft.Range{}) {
			patches[f.sheet] = append(patches[f.sheet], patch{Range: f.result})
		}
	}
	parts := map[string]string{}
	for i, patches := range patches {
		parts[w.sheets[i].part] = apply(found.sources[i], patches)
	}
	if parts[w.part], err = w.calculatingOnLoad(ctx); err != nil {
		return nil, err
	}
	return w.archive.WithParts(parts)
}

// A location is a cell of a workbook.
type location struct {
	sheet int
	point
}

func (w *workbook) locate(at draft.Place) location {
	return location{slices.IndexFunc(w.sheets, func(s sheet) bool { return s.name == at.Sheet }), parsePoint(at.Cell.Ref)}
}

// A survey has the formulas and tables of every sheet, hidden ones included.
type survey struct {
	sources  []string // the XML of each
	formulas []formulaCell
	tables   []table
}

type formulaCell struct {
	location
	text   string
	result draft.Range // its element, if it has one
}

func (w *workbook) survey(ctx context.Context) (*survey, error) {
	found := &survey{}
	for i, s := range w.sheets {
		p, err := w.walk(ctx, s, func(p *page, _ *ooxml.Node) {
			for _, c := range p.cells {
				f := formulaCell{location: location{i, c.at}, text: c.formula}
				if v := c.result(); v != nil {
					f.result = v.Range
				}
				if f.text != "" {
					found.formulas = append(found.formulas, f)
				}
			}
		})
		if err == nil {
			err = p.tableErr
		}
		if err != nil {
			return nil, err
		}
		found.sources, found.tables = append(found.sources, p.xml), append(found.tables, p.tables...)
	}
	return found, nil
}
