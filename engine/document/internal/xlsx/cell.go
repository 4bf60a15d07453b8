package xlsx

import (
	"math"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/symbol"
)

func (w *workbook) cell(sheet, ref, raw string) (draft.Cell, error) {
	formula, err := w.GetCellFormula(sheet, ref)
	cell := draft.Cell{Ref: ref, Formula: strings.TrimPrefix(formula, "=")}
	if err != nil || raw == "" {
		return cell, err
	}
	kind, err := w.GetCellType(sheet, ref)
	if err != nil {
		return cell, err
	}
	value, notNumber := strconv.ParseFloat(raw, 64)
	switch {
	case kind == excelize.CellTypeError:
		cell.Text, cell.Error = draft.Plain(raw), true
	case kind == excelize.CellTypeBool:
		cell.Text = draft.Plain(strings.ToUpper(strconv.FormatBool(raw == "1")))
	case (kind == excelize.CellTypeUnset || kind == excelize.CellTypeNumber) && notNumber == nil && !math.IsNaN(value-value):
		return w.number(sheet, cell, value)
	default:
		runs, err := w.runs(sheet, ref, raw)
		cell.Text = richText(runs)
		return cell, err
	}
	return cell, nil
}

// runs returns the text of a cell with its formatting.
func (w *workbook) runs(sheet, ref, raw string) ([]excelize.RichTextRun, error) {
	runs, err := w.GetCellRichText(sheet, ref)
	if len(runs) == 0 || len(runs) == 1 && runs[0].Font == nil {
		runs = []excelize.RichTextRun{{Text: raw}}
	}
	return runs, err
}

var scripts = map[string]string{"subscript": "_{", "superscript": "^{"}

// richText joins runs. Its origins count through their texts laid end to end.
func richText(runs []excelize.RichTextRun) draft.Text {
	var text draft.Builder
	origin := 0
	for _, run := range runs {
		switch font := run.Font; {
		case font != nil && font.Strike:
		case font != nil && scripts[font.VertAlign] != "":
			text.Add(scripts[font.VertAlign])
			text.Copy(run.Text, origin)
			text.Add("}")
		case font != nil && font.Family == "Symbol":
			text.Add(strings.Map(symbol.Decode, run.Text))
		default:
			text.Copy(run.Text, origin)
		}
		origin += len(run.Text)
	}
	return text.Take().Trim()
}
