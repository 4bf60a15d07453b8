package cli

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

func newRecords(s *settings) *cobra.Command {
	cmd := &cobra.Command{Use: "records", Short: "List snapshots, decisions, accepted remarks and sign-offs, as Markdown or JSON", Args: cobra.NoArgs}
	format, only := formatFlag(cmd, "markdown"), threadFlag(cmd)
	private := cmd.Flags().Bool("private", false, "include private channels and direct messages")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var db *store.Store
		return s.assemble(cmd, func(ctx context.Context) error {
			records := []record{}
			for r, err := range db.Records(ctx, *only) {
				if err != nil {
					return err
				}
				now, err := db.Channel(ctx, r.Channel.ID)
				if err != nil {
					return err
				}
				if !*private && (r.Channel.Private || now != nil && now.Private) {
					continue
				}
				listed, err := withCard(ctx, db, r)
				if err != nil {
					return err
				}
				records = append(records, listed)
			}
			if format.chosen == "markdown" {
				format.chosen = "text"
			}
			return format.print(cmd, map[string]any{"records": records}, func(w io.Writer) {
				fmt.Fprintln(w, "# Records")
				for _, r := range records {
					writeRecord(w, r)
				}
			})
		}, &db)
	}
	return cmd
}

// A record is listed with what it refers to on its card.
type record struct {
	thread.Record

	Accepted string       `json:"remark,omitempty"`
	Inputs   []card.Input `json:"inputs,omitempty"`
	// Standing is the verdict of a card that was signed off.
	Standing string `json:"headline,omitempty"`
}

func withCard(ctx context.Context, db *store.Store, r thread.Record) (record, error) {
	listed := record{Record: r}
	if r.Finding == "" {
		return listed, nil
	}
	f, err := db.Finding(ctx, r.Finding)
	if f == nil {
		return listed, err
	}
	if c := f.Show(); r.Type == thread.SignOff {
		listed.Inputs, listed.Standing = c.Watching, c.Headline
	} else if remark := c.Remark(r.Remark); remark != nil {
		listed.Accepted = remark.Text
	}
	return listed, nil
}

func writeSignOff(w io.Writer, r record) {
	fmt.Fprintf(w, "- Card %s: %s\n", r.Finding, inert(r.Standing))
	for _, d := range r.Documents {
		fmt.Fprintf(w, "- Document: %s, SHA-256 %s\n", inert(d.Name), d.SHA256)
	}
	for _, in := range r.Inputs {
		fmt.Fprintf(w, "- Input: %s\n", inert(in.String()))
	}
}

// The words for a record's text, and for its end.
var (
	textLeads = map[string]string{thread.Decision: "Decision", thread.Acceptance: "Reason", thread.SignOff: "Note"}
	endings   = map[string]string{thread.Acceptance: "Reopened", thread.SignOff: "Lapsed"}
)

func writeRecord(w io.Writer, r record) {
	fmt.Fprintf(w, "\n## %s: %s\n\n", r.ID, strings.TrimSpace(r.Kind+" "+r.Type))
	fmt.Fprintf(w, "%s, in %s, %s\n\n", inert(r.By.String()), inert(r.Channel.String()), linked(r.At, r.Link))
	if !r.Ended.IsZero() {
		fmt.Fprintf(w, "**%s** on %s.\n\n", endings[r.Type], linked(r.Ended, ""))
	}
	if r.Accepted != "" {
		fmt.Fprintf(w, "Remark: %s\n\n", inert(r.Accepted))
	}
	if r.Text != "" {
		fmt.Fprintf(w, "%s: %s\n", textLeads[r.Type], inert(r.Text))
	}
	if r.Type == thread.SignOff {
		writeSignOff(w, r)
	}
	if r.Rationale != "" {
		fmt.Fprintf(w, "\nWhy: %s\n", inert(r.Rationale))
	}
	for _, q := range r.Messages {
		fmt.Fprintf(w, "- **%s**, %s: %s\n", inert(q.Author.String()), linked(q.TS.Time(), q.Link), inert(strings.Join(append([]string{q.Text}, q.Files...), " | ")))
	}
	if r.More > 0 {
		fmt.Fprintf(w, "\n+%d more\n", r.More)
	}
}

var markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&~$]")

// inert keeps people's text from becoming markup. It never starts a line, so
// only the inline kinds need escaping.
func inert(text string) string { return markup.ReplaceAllString(card.Printable(text), `\$0`) }

func linked(at time.Time, link string) string {
	if link == "" {
		return at.Format("2006-01-02 15:04 MST")
	}
	return fmt.Sprintf("[%s](<%s>)", at.Format("2006-01-02 15:04 MST"), card.Printable(link))
}
