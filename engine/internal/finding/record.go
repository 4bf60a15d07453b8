package finding

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk/units"
)

// The ways in which a reference can fail to stand for anything.
var (
	ErrUnknownSource = errors.New("no such source or place was read")
	ErrUnknownRun    = errors.New("no such run or output is on record")
	ErrFailedRun     = errors.New("the run ended in an error")
)

// A Record is what references are looked up in.
type Record struct {
	// Source returns nil for a key that it does not know.
	Source     func(key string) *workspace.Source
	Runs       map[string]*evidence.Run
	Quantities map[string]fact.Quantity
	// Mask hides the secrets in a text.
	Mask func(string) string
}

// Number returns the value that r stands for, in r.As if that is set.
func (rec *Record) Number(r evidence.Reference) (float64, error) {
	if r.To == evidence.Figure {
		f, err := rec.Figure(r)
		if err != nil {
			return 0, err
		}
		return convert(f.Value, f.Unit.Symbol, r.As)
	}
	value, err := rec.value(r)
	if err != nil {
		return 0, err
	}
	number, ok := value.(float64)
	if !ok {
		return 0, fmt.Errorf("%w: %s of %s is not a number", ErrUnknownRun, r.Path, r.Run)
	}
	return convert(number, r.Unit, r.As)
}

// Text returns the output that r points at, which must be text.
func (rec *Record) Text(r evidence.Reference) (string, error) {
	value, err := rec.value(r)
	text, isText := value.(string)
	if err == nil && !isText {
		err = fmt.Errorf("%w: %s of %s is not text", ErrUnknownRun, r.Path, r.Run)
	}
	return text, err
}

func convert(value float64, from, to string) (float64, error) {
	if to == "" || to == from {
		return value, nil
	}
	source, errFrom := units.Parse(from)
	target, errTo := units.Parse(to)
	if err := errors.Join(errFrom, errTo); err != nil {
		return 0, err
	}
	if source.Dimension != target.Dimension {
		return 0, fmt.Errorf("a value in %q cannot be given in %q", from, to)
	}
	// Fifteen digits keep 680 µF from becoming 0.0006799999999999999 F.
	return strconv.ParseFloat(strconv.FormatFloat(target.FromSI(source.ToSI(value)), 'g', 15, 64), 64)
}

// Figure reads the figure that r points at.
func (rec *Record) Figure(r evidence.Reference) (fact.Figure, error) {
	s, err := rec.source(r)
	if err != nil {
		return fact.Figure{}, err
	}
	f, ok := fact.FigureAt(s.Text, s.Style, r.Span)
	if !ok {
		return f, fmt.Errorf("%w: %s has no figure at %v", ErrUnknownSource, r.Source, r.Span)
	}
	if f.Bare() && r.Unit != "" {
		f.Unit, err = units.Parse(r.Unit)
	}
	return f, err
}

func (rec *Record) source(r evidence.Reference) (*workspace.Source, error) {
	s := rec.Source(r.Source)
	if s == nil {
		return nil, fmt.Errorf("%w: %q", ErrUnknownSource, r.Source)
	}
	if hasSpan(r) {
		if _, ok := s.Text.Quote(r.Span); !ok {
			return nil, fmt.Errorf("%w: %s has no text at %v", ErrUnknownSource, r.Source, r.Span)
		}
	}
	return s, nil
}

// hasSpan reports whether a reference is to a span of its source's text.
func hasSpan(r evidence.Reference) bool {
	switch r.To {
	case evidence.Figure, evidence.Quote, evidence.Name, evidence.Place, evidence.Cell:
		return true
	default:
		return false
	}
}

// run returns the run that r points into. Only its error can be cited of one that failed.
func (rec *Record) run(r evidence.Reference) (*evidence.Run, error) {
	switch run := rec.Runs[r.Run]; {
	case run == nil || run.Error == nil && r.To == evidence.Failure:
		return nil, fmt.Errorf("%w: %q", ErrUnknownRun, r.Run)
	case run.Error != nil && r.To != evidence.Failure:
		return nil, fmt.Errorf("%w: %s: %s", ErrFailedRun, r.Run, *run.Error)
	default:
		return run, nil
	}
}

func (rec *Record) check(r evidence.Reference) (sandbox.Check, error) {
	run, err := rec.run(r)
	if err != nil {
		return sandbox.Check{}, err
	}
	i := slices.IndexFunc(run.Checks, func(c sandbox.Check) bool { return c.Name == r.Path })
	if i < 0 {
		return sandbox.Check{}, fmt.Errorf("%w: %s has no check %q", ErrUnknownRun, r.Run, r.Path)
	}
	return run.Checks[i], nil
}

var unescaper = strings.NewReplacer("~1", "/", "~0", "~")

// value follows a JSON pointer into a run's outputs or, for a constant, its inputs.
func (rec *Record) value(r evidence.Reference) (any, error) {
	run, err := rec.run(r)
	if err != nil {
		return nil, err
	}
	var value any
	if r.To == evidence.Constant || r.To == evidence.Formula {
		err = json.Unmarshal(run.Inputs, &value)
	} else {
		value, err = run.Decode()
	}
	if err != nil {
		return nil, err
	}
	for step := range strings.SplitSeq(strings.TrimPrefix(r.Path, "/"), "/") {
		fields, _ := value.(map[string]any)
		items, _ := value.([]any)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			value = items[i]
		} else if value = fields[unescaper.Replace(step)]; value == nil {
			return nil, fmt.Errorf("%w: %s has nothing at %s", ErrUnknownRun, r.Run, r.Path)
		}
	}
	return value, nil
}

// Field returns a reference to a field of the output that r points at.
func Field(r evidence.Reference, name string) evidence.Reference {
	r.Path += "/" + name
	return r
}

// Sibling returns a reference to the field beside the one that r points at, in the same unit.
func Sibling(r evidence.Reference, name string) evidence.Reference {
	r.Path = path.Dir(r.Path)
	return Field(r, name)
}
