// Package blockkit lays out cards and replies as Slack messages that are within
// Slack's limits and in which quoted text is only ever text.
package blockkit

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// Slack's documented limits.
const (
	maxHeader  = 150
	maxSection = 3000
	maxButtons = 25
	maxLabel   = 75
	maxValue   = 2000
)

// A Message is ready to send.
type Message struct {
	Text   string // for notifications and screen readers
	Blocks []slack.Block
}

// Marked reports whether blockID is that of a message made with key.
func Marked(blockID, key string) bool { return strings.HasPrefix(blockID, mark(key)) }

func mark(key string) string {
	sum := sha256.Sum256([]byte(key))
	return fmt.Sprintf("rev:%x:", sum[:12])
}

// A page collects the blocks of one message.
type page struct {
	prefix string
	// thread, if it is set, goes in the value of each button.
	thread chat.TS
	blocks []slack.Block
}

// newPage adds a nonce because Slack wants new block ids on each update.
func newPage(key string) *page { return &page{prefix: mark(key) + rand.Text()[:6]} }

func (p *page) nextID() string { return fmt.Sprint(p.prefix, ":", len(p.blocks)) }

func (p *page) header(text string) {
	p.blocks = append(p.blocks, slack.NewHeaderBlock(plainText(text, maxHeader), slack.HeaderBlockOptionBlockID(p.nextID())))
}

// write adds lines of mrkdwn in as few blocks as will hold them.
func (p *page) write(small bool, lines ...string) {
	for len(lines) > 0 {
		n, size := 1, len(lines[0])
		for ; n < len(lines) && size+1+len(lines[n]) <= maxSection; n++ {
			size += 1 + len(lines[n])
		}
		// Without verbatim, Slack would turn bare names and URLs into references.
		text := slack.NewTextBlockObject(slack.MarkdownType, strings.Join(lines[:n], "\n"), false, true)
		if small {
			p.blocks = append(p.blocks, slack.NewContextBlock(p.nextID(), text))
		} else {
			p.blocks = append(p.blocks, slack.NewSectionBlock(text, nil, nil, slack.SectionBlockOptionBlockID(p.nextID())))
		}
		lines = lines[n:]
	}
}

func plainText(text string, limit int) *slack.TextBlockObject {
	return slack.NewTextBlockObject(slack.PlainTextType, cmp.Or(label(text, limit), ellipsis), false, false)
}
