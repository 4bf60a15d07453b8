package console

import (
	"encoding/base64"
	"errors"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/answer"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/design"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/plot"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/reviewing"
)

// designReplies holds what has come of one of the Design page's two forms.
type designReplies struct {
	Supposed, Asked []reply
}

// A reply is one card's answer.
type reply struct {
	card.Answer

	// Question is what was typed. From names the card, if there are others.
	Question string
	From     *findingRow
	Margins  []margin
	Image    *image
	// Meant holds the choices that have been made, and Options those that could be added.
	Meant   []string
	Options []option
}

type image struct {
	Source template.URL
	Alt    string
}

// answer supposes a value for the chosen quantity on each card that has it, or puts a question to all the cards.
func (p *designView) answer(chosen *design.Quantity) (err error) {
	r := p.v.r
	r.Body = http.MaxBytesReader(p.v.w, r.Body, maxForm)
	if err := r.ParseForm(); err != nil {
		return badRequest("The form cannot be read: %v.", err)
	}
	value, text := strings.TrimSpace(clean(r.PostForm.Get("value"))), strings.TrimSpace(clean(r.PostForm.Get("question")))
	switch {
	case len(p.cards) == 0:
		return badRequest("There is no card here to ask about.")
	case value != "" && chosen != nil:
		p.Replies.Supposed, err = p.ask(reviewing.Question{By: local.Visitor, Text: value, ValueOf: chosen.ID}, chosen.Cards)
	case text != "":
		p.Replies.Asked, err = p.ask(reviewing.Question{By: local.Visitor, Text: text, Meant: r.PostForm["meant"]}, p.cards)
	case value != "":
		return badRequest("That quantity is no longer in the design.")
	default:
		return badRequest("Type a value or a question first.")
	}
	if errors.Is(err, review.ErrPolicy) || errors.Is(err, review.ErrRefused) {
		return problem{http.StatusUnprocessableEntity, "Rev could not work that out: " + err.Error() + "."}
	}
	return err
}

// ask returns the best kind of reply that any of some cards has: answers, failing those a doubt, and failing that what can be asked.
func (p *designView) ask(q reviewing.Question, cards []*finding.Finding) (best []reply, _ error) {
	for _, f := range cards {
		a, err := p.v.engine.Runner.AskCard(p.v.ctx, q, f)
		if err != nil {
			return nil, err
		}
		r, err := replyOf(q, a)
		if err != nil || a.Kind == string(question.Calculate) {
			return []reply{r}, err // a sum is the same on every card
		}
		if len(cards) > 1 {
			r.From = new(p.v.row(f.Card, f.Published))
		}
		switch {
		case best == nil || worth(r) > worth(best[0]):
			best = []reply{r}
		case worth(r) == worth(best[0]) && r.Kind != answer.Unknown && !slices.ContainsFunc(best, func(other reply) bool { return other.Text == r.Text }):
			best = append(best, r)
		}
	}
	if best[0].Kind == answer.Unknown && q.ValueOf != "" {
		return nil, badRequest("Type one value, a range such as “1 to 5”, or a tolerance such as “±5 %%”.")
	}
	return best, nil
}

func worth(r reply) int {
	return -slices.Index([]string{answer.Refused, answer.Choice, answer.Unknown}, r.Kind)
}

func replyOf(q reviewing.Question, a *finding.Answer) (reply, error) {
	r := reply{Answer: a.Answer, Question: q.Text, Meant: q.Meant}
	for i, id := range a.Memo.Options {
		r.Options = append(r.Options, option{id, a.Buttons[i].Label})
	}
	for i := 0; a.Kind == string(question.WhatIf) && i < min(len(a.Limits), mostRelated); i++ {
		r.Margins = append(r.Margins, marginOf(a.Limits[i]))
	}
	if a.Plot == nil {
		return r, nil
	}
	// The answer is not stored, so its plot has no address of its own.
	png, err := plot.PNG(*a.Plot)
	r.Image = &image{template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png)), "A plot of " + a.Plot.Y.Label + " against " + a.Plot.X.Label} //nolint:gosec // no user's text is in it
	return r, err
}
