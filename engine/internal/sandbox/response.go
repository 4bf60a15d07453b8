package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// reply is the part of a response that a module decides. Pointers tell what
// is absent from what is false.
type reply struct {
	Checker string          `json:"checker"`
	Version string          `json:"version"`
	Outputs json.RawMessage `json:"outputs"`
	Checks  []struct {
		Check
		Pass *bool `json:"pass"`
	} `json:"checks"`
	Error *string `json:"error"`
}

// check runs req and fills in res. It returns what went wrong, if anything did.
func (p *program) check(ctx context.Context, req Request, limits Limits, res *Response) error {
	if !isObject(req.Inputs) || !json.Valid(req.Inputs) {
		return errors.New("inputs: must be a JSON object")
	}
	res.Inputs = req.Inputs
	stdout, err := p.exchange(ctx, req.encode(), limits)
	if err != nil {
		return err
	}
	if err := res.read(stdout); err != nil {
		return err
	}
	d := p.describe(ctx, limits)
	if errors.Is(d.err, ErrNoDescription) {
		return nil
	}
	if d.err != nil {
		return d.err
	}
	value, err := res.Decode()
	return cmp.Or(err, d.outputs.Validate(value))
}

// encode spares inputs, which are valid and may be megabytes, another pass.
func (r Request) encode() []byte {
	inputs := r.Inputs
	r.Inputs = nil
	head, _ := json.Marshal(r) // only strings are left
	return bytes.Join([][]byte{bytes.TrimSuffix(head, []byte("null}")), inputs, []byte("}")}, nil)
}

func (res *Response) read(stdout []byte) error {
	var r reply
	if err := decodeReply(stdout, &r); err != nil {
		return err
	}
	res.Checker, res.Version = cmp.Or(res.Checker, r.Checker), cmp.Or(res.Version, r.Version)
	switch {
	case r.Error != nil:
		return errors.New(cmp.Or(*r.Error, "the module gave an error with no text"))
	case r.Checker != res.Checker || r.Version != res.Version:
		return fmt.Errorf("invalid response: it is from %q version %q, not %q version %q", r.Checker, r.Version, res.Checker, res.Version)
	case r.Checker == "" || r.Version == "":
		return errors.New("invalid response: it needs a checker and a version")
	case !isObject(r.Outputs):
		return errors.New("invalid response: outputs must be an object")
	}
	res.Outputs, res.Checks = r.Outputs, make([]Check, len(r.Checks))
	for i, c := range r.Checks {
		if c.Name == "" || c.Pass == nil {
			return fmt.Errorf("invalid response: checks[%d] needs a name and a pass", i)
		}
		res.Checks[i] = c.Check
		res.Checks[i].Pass = *c.Pass
	}
	return nil
}

func decodeReply(stdout []byte, into any) error {
	if len(bytes.TrimSpace(stdout)) == 0 {
		return errors.New("invalid JSON: the module wrote nothing")
	}
	err := json.Unmarshal(stdout, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		// The text shows such causes as a NaN, which JSON has no way to write.
		at := int(syntax.Offset)
		return fmt.Errorf("invalid JSON near %q: %w", stdout[max(0, at-24):min(len(stdout), at+8)], err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("invalid response: unexpected %s in %s", mismatch.Value, cmp.Or(mismatch.Field, "place of an object"))
	}
	return err
}

// Refuse returns the response to a request that could not be given to a module.
func Refuse(req Request, fault error) Response {
	res := Response{Checker: req.Checker, Version: req.Version}
	res.finish(fault)
	return res
}

// finish sets the host's fields, and leaves nothing of a faulty run to be mistaken for a result.
func (res *Response) finish(fault error) {
	stamp := time.Now().UTC().Format("20060102T150405Z")
	res.RunID = fmt.Sprintf("%s-%s-%012x", cmp.Or(res.Checker, "checker"), stamp, rand.Uint64()>>16)
	if res.Inputs == nil {
		res.Inputs = json.RawMessage("{}")
	}
	if fault != nil {
		res.Outputs, res.Checks, res.Error, res.decoded = json.RawMessage("{}"), []Check{}, new(fault.Error()), nil
	}
}

func isObject(value []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(value), []byte("{")) }
