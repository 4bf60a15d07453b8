// Package delimited reads CSV and its relatives, whichever separator they use.
package delimited

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/grid"
)

// Read returns the titles and tables of src, which may take budget bytes.
func Read(src string, budget int64) ([]draft.Block, error) {
	separator, declared := separatorOf(src)
	if err := checkQuotes(src, separator); err != nil {
		return nil, err
	}
	if separator == ',' && oneColumn.MatchString(src) {
		return nil, fmt.Errorf("%w: its header names one column, so a line such as %s may be one number or two; put the numbers in quotes or name both columns",
			draft.ErrDamaged, commaNumber.FindString(src))
	}
	lineStarts := []int{0, 0} // lines count from 1
	for line := range strings.Lines(src) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	var (
		rows   []grid.Row
		header []string
		cells  int64
		hidden int // lines that are not rows: "sep=" and breaks inside cells
	)
	r := newReader(src, separator)
	if declared {
		_, _ = r.Read() // the line that separatorOf has read
		hidden++
	}
	for {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return grid.Blocks("", rows, budget)
		} else if err != nil {
			return nil, fmt.Errorf("%w: %w; export it again", draft.ErrDamaged, err)
		}
		cells += int64(len(record))
		if err := grid.CheckSize(cells, budget); err != nil {
			return nil, err
		}
		line, _ := r.FieldPos(0)
		row := grid.Row{Number: line - hidden, Line: line}
		numbers := false
		for i, field := range record {
			hidden += strings.Count(field, "\n")
			line, column := r.FieldPos(i)
			if text := trace(field, src, lineStarts[line]+column-1); !text.Empty() {
				row.Cells = append(row.Cells, grid.Cell{Column: i + 1, Cell: draft.Cell{Text: text, Error: isError(field)}})
				numbers = numbers || draft.Numeric(field)
			}
		}
		if len(row.Cells) == 0 {
			continue
		}
		if !numbers && len(row.Cells) > 1 {
			header = record
		} else if number := splitNumber(record, header); separator == ',' && number != "" {
			return nil, fmt.Errorf("%w: line %d has more cells than its header, so %s may be one number or two; put it in quotes or separate the columns with semicolons",
				draft.ErrDamaged, line, number)
		}
		rows = append(rows, row)
	}
}

// isError reports whether a field is what a spreadsheet exports for a formula
// that failed. #N/A is left out, because people also type it for "none".
func isError(field string) bool {
	switch strings.TrimSpace(field) {
	case "#DIV/0!", "#REF!", "#NAME?", "#VALUE!", "#NUM!", "#NULL!":
		return true
	}
	return false
}

func newReader(src string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(src))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return r
}

var declaration = regexp.MustCompile(`\A"?(?i:sep)=([,;|\t:])"?[,;]*\r?\n`)

// separatorOf returns the separator that src declares on its first line, or
// else the one that gives the most rows the same width. On a tie the comma
// loses, because it also occurs inside numbers.
func separatorOf(src string) (separator rune, declared bool) {
	if m := declaration.FindStringSubmatch(src); m != nil {
		return rune(m[1][0]), true
	}
	const sample = 200
	separator, best := ',', 0
	for _, candidate := range "\t;,|" {
		r, widths := newReader(src, candidate), map[int]int{}
		for range sample {
			record, err := r.Read()
			if err != nil {
				break
			}
			if widths[len(record)]++; len(record) > 1 && widths[len(record)] > best {
				separator, best = candidate, widths[len(record)]
			}
		}
	}
	return separator, false
}

// checkQuotes refuses a quote that never closes, which would swallow the rows
// after it. A quote inside a cell, as in 12" long, is harmless.
func checkQuotes(src string, separator rune) error {
	r := newReader(src, separator)
	r.LazyQuotes, r.ReuseRecord = false, true
	for {
		_, err := r.Read()
		var fault *csv.ParseError
		if errors.As(err, &fault) && errors.Is(err, csv.ErrQuote) {
			return fmt.Errorf("%w: a quoted cell on line %d does not end at a separator; close the quote, or double the quotes inside it",
				draft.ErrDamaged, fault.StartLine)
		} else if errors.Is(err, io.EOF) {
			return nil
		}
	}
}

var (
	wholePart   = regexp.MustCompile(`^\s*[-−+$€£]?[\d.]+$`)
	decimalPart = regexp.MustCompile(`^\d`)
	commaNumber = regexp.MustCompile(`-?[\d.]+,\d+`)
	// A single column has no separator to show that its commas are decimal.
	oneColumn = regexp.MustCompile(`\A[^,\n]*\pL[^,\n]*\n\s*(?:-?[\d.]+\s+)*-?[\d.]+,\d+(?:\s+-?[\d.]+(?:,\d+)?)*\s*\z`)
)

// splitNumber returns what looks like one number cut in two by its comma.
func splitNumber(record, header []string) string {
	if header == nil || len(record) <= len(header) || strings.Join(record[len(header):], "") == "" {
		return ""
	}
	for i := 1; i < len(record); i++ {
		if wholePart.MatchString(record[i-1]) && decimalPart.MatchString(record[i]) {
			return record[i-1] + "," + record[i]
		}
	}
	return ""
}

// trace ties a field to its bytes in src, which begin at offset.
func trace(field, src string, offset int) draft.Text {
	if offset < len(src) && src[offset] == '"' {
		offset++
	}
	if offset <= len(src) && strings.HasPrefix(src[offset:], field) {
		return draft.Copied(field, offset).Trim()
	}
	// The reader has dropped a doubled quote or a carriage return.
	var text draft.Builder
	for i := range len(field) {
		for offset < len(src) && src[offset] != field[i] {
			offset++
		}
		text.Copy(field[i:i+1], offset)
		offset++
	}
	return text.Take().Trim()
}
