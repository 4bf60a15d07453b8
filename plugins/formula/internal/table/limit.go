package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
)

// A Limit is a requirement in a table.
type Limit struct {
	requirement.Requirement
	Values []*expr.Figure // the cells of its row that it bounds, or none if its subject is elsewhere
	Chosen bool           // the bound is what is provided to cover them
}

const severalColumns = "the limit could apply to more than one column"

// Limits returns what the cells of the table require.
func (g *Grid) Limits(r *requirement.Reader) (limits []Limit) {
	setting := r.Setting
	defer func() { r.Setting = setting }()
	var headings []requirement.Heading
	titled := g.first > g.top && (requirement.MayBound(g.blocks[g.first-1].Text) || slices.ContainsFunc(g.columns, func(c column) bool { return naming.HasWord(c.title, "capacity") }))
	for row := g.first; row < g.end; row++ {
		b := &g.blocks[row]
		if !notation.HasDigit(b.Text) || !titled && setting < requirement.Named && !requirement.MayBound(b.Text) {
			continue
		}
		for c := len(headings); c < len(g.columns); c++ {
			headings = append(headings, r.Heading(cmp.Or(g.columns[c].name, g.columns[c].title)))
		}
		for c, cell := range b.Cells {
			identifier := c == 0 && len(b.Cells) > 1 && !strings.Contains(g.text(row, c), " ") // REQ-12
			if !notation.HasDigit(g.text(row, c)) || g.isIndex(c) || identifier {
				continue
			}
			if r.Setting = setting; g.titled(c, "requirement", "requirements", "criterion", "criteria", "constraint") {
				r.Setting = requirement.Demanded
			}
			if bounds := r.Cell(row, b.Text, cell.Start, cell.End); bounds != nil && c != g.subjectColumn(row) {
				limits = g.addLimit(limits, r, headings, row, c, bounds)
				continue
			}
			for _, q := range r.Read(row, b.Text, cell.Start, cell.End) {
				if q.Points || q.Force >= requirement.Named || q.Force == requirement.Rated || g.titled(c, "check", "checks") {
					limits = append(limits, Limit{Requirement: q}) // and not the condition of a rule: "T > 70 °C | throttle"
				}
			}
		}
	}
	return limits
}

// IsSpecification reports whether the table gives nothing but bounds, and its rows are numbered or are all that
// its document says. It then lists requirements, with no heading to say so.
func (g *Grid) IsSpecification(r *requirement.Reader) bool {
	bounds, numbered, named := false, false, false
	for c := range g.columns {
		switch heading := r.Heading(cmp.Or(g.columns[c].name, g.columns[c].title)); {
		case g.titled(c, "id", "req"), g.isIndex(c) && !g.titled(c, "item", "line"):
			numbered = true
		case g.titled(c, "parameter", "quantity", "characteristic", "property", "metric", "item", "name", "description"):
			named = true
		case g.sample(c) != nil:
			if force, titled := heading.Force(); !titled || force == requirement.Rated {
				return false
			}
			bounds = true
		}
	}
	alone := g.top == 0 && g.end == len(g.blocks)
	return bounds && named && (numbered || alone)
}

// subjectColumn returns the first cell of a row that is words and no identifier, or -1.
func (g *Grid) subjectColumn(row int) int {
	c := g.labelColumn(row)
	identifier := c >= 0 && notation.HasDigit(g.text(row, c)) && (g.isIndex(c) || g.titled(c, "id", "req"))
	if identifier && hasLetter(g.text(row, c+1)) && !g.isFigured(row, c+1) {
		return c + 1
	}
	return c
}

// addLimit adds the limit that a cell sets, if its own signs, its column or its row make a bound of it.
func (g *Grid) addLimit(limits []Limit, r *requirement.Reader, headings []requirement.Heading, row, c int, bounds []requirement.Bound) []Limit {
	column := &headings[c]
	force, titled := column.Force()
	plain := bounds[0].Relation == ""
	text := g.text(row, g.subjectColumn(row))
	if plain && !titled && !g.isProvided(c) && !requirement.MayBound(text) {
		return limits
	}
	if titled && force == requirement.Extreme && g.IsData() && r.Setting < requirement.Named {
		return limits // in a long log, a maximum is one that was reached
	}
	if _, rest, ok := trailingUnit(text); ok && strings.ContainsAny(text, "([") {
		text = rest
	}
	label := r.Heading(text)
	g.supplyUnits(bounds, row, c)
	l := Limit{Requirement: requirement.Requirement{Subject: label.Subject, Bounds: bounds, Force: force, Block: row, End: len(g.blocks[row].Text)}}
	if result := g.calculated[row]; result != nil && !plain && !titled {
		// Beside a working, "≤ 16 kN" bounds its result under any heading.
		l.Force, l.Values = max(requirement.Named, r.Setting), []*expr.Figure{result}
		return append(limits, l)
	}
	if len(column.Name.Words) > 0 || column.Name.Kind != "" {
		l.Text, l.Name = label.Text+" "+column.Text, column.Name.With(naming.Words(label.Text)...)
	}
	if titled || g.isProvided(c) {
		l.Values, l.Doubt = g.bounded(headings, row, c, bounds)
	}
	rowForce, rowTitled := label.Force()
	holdsValues := len(g.columns) == 2 || g.isValue(c)
	describes := len(bounds) > 1 || g.columns[c].title != "" && !g.isValue(c) // a range, or a cell under some other heading
	switch {
	case !titled && g.isProvided(c):
		if l.Values == nil || !plain {
			return limits
		}
		l.Chosen, l.Force, bounds[0].Relation = true, requirement.Named, "<="
		return append(limits, l)
	case column.IsWanted() && plain && l.Values == nil && g.hasProvision(headings):
		return limits // it is the need that another column covers
	case plain && titled && (!column.IsWanted() || !rowTitled):
		bounds[0].Relation, l.Wanted = column.Relation(&l.Name), column.IsWanted()
	case plain && rowTitled && (titled || holdsValues):
		bounds[0].Relation, l.Wanted, l.Force = label.Relation(&l.Name), label.IsWanted(), max(force, rowForce)
	case plain, text == "", !titled && r.Setting < requirement.Named && describes:
		return limits
	case !titled:
		l.Force = max(requirement.Extreme, rowForce)
	}
	if l.Force != requirement.Rated {
		l.Force = max(l.Force, r.Setting)
	}
	return append(limits, l)
}

