package rules

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// raiseDisputes turns each conflict into a question, and puts those first:
// they are the cause of whatever else depends on the choice.
func (p *plan) raiseDisputes(ctx context.Context) error {
	effects := p.draft.Remarks
	p.draft.Remarks = nil
	for _, f := range p.Dossier.Families {
		p.disputeVersions(f)
	}
	versions := p.draft.Questions
	p.draft.Questions = nil
	for _, q := range p.Graph.Quantities {
		if len(q.Heard) == 0 || !q.FromPolicy() && !q.Disputed() && len(q.Retired) == 0 {
			continue
		}
		values, err := p.holding(ctx, q)
		if err != nil {
			return err
		}
		if rivals := p.rivals(values); q.Disputed() && len(rivals) > 1 && p.matters(q) {
			p.dispute(q, rivals)
		}
		for _, v := range values {
			for _, s := range v.candidate.Support[:min(len(v.candidate.Support), graph.MaxSupport)] {
				p.draft.Cites = append(p.draft.Cites, s.Place())
			}
		}
	}
	// The requester can settle a version at once. A value needs someone else, so it leads.
	p.draft.Remarks, p.draft.Questions = append(p.draft.Remarks, effects...), append(p.draft.Questions, versions...)
	return nil
}

// matters reports whether a dispute is worth a question. Where no review could
// run, one document's two values may well be of things that only share a
// symbol, and the calculator is the better judge of that.
func (p *plan) matters(q *graph.Quantity) bool {
	return !q.FromPolicy() || p.used[q] || slices.ContainsFunc(q.Holding, func(c *graph.Candidate) bool {
		return !c.StatedBy(q.Holding[0].Support[0].Source)
	})
}

// differences says what a newer version changes, as ", which has…".
func (p *plan) differences(older, newer *workspace.Source) phrase {
	var changes []phrase
	for _, q := range p.Graph.Quantities {
		in := func(doc *workspace.Source) int {
			return slices.IndexFunc(q.Heard, func(s graph.Statement) bool { return s.Source == &doc.Origin })
		}
		if i, j := in(older), in(newer); i >= 0 && j >= 0 && !fact.Same(q.Heard[i].Total(), q.Heard[j].Total()) {
			changes = append(changes, say("{} from {} to {}", nameOf(q), cite(q.Heard[i].Cite()), cite(q.Heard[j].Cite())))
		}
	}
	if changes == nil {
		return nil
	}
	return say(", which changes {}", finding.List("and", changes...))
}

// rivals returns the values that choosing a document's version would not settle.
func (p *plan) rivals(values []*value) []*value {
	return slices.DeleteFunc(slices.Clone(values), func(v *value) bool {
		return !slices.ContainsFunc(values, func(other *value) bool {
			return other != v && !slices.ContainsFunc(p.Dossier.Families, trial{"one": v, "other": other}.mixes)
		})
	})
}

func (p *plan) disputeVersions(f *dossier.Family) {
	if f.Revived == nil || len(f.Holding) < 2 {
		return
	}
	decides := slices.ContainsFunc(p.Graph.Quantities, func(q *graph.Quantity) bool {
		return q.FromPolicy() && slices.ContainsFunc(q.Holding, func(c *graph.Candidate) bool {
			return slices.ContainsFunc(f.Holding, func(version *workspace.Source) bool { return !(&value{candidate: c}).fits(f, version) })
		})
	})
	if !decides {
		return
	}
	by, older, newer := f.Revived.Message, f.Revived.Version, f.Holding[len(f.Holding)-1]
	r := p.remark(card.Conflict, nil, "{} works from {}, but {} replaced it with {}{}.", whole(by), version(f, older), author(newer), version(f, newer), p.differences(older, newer))
	r.Topic, r.Kind, r.Brief = card.Dispute, f.Subject(), say("{} works from {}, which {} has replaced with {}.", whole(by), version(f, older), author(newer), version(f, newer))
	p.draft.Questions = append(p.draft.Questions, finding.Question{
		Subject: f.Subject(), To: by.Author, Ask: say("which should this use, {} or {}?", version(f, older), version(f, newer)),
	})
	if f.Revived.Sentence.End > 0 {
		p.draft.Cites = append(p.draft.Cites, by.Cite(evidence.Place, f.Revived.Sentence))
	}
	for _, message := range []*workspace.Source{p.Dossier.Source(older.Message()), p.Dossier.Source(newer.Message())} {
		if blocks := message.Text.Blocks; len(blocks) > 0 {
			p.draft.Cites = append(p.draft.Cites, evidence.Reference{To: evidence.Place, Source: message.Key})
		}
	}
}

