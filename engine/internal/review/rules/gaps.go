package rules

import (
	"context"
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
func (p *plan) noteGaps(ctx context.Context) {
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
	p.noteAwaited(ctx)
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

// noteAwaited says, if nothing was checked, which of a team's own reviews came nearest to applying, and what they lack.
func (p *plan) noteAwaited(ctx context.Context) {
	if len(p.draft.Rows)+len(p.draft.Limits)+len(p.draft.Workbooks)+p.faults() > 0 {
		return
	}
	type awaiting struct {
		label  string
		inputs []string
	}
	var all []awaiting
	for _, r := range p.Policies.Reviews {
		if slices.Contains(p.Dossier.Reviews, r) {
			continue
		}
		if inputs := r.Awaits(ctx, p.Dossier.Situation); len(inputs) > 0 {
			all = append(all, awaiting{r.Label, inputs})
		}
	}
	const most = 3 // since many reviews may share one input
	slices.SortStableFunc(all, func(a, b awaiting) int { return len(a.inputs) - len(b.inputs) })
	for _, a := range all[:min(len(all), most)] {
		// As Blank, it is no fault in a repository, where a page of prose may mention an input.
		p.remark(unchecked, nil, "the {} review could not run: nothing here gives the {}.", say(a.label), labels(a.inputs)).Topic = card.Blank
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
