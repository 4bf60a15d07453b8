package rules

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// noteGaps lists what could not be read, so that silence never reads as a pass.
func (p *plan) noteGaps() {
	for _, doc := range p.Dossier.Documents {
		if problem := doc.Cite(evidence.Problem, document.Span{}); doc.Problem != "" {
			p.leave(strings.TrimPrefix(doc.Problem, doc.Name), problem, say("{}.", cite(problem))).Failed = true
		}
		for i, g := range doc.Text.Gaps {
			gap := doc.Cite(evidence.Gap, document.Span{Block: i})
			p.leave(g.Reason, gap, say("{}.", cite(gap)))
		}
	}
	if len(p.Dossier.Reviews) > 0 {
		for _, pointer := range p.Dossier.Unresolved {
			p.remark(unchecked, nil, "{} relies on a document that Rev cannot find: {}", whole(pointer.Message), cite(pointer.Message.Cite(evidence.Quote, pointer.Sentence)))
		}
	}
	for _, m := range p.Dossier.Messages {
		if m.Fault != nil {
			p.remark(unchecked, nil, "Rev broke down on {}, and has set it aside.", whole(m))
		}
	}
	if p.Dossier.LeftOut {
		p.remark(unchecked, nil, "older messages may bear on these inputs. Slack no longer shows them, so Rev left them out.")
	}
	if len(p.draft.Rows)+len(p.draft.Limits)+len(p.draft.Remarks)+len(p.draft.Workbooks) == 0 {
		p.remark(unchecked, nil, "there is no printed calculation here that Rev can read, and no inputs that a policy computes from.").Topic = card.Blank
	}
	if p.Dossier.Thronged {
		p.draft.Notices = append(p.draft.Notices, say("more documents in this scope use these names than one review reads. It looked for inputs and requirements in the newest."))
	}
	if slices.ContainsFunc(p.Dossier.Searches, func(s dossier.Search) bool { return s.Truncated }) {
		p.draft.Notices = append(p.draft.Notices, say("the workspace says more about these inputs than one review reads. It read the newest messages and the newest corrections."))
	}
}

// noteInstructions tells the reader of text that addresses the reviewer. The
// rules cannot obey it, but whoever wrote it expected something to.
func (p *plan) noteInstructions(quotes []evidence.Reference) {
	for _, quote := range quotes {
		p.draft.Notices = append(p.draft.Notices, say("{} tries to instruct the reviewer ({}). It was read as text, and changed nothing.", where(quote), cite(quote)))
	}
}

// findInstructions quotes the first of each source that has any.
func findInstructions(policies *policy.Set, sources []*workspace.Source) []evidence.Reference {
	var quotes []evidence.Reference
	for _, s := range sources {
		for i, block := range s.Text.Blocks {
			if at := policies.Instruction(block.Text); at != nil {
				quotes = append(quotes, s.Cite(evidence.Quote, document.Span{Block: i, Start: at[0], End: at[1]}))
				break
			}
		}
	}
	return quotes
}
