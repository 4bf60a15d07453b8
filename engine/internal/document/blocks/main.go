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
		var answer any
		answer, err := document.Read(context.Background(), file.Name, file.Data, document.DefaultLimits)
		if err != nil {
			answer = map[string]string{"error": err.Error()}
		}
		if answers.Encode(answer) != nil {
			return
		}
	}
}
