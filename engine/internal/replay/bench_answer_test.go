package replay

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/fixtures/peersheet"
)

// BenchmarkAnswer times a question from its message to its reply, in a thread that has a card.
func BenchmarkAnswer(b *testing.B) {
	designs := []struct{ name, file, input, result, sweep string }{
		{"document", twentyPages(b), "ambient temperature", "T200", "from 20 to 60"},
		{"workbook", peersheet.Budget{Parts: 100}.Xlsx(b), "ambient temperature", "least headroom", "from 20 to 60"},
		{"review", "../../../fixtures/documents/precharge-review-r3.docx", "bus capacitance", "time to charge", "from 500 to 900"},
	}
	box := compiled(b)
	for _, d := range designs {
		for _, q := range [][2]string{
			{"value", "what is the " + d.input + "?"}, {"why", "why is the " + d.result + " so?"}, {"depends", "what depends on the " + d.input + "?"},
			{"margin", "how much margin do we have?"}, {"what_if", "what if the " + d.input + " were 5 % higher?"},
			{"worst_case", "worst case with the " + d.input + " ±5 %"}, {"rank", "what matters most for the " + d.result + "?"},
			{"changes", "what changed this week?"}, {"calculate", "what's 400^2/330?"},
			{"solve", "what is the highest " + d.input + " that we can have?"}, {"sweep", "sweep the " + d.input + " " + d.sweep + " in 100 points"},
		} {
			b.Run(d.name+"/"+q[0], func(b *testing.B) { timeAnswers(b, box, d.file, q[0], q[1]) })
		}
	}
}

// compiled returns a sandbox that no longer interprets any checker, as a server's soon does not.
func compiled(b *testing.B) *sandbox.Sandbox {
	cache := b.TempDir()
	cold, err := sandbox.New(cache)
	rig.Must(b, err)
	for _, checker := range rig.New(b, "").Reviewer.Policies.Checkers {
		_, err := cold.Describe(b.Context(), checker.Module)
		rig.Must(b, err)
	}
	rig.Must(b, cold.Close(b.Context()))
	box, err := sandbox.New(cache)
	rig.Must(b, err)
	b.Cleanup(func() { rig.Must(b, box.Close(context.Background())) })
	return box
}

func timeAnswers(b *testing.B, box *sandbox.Sandbox, file, kind, question string) {
	at := func(i int) Stamp { return Stamp(chat.At(time.Unix(1_790_000_000+60*int64(i), 0))) }
	r := rig.New(b, "")
	r.Reviewer.Sandbox = box
	player, asked := New(r.Config), 0
	ask := func() {
		asked++
		rig.Must(b, player.Play(b.Context(), Step{TS: at(asked), ThreadTS: at(0), Channel: "C1", User: "U1", Text: "@Rev " + question}))
		if last := player.Transcript()[len(player.Transcript())-1]; last.Answer == nil || last.Answer.Kind != kind {
			b.Fatalf("%q got: %s", question, last.Text)
		}
	}
	rig.Must(b, player.Play(b.Context(), Step{TS: at(0), Channel: "C1", ChannelName: "rig-lab", User: "U1", Text: "@Rev check this", Files: []string{file}}))
	ask()
	for b.Loop() {
		ask()
	}
}

// twentyPages writes a note of 200 calculations, each of which rests on the one before.
func twentyPages(b *testing.B) string {
	var note strings.Builder
	note.WriteString("# Heat path\n\nAmbient temperature: T0 = 40 °C\n\n")
	temperature := 40.0
	for i := 1; i <= 200; i++ {
		rise := 0.1 + float64(i)/1000
		fmt.Fprintf(&note, "The heat passes through another layer of the stack, whose material and finish the drawing gives. "+
			"It was measured on the bench, and the rise below is what the rig showed.\n\nStage %d temperature: T%d = T%d + %.3f °C = %.3f + %.3f = %.3f °C\n\n",
			i, i, i-1, rise, temperature, rise, temperature+rise)
		temperature += rise
	}
	note.WriteString("T200 must stay below 95 °C.\n")
	path := filepath.Join(b.TempDir(), "heat-path.md")
	rig.Must(b, os.WriteFile(path, []byte(note.String()), 0o600))
	return path
}
