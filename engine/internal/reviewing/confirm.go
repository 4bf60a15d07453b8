package reviewing

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sort"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/erasure"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// plan has a planner draft from a thread, until all that the draft takes from
// other threads is still there and still visible. The session may have runs to
// store even if it fails.
func (rv *Runner) plan(ctx context.Context, planner review.Planner, req finding.Request, head *finding.Finding, adjust func(*dossier.Brief, thread.State)) (*review.Session, *finding.Draft, error) {
	unseen := map[string]chat.TS{}
	for round := 1; ; round++ {
		session, err := rv.open(ctx, req, head, func(b *dossier.Brief, state thread.State) {
			if b.Unseen = maps.Clone(unseen); adjust != nil {
				adjust(b, state)
			}
		})
		if err != nil {
			return nil, nil, err
		}
		draft, err := planner.Plan(ctx, session)
		if err != nil {
			return session, nil, err
		}
		switch confirmed, err := rv.confirm(ctx, session, draft, head, unseen); {
		case confirmed || err != nil:
			return session, draft, err
		case round == maxRounds:
			return session, nil, review.ErrStale
		}
		if err := rv.flush(ctx, session); err != nil {
			return nil, nil, err
		}
	}
}

// confirm asks the surface about each channel and thread that a draft cites, and indexes what has changed.
// A message that the surface hides is not quoted. If it is in another thread, and the card does not
// already use it, it is added to unseen.
func (rv *Runner) confirm(ctx context.Context, session *review.Session, draft *finding.Draft, head *finding.Finding, unseen map[string]chat.TS) (confirmed bool, _ error) {
	req, cited := session.Request, map[chat.Thread][]*workspace.Source{}
	own, err := rv.Indexer.Refresh(ctx, req.Thread)
	if err != nil {
		return false, err
	}
	for _, source := range session.Cited(draft) {
		if s := session.Source(source.Key); s.Thread == req.Thread {
			s.Hidden = own.Hides(s.TS)
		} else {
			cited[s.Thread] = append(cited[s.Thread], s)
		}
	}
	confirmed, surveyed := true, map[string]bool{req.Thread.Channel: true}
	for t, sources := range cited {
		if !surveyed[t.Channel] {
			if err := rv.Channels.Survey(ctx, t.Channel); err != nil {
				return false, err
			}
			surveyed[t.Channel] = true
		}
		reaches, err := rv.Gates.Reaches(ctx, sources[0].Channel, req.Channel)
		same, hidden := false, false
		if err == nil && reaches {
			same, hidden, err = rv.confirmThread(ctx, t, sources, head)
		}
		if err == nil && hidden {
			err = rv.findHorizon(ctx, session.Dossier, t, unseen)
		}
		if err != nil {
			return false, err
		}
		confirmed = confirmed && same && !hidden
	}
	return confirmed, nil
}

// confirmThread reports whether some sources in a thread are as they were read, and whether the surface hides one.
// One that the thread's card rests on already does not count, since age alone changes no figure.
func (rv *Runner) confirmThread(ctx context.Context, t chat.Thread, sources []*workspace.Source, head *finding.Finding) (same, hidden bool, _ error) {
	r, err := rv.Indexer.Reread(ctx, t)
	if errors.Is(err, chat.ErrGone) {
		return false, true, nil
	} else if err != nil {
		return false, false, err
	}
	// Only what is known, since Rev may not be meant to hear the rest.
	known := slices.DeleteFunc(r.Messages, func(m chat.Message) bool { return r.Known[m.TS].TS == "" })
	if err := rv.Indexer.AddChanges(ctx, r, known); err != nil {
		return false, false, err
	}
	same = true
	for _, source := range sources {
		m, err := rv.Index.Message(ctx, t.Channel, source.TS)
		if err != nil {
			return false, false, err
		}
		same = same && m != nil && !m.Missing && !erasure.Outdated(source.Source, m.Message)
		used := head != nil && slices.ContainsFunc(head.Sources, func(s evidence.Source) bool { return s.Key == source.Key })
		source.Hidden = r.Hides(source.TS)
		hidden = hidden || source.Hidden && !used
	}
	return same, hidden, nil
}

// findHorizon finds the newest thread in a dossier that the surface hides, given one that it does.
func (rv *Runner) findHorizon(ctx context.Context, d *dossier.Dossier, hidden chat.Thread, unseen map[string]chat.TS) (err error) {
	newer := slices.DeleteFunc(slices.Clone(d.History()), func(s *workspace.Source) bool {
		return s.Thread.Channel != hidden.Channel || s.TS != s.Thread.TS || s.TS.Micros() <= hidden.TS.Micros()
	})
	shown := sort.Search(len(newer), func(i int) bool {
		fate, errFate := rv.Surfaces.For(newer[i].Thread.Channel).Fate(ctx, newer[i].Thread, newer[i].TS)
		if errors.Is(errFate, chat.ErrGone) {
			return false
		}
		err = cmp.Or(err, errFate)
		return fate != chat.Hidden
	})
	if shown > 0 {
		hidden = newer[shown-1].Thread
	}
	if hidden.TS.Micros() > unseen[hidden.Channel].Micros() {
		unseen[hidden.Channel] = hidden.TS
	}
	return err
}
