package policy

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclparse"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
)

// A Pack is a folder of policy files.
type Pack struct {
	// Path is how errors name the folder.
	Path  string
	Files fs.FS
	// Modules are checkers that come with the pack and need no checker block.
	Modules map[string][]byte
}

// Dir returns the pack in a folder on disk.
func Dir(dir string) Pack { return Pack{Path: dir, Files: os.DirFS(dir)} }

// Load reads packs in order. A later pack adds to the earlier ones, and
// replaces their blocks by name.
func Load(packs ...Pack) (*Set, error) { return LoadChecked(nil, packs...) }

// LoadChecked is Load that, unless describe is nil, also holds each review to what its
// checker says of itself.
func LoadChecked(describe Describer, packs ...Pack) (*Set, error) {
	l := &loader{
		parser:  hclparse.NewParser(),
		wording: map[fact.Cue][]string{},
		set: &Set{
			Quantities: map[string]fact.Quantity{},
			requests:   map[Intent][]*regexp.Regexp{},
			Questions:  question.Wording{Patterns: map[question.Cue][]*regexp.Regexp{}, Operators: map[string]string{}, Measures: map[string]string{}},
			Checkers:   map[string]Checker{},
			Limits:     Limits{Document: document.DefaultLimits, Nesting: 100, ContextMessages: 150, ContextCharacters: 40_000},
		},
		declared: map[string]hcl.Range{},
	}
	digest := sha256.New()
	for _, pack := range packs {
		names, err := policyFiles(pack)
		if err != nil {
			return nil, err
		}
		awaitModules := l.addModules(pack)
		l.pack, l.inPack = pack, map[string]hcl.Range{}
		for _, name := range names {
			source, err := fs.ReadFile(pack.Files, name)
			if err != nil {
				return nil, fmt.Errorf("reading policies in %s: %w", pack.Path, err)
			}
			_, _ = fmt.Fprintf(digest, "%s %d\n%s", name, len(source), source)
			l.file(name, source)
		}
		awaitModules()
	}
	l.link()
	for _, r := range l.set.Reviews {
		if _, known := l.set.Checkers[r.Checker]; describe != nil && known && !r.faulty {
			l.bindings(r, describe)
		}
	}
	l.set.files = l.parser.Files()
	if l.diags.HasErrors() {
		return nil, &Error{l.diags, l.parser.Files()}
	}
	l.set.Digest = hex.EncodeToString(digest.Sum(nil))
	return l.set, nil
}

// addModules declares a pack's own checkers. Hashing them takes about as long as
// parsing the pack, so it runs alongside, until the function returned is called.
func (l *loader) addModules(pack Pack) (await func()) {
	hashed := map[string]chan sandbox.Module{}
	for name, code := range pack.Modules {
		module := make(chan sandbox.Module, 1)
		l.set.Checkers[name], hashed[name] = Checker{}, module
		go func() { module <- sandbox.NewModule(code) }()
	}
	return func() {
		for name, module := range hashed {
			if checker := l.set.Checkers[name]; checker.Module.Code == nil {
				checker.Module = <-module
				l.set.Checkers[name] = checker
			}
		}
	}
}

// TestSuffix ends the names of policy test files, which Load passes over.
const TestSuffix = ".test.hcl"

