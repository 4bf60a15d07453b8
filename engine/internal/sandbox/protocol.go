package sandbox

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"
)

// A Module is the code of a checker and the digest that identifies it.
type Module struct {
	SHA256 string
	Code   []byte

	// certain is set if the digest needs no checking.
	certain bool
}

// NewModule returns code with its digest. The code must not change afterwards.
func NewModule(code []byte) Module {
	sum := sha256.Sum256(code)
	return Embedded(hex.EncodeToString(sum[:]), code)
}

// Embedded returns a module whose digest was worked out when the program was built. Its code,
// which is megabytes, is then not even read unless it has to be compiled.
func Embedded(digest string, code []byte) Module { return Module{digest, code, true} }

// Limits bound one run. A zero field means its default.
type Limits struct {
	Time        time.Duration // running time; loading and queueing are not counted
	MemoryBytes int64
	OutputBytes int64 // for stdout, and separately for stderr
}

// DefaultLimits leave ample room for the built-in checkers.
var DefaultLimits = Limits{Time: 2 * time.Second, MemoryBytes: 128 << 20, OutputBytes: 4 << 20}

// A Request asks a checker for one run.
type Request struct {
	Checker string          `json:"checker,omitempty"`
	Version string          `json:"version,omitempty"` // empty means the module's own
	Inputs  json.RawMessage `json:"inputs"`
}

// A Response is the record of one run. If Error is set, Outputs and Checks are empty.
type Response struct {
	Checker string          `json:"checker"`
	Version string          `json:"version"`
	RunID   string          `json:"run_id"`
	Inputs  json.RawMessage `json:"inputs"`
	Outputs json.RawMessage `json:"outputs"`
	Checks  []Check         `json:"checks"`
	Error   *string         `json:"error"`

	decoded any
}

// Decode returns the outputs as maps and slices, which must not be changed. They may be megabytes, so it decodes them once.
func (res *Response) Decode() (_ any, err error) {
	if res.decoded == nil {
		err = decodeReply(res.Outputs, &res.decoded)
	}
	return res.decoded, err
}

// A Check is one comparison that a checker made. A failed check is still a completed run.
type Check struct {
	Name      string   `json:"name"`
	Pass      bool     `json:"pass"`
	Expected  any      `json:"expected"`
	Actual    any      `json:"actual"`
	Tolerance *float64 `json:"tolerance,omitempty"`
}

// A Description is what a checker says of itself.
type Description struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Doc     string `json:"doc"`

	// Inputs and Outputs are JSON Schemas, in which a number may have a "unit".
	Inputs  json.RawMessage `json:"inputs"`
	Outputs json.RawMessage `json:"outputs"`
}
