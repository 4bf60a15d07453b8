package audit

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// known holds what a reader has been told at one point of a document.
type known struct {
	declared  map[string]int          // how often the whole document gives each symbol a value
	symbols   map[string]*quantity    // the latest value of each
	putIn     map[string]*quantity    // what workings have put in for symbols that have none
	formulas  map[string]*formula     // of those whose latest definition prints no value
	drafts    map[string]*draft       // calculations that may yet get a result, by name
	last      *draft                  // the one that the previous chain left open
	awaiting  *draft                  // the last named one that has printed no result
	concluded *quantity               // the result that the previous chain ended with
	values    map[float32][]*quantity // by printed number and by SI value
	placed    map[[2]int]*quantity    // by block and offset
	recent    []*quantity             // everything so far, in order
	version   int                     // counts definitions
}

func newKnown() known {
	return known{
		declared: map[string]int{}, symbols: map[string]*quantity{}, putIn: map[string]*quantity{}, formulas: map[string]*formula{},
		drafts: map[string]*draft{},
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
func (k *known) split(word string) []string {
	const longest = 12
	if k.declared[fold(word)] > 0 {
		return []string{word}
	}
	if len(word) > longest || len(k.declared) == 0 {
		return nil
	}
	// tails[i] is how word[i:] splits.
	var tails [longest + 1][]string
	tails[len(word)] = []string{}
	for i := len(word) - 1; i >= 0; i-- {
		for j := len(word); j > i && tails[i] == nil; j-- {
			if tails[j] != nil && (k.declared[fold(word[i:j])] > 0 || isFactorLetter(word[i:j]) && len(word) > 1) {
				tails[i] = append([]string{word[i:j]}, tails[j]...)
			}
		}
	}
	return tails[0]
}

func equal(a, b float64) bool { return math.Abs(math.Abs(a)-math.Abs(b)) <= 1e-9*math.Abs(a) }

// ratioOf returns the ratio of the larger of two values to the smaller.
func ratioOf(a, b float64) float64 {
	ratio := math.Abs(a / b)
	if ratio < 1 {
		return 1 / ratio
	}
	return ratio
}

// recorded returns the quantity that has been recorded for a figure, or nil.
func (p *page) recorded(f *expr.Figure) *quantity { return p.placed[[2]int{f.Block, f.Start}] }
