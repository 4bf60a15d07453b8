// Package readers gives the tests of checkers a file as the engine would read it.
package readers

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"sync"

	"github.com/threadrev/threadrev/sdk"
)

// A reader is the engine's readers in a process, which ends when its input closes.
type reader struct {
	sync.Mutex

	requests *json.Encoder
	answers  *json.Decoder
}

var start = sync.OnceValues(func() (*reader, error) {
	cmd := exec.Command("go", "run", "github.com/threadrev/threadrev/engine/internal/document/blocks")
	cmd.Stderr = os.Stderr
	in, errIn := cmd.StdinPipe()
	out, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut); err != nil {
		return nil, err
	}
	return &reader{requests: json.NewEncoder(in), answers: json.NewDecoder(out)}, cmd.Start()
})

// ErrRefused wraps the reason why the engine does not read a file.
var ErrRefused = errors.New("the file is refused")

// Read returns the blocks of a file, whose name gives its format.
func Read(name string, data []byte) (sdk.Document, error) {
	a, err := ask(name, data)
	return a.Document, err
}

// Workbook returns the cells of a spreadsheet, or nil if it has no formulas.
func Workbook(name string, data []byte) (*sdk.Workbook, error) {
	a, err := ask(name, data)
	return a.Workbook, err
}

type answer struct {
	sdk.Document

	Workbook *sdk.Workbook `json:"workbook"`
	Error    string
}

func ask(name string, data []byte) (answer, error) {
	r, err := start()
	if err != nil {
		return answer{}, err
	}
	r.Lock()
	defer r.Unlock()
	if err := r.requests.Encode(map[string]any{"name": name, "data": data}); err != nil {
		return answer{}, err
	}
	var a answer
	if err := r.answers.Decode(&a); err != nil || a.Error == "" {
		return a, err
	}
	return answer{}, errors.Join(ErrRefused, errors.New(a.Error))
}
