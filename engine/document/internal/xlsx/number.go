package xlsx

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
)

// A numberFormat is what a cell's style does to its number.
type numberFormat struct {
	general bool
	date    bool
	suffix  string  // the unit of a format such as General" kg"
	scale   float64 // from the stored number to the shown one
}

var (
	literals    = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|(?i:general)`)
	generalUnit = regexp.MustCompile(`^(?i:general)((?:"[^"]*"|\\.| )*)$`)
	thousands   = regexp.MustCompile(`[0#](,+)(?:[^0#,]|$)`)
	grouping    = regexp.MustCompile(`\d(,\d{3})+`)
)

func (w *workbook) format(sheet, ref string) (numberFormat, error) {
	id, err := w.GetCellStyle(sheet, ref)
	if f, known := w.formats[id]; known || err != nil {
		return f, err
	}
	f := numberFormat{general: true, scale: 1}
	// A style that the workbook does not define is no style, as in Excel.
	if style, err := w.GetStyle(id); err == nil && style.CustomNumFmt != nil {
		f = customFormat(*style.CustomNumFmt)
	} else if err == nil {
		f = builtInFormat(style.NumFmt)
	}
	w.formats[id] = f
	return f, nil
}

// builtInFormat describes the formats that ECMA-376 numbers instead of spelling out.
func builtInFormat(id int) numberFormat {
	f := numberFormat{general: id == 0 || id == 49, scale: 1}
	f.date = 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58
	if id == 9 || id == 10 {
		f.scale = 100
	}
	return f
}

func customFormat(code string) numberFormat {
	if m := generalUnit.FindStringSubmatch(code); m != nil {
		return numberFormat{general: true, scale: 1, suffix: strings.NewReplacer(`"`, "", `\`, "").Replace(m[1])}
	}
	pattern, _, _ := strings.Cut(literals.ReplaceAllString(code, ""), ";")
	f := numberFormat{scale: 1, date: strings.ContainsAny(strings.ToLower(pattern), "ymdhs")}
	if strings.Contains(pattern, "%") {
		f.scale = 100
	} else if m := thousands.FindStringSubmatch(pattern); m != nil {
		f.scale = math.Pow(1000, -float64(len(m[1])))
	}
	return f
}

// number shows a value as its format does, but with no digit grouping and always
// with its sign: "(1,850)" would read as something else.
func (w *workbook) number(sheet string, cell draft.Cell, value float64) (draft.Cell, error) {
	format, err := w.format(sheet, cell.Ref)
	if err != nil {
		return cell, err
	}
	text := ""
	if !format.general {
		if text, err = w.GetCellValue(sheet, cell.Ref); err != nil {
			return cell, err
		}
	}
	if format.date {
		cell.Text = draft.Plain(text)
		return cell, nil
	}
	text = grouping.ReplaceAllStringFunc(text, func(s string) string { return strings.ReplaceAll(s, ",", "") })
	text = strings.Join(strings.Fields(text), " ")
	switch {
	case !strings.ContainsAny(text, "0123456789"):
		text = general(value) + format.suffix
	case value < 0 && !strings.Contains(text, "-") && strings.ContainsAny(text, "123456789"):
		text = "-" + strings.NewReplacer("(", "", ")", "").Replace(text)
	}
	cell.Text, cell.Value = draft.Plain(text), &value
	return cell, nil
}

// general shows ten significant digits, as Excel's General format does, which
// also hides the noise of binary fractions.
func general(value float64) string {
	if value != math.Trunc(value) {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 10, 64), 64)
	}
	if size := math.Abs(value); size != 0 && (size < 1e-9 || size >= 1e15) {
		return strconv.FormatFloat(value, 'E', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
