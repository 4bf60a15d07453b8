package console

import (
	"fmt"
	"html/template"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// formats are the functions that templates can call. All return plain text, so
// that html/template escapes whatever people have written.
var formats = template.FuncMap{
	"age": func(t time.Time) string { return lasting(time.Since(t)) },
	"ago": ago, "plural": plural, "count": count, "percent": percent, "initials": initials,
	"stamp": func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") },
	"clock": clock, "verdict": verdictOf, "thread": threadLink,
	"spaced": strings.NewReplacer("_", " ").Replace,
	"iso":    func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
	"short":  func(digest string) string { return digest[:min(len(digest), 12)] },
	"size":   size, "join": strings.Join, "graph": graphLink,
	"sections": func() []option { return sections },
}

// lasting gives a duration in its largest whole unit.
func lasting(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "under a minute"
	case d < time.Hour:
		return plural(int(d.Minutes()), "minute")
	case d < 24*time.Hour:
		return plural(int(d.Hours()), "hour")
	}
	return plural(int(d.Hours()/24), "day")
}

func ago(t time.Time) string {
	switch d := time.Since(t); {
	case d < -time.Minute || d > 30*24*time.Hour:
		return t.UTC().Format("2 Jan 2006")
	case d < time.Minute:
		return "just now"
	default:
		return lasting(d) + " ago"
	}
}

func clock(t time.Time) string { return t.UTC().Format("2 Jan 15:04:05") }

func count(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

// percent never rounds a part to none or to all.
func percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	switch share := 100 * float64(part) / float64(whole); {
	case part > 0 && share < 0.5:
		return "<1 %"
	case part < whole && share >= 99.5:
		return ">99 %"
	default:
		return fmt.Sprintf("%.0f %%", share)
	}
}

func size(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d kB", (bytes+1023)>>10)
	}
	return strconv.FormatFloat(float64(bytes*10>>20)/10, 'f', -1, 64) + " MB"
}

func initials(p chat.Person) string {
	var letters []rune
	for word := range strings.FieldsSeq(p.String()) {
		letters = append(letters, []rune(word)[0])
	}
	return strings.ToUpper(string(letters[:min(len(letters), 2)]))
}

// clip puts text on one line of at most so many runes.
func clip(text string, most int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > most {
		return strings.TrimSpace(string(runes[:most-1])) + "…"
	}
	return string(runes)
}

func findingLink(id string) string { return "/findings/" + url.PathEscape(id) }

func runLink(id string) string { return "/runs/" + url.PathEscape(id) }

func documentLink(key string) string { return (&url.URL{Path: "/documents/" + key}).EscapedPath() }

func threadLink(t chat.Thread) string {
	return "/threads/" + url.PathEscape(t.Channel) + "/" + string(t.TS)
}

// quantityLink leads to the design of a card's thread, with a quantity chosen.
func quantityLink(finding, id string) string {
	return "/design?" + url.Values{"card": {finding}, "q": {id}}.Encode()
}

// graphLink leads to a thread's graph, with a message chosen unless that is empty.
func graphLink(t chat.Thread, message string) string {
	query := url.Values{"thread": {t.String()}}
	if message != "" {
		query.Set("message", message)
	}
	return "/graph?" + query.Encode()
}
