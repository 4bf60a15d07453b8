package graph_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/fixtures"
	"github.com/threadrev/threadrev/sdk"
)

// BenchmarkResolve reads and resolves chat against 500 watched quantities, half of it in their thread. Run it with -cpu 1.
func BenchmarkResolve(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := strings.Fields("frame motor pump rail shaft valve cable panel rotor inlet duct strut brake gasket hinge boom mast relay tank fan coil seal hub arm bay")
	kinds := strings.Split("mass kg,length mm,width mm,current A,voltage V,loss W,speed rpm,torque N·m,pressure bar,temperature °C,"+
		"delay ms,resistance Ω,capacitance µF,flow L/min,force N,energy J,area mm²,frequency Hz,efficiency %,volume L", ",")
	var text strings.Builder
	var figures [][2]string
	for _, part := range parts {
		for _, kind := range kinds {
			name, unit, _ := strings.Cut(kind, " ")
			figures = append(figures, [2]string{fmt.Sprint(10+len(figures), " ", unit), part + " " + name})
			fmt.Fprintf(&text, "%s %s: %s. ", part, name, figures[len(figures)-1][0])
		}
	}
	doc := read(b, 0, "doc: "+text.String()+"The sum is 7777 kg.")
	var quantities []sdk.Quantity
	for _, f := range append(figures, [2]string{"7777 kg", "sum"}) {
		quantities = append(quantities, doc.stated(f[0], f[1]))
	}
	texts := make([]string, 1000)
	for i := range texts {
		texts[i] = fixtures.Chatter(random)
	}
	var g *graph.Graph
	message, reader := read(b, 1, "tom: hello").Origin, policies().Reader
	for i := 0; b.Loop(); i++ {
		if i%len(texts) == 0 {
			b.StopTimer()
			g = bound([]source{doc}, doc.subject(quantities...))
			b.StartTimer()
		}
		m, said := *message, reader.Message(document.Parse("", texts[i%len(texts)]), fact.Setting{})
		if m.Key, m.Facts, m.Reply = fmt.Sprint("C1/", i), said.Facts, said.Reply; i%2 == 0 {
			m.Thread.TS = m.TS
		}
		g.Hear(&m)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "messages/s")
}
