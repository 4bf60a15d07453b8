package sdk

// A checker that recalculates workbooks takes a [Recalculation] and returns a [Recalculated].
// It reads and evaluates as any checker of calculations does. Its programs point into
// the workbook, which is therefore sent with every request.

// A Recalculation is the request to such a checker.
type Recalculation struct {
	Workbook Workbook     `json:"workbook"`
	Read     bool         `json:"read,omitempty" doc:"Asks for the workbook's reading."`
	Evaluate []Evaluation `json:"evaluate,omitempty" doc:"Programs from a reading of the same workbook, to work out with other values."`
	Refresh  bool         `json:"refresh,omitempty" doc:"Asks for the result of each formula that has none stored, or a wrong one."`
}

// Recalculated has what the request asked for.
type Recalculated struct {
	Calculated

	Results []Result `json:"results,omitempty"`
}

// A Result is what a cell is to store.
type Result struct {
	Sheet  int     `json:"sheet" doc:"An index into the workbook's sheets."`
	Column int     `json:"column"`
	Row    int     `json:"row"`
	Holds  string  `json:"holds" enum:"number,text,logical,error"`
	Number float64 `json:"number,omitempty"`
	Text   string  `json:"text,omitempty"`
}

// A Workbook is all that a spreadsheet's formulas can read, whether it shows or not.
type Workbook struct {
	Sheets   []Sheet       `json:"sheets"`
	Names    []DefinedName `json:"names,omitempty"`
	From1904 bool          `json:"from_1904,omitempty" doc:"Its dates count from 1904, and not from 1900."`
	AsShown  bool          `json:"as_shown,omitempty" doc:"It rounds each result to the decimals that its cell shows."`
}

// A Sheet is one of a workbook's. Its columns and rows count from 1.
type Sheet struct {
	Name       string  `json:"name"`
	Hidden     bool    `json:"hidden,omitempty" doc:"So are all its cells, and its name may not be shown."`
	Strips     []Strip `json:"strips,omitempty" doc:"Its filled cells, by column and then by row."`
	Tables     []Table `json:"tables,omitempty"`
	Merges     []Area  `json:"merges,omitempty"`
	HiddenRows []int   `json:"hidden_rows,omitempty" doc:"In order."`
	Filter     *Area   `json:"filter,omitempty" doc:"The rows that are hidden within it are filtered out."`
}

// An Area is a rectangle of cells, edges included.
type Area struct {
	Left   int `json:"left" min:"1" max:"16384"`
	Top    int `json:"top" min:"1" max:"1048576"`
	Right  int `json:"right" min:"1" max:"16384"`
	Bottom int `json:"bottom" min:"1" max:"1048576"`
}

// A Strip is cells that stand one below another, and differ only in their values.
// A column of ten thousand copies of one formula is one strip.
type Strip struct {
	Column int `json:"column" min:"1" max:"16384"`
	Row    int `json:"row" min:"1" max:"1048576" doc:"Of its first cell."`
	Count  int `json:"count" min:"1" max:"1048576"`

	Formula string `json:"formula,omitempty" doc:"Of the first cell, as the file spells it and without the equals sign. The others have it copied down."`
	Fills   *Area  `json:"fills,omitempty" doc:"The cells that an array formula fills. Its strip is the first of them alone, and the others have no formula."`

	Holds   string    `json:"holds,omitempty" enum:"number,text,logical,error" doc:"It is left out for formulas that have no stored result."`
	Numbers []float64 `json:"numbers,omitempty" doc:"A number for each cell, or 1 and 0 for TRUE and FALSE."`
	Texts   []string  `json:"texts,omitempty" doc:"A text or an error, such as #REF!, for each cell."`

	Unit     string `json:"unit,omitempty" doc:"What its format writes beside a number. With %, the text shows a hundred times the number."`
	Decimals *int   `json:"decimals,omitempty" doc:"The decimal places of the number that its format shows, if it fixes them."`
	Date     bool   `json:"date,omitempty" doc:"Its numbers show as dates or times."`

	Hidden bool     `json:"hidden,omitempty" doc:"The file hides the cells or strikes them out. Nothing that they hold may be shown."`
	Shown  []string `json:"shown,omitempty" doc:"Each text as it reads, where styling makes that differ from what formulas get."`
	Block  int      `json:"block,omitempty" doc:"The block that has the first cell. Each further cell is in the next."`
	Spans  []int    `json:"spans,omitempty" doc:"The start and the end of each cell in its block. There are none for cells that no block has."`
}

// What a cell can hold.
const (
	HoldsNumber  = "number"
	HoldsText    = "text"
	HoldsLogical = "logical"
	HoldsError   = "error"
)

// A DefinedName stands for a reference or a formula.
type DefinedName struct {
	Name    string `json:"name"`
	Formula string `json:"formula"`
	Sheet   *int   `json:"sheet,omitempty" doc:"The index of the sheet that it belongs to, if it is not the whole workbook's."`
}

// A Table is an area that formulas know by name, as they do its columns.
type Table struct {
	Area

	Name    string   `json:"name"`
	Columns []string `json:"columns"`
	Header  bool     `json:"header,omitempty" doc:"Its first row names the columns."`
	Totals  bool     `json:"totals,omitempty" doc:"Its last row holds totals."`
}
