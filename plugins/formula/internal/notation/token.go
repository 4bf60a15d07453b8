// Package notation turns printed mathematics into tokens.
//
// LaTeX, HTML entities, Unicode and plain ASCII all come out alike, and every
// token remembers the bytes of the original text that it came from.
package notation

import (
	"slices"

	"github.com/threadrev/threadrev/sdk/units"
)

// Kind is the part that a token can play in a calculation.
type Kind uint8

// The kinds of token.
const (
	End      Kind = iota // past the last token
	Number               // unsigned, and without its unit
	Word                 // could be prose, a unit or a name
	Symbol               // shaped like a variable: R, Vin, τ, C_{bus}
	Operator             // + - * · x / ^ or one of the constants below
	Open
	Close
	Relation // Equals, About, Leads or Bounds
	Punct    // also a line break
	Opaque   // a date, a URL or notation that is not understood
)

// Operators and relations that have many spellings get one.
const (
	Bar      = "─" // of a fraction; it binds more loosely than a sum
	Parallel = "∥"
	Root     = "√"
	Matrix   = "▦" // of numbers; it is Opaque

	Equals = "="
	About  = "≈"
	Tilde  = "~" // "about", or the middle of a range
	Leads  = "→" // an arrow, or a word such as "gives"
	Bounds = "<" // any inequality
)

// A Token is one word, number or sign.
type Token struct {
	Text       string // normalised: V_{in} and Vin are both "Vin"
	Literal    *Literal
	Start, End int
	Span       int // from an Open to its Close, in tokens; 0 if it has none
	Kind       Kind
	Spaced     bool // white space precedes it
}

// A Literal is the value of a Number token.
type Literal struct {
	Value, Step float64
	Unit        units.Unit // of a component code such as 4k7
	// Regrouped is the factor by which 1,250 or 4.096 changes if its mark is
	// read in the other style, and 0 if it can be read in only one.
	Regrouped float64
	Comma     bool    // it is written with a comma
	Decade    float64 // the 10³ of 2 × 10³, else 0
	Radix     bool    // it is hexadecimal or binary
	Doubtful  bool    // it may be two numbers
}

// Is reports whether t is the operator, relation, sign or word text.
func (t *Token) Is(text string) bool { return t.Text == text && t.Kind != Number }

// IsAny reports whether t is one of texts.
func (t *Token) IsAny(texts ...string) bool {
	return t.Kind != Number && slices.Contains(texts, t.Text)
}

// IsCurrency reports whether t is a sign that stands before an amount of money.
func (t *Token) IsCurrency() bool { return t.Is("$") || t.Is("€") || t.Is("£") }

// IsEquals reports whether t is = or ≈.
func (t *Token) IsEquals() bool { return t.Is(Equals) || t.Is(About) }

// IsTimes reports whether t is a cross or a star between two factors.
func (t *Token) IsTimes() bool { return t.Is("*") || t.Is("x") }

// mayEndOperand reports whether an operator could follow t.
func (t *Token) mayEndOperand() bool { return t.Kind == Number || t.Kind == Close || t.IsName() }

// IsName reports whether t is a Word or a Symbol.
func (t *Token) IsName() bool { return t.Kind == Word || t.Kind == Symbol }

// Tokens is a run of tokens.
type Tokens []Token

var nothing Token

// At returns the ith token, or an End token if there is none.
func (ts Tokens) At(i int) *Token {
	if i < 0 || i >= len(ts) {
		return &nothing
	}
	return &ts[i]
}

// Cut removes ts[from:to], which holds no bracket, in place.
func (ts Tokens) Cut(from, to int) Tokens {
	for i := range ts[:from] {
		if i+ts[i].Span >= to {
			ts[i].Span -= to - from
		}
	}
	return append(ts[:from], ts[to:]...)
}

// IsFactorial reports whether the ith token is an exclamation mark that belongs to the number before it, and ends no sentence.
func (ts Tokens) IsFactorial(i int) bool {
	before, next := ts.At(i-1), ts.At(i+1)
	if !ts.At(i).Is("!") || ts[i].Spaced || before.Kind != Number && before.Kind != Close {
		return false
	}
	return next.Kind != Word && (next.Kind != End || !ts.At(i-2).Is(Equals) && ts.At(i-2).Kind != Word)
}

// Rebracketed matches the brackets of tokens that have been put together anew, and returns them.
func (ts Tokens) Rebracketed() Tokens {
	l := Lexer{tokens: ts, MaxDepth: len(ts)}
	l.matchBrackets()
	return ts
}
