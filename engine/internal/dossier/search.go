package dossier

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// chooseChannels finds those in scope that the thread's audience may hear from.
func (d *Dossier) chooseChannels(ctx context.Context) error {
	if d.Alone {
		return nil
	}
	scope, err := d.index.Scope(ctx, d.Channel)
	if len(scope) > 0 {
		d.Channel = scope[len(scope)-1]
	}
	for _, c := range scope {
		if c.Reaches(d.Channel) || c.ID == d.Overhear {
			d.channels = append(d.channels, c.ID)
		}
	}
	return err
}

// topicBlocks is how much of a document sets the topic of its thread.
const topicBlocks = 40

func (d *Dossier) readThread(ctx context.Context) error {
	messages, err := d.index.Thread(ctx, d.Thread)
	if err != nil {
		return err
	}
	messages = slices.DeleteFunc(messages, func(m chat.Message) bool { return m.TS.Micros() > d.Until.Micros() || slices.Contains(d.Omit, m.Key()) })
	if d.Only != "" {
		messages = carrierOf(d.Only, messages)
	}
	var texts []string
	for _, m := range messages {
		docs, err := d.index.Attachments(ctx, m)
		if err != nil {
			return err
		}
		texts = append(texts, m.Text)
		for _, doc := range docs {
			texts = append(texts, doc.Name+"\n"+opening(doc, topicBlocks))
		}
	}
	d.topic = d.policies.Reader.TopicOf(texts...)
	for _, m := range messages {
		s, err := d.read(ctx, workspace.Entry{Message: m}, d.topic)
		if err != nil {
			return err
		}
		d.Messages = append(d.Messages, s)
	}
	return nil
}

// carrierOf returns the message that a document came with, with nothing else in it.
func carrierOf(document string, messages []chat.Message) []chat.Message {
	for _, m := range messages {
		if i := slices.IndexFunc(m.Files, func(f chat.File) bool { return m.Key()+"/"+f.ID == document }); i >= 0 {
			m.Text, m.Files, m.Decision, m.Assignments = "", m.Files[i:i+1], nil, nil
			return []chat.Message{m}
		}
	}
	return nil
}

func (d *Dossier) readQuestions(ctx context.Context) error {
	for _, m := range d.Questions {
		if d.sources[m.Key()] != nil {
			continue
		}
		s, err := d.index.Read(ctx, m, d.topic)
		if err != nil {
			return err
		}
		d.sources[s.Key] = s
	}
	return nil
}

func (d *Dossier) read(ctx context.Context, m workspace.Entry, topic fact.Topic) (*workspace.Source, error) {
	m.Files = slices.Clone(m.Files)
	for i, f := range m.Files {
		m.Files[i] = cmp.Or(d.Substitute[f.ID], f)
	}
	s, err := d.index.ReadEntry(ctx, m, topic)
	if err != nil {
		return nil, fmt.Errorf("reading message %s: %w", m.Key(), err)
	}
	if slices.Contains(d.Misread, MisreadKey(m.Message)) {
		s.Facts, s.Pointers, s.Points, s.Reply = nil, nil, false, fact.Reply{}
	}
	if d.entered[s.Key] = true; s.Decision != nil {
		s.WeighDecision(graph.Setting{Thread: d.Thread, Owners: d.owners()})
	}
	d.keep(s)
	at, _ := slices.BinarySearchFunc(d.history, s, func(a, b *workspace.Source) int { return graph.Compare(&a.Origin, &b.Origin) })
	d.history = slices.Insert(d.history, at, s)
	return s, nil
}

// MisreadKey names one version of a message, so that an edit is read afresh.
func MisreadKey(m chat.Message) string { return m.Key() + "@" + string(m.Edited) }

// search reads the messages in scope that have any of the terms.
func (d *Dossier) search(ctx context.Context, terms ...string) error {
	for _, term := range terms {
		if d.Alone || slices.ContainsFunc(d.Searches, func(s Search) bool { return s.Term == term }) {
			continue
		}
		hits, truncated, err := d.index.Recall(ctx, term, d.channels, d.Until)
		if err != nil {
			return err
		}
		search := Search{Term: term, Truncated: truncated}
		for _, hit := range slices.DeleteFunc(hits, d.outOfSight) {
			if search.Hits = append(search.Hits, hit.Key()); d.entered[hit.Key()] {
				continue
			}
			if _, err := d.read(ctx, hit, nil); err != nil {
				return err
			}
		}
		d.Searches = append(d.Searches, search)
	}
	return nil
}

// outOfSight reports whether the surface no longer shows a message.
func (d *Dossier) outOfSight(e workspace.Entry) bool {
	t := e.Thread()
	unseen := t != d.Thread && t.TS.Micros() <= d.Unseen[t.Channel].Micros()
	d.LeftOut = d.LeftOut || unseen
	return unseen || e.Missing || slices.Contains(d.Omit, e.Key())
}

// Find answers a query from what the thread's audience may hear. Its hits can
// be cited, but do not change which values hold.
func (d *Dossier) Find(ctx context.Context, q workspace.Query) (hits []*workspace.Source, truncated bool, err error) {
	q.Within, q.Private = append([]string{}, d.channels...), true
	if q.Before == "" || q.Before.Micros() > d.Until.Micros() {
		q.Before = chat.At(d.Until.Time().Add(time.Microsecond))
	}
	found, err := d.index.Search(ctx, q)
	if err != nil {
		return nil, false, err
	}
	for _, hit := range slices.DeleteFunc(found.Hits, d.outOfSight) {
		if d.sources[hit.Key()] == nil {
			s, err := d.index.ReadEntry(ctx, hit, nil)
			if err != nil {
				return nil, false, err
			}
			d.keep(s)
		}
		hits = append(hits, d.sources[hit.Key()])
	}
	return hits, found.Truncated, nil
}

func (d *Dossier) keep(message *workspace.Source) {
	d.sources[message.Key] = message
	for _, doc := range message.Documents {
		d.sources[doc.Key] = doc
	}
}

// Watches returns the terms of every message that could change the dossier.
func (d *Dossier) Watches() []string {
	terms := []string{workspace.ThreadTerm(d.Thread)}
	for _, q := range d.Quoted { // an edit to one may have no other term
		if s := d.sources[q.Source]; s != nil && s.Thread != d.Thread {
			terms = append(terms, workspace.ThreadTerm(s.Thread))
		}
	}
	for _, s := range d.Searches {
		terms = append(terms, s.Term)
	}
	return append(terms, slices.Sorted(maps.Keys(d.labels))...)
}
