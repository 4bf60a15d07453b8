package sdk

// A checker that reads calculations takes a [Calculation] and returns a [Calculated].
// The engine has it read each document once. After that it only has it evaluate
// what it returned, with other values and no text.

// A Calculation is the request to such a checker.
type Calculation struct {
	Read     []Document   `json:"read,omitempty" doc:"Documents and messages to read, each on its own."`
	Evaluate []Evaluation `json:"evaluate,omitempty" doc:"Programs from earlier readings, to work out with other values."`
	MaxDepth int          `json:"max_depth" default:"100" min:"1" max:"10000" doc:"How deeply an expression may nest. A deeper one is left unchecked."`
}

// Calculated has one item for each in the request.
type Calculated struct {
	Readings  []Reading   `json:"readings,omitempty"`
	Evaluated []Evaluated `json:"evaluated,omitempty"`
}

// A Reading is what one document states and works out. Its parts refer to
// quantities by their indexes in Quantities.
type Reading struct {
	Quantities  []Quantity   `json:"quantities"`
	Derivations []Derivation `json:"derivations" doc:"Each comes after those of its operands."`
	Limits      []Limit      `json:"limits"`
	Unchecked   []Remark     `json:"unchecked" doc:"What looks like a calculation but could not be checked."`
	Faults      []Remark     `json:"faults" doc:"What is wrong without being a result, such as a step or an error cell."`
	Notes       []Remark     `json:"notes,omitempty" doc:"What deserves a look, and may well be meant."`
	Formulas    *Formulas    `json:"formulas,omitempty" doc:"For a workbook."`
}

// Formulas counts a workbook's formula cells by what came of them.
type Formulas struct {
	Agree       int `json:"agree"`
	Differ      int `json:"differ"`
	Unsupported int `json:"unsupported"`
	Unstored    int `json:"unstored" doc:"Those that were calculated, and have no stored result to compare."`
	Unlisted    int `json:"unlisted" doc:"Those that agree, and have no derivation."`
}

// A Quantity is one thing that has a value. If its statements differ, the document contradicts itself.
type Quantity struct {
	Names    []string `json:"names,omitempty" doc:"Its symbols and the words for it, as they are written."`
	Aliases  []string `json:"aliases,omitempty" doc:"What it is called where it is only repeated. Cards do not use these."`
	Instance string   `json:"instance,omitempty" doc:"The part that it is of, where a table gives it for several."`
	Shared   string   `json:"shared,omitempty" doc:"The name under which it is a fact of the whole design, and so the same in other documents."`
	Unit     string   `json:"unit,omitempty" doc:"The unit that its values are in, if it has no statement."`
	// Statements of a derived quantity begin with its printed result, and are none if it has none.
	// A quantity with neither a statement nor a derivation is open: a limit names it, and another source may give it.
	Statements []Statement `json:"statements,omitempty" doc:"The first gives the unit that its values are in, and the value that derivations were worked with."`
}

// A Statement is a figure that gives a quantity a value.
type Statement struct {
	At    Place   `json:"at" doc:"The number with its unit."`
	Value float64 `json:"value"`
	Unit  string  `json:"unit,omitempty" doc:"As it is printed, or as the text implies."`

	Unprinted bool `json:"unprinted,omitempty" doc:"The place is kept for a result, but shows none. The value is the checker's."`
}

// A Derivation is how a quantity follows from others.
type Derivation struct {
	Outcome

	Of       int       `json:"of" doc:"The quantity that it gives."`
	Operands []Binding `json:"operands,omitempty" doc:"Constants of the formula are not among them."`
	Program  string    `json:"program" doc:"All that the checker needs to work it out again, with none of the document's words."`
	Line     Place     `json:"line" doc:"The calculation, or as much of it as one block holds."`
	Printed  float64   `json:"printed" doc:"The value of the printed result, or 0 if there is none."`
	Step     float64   `json:"step,omitempty" doc:"One unit in the last place of the printed result."`

	Repeats      bool         `json:"repeats,omitempty" doc:"It only repeats its operand, so a card has no row for it."`
	ComputedUnit string       `json:"computed_unit,omitempty" doc:"The unit of computed, if the printed one is of the wrong kind."`
	Assumed      string       `json:"assumed,omitempty" doc:"What was taken to be meant, where the text leaves that open."`
	Explanation  *Explanation `json:"explanation,omitempty"`
	Follows      []Follower   `json:"follows,omitempty"`
}

