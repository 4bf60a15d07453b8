package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/threadrev/threadrev/engine/card"
	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/conversation"
	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/policy"
	"github.com/threadrev/threadrev/engine/sandbox"
	"github.com/threadrev/threadrev/engine/workspace"
)

func newReview(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review FILE|FOLDER...",
		Short: "Review documents together, and print their card",
		Args:  cobra.MinimumNArgs(1),
	}
	s.modelFlag(cmd)
	format := formatFlag(cmd, "sarif")
	fail := cmd.Flags().Bool("fail", false, "exit 1 if there is a discrepancy")
	all := cmd.Flags().Bool("all", false, "list every result that was reproduced")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, err := findDocuments(args)
		if err != nil {
			return err
		}
		var engine *conversation.Engine
		return s.assemble(cmd, func(ctx context.Context) error {
			c, err := reviewFiles(ctx, engine, nameFiles(files, format.chosen == "sarif"))
			if err != nil {
				return err
			}
			var result any = map[string]any{"findings": []card.Card{c}}
			if format.chosen == "sarif" {
				result = card.SARIF(c)
			}
			layout := terminal()
			layout.All = *all
			if err := format.print(cmd, result, func(w io.Writer) { fmt.Fprint(w, layout.Render(c)) }); err != nil {
				return err
			}
			if *fail && len(c.Said(card.Error, card.Conflict)) > 0 {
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

// A file is a document to review.
type file struct {
	path string
	// name is what the card calls it.
	name string
	// named is set if the user gave this very file, and not its folder.
	named bool
}

func findDocuments(args []string) ([]file, error) {
	var files []file
	for _, arg := range args {
		before := len(files)
		info, err := os.Stat(arg)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, file{path: filepath.Clean(arg), named: true})
			continue
		}
		err = fs.WalkDir(os.DirFS(arg), ".", func(path string, entry fs.DirEntry, err error) error {
			// Office keeps a lock file, named ~$…, beside a document that is open.
			hidden := err == nil && path != "." && (entry.Name()[0] == '.' || strings.HasPrefix(entry.Name(), "~$"))
			if hidden && entry.IsDir() {
				return fs.SkipDir
			}
			if err == nil && !hidden && !entry.IsDir() && document.Supported(path) {
				files = append(files, file{path: filepath.Join(arg, path)})
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", arg, err)
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s holds no document in a format that Rev reads", arg)
		}
	}
	return files, nil
}

// nameFiles calls each file by its base name where that is enough, and drops repeats.
func nameFiles(files []file, byPath bool) []file {
	paths := map[string][]string{}
	files = slices.DeleteFunc(files, func(f file) bool {
		base := filepath.Base(f.path)
		repeated := slices.Contains(paths[base], f.path)
		if !repeated {
			paths[base] = append(paths[base], f.path)
		}
		return repeated
	})
	for i, f := range files {
		if files[i].name = filepath.Base(f.path); byPath || len(paths[files[i].name]) > 1 {
			files[i].name = filepath.ToSlash(f.path)
		}
	}
	return files
}

func reviewFiles(ctx context.Context, engine *conversation.Engine, files []file) (card.Card, error) {
	bar := newProgress("Reviewing", len(files)+1)
	defer bar.finish()
	var attached []chat.File
	err := engine.Store.Atomically(ctx, func(ctx context.Context) error {
		for _, f := range files {
			kept, err := keep(ctx, engine.Reviewer.Index, engine.Reviewer.Policies, f)
			// One bad file in a folder is listed on the card, and the rest are reviewed.
			if err != nil && (f.named || !errors.As(err, new(workspace.Unreadable))) {
				return err
			}
			attached = append(attached, kept)
			bar.step()
		}
		return nil
	})
	if err != nil {
		return card.Card{}, err
	}
	found, err := engine.ReviewAlone(ctx, attached)
	if err != nil {
		return card.Card{}, err
	}
	return found.Show(), nil
}

func keep(ctx context.Context, index *workspace.Index, set *policy.Set, f file) (chat.File, error) {
	opened, err := os.Open(f.path)
	if err != nil {
		return chat.File{}, err
	}
	defer opened.Close()
	limit := set.Limits.Document.Bytes
	if info, err := opened.Stat(); err == nil && info.Size() > limit {
		refused := chat.File{ID: evidence.NewID("F"), Name: f.name}
		return refused, index.Refuse(ctx, refused, fmt.Errorf("%s is too large: it has %.1f MB, and the limit that document_mb sets is %d MB", f.name, float64(info.Size())/(1<<20), limit>>20))
	}
	data, err := io.ReadAll(io.LimitReader(opened, limit+1)) // a pipe has no size
	if err != nil {
		return chat.File{}, err
	}
	kept := chat.File{ID: evidence.Digest([]byte(f.name + evidence.Digest(data)))[:24], Name: f.name, Size: int64(len(data))}
	return kept, index.Keep(ctx, kept, data)
}
