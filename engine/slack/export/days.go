package export

import (
	"bytes"
	"cmp"
	"iter"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/slack/internal/wire"
)

// Days yields the messages of each day file, a channel at a time and oldest
// first. A damaged file yields an error that names it, and the rest follow.
// Errors for damaged lists and folders come first, and Len does not count them.
//
// A message can appear again, as an edit with Edited set or as Deleted.
func (e *Export) Days() iter.Seq2[[]chat.Message, error] {
	return func(yield func([]chat.Message, error) bool) {
		for _, err := range e.damage {
			if !yield(nil, err) {
				return
			}
		}
		var readers [readAhead]reader
		var running sync.WaitGroup
		defer running.Wait() // so that Close is safe once the loop has ended
		start := func(i int) {
			if i < len(e.days) {
				r := &readers[i%readAhead]
				r.done = make(chan struct{})
				running.Go(func() { r.read(e, e.days[i]) })
			}
		}
		for i := range readAhead {
			start(i)
		}
		for i := range e.days {
			r := &readers[i%readAhead]
			<-r.done
			msgs, err := r.msgs, r.err
			start(i + readAhead)
			if !yield(msgs, err) {
				return
			}
		}
	}
}

// readAhead is how many days are parsed while the caller works on one.
const readAhead = 3

// A reader reads one day after another, reusing its memory.
type reader struct {
	buffer  bytes.Buffer
	records []wire.Message

	done chan struct{}
	msgs []chat.Message
	err  error
}

func (r *reader) read(e *Export, d day) {
	defer close(r.done)
	clear(r.records[:cap(r.records)]) // or JSON would merge one day into the next
	r.msgs = nil
	if r.err = e.decode(d.path, &r.buffer, &r.records); r.err == nil {
		r.msgs = e.convert(r.records, *d.channel)
	}
}

func (e *Export) convert(records []wire.Message, in chat.Channel) []chat.Message {
	// An edit or a deletion has its own time, and so follows what it changes.
	byTime := func(a, b wire.Message) int { return cmp.Compare(a.TS.Micros(), b.TS.Micros()) }
	if !slices.IsSortedFunc(records, byTime) {
		slices.SortStableFunc(records, byTime)
	}
	msgs := make([]chat.Message, 0, len(records))
	for i := range records {
		// U00 stands for no user at all.
		if subject := records[i].Subject(); subject != nil && subject.User != "U00" {
			msg := subject.Chat(in, e.names)
			msg.Text = withoutTokens(msg.Text)
			msgs = append(msgs, msg)
		}
	}
	return msgs
}

var withQuery = regexp.MustCompile(`https?://[^\s?]+\?[^\s)|]+`)

// withoutTokens strips the access tokens that an export adds to links to files.
func withoutTokens(text string) string {
	if !strings.Contains(text, "t=") && !strings.Contains(text, "token=") {
		return text
	}
	return withQuery.ReplaceAllStringFunc(text, func(link string) string {
		address, query, _ := strings.Cut(link, "?")
		u, err := url.Parse(address)
		slacks := err != nil || strings.Contains(u.Host, "slack")
		kept := slices.DeleteFunc(strings.Split(query, "&"), func(param string) bool {
			name, value, _ := strings.Cut(param, "=")
			return name == "token" || name == "t" && (slacks || strings.HasPrefix(value, "xox"))
		})
		return strings.TrimSuffix(address+"?"+strings.Join(kept, "&"), "?")
	})
}
