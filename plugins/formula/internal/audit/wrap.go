package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/sdk"
)

// unwrapped returns blocks with a space for each line break that falls within a sentence, so that it splits no name.
// Offsets stay as they are.
func unwrapped(blocks []sdk.Block) []sdk.Block {
	copied := false
	for i := range blocks {
		if blocks[i].Kind != sdk.Paragraph || !strings.Contains(blocks[i].Text, "\n") {
			continue
		}
		lines := strings.SplitAfter(blocks[i].Text, "\n")
		for n := range lines[1:] {
			if line := strings.TrimSuffix(lines[n], "\n"); isWrapped(line, lines[n+1]) {
				lines[n] = line + " "
			}
		}
		if !copied {
			blocks, copied = slices.Clone(blocks), true
		}
		blocks[i].Text = strings.Join(lines, "")
	}
	return blocks
}

// isWrapped reports whether a line of prose was broken only because it was full.
func isWrapped(line, next string) bool {
	const full = 60 // bytes
	if len(line) < full || next == "" || strings.ContainsAny(line[len(line)-1:], `.:;\`) {
		return false
	}
	if last := line[strings.LastIndexByte(line, ' ')+1:]; len(last) > 1 && chain.IsStopWord(last) {
		return true
	}
	first, _, _ := strings.Cut(next, " ")
	opening := next[:min(len(next), full/2)]
	lowerCase := 'a' <= next[0] && next[0] <= 'z'
	joins := len(first) > 1 && chain.IsStopWord(first)
	noWorking := !strings.ContainsAny(opening, "=:≈") && !strings.Contains(line, "=")
	return lowerCase && (joins || noWorking)
}
