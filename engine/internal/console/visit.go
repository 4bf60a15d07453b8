package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A visit is one request, with the part of the store that it may see. Pages get
// findings, threads and sources only through it, and what is out of view is
// answered exactly as what does not exist.
type visit struct {
	*console

	w   http.ResponseWriter
	r   *http.Request
	ctx context.Context

	engine   *conversation.Engine
	policies *policy.Set
	view     store.View
	// channels are those in view, in order of name.
	channels []chat.Channel
	scopes   map[string][]string
	byID     map[string]chat.Channel
	// pulse is taken before anything is read, so that no change goes unnoticed.
	pulse   string
	sources map[string]*source

	conversations map[string]conversationRow
}

func (c *console) serve(w http.ResponseWriter, r *http.Request, handle func(*visit) error) {
	engine := c.Engine()
	v := &visit{
		console: c, w: w, r: r, ctx: r.Context(), engine: engine, policies: engine.Reviewer.Policies,
		view: c.Store.View(c.Private), byID: map[string]chat.Channel{}, sources: map[string]*source{},
	}
	err := v.begin()
	if err == nil {
		err = handle(v)
	}
	if err != nil {
		v.fail(err)
	}
}

func (v *visit) begin() (err error) {
	query, err := url.QueryUnescape(v.r.URL.RawQuery)
	if address := v.r.URL.Path + query; err != nil || !utf8.ValidString(address) || strings.ContainsRune(address, 0) {
		return badRequest("That address is not valid text.")
	}
	if v.channels, err = v.view.Channels(v.ctx); err != nil {
		return err
	}
	for _, c := range v.channels {
		v.byID[c.ID] = c
	}
	changes, errChanges := v.view.Totals(v.ctx, store.Pulse)
	messages, errMessages := v.countMessages(v.channels)
	v.pulse = evidence.Digest(fmt.Append(nil, changes, messages, v.channels, v.policies.Digest))[:16]
	return errors.Join(errChanges, errMessages)
}

func (v *visit) countMessages(channels []chat.Channel) (int, error) {
	return v.Store.Count(v.ctx, workspace.Lookup{Channels: idsOf(channels)})
}

func idsOf(channels []chat.Channel) []string {
	ids := make([]string, len(channels))
	for i, c := range channels {
		ids[i] = c.ID
	}
	return ids
}

func (v *visit) query(name string) string { return v.r.URL.Query().Get(name) }

// oneOf returns a query's parameter, which must be empty or one of some values.
func (v *visit) oneOf(name string, values ...string) (string, error) {
	if value := v.query(name); value == "" || slices.Contains(values, value) {
		return value, nil
	}
	return "", badRequest("The %s must be one of %s.", name, strings.Join(values, ", "))
}

// sees reports whether a channel is in view, given its id or a key that starts with it.
func (v *visit) sees(key string) bool {
	id, _, _ := strings.Cut(key, "/")
	_, seen := v.byID[id]
	return seen
}

// inScope returns the ids of the channels in view that are in a scope.
func (v *visit) inScope(scope string) []string {
	if v.scopes == nil {
		v.scopes = map[string][]string{}
		for _, c := range v.channels {
			name := v.policies.Scope(c)
			v.scopes[name] = append(v.scopes[name], c.ID)
		}
	}
	return v.scopes[scope]
}

func (v *visit) finding(id string) (*finding.Finding, error) {
	f, err := v.Store.Finding(v.ctx, id)
	if f == nil || !v.sees(f.Card.Thread.Channel) {
		return nil, cmp.Or(err, notFound("finding"))
	}
	return v.redact(f), nil
}

// findingsIn returns a thread's findings, oldest first.
func (v *visit) findingsIn(t chat.Thread) ([]*finding.Finding, error) {
	var findings []*finding.Finding
	if !v.sees(t.Channel) {
		return nil, nil
	}
	for f, err := range v.Store.Findings(v.ctx, t) {
		if err != nil {
			return nil, err
		}
		findings = append(findings, v.redact(f))
	}
	return findings, nil
}

// list returns a page of cards, whose sources are for no page to show: unfold gives those.
func (v *visit) list(view store.View, page store.Page, tags ...store.Tag) ([]store.Listed, error) {
	if page.After != "" {
		if last, err := v.view.Finding(v.ctx, page.After); last == nil {
			return nil, cmp.Or(err, notFound("finding"))
		}
	}
	return view.Findings(v.ctx, page, tags...)
}

func (v *visit) unfold(l store.Listed) (*finding.Finding, error) {
	f, err := l.Finding()
	if err != nil {
		return nil, err
	}
	return v.redact(f), nil
}

// redact drops a finding's sources in channels that have gone private since it
// was published. The card's own sentences stay, as they do in its thread.
func (v *visit) redact(f *finding.Finding) *finding.Finding {
	for i, s := range slices.Backward(f.Sources) {
		if !v.sees(s.Channel.ID) {
			f.Sources, f.Card.Sources = slices.Delete(f.Sources, i, i+1), slices.Delete(f.Card.Sources, i, i+1)
		}
	}
	f.Causes = slices.DeleteFunc(f.Causes, func(c finding.Cause) bool { return !v.sees(c.Message.Channel.ID) })
	return f
}

// eventsIn returns a thread's log, oldest first, without the events that name what is out of view.
func (v *visit) eventsIn(t chat.Thread) ([]evidence.Event, error) {
	var events []evidence.Event
	if !v.sees(t.Channel) {
		return nil, nil
	}
	hidden := func(key string) bool { return key != "" && !v.sees(key) }
	for link, err := range v.Store.Log(v.ctx, t) {
		var e evidence.Event
		if err == nil {
			e, err = link.Event()
		}
		if err != nil {
			return nil, err
		}
		if !hidden(e.Message) && !hidden(e.Source) && !slices.ContainsFunc(e.Hits, hidden) {
			events = append(events, e)
		}
	}
	return events, nil
}

// askedThread returns the thread that the query names, or the zero Thread.
func (v *visit) askedThread() (t chat.Thread, err error) {
	if text := v.query("thread"); text != "" && (t.UnmarshalText([]byte(text)) != nil || t.TS.Micros() == 0) {
		return t, badRequest("The thread must be CHANNEL/TS, such as C012AB3CD/1767225600.000100.")
	}
	return t, nil
}

// recent is how many of the newest findings count as recent.
const recent = 20

// recentHeads returns the newest finding of each thread that has a recent one, newest first.
func (v *visit) recentHeads(view store.View, most int) ([]store.Listed, error) {
	listed, err := v.list(view, store.Page{Limit: min(recent, 2*most)}, store.State("", ""))
	seen := map[chat.Thread]bool{}
	listed = slices.DeleteFunc(listed, func(l store.Listed) bool {
		again := seen[l.Card.Thread]
		seen[l.Card.Thread] = true
		return again
	})
	return listed[:min(len(listed), most)], err
}
