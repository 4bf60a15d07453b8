package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/repository"
	"github.com/threadrev/threadrev/engine/internal/reviewing"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/plugins"
)

// reviewFlags are those of the review command.
type reviewFlags struct {
	each, store, fail, all bool
	base, stdinName        string
	failOn                 []string
	format, fix            *format
}

// inRepository reports whether the files are chosen, named and reported as a repository's.
func (o *reviewFlags) inRepository() bool { return o.each || o.base != "" }

var faultClasses = []string{"error", "conflict", "limit", "unchecked"}

func newReview(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review FILE|FOLDER|-...",
		Short: "Review documents, together or each by itself",
		Long: "Review documents together, and print their card. The documents and the card are stored until threadrev forget erases them.\n\n" +
			"With --each or --base, review a repository as its " + repository.ConfigFile + " says, print a line for each fault, and store nothing.",
		Example: `  threadrev review report.docx
  threadrev review --each --base origin/main --fail docs
  threadrev review --each --fix=patch | git apply`,
	}
	s.modelFlag(cmd)
	o, flags := &reviewFlags{format: formatFlag(cmd, "sarif", "github"), fix: &format{choices: []string{"copies", "patch"}}}, cmd.Flags()
	flags.BoolVar(&o.each, "each", false, "give each file, or each design, a finding of its own")
	flags.StringVar(&o.base, "base", "", "report only what is new since a Git `revision`")
	flags.BoolVar(&o.store, "store", false, "store the findings of --each or --base, so that verify can repeat them")
	flags.BoolVar(&o.fail, "fail", false, "exit 1 if there is a discrepancy, or a file or a checker failed")
	flags.StringSliceVar(&o.failOn, "fail-on", nil, "exit 1 on these `kinds` of fault: "+strings.Join(faultClasses, ", "))
	flags.BoolVar(&o.all, "all", false, "add the card's details: every result, source and run")
	flags.StringVar(&o.stdinName, "stdin-name", "stdin.md", "the file `name` for -, whose extension gives its format")
	flags.VarPF(o.fix, "fix", "", "write the proposed edits to copies, or print them as a patch").NoOptDefVal = "copies"
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if flags.Changed("base") && o.base == "" {
			return errors.New("--base needs a revision")
		} else if o.inRepository() {
			return nil
		}
		return cobra.MinimumNArgs(1)(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := o.check(); err != nil {
			return err
		}
		plan, err := o.plan(cmd, s, args)
		if err != nil {
			return err
		}
		defer plan.close()
		s.ephemeral = o.inRepository() && !o.store
		return s.withDesks(cmd, func(ctx context.Context, desks *desks) error {
			outcomes, err := plan.run(ctx, desks)
			if err != nil {
				return err
			}
			return o.report(cmd, outcomes)
		})
	}
	return cmd
}

func (o *reviewFlags) check() error {
	for i, class := range o.failOn {
		if o.failOn[i] = strings.ToLower(strings.TrimSpace(class)); !slices.Contains(faultClasses, o.failOn[i]) {
			return fmt.Errorf("--fail-on takes %s, and not %q", strings.Join(faultClasses, ", "), class)
		}
	}
	if o.fail {
		o.failOn = append(o.failOn, "error", "conflict", "limit")
	}
	if o.fix.chosen == "patch" && o.format.chosen != "text" {
		return errors.New("--fix=patch takes the place of the report, so it cannot go with --format")
	}
	return nil
}

// A warmCalculator has begun to load, which then overlaps with loading the policies and opening the store.
// They could name another, but to wait for them would cost every other review.
type warmCalculator struct{}

func preloadCalculator(box *sandbox.Sandbox) warmCalculator {
	m := plugins.Builtin()[plugins.Calculator]
	box.Preload(sandbox.Embedded(m.SHA256, m.Code))
	return warmCalculator{}
}

// reviewFiles returns the finding of some files, and its card with their waivers applied.
func reviewFiles(ctx context.Context, engine *conversation.Engine, files []file, terms reviewing.Terms, step func()) (*finding.Finding, card.Card, error) {
	if by := engine.Reviewer; by.Policies.Recalculator != "" && slices.ContainsFunc(files, func(f file) bool { return document.IsWorkbook(f.name) }) {
		by.Sandbox.Preload(by.Policies.Checkers[by.Policies.Recalculator].Module)
	}
	batch := &fileBatch{engine: engine}
	var found *finding.Finding
	err := batch.keepAll(ctx, files, step)
	if err == nil {
		found, err = engine.Runner.ReviewAlone(ctx, batch.files, terms)
	}
	if err != nil {
		// forget finds a file by its review, and this one may have ended before it was stored.
		return nil, card.Card{}, errors.Join(err, batch.erase(context.WithoutCancel(ctx)))
	}
	shown := found.Show()
	repository.Waive(&shown, batch.waivers)
	return found, shown, nil
}
