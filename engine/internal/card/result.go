package card

// A Row is one value that a run computed, beside the printed one if any.
type Row struct {
	// Name is empty if nothing names the result. Label gives its place too, and any assumption.
	Label    string   `json:"label"`
	Name     string   `json:"name,omitempty"`
	Computed float64  `json:"computed"`
	Unit     string   `json:"unit"`
	RunID    string   `json:"run_id"`
	Printed  *float64 `json:"printed,omitempty"`
	Matches  *bool    `json:"matches,omitempty"`
	// Passes is the verdict of the check that this value was put to, if any.
	Passes *bool `json:"passes,omitempty"`
	// ComputedText and PrintedText are the values as shown, with their units.
	ComputedText string `json:"computed_text"`
	PrintedText  string `json:"printed_text,omitempty"`
	// Was is the value that it has moved from: the last card's, or else the printed one.
	Was string `json:"was,omitempty"`
	// Behind marks a printed value that was right until an input changed.
	Behind bool `json:"behind,omitempty"`
	// Disputed marks a printed value that only some of an input's values give.
	Disputed bool `json:"disputed,omitempty"`
	// Mended marks what a figure would be without the fault that a remark tells of.
	Mended bool `json:"mended,omitempty"`
	// Working has the values that hold put in, where those are not the source's.
	Working string `json:"working,omitempty"`
	// ByModel marks a value whose inputs only a model read.
	ByModel bool `json:"by_model,omitempty"`
}

// Wrong reports whether the row shows a mismatch or a failed check.
func (r Row) Wrong() bool {
	return r.Matches != nil && !*r.Matches || r.Passes != nil && !*r.Passes
}

// String returns the row as plain text.
func (r Row) String() string {
	text := r.Label + ": " + r.ComputedText
	if r.PrintedText != "" {
		text = r.Label + ": printed " + r.PrintedText + ", computed " + r.ComputedText
	}
	if r.Passes != nil && !*r.Passes {
		text += ", fails its check"
	}
	return text
}

// A Limit is a value beside the bounds that it must keep to.
type Limit struct {
	Label    string   `json:"label"`
	Computed float64  `json:"computed"`
	Unit     string   `json:"unit"`
	Min      *float64 `json:"min,omitempty"`
	Max      *float64 `json:"max,omitempty"`
	Holds    bool     `json:"holds"`
	// Margin is the distance to the nearer bound, and negative past it.
	Margin float64 `json:"margin"`
	// MarginUnit is set if that is not in Unit, as with the dB between two levels in dBm.
	MarginUnit string `json:"margin_unit,omitempty"`
	RunID      string `json:"run_id"`
	// Text is all of it as shown, and the next three are its parts: "89 °C", "limit 85 °C" and "over by 4 °C".
	Text         string `json:"text"`
	ComputedText string `json:"computed_text,omitempty"`
	BoundText    string `json:"bound_text,omitempty"`
	MarginText   string `json:"margin_text,omitempty"`
	// Was and BoundWas are what the value and the bound have moved from. Turned is set if that has changed Holds.
	Was      string `json:"was,omitempty"`
	BoundWas string `json:"bound_was,omitempty"`
	Turned   bool   `json:"turned,omitempty"`
	// Remark is the id of the error that reports it, if it is broken.
	Remark string `json:"remark_id,omitempty"`
}

// Broken reports whether the value is past a bound.
func (l Limit) Broken() bool { return !l.Holds }

// IsOver reports whether the nearer bound is the upper one.
func (l Limit) IsOver() bool {
	return l.Min == nil || l.Max != nil && l.Computed > (*l.Min+*l.Max)/2
}

// Bounds reports whether a row has the limit's value, and so need not be shown beside it.
func (l Limit) Bounds(r Row) bool {
	return l.Unit == r.Unit && l.Computed == r.Computed || l.Label == r.Name && r.Name != ""
}
