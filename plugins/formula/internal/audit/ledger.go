package audit

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// A ledger holds what a reader knows at one point of a document.
type ledger struct {
	declared  map[string]int          // how often the whole document gives each symbol a value
	symbols   map[string]*quantity    // the latest value of each
	formulas  map[string]*formula     // of those whose latest definition prints no value
	drafts    map[string]*draft       // calculations that may yet get a result, by name
	last      *draft                  // the one that the previous chain left open
	concluded *quantity               // the result that it ended with instead
	values    map[float32][]*quantity // by printed number and by SI value
	placed    map[[2]int]*quantity    // by block and offset
	recent    []*quantity             // everything so far, in order
	version   int                     // counts definitions
}

func newLedger() ledger {
	return ledger{
		declared: map[string]int{}, symbols: map[string]*quantity{}, formulas: map[string]*formula{},
		drafts: map[string]*draft{}, values: map[float32][]*quantity{}, placed: map[[2]int]*quantity{},
	}
}

// fold makes one key of V_in and V_IN, but keeps V_max apart from v_max.
func fold(symbol string) string {
	_, size := utf8.DecodeRuneInString(symbol)
	tail := strings.ToLower(symbol[size:])
	if len(symbol) <= 2 || tail == symbol[size:] {
		return symbol
	}
	return symbol[:size] + tail
}

// keys returns the names by which a formula may refer to what l labels. Either may be empty.
func keys(l *chain.Label) [2]string {
	if strings.Contains(l.Phrase, " ") {
		return [2]string{fold(l.Symbol), strings.ToLower(l.Phrase)}
	}
	return [2]string{fold(l.Symbol)}
}

// record makes q known to the calculations that follow.
func (p *page) record(q *quantity) {
	for _, key := range keys(&q.Label) {
		if key != "" && q.Form >= chain.Prose && q.cues&chain.Bound == 0 {
			p.symbols[key] = q
			delete(p.formulas, key)
			p.version++
		}
	}
	printed, si := float32(math.Abs(q.Value)), float32(math.Abs(q.SI()))
	if p.values[printed] = append(p.values[printed], q); si != printed {
		p.values[si] = append(p.values[si], q)
	}
	p.recent, p.placed[[2]int{q.Block, q.Start}] = append(p.recent, q), q
	if q.result == nil && q.Unit.Symbol != "" {
		p.stated[q.Unit.Dimension] = append(p.stated[q.Unit.Dimension], q)
	}
}

// split returns the symbols that a word is made of: R and C for "RC".
func (l *ledger) split(word string) []string {
	const longest = 12
	if l.declared[fold(word)] > 0 {
		return []string{word}
	}
	if len(word) > longest || len(l.declared) == 0 {
		return nil
	}
	// tails[i] is how word[i:] splits.
	var tails [longest + 1][]string
	tails[len(word)] = []string{}
	for i := len(word) - 1; i >= 0; i-- {
		for j := len(word); j > i && tails[i] == nil; j-- {
			if tails[j] != nil && l.declared[fold(word[i:j])] > 0 {
				tails[i] = append([]string{word[i:j]}, tails[j]...)
			}
		}
	}
	return tails[0]
}

// repeated returns the latest quantity that a literal plainly repeats, or nil.
func (p *page) repeated(o *expr.Operand) *quantity {
	const lookBack = 8
	typed := !o.Unit.Dimension.IsZero()
	candidates := p.values[float32(math.Abs(o.SI()))]
	var found *quantity
	for i := len(candidates) - 1; i >= max(0, len(candidates)-lookBack); i-- {
		q := candidates[i]
		near := o.Block-q.Block <= 3
		switch {
		case !repeats(o, q), q.Block == o.Block && q.Start >= o.Start:
		case !typed && o.Digits() < 2 && o.Step == 1 && q.Block != o.Block && (q.result == nil || !near):
		case !typed && p.sections[q.Block] != p.sections[o.Block] && !near && (!isDistinctive(o) || q.result != nil && o.Step == 1 && o.Value < 100):
		case found != nil && found.Block == o.Block && !typed && (q.Form < chain.Prose || q.Unit.Dimension != found.Unit.Dimension || found.Phrase != ""):
		case q.result != nil && (near || found == nil), q.Form >= chain.Prose:
			return q
		case found == nil:
			found = q
		}
	}
	return found
}

// isDistinctive reports whether a bare number is unlikely to recur by chance.
func isDistinctive(o *expr.Operand) bool {
	switch o.Value {
	case 0.5, 10, 60, 100, 1000, 1024, 3600:
		return false
	}
	return o.Digits() >= 2
}

// repeats reports whether the literal o has the value of q, in SI units or as q is printed.
func repeats(o *expr.Operand, q *quantity) bool {
	if !o.Unit.Dimension.IsZero() && !q.Bare() && o.Unit.Dimension != q.Unit.Dimension {
		return false
	}
	return equal(o.SI(), q.SI()) || (o.Bare() || q.Bare()) && equal(o.Value, q.Value)
}

// substitutes is as repeats, for a literal that stands where q's symbol stood. It may have another prefix, or fewer digits.
func substitutes(o *expr.Operand, q *quantity) bool {
	if repeats(o, q) {
		return true
	}
	value := math.Abs(q.SI()) / o.Unit.Scale
	if o.Bare() && value != 0 && o.Value != 0 {
		value *= math.Pow(1000, math.Round(math.Log10(o.Value/value)/3))
	} else if !o.Unit.Dimension.IsZero() && o.Unit.Dimension != q.Unit.Dimension {
		return false
	}
	reach := max(o.Step, q.rounding()*value/math.Abs(q.Value))
	return math.Abs(value-o.Value) < min(0.99*reach, value/50) || equal(value, o.Value)
}

func equal(a, b float64) bool { return math.Abs(math.Abs(a)-math.Abs(b)) <= 1e-9*math.Abs(a) }

// apart returns the ratio of the larger of two values to the smaller.
func apart(a, b float64) float64 {
	ratio := math.Abs(a / b)
	if ratio < 1 {
		return 1 / ratio
	}
	return ratio
}
