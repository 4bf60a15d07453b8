// Blocks lends the engine's readers to the tests of the built-in checkers, which
// cannot import them. It answers each {"name", "data"} on standard input with
// {"blocks", "workbook"} or {"error"}.
package main

import (
	"context"
	"encoding/json"
	"os"

	"github.com/threadrev/threadrev/engine/internal/document"
)

func main() {
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var file struct {
			Name string
			Data []byte
		}
		if requests.Decode(&file) != nil {
			return
		}
		if answers.Encode(answer(file.Name, file.Data)) != nil {
			return
		}
	}
}

// A block spells out its cells, as checkers get them.
type block struct {
	document.Block

	Cells []document.Cell `json:"cells,omitempty"`
}

func answer(name string, data []byte) any {
	doc, err := document.Read(context.Background(), name, data, document.DefaultLimits)
	if err != nil {
		return map[string]string{"error": err.Error()}
	}
	blocks := make([]block, len(doc.Blocks))
	for i, b := range doc.Blocks {
		blocks[i] = block{b, b.Cells}
	}
	return struct {
		*document.Document

		Blocks []block `json:"blocks"`
	}{doc, blocks}
}