// supplyUnits gives the bare figures of a cell the unit of their row or column.
func (g *Grid) supplyUnits(bounds []requirement.Bound, row, c int) {
	for i := range bounds {
		b := &bounds[i]
		f := g.figure(row, c)
		same := f != nil && b.Figure != nil && f.Start == b.Figure.Start
		if same && b.By == nil && (!f.Bare() || b.Relation == "") {
			b.Figure = f
		}
		for _, f := range [...]*expr.Figure{b.Figure, b.By} {
			if f != nil && f.Bare() && (f == b.Figure || len(bounds) > 1) {
				g.supplyRowUnit(f, row, c)
			}
		}
	}
}

// supplyRowUnit also looks where only a table of limits has its unit: in the label, or at the end of the row.
func (g *Grid) supplyRowUnit(f *expr.Figure, row, c int) {
	if g.supplyUnit(f, row, c); !f.Bare() {
		return
	}
	label := g.text(row, g.subjectColumn(row))
	if u, _, ok := trailingUnit("(" + g.text(row, g.unitsColumn) + ")"); ok {
		f.Unit = u
	} else if u, _, ok := trailingUnit(label); ok && strings.ContainsAny(label, "([") {
		f.Unit = u
	}
}

// bounded returns the figures of a row that column c bounds. There are several if the columns are cases, such as "Hot" and "Cold".
func (g *Grid) bounded(headings []requirement.Heading, row, c int, bounds []requirement.Bound) (values []*expr.Figure, doubt string) {
	bound, best, cases := cmp.Or(bounds[0].Figure, bounds[0].By), 0, false
	for other := range g.blocks[row].Cells {
		f := g.figure(row, other)
		if other == c || f == nil || bound == nil {
			continue
		}
		if g.isIndex(other) || other == g.subjectColumn(row) {
			continue
		}
		if f.Bare() {
			f = new(*f)
			g.supplyRowUnit(f, row, other)
		}
		if f.Unit.Dimension != bound.Unit.Dimension || f.Bare() != bound.Bare() && !f.Unit.Dimension.IsZero() {
			continue
		}
		name := &headings[other].Name
		isCase := name.Kind == "" && name.Side() == 0
		if score := g.answers(headings, c, other); score > best {
			values, best, cases = append(values[:0], f), score, isCase
		} else if score == best && score > 0 {
			values, cases = append(values, f), cases && isCase
		}
	}
	if len(values) > 1 && !cases {
		return nil, severalColumns
	}
	return values, ""
}

// answers scores a column as the one that column c bounds. It is 0 if it cannot be.
func (g *Grid) answers(headings []requirement.Heading, c, other int) int {
	bound, name := &headings[c], &headings[other]
	force, titled := name.Force()
	boundForce, boundTitled := bound.Force()
	needed := name.IsWanted() && g.titled(other, "required", "req") || g.titled(other, "demand", "needed", "need", "load", "applied")
	nameless := len(bound.Name.Words) == 0 && bound.Name.Kind == ""
	peak := force == requirement.Extreme && boundForce > force && name.Relation(&name.Name) == bound.Relation(&name.Name)
	switch {
	case !boundTitled && needed:
		return 3
	case !boundTitled, titled && !peak && (!needed || bound.IsWanted()), bound.IsWanted() && g.isProvided(other):
		return 0
	case g.titled(other, "typ", "typical", "nom", "nominal", "margin", "headroom", "spare", "remaining", "qty", "count", "tolerance", "step", "default", "previous", "old", "before"),
		boundForce == requirement.Extreme && len(naming.States(g.columns[other].title)) > 0:
		return 0
	case !nameless && bound.Name.Fit(&name.Name, func(string) bool { return false }) == naming.Same:
		return 4
	case needed, other == g.workings.result, g.titled(other, "value", "actual", "result", "calculated", "computed", "predicted", "measured", "estimate", "estimated", "achieved", "design", "used", "total", "analysis"):
		return 3
	case nameless && peak:
		return 2
	case nameless, bound.Name.Fit(&name.Name, func(string) bool { return false }) != naming.None:
		return 1
	}
	return 0
}

// isProvided reports whether a column gives what there is to meet a need.
func (g *Grid) isProvided(c int) bool {
	return g.titled(c, "provided", "available", "installed", "selected", "chosen", "capacity", "provisioned", "fitted")
}

// hasProvision reports whether some column covers a need: by what is provided, or by a rating.
func (g *Grid) hasProvision(headings []requirement.Heading) bool {
	for c := range headings {
		if _, titled := headings[c].Force(); g.isProvided(c) || titled && !headings[c].IsWanted() {
			return true
		}
	}
	return false
}
