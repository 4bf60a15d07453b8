// Package plot draws a sweep, with its limits.
package plot

import (
	"errors"
	"slices"
	"strconv"

	"github.com/go-analyze/charts"

	"github.com/threadrev/threadrev/engine/internal/card"
)

const width, height = 900, 520 // pixels

// PNG draws a plot whose points are evenly spaced, as a sweep's are.
func PNG(p card.Plot) ([]byte, error) {
	if !slices.ContainsFunc(p.Y.Values, func(v *float64) bool { return v != nil }) {
		return nil, errors.New("it has no point")
	}
	lines, colours := charts.LineSeriesList{line(p.Y)}, []charts.Color{charts.ColorFromHex("#1f6feb")}
	for _, bound := range p.Bounds {
		limit := line(bound)
		limit.Symbol = charts.Symbol{Shape: charts.SymbolDot, Size: 0.5} // with none, the legend would not show its colour
		lines, colours = append(lines, limit), append(colours, charts.ColorFromHex("#cf222e"))
	}
	option := charts.NewLineChartOptionWithSeries(lines)
	option.Theme = charts.GetTheme(charts.ThemeLight).WithSeriesColors(colours)
	option.Padding = charts.NewBox(20, 20, 50, 20)
	option.XAxis = charts.XAxisOption{Title: title(p.X), BoundaryGap: new(false), LabelCount: min(len(p.X.Values), 11)}
	option.YAxis = []charts.YAxisOption{{Title: title(p.Y), ValueFormatter: tick, PreferNiceIntervals: new(true)}}
	for _, x := range p.X.Values {
		option.XAxis.Labels = append(option.XAxis.Labels, tick(*x))
	}
	painter := charts.NewPainter(charts.PainterOptions{OutputFormat: charts.ChartOutputPNG, Width: width, Height: height})
	if err := painter.LineChart(option); err != nil {
		return nil, err
	}
	return painter.Bytes()
}

func line(s card.Series) charts.LineSeries {
	series := charts.LineSeries{Name: short(s.Label)}
	for _, v := range s.Values {
		if v == nil {
			v = new(charts.GetNullValue())
		}
		series.Values = append(series.Values, *v)
	}
	return series
}

func title(s card.Series) string {
	if s.Unit == "" {
		return short(s.Label)
	}
	return short(s.Label) + " (" + s.Unit + ")"
}

func short(label string) string {
	const most = 48
	if runes := []rune(card.Printable(label)); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return card.Printable(label)
}

func tick(v float64) string { return strconv.FormatFloat(v, 'g', 6, 64) }
