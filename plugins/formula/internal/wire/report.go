package wire

import "github.com/threadrev/threadrev/sdk"

// A Report holds the checker's outputs. Its own lists answer Documents and Derive.
type Report struct {
	sdk.Calculated

	Inputs    []Input    `json:"inputs" doc:"The stated numbers that results were computed from."`
	Results   []Result   `json:"results" doc:"The printed results that were recomputed."`
	Unchecked []Remark   `json:"unchecked" doc:"What looks like a calculation but could not be checked."`
	Faults    []Remark   `json:"faults" doc:"Wrong steps of a working, spreadsheet error cells, and sums that stop short."`
	Conflicts []Conflict `json:"conflicts" doc:"Named quantities that are stated with two values."`
	Derived   []Derived  `json:"derived"`
	Sums      []Sum      `json:"calculated,omitempty"`
}

// A Place is a run of bytes in the text of a block.
type Place struct {
	Doc   int `json:"doc"`
	Block int `json:"block"`
	Start int `json:"start"`
	End   int `json:"end"`
}

// An Input is a number that a document states and a result depends on.
type Input struct {
	ID    string   `json:"id"`
	Names []string `json:"names"`
	At    Place    `json:"at"`
	Value float64  `json:"value"`
	Unit  string   `json:"unit"`
}

// Overridden is the kind of explanation that only a report has: an override has moved the result.
const Overridden = "overridden"

// A Result is a printed result beside its recomputed value, both in Unit.
type Result struct {
	Name         string       `json:"name"`
	Line         Place        `json:"line" doc:"The calculation, or as much of it as one block holds."`
	At           Place        `json:"at" doc:"The printed result with its unit."`
	NumberEnd    int          `json:"number_end" doc:"Where its digits end."`
	Printed      float64      `json:"printed"`
	Step         float64      `json:"step" doc:"One unit in the last printed place."`
	Computed     float64      `json:"computed"`
	Unit         string       `json:"unit"`
	Verdict      string       `json:"verdict" enum:"ok,note,error"`
	Note         string       `json:"note,omitempty" enum:"rounding,unit"`
	ComputedUnit string       `json:"computed_unit,omitempty" doc:"The unit of computed, if the printed one is of the wrong kind."`
	Assumed      string       `json:"assumed,omitempty" doc:"What was taken to be meant, where the text leaves that open."`
	Uses         []string     `json:"uses,omitempty" doc:"Input ids, through earlier results too."`
	Overridden   bool         `json:"overridden,omitempty"`
	Explanation  *Explanation `json:"explanation,omitempty"`
	Follows      []Follower   `json:"follows,omitempty"`
}

// An Explanation is a change to a calculation that reproduces its wrong result.
type Explanation struct {
	Kind   string  `json:"kind" enum:"other_value,left_out,other_operator,power_of_ten,overridden"`
	At     *Place  `json:"at,omitempty" doc:"The other value, what was left out, or the overridden input."`
	Factor float64 `json:"factor,omitempty" doc:"Printed over computed."`
}

// A Follower is a later result that changes once a wrong one is corrected.
type Follower struct {
	Result    int     `json:"result" doc:"An index into results."`
	Corrected float64 `json:"corrected"`
}

// A Remark gives a reason about a place.
type Remark struct {
	At     Place  `json:"at"`
	Reason string `json:"reason" doc:"Remarks of one kind have the same reason."`
	Failed bool   `json:"failed,omitempty" doc:"The checker broke down or met a limit there."`
	Doubt  bool   `json:"doubt,omitempty" doc:"No arithmetic is left unread there: only a figure is in doubt."`
}

// A Conflict lists the places that disagree about one quantity.
type Conflict struct {
	Name string  `json:"name"`
	At   []Place `json:"at"`
}

// Derived is the value of a Derivation.
type Derived struct {
	Label string  `json:"label"`
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}

// A Sum is what a typed calculation comes to.
type Sum struct {
	Derived

	Assumed string `json:"assumed,omitempty" doc:"What was taken to be meant, where the text leaves that open."`
	Error   string `json:"error,omitempty" doc:"Why it has no value."`
	Unread  bool   `json:"unread,omitempty" doc:"It is not arithmetic at all."`
}