// An Outcome is what a program comes to.
type Outcome struct {
	Computed float64 `json:"computed" doc:"In the unit of the printed result. For a limit, its margin, which is negative past the bound."`
	Verdict  string  `json:"verdict,omitempty" enum:"ok,note,error" doc:"It is left out if no result is printed."`
	Note     string  `json:"note,omitempty" enum:"rounding,unit"`
	Error    string  `json:"error,omitempty" doc:"Why it has no value."`

	Whole    *float64    `json:"whole,omitempty" doc:"For a count that is rounded, the whole number that later workings take."`
	Compared *Comparison `json:"compared,omitempty" doc:"What a limit has compared."`
}

// A Comparison is the two sides of a limit, in the limit's unit.
type Comparison struct {
	Value float64 `json:"value"`
	Bound float64 `json:"bound"`
}

// The verdicts, and the kinds of note.
const (
	VerdictOK    = "ok"
	VerdictNote  = "note"
	VerdictError = "error"

	NoteRounding = "rounding"
	NoteUnit     = "unit"
)

// A Binding says which quantity a number or a symbol in a working is, and why.
type Binding struct {
	At       Place  `json:"at"`
	Quantity int    `json:"quantity"`
	By       string `json:"by" enum:"position,name,unit,passage,place"`
	Or       []int  `json:"or,omitempty" doc:"The quantities that it could be, if the text leaves that open. It is then bound by place, unless it repeats a figure that is itself open in that way."`
}

// The reasons for a binding.
const (
	ByPosition = "position" // it stands where the formula has the quantity's symbol
	ByName     = "name"     // it is the quantity's symbol, or has its name beside it
	ByUnit     = "unit"     // it has the quantity's value together with its unit
	ByPassage  = "passage"  // it has the quantity's value, and nothing else in the passage could be meant
	ByPlace    = "place"    // it is itself the quantity's statement, as a cell is
)

// A Limit says that one quantity must stay on one side of another. A range is
// two limits with one line. While its quantity is open, its outcome is an error.
type Limit struct {
	Outcome

	Of       int    `json:"of"`
	Relation string `json:"relation" enum:"<,<=,>,>="`
	Bound    int    `json:"bound"`
	Unit     string `json:"unit,omitempty" doc:"The unit of what it compares. The margin is a difference in that unit, so it is in dB for dBm."`
	Chosen   bool   `json:"chosen,omitempty" doc:"The bound is a value that was chosen to cover the quantity."`
	Program  string `json:"program"`
	Line     Place  `json:"line" doc:"The words that set it."`
}

// An Explanation is a change to a calculation that reproduces its wrong result.
type Explanation struct {
	Kind   string  `json:"kind" enum:"other_value,left_out,other_operator,power_of_ten,out_of_date"`
	At     *Place  `json:"at,omitempty" doc:"The other value, what was left out, or what follows the operator."`
	Factor float64 `json:"factor,omitempty" doc:"The power of ten, as the larger of the two values over the smaller."`
}

// The kinds of explanation.
const (
	OtherValue = "other_value"
	LeftOut    = "left_out"
	PowerOfTen = "power_of_ten"
	// OtherOperator: a term is to be added and not taken away, a factor is to divide, or the other way round.
	OtherOperator = "other_operator"
	// OutOfDate: a program has stored the result, and has not worked it out again since.
	OutOfDate = "out_of_date"
)

// A Follower is a later result that changes once a wrong one is corrected.
type Follower struct {
	Derivation int     `json:"derivation" doc:"An index into derivations."`
	Corrected  float64 `json:"corrected"`
}

// A Remark gives a reason about a place.
type Remark struct {
	At     Place  `json:"at"`
	Reason string `json:"reason" doc:"Remarks of one kind have the same reason."`
	Failed bool   `json:"failed,omitempty" doc:"The checker broke down or met a limit there."`
	Doubt  bool   `json:"doubt,omitempty" doc:"No arithmetic is left unread there: only a figure is in doubt."`

	More   int     `json:"more,omitempty" doc:"How many further places have the same reason, and are not listed."`
	Mended *Amount `json:"mended,omitempty" doc:"What the figure at a fault comes to once that is mended."`
}

// An Amount is a number with its unit.
type Amount struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit,omitempty"`
}

// An Evaluation works out some of one reading's programs, once for each case.
type Evaluation struct {
	Programs []string `json:"programs" doc:"In the reading's order, with those of limits last. One's result is an operand of those after it."`
	Cases    []Case   `json:"cases"`
}

// A Case gives some quantities other values. The rest stay as they were read.
type Case struct {
	Values []Value `json:"values,omitempty"`
}

// A Value replaces a quantity's, wherever it is an operand. For a derived
// quantity, it takes the place of the result in later programs.
type Value struct {
	Quantity int     `json:"quantity"`
	Value    float64 `json:"value" doc:"In the unit of its first statement, or else in its own."`
}

// Evaluated has, for each case, an outcome for each program.
type Evaluated struct {
	Cases [][]Outcome `json:"cases"`
}
