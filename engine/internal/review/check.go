package review

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/engine/internal/schema"
)

// RunCheck is the tool that runs a checker. The inputs are maps, slices,
// strings and bools, in which each number is an evidence.Reference or comes
// from a policy as a policy.Input. A reference to a whole source gives its text.
//
// A checker that fails still makes a run, with its Error set.
func (s *Session) RunCheck(ctx context.Context, name string, inputs map[string]any) (*evidence.Run, error) {
	checker, known := s.Policies.Checkers[name]
	if !known {
		return nil, fmt.Errorf("there is no checker %q", name)
	}
	if err := s.Policies.Fits(name, s.describer(ctx)); err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: %w", ErrPolicy, err))
	}
	run := &evidence.Run{
		Module: checker.Module.SHA256, Limits: checker.Limits, Thread: s.Request.Thread, Revision: s.revision(),
		Origins: map[string]evidence.Reference{}, Occasion: s.Request.Occasion(),
	}
	filled, err := s.fill(inputs, "", run.Origins)
	if err != nil {
		return nil, err
	}
	request, err := json.Marshal(filled)
	if err != nil {
		return nil, err
	}
	if run.Response, err = s.reviewer.Sandbox.Run(ctx, checker.Module, sandbox.Request{Checker: name, Inputs: request}, checker.Limits); err != nil {
		return nil, err
	}
	for pointer, origin := range run.Origins {
		if origin.To == evidence.Constant {
			origin.Run, origin.Unit = run.RunID, s.unitOf(ctx, checker.Module, pointer)
			run.Origins[pointer] = origin
		}
	}
	keeper := cmp.Or(s.parent, s)
	s.record.Runs[run.RunID], keeper.runs = run, append(keeper.runs, run)
	s.Log(evidence.Event{Kind: evidence.CheckRun, Checker: name, Run: run.RunID})
	return run, nil
}

// Probe is RunCheck on inputs that are not the design's: a what-if, or a guess at how
// a result came about. Its failed checks need not be stated, unless a row shows its result.
func (s *Session) Probe(ctx context.Context, name string, inputs map[string]any) (*evidence.Run, error) {
	run, err := s.RunCheck(ctx, name, inputs)
	s.probes[run] = true
	return run, err
}

// IsProbe reports whether Probe made a run.
func (s *Session) IsProbe(run *evidence.Run) bool { return s.probes[run] }

var escaper = strings.NewReplacer("~", "~0", "/", "~1")

// fill replaces references by their values, and notes each under its JSON pointer.
func (s *Session) fill(input any, pointer string, origins map[string]evidence.Reference) (any, error) {
	var err error
	switch input := input.(type) {
	case string, bool, index:
		return input, nil
	case map[string]any:
		fields := map[string]any{}
		for key, field := range input {
			if fields[key], err = s.fill(field, pointer+"/"+escaper.Replace(key), origins); err != nil {
				return nil, err
			}
		}
		return fields, nil
	case []any:
		items := make([]any, len(input))
		for i, item := range input {
			if items[i], err = s.fill(item, pointer+"/"+strconv.Itoa(i), origins); err != nil {
				return nil, err
			}
		}
		return items, nil
	case policy.Input:
		if input.From != nil {
			return s.fill(input.From.Origin, pointer, origins)
		}
		origins[pointer] = evidence.Reference{To: evidence.Constant, Path: pointer}
		return input.Number, nil
	case policy.Declaration:
		origins[pointer] = evidence.Reference{To: evidence.Constant, Path: pointer}
		return input, nil
	case evidence.Reference:
		origins[pointer] = input
		return s.lookUp(input)
	}
	return nil, fmt.Errorf("%w: %s is %v", ErrUncited, pointer, input)
}

func (s *Session) lookUp(r evidence.Reference) (any, error) {
	if r.To == evidence.Limit {
		return s.Policies.Limits.Nesting, nil
	}
	if r.Source != "" {
		source, err := s.ReadEvidence(r.Source)
		if err != nil {
			return nil, err
		}
		if r.To == evidence.Whole {
			return content(source, r.Path), nil
		}
	}
	if r.To == evidence.Program {
		return s.record.Text(r)
	}
	return s.record.Number(r)
}

func (s *Session) describer(ctx context.Context) policy.Describer {
	return func(m sandbox.Module) (sandbox.Description, error) { return s.reviewer.Sandbox.Describe(ctx, m) }
}

// unitOf returns the unit that a checker declares for an input, if any.
func (s *Session) unitOf(ctx context.Context, m sandbox.Module, pointer string) string {
	described, undescribed := s.reviewer.Sandbox.Describe(ctx, m)
	inputs, malformed := schema.Parse(described.Inputs)
	if field := inputs.At(pointer); undescribed == nil && malformed == nil && field != nil && field.Unit != "1" {
		return field.Unit
	}
	return ""
}