// Find returns the paths of the pack's HCL files whose names, in lower case,
// are wanted. It passes over hidden files and folders.
func (p Pack) Find(wanted func(name string) bool) ([]string, error) {
	var names []string
	err := fs.WalkDir(p.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch lower := strings.ToLower(name); {
		case err != nil:
			return err
		case name != "." && strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && strings.HasSuffix(lower, ".hcl") && wanted(lower):
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("reading policies in %s: %w", p.Path, cmp.Or(errors.Unwrap(err), err))
	}
	return names, nil
}

func policyFiles(pack Pack) ([]string, error) {
	names, err := pack.Find(func(name string) bool { return !strings.HasSuffix(name, TestSuffix) })
	if err == nil && len(names) == 0 {
		return nil, fmt.Errorf("%s holds no .hcl policy file", pack.Path)
	}
	return names, err
}

type loader struct {
	parser  *hclparse.Parser
	set     *Set
	diags   hcl.Diagnostics
	wording map[fact.Cue][]string
	// declared and inPack hold where each named block was last declared.
	declared, inPack map[string]hcl.Range
	// lenient leaves it to a run to report a checker that cannot be used.
	lenient bool
	// comparisons wait until every quantity is known.
	comparisons []comparison
	pack        Pack
	folder      string // of the file being read, within its pack
}

type blockKind struct {
	named bool
	read  func(*loader, *hcl.Block)
}

var blockKinds = map[string]blockKind{
	"quantity":     {true, (*loader).quantity},
	"review":       {true, (*loader).review},
	"gate":         {true, (*loader).gate},
	"checker":      {true, (*loader).checker},
	"scope":        {true, (*loader).scope},
	"listen":       {true, (*loader).listen},
	"link":         {true, (*loader).onlineDocuments},
	"roster":       {false, (*loader).roster},
	"requests":     {false, (*loader).requests},
	"questions":    {false, (*loader).questions},
	"secrets":      {false, (*loader).secrets},
	"wording":      {false, (*loader).phrases},
	"calculations": {false, (*loader).calculations},
	"model":        {false, (*loader).model},
	"limits":       {false, (*loader).limits},
}

func (l *loader) file(name string, source []byte) {
	file, diags := l.parser.ParseHCL(source, filepath.Join(l.pack.Path, name))
	if l.report(diags) {
		return
	}
	var schema hcl.BodySchema
	for _, kind := range slices.Sorted(maps.Keys(blockKinds)) {
		header := hcl.BlockHeaderSchema{Type: kind}
		if blockKinds[kind].named {
			header.LabelNames = []string{"name"}
		}
		schema.Blocks = append(schema.Blocks, header)
	}
	content, diags := file.Body.Content(&schema)
	l.report(diags)
	l.folder = path.Dir(name)
	for _, block := range content.Blocks {
		if len(block.Labels) > 0 {
			key := block.Type + "." + block.Labels[0]
			if first, ok := l.inPack[key]; ok {
				l.errorf(block.DefRange, "Duplicate "+block.Type, "%q is already declared at %s.", block.Labels[0], first)
				continue
			}
			l.inPack[key], l.declared[key] = block.DefRange, block.DefRange
		}
		blockKinds[block.Type].read(l, block)
	}
}

// decode fills spec from a block, and reports whether that went well.
func (l *loader) decode(block *hcl.Block, spec any) bool {
	return !l.report(gohcl.DecodeBody(block.Body, nil, spec))
}

// link checks the references between blocks, which may be in any file.
func (l *loader) link() {
	for _, review := range l.set.Reviews {
		before := len(l.diags)
		l.linkReview(review)
		review.faulty = len(l.diags) > before
	}
	for _, c := range l.comparisons {
		l.linkComparison(c)
	}
	vocabulary := fact.Vocabulary{Wording: l.wording}
	for _, name := range slices.Sorted(maps.Keys(l.set.Quantities)) {
		q := l.set.Quantities[name]
		if q.Until != "" {
			known(l, l.declared["quantity."+name], "quantity", q.Until, l.set.Quantities)
		}
		vocabulary.Quantities = append(vocabulary.Quantities, q)
	}
	for _, checker := range []string{l.set.Calculator, l.set.Recalculator} {
		if checker != "" {
			known(l, l.declared["calculations"], "checker", checker, l.set.Checkers)
		}
	}
	if l.diags.HasErrors() {
		return
	}
	asking := l.set.Questions.Patterns
	for _, cue := range []question.Cue{question.Cue(question.WhatIf), question.Interrogative} {
		asking[cue] = append(asking[cue], l.set.requests[WhatIf]...)
	}
	l.set.Vocabulary = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, vocabulary, l.set.requests[WhatIf],
		asking[question.Explores], asking[question.Terse], asking[question.Opener], asking[question.Supposes], asking[question.States])))
	var err error
	if l.set.Reader, err = fact.NewReader(vocabulary); err != nil {
		l.diags = append(l.diags, &hcl.Diagnostic{Severity: hcl.DiagError, Summary: "Invalid vocabulary", Detail: err.Error()})
	}
}
