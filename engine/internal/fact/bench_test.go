package fact_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/fixtures/peersheet"
)

// Half of these have figures, which is more than a real channel's share.
var chat = []string{
	"sounds good, thanks!",
	"Can someone bring the crimper back to the shop before the meeting?",
	"Build 412 takes 35 s now, down from 50 s.",
	"I uploaded the latest sheet, let me know if anything looks off",
	"Bus is 820 uF, not 680.",
	"Standup moved to 9:30 tomorrow, room 4. We have 12 relays left, so order more if you need them.",
	"the harness is done and I will start on the enclosure after lunch :tada:",
	"Mass may be 8 kg high in v2-1, re-weigh is pending.",
}

func BenchmarkMessage(b *testing.B) {
	r := reader(b)
	for i := 0; b.Loop(); i++ {
		r.Message(document.Parse("", chat[i%len(chat)]), fact.Setting{})
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "messages/s")
}

// page has about 450 words and 25 figures.
var page = "## Section\n\n" + strings.Repeat("The small relay closes first, and the controller then watches the voltage rise before it lets the main "+
	"contactor close. Nothing else on the board draws current during that time, and the wiring is short enough to ignore.\n\n", 9) +
	strings.Repeat("The bus capacitance is 680 µF and the precharge resistor is 470 Ω, so it reaches 99.9 % in 2.208 s.\n\n", 4) +
	"For a 2 mF test bank the time is 6.49 s.\n\n| Item | Value | Unit |\n|---|---|---|\n" + strings.Repeat("| Pack voltage | 120 | V |\n", 7) + "\n"

func BenchmarkDocument(b *testing.B) {
	for _, pages := range []int{100, 1000} {
		b.Run(fmt.Sprint(pages, " pages"), func(b *testing.B) {
			r, doc := reader(b), markdown(b, strings.Repeat(page, pages))
			for b.Loop() {
				factsOf(b, r, doc)
			}
		})
	}
}

func BenchmarkWorkbook(b *testing.B) {
	for _, rows := range []int{490, 10_000} { // the first is short enough to be a table of parameters
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			data, err := os.ReadFile(peersheet.Budget{Parts: rows}.Xlsx(b))
			if err != nil {
				b.Fatal(err)
			}
			doc, err := document.Read(b.Context(), "budget.xlsx", data, document.DefaultLimits)
			if err != nil {
				b.Fatal(err)
			}
			r := reader(b)
			b.ReportAllocs()
			for b.Loop() {
				factsOf(b, r, doc)
			}
		})
	}
}
