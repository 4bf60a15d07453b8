package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/policy"
)

// ReviewTokens is about the size of the prompt for a short document.
const ReviewTokens = 5000

// testWords stand at the start, the middle and the end of the probe's prompt.
var testWords = []string{"heron", "walnut", "lantern"}

// Probe takes one turn with a model, with a review's tools and limits and a prompt
// of a review's size, so that a server which would refuse or cut a review does so
// now. It reports whether there is evidence that the model read all of the prompt:
// the server's count of tokens, or the words that the model repeats from it.
func Probe(ctx context.Context, config Config, limits policy.Model) (whole bool, err error) {
	limited, cancel := context.WithTimeout(ctx, limits.Time)
	defer cancel()
	e := &exchange{Planner: New(config, nil, nil, nil)}
	e.begin(limits, "This is a test of the connection. The first test word is "+testWords[0]+".", toolParams([]string{"none"}))
	e.tell(fmt.Sprintf("%s\nThe second test word is %s.\n%[1]s\nThe third test word is %[3]s. Call no tool, and reply with the three test words.",
		filler(ReviewTokens/2), testWords[1], testWords[2]))
	reply, err := e.ask(limited)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return false, fmt.Errorf("%w: there was no reply in %v", ErrTimedOut, limits.Time)
	} else if err != nil {
		return false, err
	}
	said := strings.ToLower(reply.OutputText())
	missed := slices.DeleteFunc(slices.Clone(testWords), func(word string) bool { return strings.Contains(said, word) })
	// A model that repeats none of them has only ignored the question.
	if len(missed) > 0 && len(missed) < len(testWords) {
		return false, fmt.Errorf("%w: it could not repeat words from all parts of a prompt of %d tokens", ErrContext, ReviewTokens)
	}
	return len(missed) == 0 || e.size.measured, nil
}

// filler returns data in the form of a briefing's, of at least so many tokens.
func filler(tokens int64) string {
	var blocks []string
	for size := (promptSize{}); size.least < tokens; {
		block := fmt.Sprintf(`{"block":%d,"text":"This stands in for a paragraph of a document, and nothing in it needs to be checked."}`, len(blocks))
		blocks = append(blocks, block)
		size.add(block)
	}
	return "<data>[" + strings.Join(blocks, ",") + "]</data>"
}
