package console

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/store"
)

func (v *visit) companionPage() error { return v.render("companion", "", "Companion", nil) }

// recentCards returns the newest cards of the thread that the query names, or of all, newest first.
func (v *visit) recentCards() ([]card.Card, error) {
	t, err := v.askedThread()
	if err != nil {
		return nil, err
	}
	cards := []card.Card{}
	if t != (chat.Thread{}) {
		findings, err := v.findingsIn(t)
		for _, f := range slices.Backward(findings[max(0, len(findings)-recent):]) {
			cards = append(cards, f.Show())
		}
		return cards, err
	}
	listed, err := v.list(v.view, store.Page{Limit: recent}, store.State("", ""))
	for _, l := range listed {
		f, err := v.unfold(l)
		if err != nil {
			return nil, err
		}
		cards = append(cards, f.Show())
	}
	return cards, err
}

// companionAPI answers as contracts/console-companion.json describes.
func (v *visit) companionAPI() error {
	seen, named := v.seen(), strings.Split(v.query("seen"), ",")
	tag := `"` + evidence.Digest(fmt.Append(nil, v.pulse, v.query("thread"), seen, named))[:16] + `"`
	if v.w.Header().Set("ETag", tag); v.r.Header.Get("If-None-Match") == tag {
		v.w.WriteHeader(http.StatusNotModified)
		return nil
	}
	cards, err := v.recentCards()
	if err != nil {
		return err
	}
	state := struct {
		Findings []card.Card `json:"findings"`
		Revision *chat.TS    `json:"revision"`
		Phase    string      `json:"phase"`
		Unseen   []string    `json:"unseen"`
	}{Findings: cards, Phase: "clear", Unseen: []string{}}
	for _, c := range cards {
		isSeen := slices.Contains(named, c.ID) || slices.ContainsFunc(seen, sightingOf(c).isCoveredBy)
		if state.Revision = cmp.Or(state.Revision, &c.Revision); needsALook(c) && !isSeen {
			state.Unseen = append(state.Unseen, c.ID)
		}
	}
	if len(state.Unseen) > 0 {
		state.Phase = "unseen"
	} else if len(cards) > 0 && cards[0].Status == card.Stale {
		state.Phase = "stale"
	}
	writeJSON(v.w, http.StatusOK, state)
	return nil
}

// seenAPI marks every recent finding as seen in this browser.
func (v *visit) seenAPI() error {
	cards, err := v.recentCards()
	if err != nil {
		return err
	}
	v.markSeen(cards...)
	v.w.WriteHeader(http.StatusNoContent)
	return nil
}