// version names one of the versions that hold, even if another has the same file name.
func version(f *dossier.Family, doc *workspace.Source) phrase {
	switch {
	case !slices.ContainsFunc(f.Holding, func(other *workspace.Source) bool { return other != doc && other.Name == doc.Name }):
		return whole(doc)
	case doc == f.Holding[len(f.Holding)-1]:
		return say("the later {}", whole(doc))
	}
	return say("the earlier {}", whole(doc))
}

func (p *plan) dispute(q *graph.Quantity, rivals []*value) {
	name := nameOf(q)
	var claims []phrase
	for _, v := range rivals {
		var places []phrase
		for _, s := range distinctPlaces(v.candidate.Support) {
			places = append(places, where(s.Place()))
		}
		words := "{} in {}"
		if v.candidate.Doubt {
			words = "possibly {}, by {}"
		}
		claims = append(claims, say(words, cite(v.ref), finding.List("and in", places...)))
	}
	at := rivals[0].said.Source.Cite(evidence.Quote, rivals[0].said.Span)
	r := p.remark(card.Conflict, &at, "{} is {}, but {}.", name, claims[0], finding.List("and", claims[1:]...))
	if r.Topic, r.Kind = card.Dispute, q.ID; areTogether(rivals) {
		r.Text = say("{} is given as {}, in {}.", name, listed("and as", rivals), where(at))
	}
	p.draft.Questions = append(p.draft.Questions, finding.Question{
		Subject: q.ID, To: p.owner(q, rivals), Ask: say("which value holds for {}: {}?", name, either(rivals)),
	})
}

// areTogether reports whether values are each stated in one paragraph or row, and in no other source.
func areTogether(values []*value) bool {
	return !slices.ContainsFunc(values, func(v *value) bool {
		return v.candidate.Doubt || len(distinctPlaces(v.candidate.Support)) > 1 || lineOf(v.said.Place()) != lineOf(values[0].said.Place())
	})
}

// distinctPlaces keeps the first statement in each of the first two sources.
func distinctPlaces(support []graph.Statement) []graph.Statement {
	kept := support[:1:1]
	if i := slices.IndexFunc(support, func(s graph.Statement) bool { return s.Source != kept[0].Source }); i >= 0 {
		kept = append(kept, support[i])
	}
	return kept
}

// called is a quantity's name, or nil if it has none.
func called(q *graph.Quantity) (name phrase) {
	for _, part := range q.Called {
		name = append(name, say(" {}", cite(part))...)
	}
	return name[min(1, len(name)):]
}

// nameOf is what a sentence calls a quantity.
func nameOf(q *graph.Quantity) phrase {
	switch {
	case q.Called == nil:
		return say("the value")
	case q.Kind != "":
		return say("the {}", called(q))
	}
	return called(q)
}

// underReview reports whether a source is a document under review, in a version that holds.
func (p *plan) underReview(s *graph.Origin) bool {
	return s.UnderReview && slices.ContainsFunc(p.Dossier.Documents, func(doc *workspace.Source) bool { return &doc.Origin == s })
}

// owner is who can settle a dispute: whoever a policy names, else whoever
// raised a doubt, posted the document, or first gave a value in the thread.
func (p *plan) owner(q *graph.Quantity, rivals []*value) chat.Person {
	var said []graph.Statement
	for _, v := range rivals {
		said = append(said, v.candidate.Support...)
	}
	// Raising a doubt gives no say in a conflict that stands without it.
	firm := slices.DeleteFunc(slices.Clone(rivals), func(v *value) bool { return v.candidate.Doubt })
	doubts := func(s graph.Statement) bool { return s.Doubt && len(p.rivals(firm)) < 2 }
	uploads := func(s graph.Statement) bool { return p.underReview(s.Source) }
	isHere := func(s graph.Statement) bool { return s.Source.Thread == p.Request.Thread }
	isLast := func(s graph.Statement) bool { return s.Source == q.Changed }
	order := []func(graph.Statement) bool{doubts, uploads, isHere, isLast}
	switch role := p.asks(q.Traits); role {
	case "":
	case "requester":
		order = nil
	case "uploader":
		order = append(order[1:2], func(s graph.Statement) bool { return s.Source.IsDocument() })
	case "author":
		order = order[3:]
	default:
		return chat.Person{ID: role}
	}
	for _, is := range order {
		if i := slices.IndexFunc(said, is); i >= 0 {
			return said[i].Source.Author
		}
	}
	return p.Request.By
}

func (p *plan) asks(q fact.Quantity) string {
	for _, r := range p.Dossier.Reviews {
		if r.Ask != "" && slices.Contains(r.Quantities, q.Name) {
			return r.Ask
		}
	}
	return ""
}
