package xlsx

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
)

// Edit returns a copy with other text at a place. A number stays a number, and
// the cell keeps its style.
func Edit(data []byte, unpacked int64, at draft.Place, with string) ([]byte, error) {
	if at.Cell.Formula != "" {
		return nil, fmt.Errorf("%s!%s holds a formula; correct the formula or its inputs", at.Sheet, at.Cell.Ref)
	}
	book, err := open(data, unpacked)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	set := book.setText
	if at.Cell.Value != nil {
		set = book.setNumber
	}
	if err := set(at, with); err != nil {
		return nil, err
	}
	// Formulas that use the cell still hold their old results.
	recalculate := true
	if err := book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: &recalculate}); err != nil {
		return nil, err
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

var shownNumber = regexp.MustCompile(`(-?)[^\d.-]*([\d.]+(?:[Ee][+-]?\d+)?)`)

func (w *workbook) setNumber(at draft.Place, with string) error {
	old := at.Cell.Text.String()
	m := shownNumber.FindStringSubmatch(old[:at.Start] + with + old[at.End:])
	if m == nil {
		return fmt.Errorf("%s!%s holds a number, and %q is not one", at.Sheet, at.Cell.Ref, with)
	}
	shown, err := strconv.ParseFloat(m[1]+m[2], 64)
	if err != nil {
		return err
	}
	format, err := w.format(at.Sheet, at.Cell.Ref)
	if err != nil {
		return err
	}
	// Fifteen digits are all that Excel keeps, and they drop the division's noise.
	return w.SetCellDefault(at.Sheet, at.Cell.Ref, strconv.FormatFloat(shown/format.scale, 'G', 15, 64))
}

func (w *workbook) setText(at draft.Place, with string) error {
	ranges, err := at.Origins()
	if err != nil {
		return err
	}
	raw, err := w.GetCellValue(at.Sheet, at.Cell.Ref, excelize.Options{RawCellValue: true})
	if err != nil {
		return err
	}
	runs, err := w.runs(at.Sheet, at.Cell.Ref, raw)
	if err != nil {
		return err
	}
	if len(runs) == 1 && runs[0].Font == nil {
		return w.SetCellStr(at.Sheet, at.Cell.Ref, draft.Splice(raw, ranges, with))
	}
	origin := 0
	for i, run := range runs {
		var own []draft.Range
		for _, r := range ranges {
			if start, end := max(r.Start-origin, 0), min(r.End-origin, len(run.Text)); start < end {
				own = append(own, draft.Range{Start: start, End: end})
			}
		}
		if len(own) > 0 {
			runs[i].Text, with = draft.Splice(run.Text, own, with), ""
		}
		origin += len(run.Text)
	}
	return w.SetCellRichText(at.Sheet, at.Cell.Ref, runs)
}
