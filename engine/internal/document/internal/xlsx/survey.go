package xlsx

import (
	"context"
	"errors"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// A location is a cell of a workbook.
type location struct {
	sheet int
	point
}

// A survey is what an edit needs to know of every sheet, hidden ones included.
type survey struct {
	target   stored
	pages    []*page
	formulas []formulaCell
	tables   []table
}

type formulaCell struct {
	location
	text   string
	result draft.Range // its <v> element, if it has one
}

func (w *workbook) survey(ctx context.Context, target location) (*survey, error) {
	found := &survey{}
	for i, s := range w.sheets {
		p, err := w.walk(ctx, s, func(row []stored) error {
			for _, c := range row {
				found.add(location{i, c.at}, c, target)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		tables, err := w.tables(ctx, i)
		if err != nil {
			return nil, err
		}
		found.pages, found.tables = append(found.pages, p), append(found.tables, tables...)
	}
	if found.target.Node == nil {
		return nil, errors.New("there is no such cell")
	}
	return found, nil
}

func (s *survey) add(at location, c stored, target location) {
	if at == target {
		s.target = c
	}
	if c.formula == "" {
		return
	}
	f := formulaCell{location: at, text: c.formula}
	if v := c.Child("v"); v != nil {
		f.result = v.Range
	}
	s.formulas = append(s.formulas, f)
}
