package cli

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
)

func newReview(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review FILE|FOLDER...",
		Short: "Review documents together, and print their card",
		Long:  "Review documents together, and print their card. The documents and the card are stored until threadrev forget erases them.",
		Args:  cobra.MinimumNArgs(1),
	}
	s.modelFlag(cmd)
	format := formatFlag(cmd, "sarif")
	fail := cmd.Flags().Bool("fail", false, "exit 1 if there is a discrepancy, or a file or a checker failed")
	all := cmd.Flags().Bool("all", false, "add the card's details: every result, source and run")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, err := findDocuments(args)
		if err != nil {
			return err
		}
		var engine *conversation.Engine
		return s.assemble(cmd, func(ctx context.Context) error {
			found, err := reviewFiles(ctx, engine, nameFiles(files, format.chosen == "sarif"))
			if err != nil {
				return err
			}
			c := found.Show()
			var result any = map[string]any{"findings": []card.Card{c}}
			if format.chosen == "sarif" {
				result = card.SARIF(c)
			}
			layout := terminal()
			layout.All = *all
			if err := format.print(cmd, result, func(w io.Writer) { printCard(w, layout, "", c) }); err != nil {
				return err
			}
			if *fail && c.Fails() {
				return errFailed
			}
			return nil
		}, new(warmCalculator), &engine)
	}
	return cmd
}

// A warmCalculator has begun to load, which then overlaps with opening the
// store and reading the documents.
type warmCalculator struct{}

func preloadCalculator(set *policy.Set, box *sandbox.Sandbox) warmCalculator {
	if set.Calculator != "" {
		box.Preload(set.Checkers[set.Calculator].Module)
	}
	return warmCalculator{}
}

func reviewFiles(ctx context.Context, engine *conversation.Engine, files []file) (*finding.Finding, error) {
	bar := newProgress("Reviewing", len(files)+1)
	defer bar.finish()
	if by := engine.Reviewer; by.Policies.Recalculator != "" && slices.ContainsFunc(files, func(f file) bool { return document.IsWorkbook(f.path) }) {
		by.Sandbox.Preload(by.Policies.Checkers[by.Policies.Recalculator].Module)
	}
	batch := &fileBatch{engine: engine}
	var found *finding.Finding
	err := batch.keepAll(ctx, files, bar.step)
	if err == nil {
		found, err = engine.Runner.ReviewAlone(ctx, batch.files)
	}
	if err != nil {
		// forget finds a file by its review, and this one may have ended before it was stored.
		return nil, errors.Join(err, batch.erase(context.WithoutCancel(ctx)))
	}
	return found, nil
}
