package blockkit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
)

var userID = regexp.MustCompile(`^[UW][A-Z0-9]{2,20}$`)

// A writer words a card's parts. Every line starts with words or a sign of its
// own, and every string of the card passes through quote or name.
type writer struct {
	card.Card

	home  string
	limit int
}

func (w writer) quote(s string) string { return escape(s, w.limit) }
func (w writer) name(s string) string  { return escape(s, min(w.limit, 160)) }

// parts returns everything on the card, in reading order.
func (w writer) parts() []*part {
	wrong, computed, right := w.rows()
	return []*part{
		{noun: "status note", items: w.status()},
		{noun: "change", items: w.change()},
		{noun: "problem", items: append(w.lines("*Error:* ", w.Said(card.Error)...), w.lines("*Conflict:* ", w.Said(card.Conflict)...)...)},
		{noun: "unconfirmed change", most: 3, items: w.unconfirmed()},
		{noun: "answer", items: w.lines("*Answer:* ", w.Answer)},
		{noun: "consequence", rank: useful, items: w.lines("*Why it matters:* ", w.WhyItMatters)},
		{noun: "question", items: w.questions()},
		{noun: "next step", rank: useful, items: w.resolution()},
		{noun: "wrong result", rank: useful, items: wrong},
		{noun: "computed value", rank: useful, items: computed},
		{noun: "met limit", rank: useful, most: 8, items: w.limits()},
		{noun: "correct result", rank: background, small: true, most: 8, items: right},
		{noun: "tally", items: w.lines("*Checked:* ", w.Tally)},
		{noun: "unchecked item", title: "*Not checked*", items: w.lines("• ", w.Said(card.Unchecked)...)},
		{noun: "note", rank: background, small: true, items: w.lines("*Note:* ", w.Said(card.Note)...)},
		{noun: "assumption", rank: useful, small: true, items: w.lines("*Assumed:* ", w.Assumptions...)},
		{noun: "inference", rank: background, small: true, items: w.lines("*Inferred:* ", w.Inferred...)},
		{noun: "notice", rank: useful, small: true, items: w.lines("*Notice:* ", w.Notices...)},
		{noun: "proposed edit", most: 8, items: w.proposals()},
		{noun: "source", rank: useful, small: true, title: "*Sources*", items: w.sources()},
		{noun: "run", rank: background, small: true, items: w.otherRuns()},
		{noun: "button", most: maxButtons, items: w.buttons()},
	}
}

func (w writer) lines(lead string, texts ...string) []item {
	var items []item
	for _, text := range texts {
		if text = w.quote(text); text != "" {
			items = append(items, item{text: lead + text})
		}
	}
	return items
}

func (w writer) status() []item {
	if banner(w.Card) == "" {
		return nil
	}
	return w.lines("*"+w.name(banner(w.Card))+":* ", cmp.Or(w.StatusNote, "This card is no longer live."))
}

func (w writer) change() []item {
	text := joined(" ", after("*Changed:* ", w.quote(w.Change)), after("*Replaces:* ", w.name(w.Supersedes)))
	if text == "" {
		return nil
	}
	return []item{{text: text}}
}

func (w writer) questions() []item {
	items := make([]item, len(w.Questions))
	for i, q := range w.Questions {
		lead, owner := "*Question*", w.name(q.To)
		if q.Carried {
			lead = "*Question, still open*"
		} else if w.Status == card.Live && userID.MatchString(q.ToID) {
			owner = "<@" + q.ToID + ">"
		}
		items[i].text = lead + after(" for ", owner) + ": " + w.quote(q.Ask)
	}
	return items
}

func (w writer) resolution() []item {
	if slices.ContainsFunc(w.Questions, func(q card.Question) bool { return q.Ask == w.Resolution }) {
		return nil
	}
	return w.lines("*Resolution:* ", w.Resolution)
}

// rows keeps values with no verdict apart, so that they never read as passed.
func (w writer) rows() (wrong, computed, right []item) {
	for _, row := range w.Rows {
		text := w.name(row.Label) + ": " + w.name(row.ComputedText)
		if row.PrintedText != "" {
			text = w.name(row.Label) + ": printed " + w.name(row.PrintedText) + ", computed " + w.name(row.ComputedText)
		}
		if row.Passes != nil && !*row.Passes {
			text += ", fails its check"
		}
		text += code(" · ", w.name(row.RunID))
		switch {
		case row.Wrong():
			wrong = append(wrong, item{text: "✗ " + text})
		case row.Matches == nil && row.Passes == nil:
			computed = append(computed, item{text: "• " + text})
		default:
			right = append(right, item{text: "✓ " + text})
		}
	}
	return wrong, computed, right
}

// limits lists those that hold. A broken one has its error.
func (w writer) limits() (held []item) {
	for _, l := range w.Limits {
		if l.Holds {
			held = append(held, item{text: "✓ " + w.quote(l.Text)})
		}
	}
	return held
}

// otherRuns lists the runs that no row names.
func (w writer) otherRuns() []item {
	var items []item
	for _, run := range w.Runs {
		if !slices.ContainsFunc(w.Rows, func(row card.Row) bool { return row.RunID == run.RunID }) {
			items = append(items, item{text: "*Run:*" + code(" ", w.name(run.RunID))})
		}
	}
	return items
}

func (w writer) proposals() []item {
	items := make([]item, len(w.Proposals))
	for i, p := range w.Proposals {
		items[i] = item{text: "*Proposed edit*" + after(", ", w.name(p.Status)) + ": " + w.quote(p.Text), buttons: p.Buttons}
	}
	return items
}

func (w writer) sources() []item {
	const shortHash = 12
	items := make([]item, len(w.Sources))
	for i, s := range w.Sources {
		what := w.name(s.ID)
		if s.Kind == "message" {
			what = cmp.Or(w.name(s.Author), what)
		}
		var quote string
		if s.Quote != "" {
			quote = "“" + w.name(s.Quote) + "”"
		}
		hash := code("", w.name(s.SHA256[:min(len(s.SHA256), shortHash)]))
		items[i].text = "• " + joined(" · ", what, w.name(s.Locator), quote, hash, w.link(s.Link))
	}
	return items
}

func (w writer) link(url string) string {
	if !leadsHome(url, w.home) {
		return ""
	}
	return "<" + strings.ReplaceAll(url, "&", "&amp;") + "|open>"
}

func (w writer) buttons() []item {
	items := make([]item, len(w.Buttons))
	for i := range items {
		items[i].buttons = w.Buttons[i : i+1]
	}
	return items
}

// after returns s behind lead, or nothing if s is empty.
func after(lead, s string) string {
	if s == "" {
		return ""
	}
	return lead + s
}

func code(lead, s string) string {
	if s == "" {
		return ""
	}
	return lead + "`" + s + "`"
}

func joined(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), separator)
}
