package label

import (
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

func reader(t *testing.T, w *sdk.Workbook) *Reader {
	t.Helper()
	book, err := calc.Load(w)
	if err != nil {
		t.Fatal(err)
	}
	book.Recalculate()
	return NewReader(book)
}

func cellAt(r *Reader, sheet int, address string) *calc.Cell {
	at := booktest.Area(address)
	return r.book.At(sheet, at.Left, at.Top)
}

// show gives a label as "instance: name, name [unit]".
func show(l Label) string {
	return strings.TrimPrefix(l.Section+l.Instance+": "+strings.Join(l.Names, ", ")+" ["+l.Unit+"]", ": ")
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		name, sheet string
		merges      []string
		want        map[string]string
	}{
		{"a list with a column of units", "Parameter | Symbol | Value | Unit\nSpan | L | 2 | m\nPoint load | F | 300 | N", nil,
			map[string]string{"C2": "Span, L [m]", "C3": "Point load, F [N]"}},
		{"a list with its units first", "Parameter | Unit | Value\nSpan | mm | 2", nil, map[string]string{"C2": "Span [mm]"}},
		{"units in the labels", "Ambient (C): | 40\nDelay, µs | 3\nSpan in mm | 4\nPump A | 2\nCurrent (min) | 1\nRun time (min) | 9", nil,
			map[string]string{"B1": "Ambient [°C]", "B2": "Delay [µs]", "B3": "Span [mm]", "B4": "Pump A []", "B5": "Current (min) []", "B6": "Run time [min]"}},
		{"a description after the value", "3.3 | V | Supply voltage\n20 | mA | Idle current", nil, map[string]string{"A1": "Supply voltage [V]", "A2": "Idle current [mA]"}},
		{"labels over their values", "Battery (Wh) | Efficiency\n40 | 0.95", nil, map[string]string{"A2": "Battery [Wh]", "B2": "Efficiency []"}},
		{"a budget", "Load | Power (W)\nRadio | 1\nCamera | TBD\nHeater | 2\nTotal | =SUM(B2:B4)\nBattery capacity | 20\nBudget (mW) | 5", nil,
			map[string]string{"B2": "Radio: power [W]", "B4": "Heater: power [W]", "B5": "Total power [W]", "B6": "Battery capacity []", "B7": "Budget [mW]"}},
		{"a row of units under the titles", "Part | Current | Voltage\n | mA | V\nRadio | 10 | 5", nil, map[string]string{"B3": "Radio: current [mA]", "C3": "Radio: voltage [V]"}},
		{"words between the figures", "Part | Qty | Supplier | Cost ($)\nBolt | 2 | Acme | 3", nil, map[string]string{"D2": "Bolt: cost [$]"}},
		{"a category before the name", "No. | Subsystem | Component | Mass (g)\n1 | Power | Cell | 45\n2 | Power | Fuse | 2", nil, map[string]string{"D3": "Fuse: mass [g]"}},
		{"tables side by side", "Part | Mass (kg) | | Fan | Flow (L/s)\nHull | 12 | | Inlet | 30", nil, map[string]string{"B2": "Hull: mass [kg]", "E2": "Inlet: flow [L/s]"}},
		{"tables that touch", "Part | Mass (kg) | Part | Mass (kg)\nHull | 12 | Mast | 3", nil, map[string]string{"D2": "Mast: mass [kg]"}},
		{"lists that touch", "Boom | 3 | m | Gain | 13 | dBi", nil, map[string]string{"B1": "Boom [m]", "E1": "Gain [dBi]"}},
		{"figures beside a list", "Step | 2 | | 0.5 | 7", nil, map[string]string{"D1": " []"}},
		{"cases in columns", "Parameter | Hot | Cold | Unit\nAmbient | 50 | -10 | °C", nil, map[string]string{"B2": "Hot: ambient [°C]", "C2": "Cold: ambient [°C]"}},
		{"groups of columns", " | Idle | | Busy |\nLoad | Current (A) | Power (W) | Current (A) | Power (W)\nRadio | 1 | 2 | 3 | 4", []string{"B1:C1", "D1:E1"},
			map[string]string{"C3": "Radio: idle power [W]", "D3": "Radio: busy current [A]"}},
		{"a banner within a table", "Part | Mass (kg)\nStructure |\nFrame | 2\nPower |\nCell | 1", []string{"A2:B2", "A4:B4"}, map[string]string{"B5": "Cell: mass [kg]"}},
		{"a series", "State | Time (s) | Level (V)\nOn | 0 | 1\nOn | 1 | 2", nil, map[string]string{"C3": "Level [V]"}},
		{"a total of another kind", "Pin | Typical current (mA) | Peak current (mA)\nCore | 1 | 2\nTotal power | =B2*3 | =C2*3 | [mW]", nil, map[string]string{"B3": "Typical current: total power [mW]"}},
	} {
		w := booktest.Build(c.sheet)
		for _, merge := range c.merges {
			w.Sheets[0].Merges = append(w.Sheets[0].Merges, booktest.Area(merge))
		}
		r := reader(t, w)
		for address, want := range c.want {
			if got := show(r.Of(cellAt(r, 0, address))); got != want {
				t.Errorf("%s: %s is %q, want %q", c.name, address, got, want)
			}
		}
	}
}

func TestADefinedNameAndAFormatNameACell(t *testing.T) {
	w := booktest.Build("12\n\n\n\n\nHeater (kW) | 0.5")
	w.Names = []sdk.DefinedName{{Name: "frame_mass_kg", Formula: "Sheet1!$A$1"}}
	booktest.Strip(w, 0, "B6").Unit = "W"
	r := reader(t, w)
	if named, formatted := show(r.Of(cellAt(r, 0, "A1"))), show(r.Of(cellAt(r, 0, "B6"))); named != "frame mass [kg]" || formatted != "Heater [W]" {
		t.Errorf("got %q and %q", named, formatted)
	}
}

func TestHiddenWordsNameNothing(t *testing.T) {
	w := booktest.Build("Part | Secret (kg)\nZebra | 2")
	booktest.Strip(w, 0, "A2").Hidden, booktest.Strip(w, 0, "B1").Hidden = true, true
	r := reader(t, w)
	if got := show(r.Of(cellAt(r, 0, "B2"))); got != " []" {
		t.Errorf("got %q", got)
	}
}

func TestNamesakesAreToldApart(t *testing.T) {
	r := reader(t, booktest.Build("# Radio\nUplink\nGain | 13 | dB\n\nDownlink\nGain | 2 | dB\nLoss | 1 | dB", "# Cable\nLoss | 3 | dB"))
	cells := []*calc.Cell{cellAt(r, 0, "B2"), cellAt(r, 0, "B5"), cellAt(r, 0, "B6"), cellAt(r, 1, "B1")}
	r.TellApart(cells)
	for i, want := range []string{"Uplink: Gain [dB]", "Downlink: Gain [dB]", "Radio: Loss [dB]", "Cable: Loss [dB]"} {
		if got := show(r.Of(cells[i])); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
