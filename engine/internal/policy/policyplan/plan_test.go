package policyplan

import (
	"testing"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

func TestSubjectMakesSenseOutsideTheThread(t *testing.T) {
	thread := chat.Thread{Channel: "C1", TS: "1767225600.000100"}
	for onCard, want := range map[string]string{"note.md": "note.md", finding.ThisThread: "the thread of 1 Jan 2026, 00:00 UTC"} {
		if got := subject(card.Card{Subject: onCard, Thread: thread}); got != want {
			t.Errorf("the subject for %q is %q, want %q", onCard, got, want)
		}
	}
}
