package cli

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/slack/export"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

func newImport(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import EXPORT",
		Short: "Index a Slack export, as a ZIP file or a folder",
		Long:  "Index a Slack export, as a ZIP file or a folder. Importing it again changes nothing. A damaged file is reported by name, and the rest are imported. It counts what it leaves out, by kind. It exits 1 if it could read no message.",
		Args:  cobra.ExactArgs(1),
	}
	format := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		archive, err := export.Open(args[0])
		if err != nil {
			return err
		}
		defer archive.Close()
		var engine *conversation.Engine
		return s.assemble(cmd, func(ctx context.Context) error {
			build, err := buildDigest()
			if err == nil {
				err = engine.Indexer.BeginImport(ctx, build)
			}
			if err != nil {
				return err
			}
			result, err := importExport(ctx, engine.Reviewer.Index, archive)
			if err == nil && result.Added+result.Updated > 0 {
				err = engine.Indexer.Imported(ctx)
			}
			if err != nil {
				return err
			}
			for _, damage := range result.Damaged {
				fmt.Fprintln(cmd.ErrOrStderr(), "threadrev: skipped:", card.Printable(damage))
			}
			err = format.print(cmd, result, result.write)
			if err == nil && result.indexed()+result.Unheard == 0 {
				fmt.Fprintln(cmd.ErrOrStderr(), "threadrev: no message could be read from", card.Printable(args[0]))
				return errFailed
			}
			return err
		}, &engine)
	}
	return cmd
}

type imported struct {
	workspace.Tally
	export.Census

	Damaged []string `json:"damaged"`
}

func (r imported) indexed() int { return r.Added + r.Updated + r.Known }

func (r imported) write(w io.Writer) {
	fmt.Fprintf(w, "%s added, %d updated, %d already known; %s skipped.\n",
		count(r.Added, "message"), r.Updated, r.Known, count(len(r.Damaged), "damaged file"))
	if r.Records == r.indexed() {
		return
	}
	var notices []string
	for _, subtype := range slices.Sorted(maps.Keys(r.NoticeTypes)) {
		notices = append(notices, fmt.Sprintf("%d %s", r.NoticeTypes[subtype], card.Printable(subtype)))
	}
	fmt.Fprintf(w, "Left out, %d of %s:\n", r.Records-r.indexed(), count(r.Records, "record"))
	for _, kind := range []struct {
		n          int
		noun, rest string
	}{
		{r.Bots, "message", "from bots and apps"},
		{r.Notices, "notice", "from Slack: " + strings.Join(notices, ", ")},
		{r.Commands, "command", "to Rev"},
		{r.Unheard, "message", "from channels where Rev hears only mentions"},
		{r.Unchanged, "edit", "that changed no words"},
		{r.Incomplete, "record", "with no time or no author"},
	} {
		if kind.n > 0 {
			fmt.Fprintln(w, " ", count(kind.n, kind.noun), kind.rest)
		}
	}
}

func importExport(ctx context.Context, index *workspace.Index, archive *export.Export) (imported, error) {
	bar := newProgress("Importing", archive.Len())
	defer bar.finish()
	damaged := []string{}
	tally, err := index.Import(ctx, func(yield func(chat.Message) bool) {
		for day, err := range archive.Days() {
			if bar.step(); err != nil {
				damaged = append(damaged, err.Error())
			}
			for _, m := range day {
				if !yield(m) {
					return
				}
			}
		}
	})
	return imported{tally, archive.Census(), damaged}, err
}
