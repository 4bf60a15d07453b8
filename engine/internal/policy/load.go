package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io/fs"
	"maps"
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
	"github.com/threadrev/threadrev/plugins"
)

// Load reads packs in order, each after those that it asks for.
func Load(packs ...Pack) (*Set, error) { return LoadChecked(nil, packs...) }

// LoadChecked is Load that, unless describe is nil, also holds each review to what its
// checker says of itself.
func LoadChecked(describe Describer, packs ...Pack) (*Set, error) {
	l := newLoader()
	for _, pack := range packs {
		for name, m := range pack.Modules {
			l.set.Checkers[name], l.builtIn[name] = Checker{Module: sandbox.Embedded(m.SHA256, m.Code)}, true
		}
		if err := l.add(pack, pack); err != nil {
			return nil, err
		}
	}
	// A block may use a name that a later file declares.
	l.each(func(kind blockKind, block *hcl.Block) {
		if kind.declare != nil {
			kind.declare(l, block)
		}
	})
	l.each(func(kind blockKind, block *hcl.Block) {
		if kind.read != nil {
			kind.read(l, l.replacing(block))
		}
	})
	l.link()
	for _, r := range l.set.Reviews {
		if _, known := l.set.Checkers[r.Checker]; describe != nil && known && !r.faulty && r.formulas == nil {
			l.bindings(r, describe)
		}
	}
	l.dropRepeats(0) // a local's fault shows in each condition that uses it
	l.set.files = l.parser.Files()
	if l.diags.HasErrors() {
		return nil, &Error{l.diags, l.parser.Files()}
	}
	l.set.Digest, l.set.Warnings = hex.EncodeToString(l.digest.Sum(nil)), &Error{l.diags, l.parser.Files()}
	return l.set, nil
}

type loader struct {
	parser  *hclparse.Parser
	set     *Set
	diags   hcl.Diagnostics
	digest  hash.Hash
	wording map[fact.Cue][]string
	sizes   map[string]fact.Series
	groups  map[string]*group
	packs   []*namespace
	// fetched holds the digests of the packs that have come from Git.
	fetched map[string]bool
	// builtIn holds the names of the checkers that no block declares.
	builtIn map[string]bool
	// declared holds each named block as it was last declared, by its type and its name or id.
	declared map[string]placed
	// lenient leaves it to a run to report a checker that cannot be used.
	lenient bool
	// comparisons wait until every quantity is known.
	comparisons []comparison
	// at is the block being read.
	at placed
}

// A placed block knows its pack, and its file's folder within that.
type placed struct {
	*hcl.Block

	pack   *namespace
	folder string
}

func newLoader() *loader {
	return &loader{
		parser: hclparse.NewParser(), digest: sha256.New(), wording: map[fact.Cue][]string{}, sizes: map[string]fact.Series{},
		groups: map[string]*group{}, fetched: map[string]bool{}, builtIn: map[string]bool{}, declared: map[string]placed{},
		set: &Set{
			Quantities: map[string]fact.Quantity{},
			requests:   map[Intent][]*regexp.Regexp{},
			Questions:  question.Wording{Patterns: map[question.Cue][]*regexp.Regexp{}, Operators: map[string]string{}, Measures: map[string]string{}},
			Checkers:   map[string]Checker{},
			Limits:     Limits{Document: document.DefaultLimits, Nesting: 100, ContextMessages: 150, ContextCharacters: 40_000},
		},
	}
}

// A blockKind says how a type of block is loaded. Every block is declared before any is read.
type blockKind struct {
	named         bool
	declare, read func(*loader, *hcl.Block)
}

var blockKinds = map[string]blockKind{
	"pack":         {true, nil, nil},
	"quantity":     {true, (*loader).declareQuantity, (*loader).quantity},
	"table":        {true, (*loader).declareTable, nil},
	"sizes":        {true, (*loader).series, nil},
	"group":        {true, (*loader).group, nil},
	"locals":       {false, (*loader).locals, nil},
	"review":       {true, (*loader).declareGiven, (*loader).review},
	"gate":         {true, nil, (*loader).gate},
	"checker":      {true, nil, (*loader).checker},
	"scope":        {true, nil, (*loader).scope},
	"listen":       {true, nil, (*loader).listen},
	"link":         {true, nil, (*loader).onlineDocuments},
	"roster":       {false, nil, (*loader).roster},
	"requests":     {false, nil, (*loader).requests},
	"questions":    {false, nil, (*loader).questions},
	"secrets":      {false, nil, (*loader).secrets},
	"wording":      {false, nil, (*loader).phrases},
	"calculations": {false, nil, (*loader).calculations},
	"model":        {false, nil, (*loader).model},
	"limits":       {false, nil, (*loader).limits},
}

// add puts a pack after those that it asks for, unless it is there already. Root is the one that has the lock file.
func (l *loader) add(pack, root Pack) error {
	if slices.ContainsFunc(l.packs, func(known *namespace) bool { return known.is(pack) }) {
		return nil
	}
	parsed, err := l.parse(pack)
	for i := 0; err == nil && i < len(parsed.blocks); i++ {
		if block := parsed.blocks[i]; block.Type == "pack" {
			if imported, ok := l.imported(block.Block, root); ok {
				err = l.add(imported, root)
			}
		}
	}
	if err == nil {
		parsed.index, l.packs = len(l.packs), append(l.packs, parsed)
	}
	return err
}

func (l *loader) parse(pack Pack) (*namespace, error) {
	var schema hcl.BodySchema
	for _, kind := range slices.Sorted(maps.Keys(blockKinds)) {
		header := hcl.BlockHeaderSchema{Type: kind}
		if blockKinds[kind].named {
			header.LabelNames = []string{"name"}
		}
		schema.Blocks = append(schema.Blocks, header)
	}
	names, err := policyFiles(pack)
	parsed, seen := newNamespace(pack), map[string]hcl.Range{}
	for _, name := range names {
		source, err := fs.ReadFile(pack.Files, name)
		if err != nil {
			return nil, fmt.Errorf("reading policies in %s: %w", pack.Path, err)
		}
		_, _ = fmt.Fprintf(l.digest, "%s %d\n%s", name, len(source), source)
		file, diags := l.parser.ParseHCL(source, filepath.Join(pack.Path, name))
		if l.report(diags) {
			continue
		}
		content, diags := file.Body.Content(&schema)
		l.report(diags)
		for _, block := range content.Blocks {
			if first, repeated := seen[keyOf(block)]; repeated && len(block.Labels) > 0 {
				l.errorf(block.DefRange, "Duplicate "+block.Type, "%q is already declared at %s.", block.Labels[0], first)
				continue
			}
			seen[keyOf(block)], parsed.blocks = block.DefRange, append(parsed.blocks, placed{block, parsed, path.Dir(name)})
		}
	}
	return parsed, err
}

func keyOf(block *hcl.Block) string {
	return strings.Join(append([]string{block.Type}, block.Labels...), ".")
}

func (l *loader) each(visit func(blockKind, *hcl.Block)) {
	for _, pack := range l.packs {
		for _, l.at = range pack.blocks {
			visit(blockKinds[l.at.Type], l.at.Block)
		}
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
		review.faulty = l.diags[before:].HasErrors()
		for _, id := range review.Quantities {
			q := l.set.Quantities[id]
			q.OfParts = q.OfParts || review.Each
			l.set.Quantities[id] = q
		}
	}
	for _, pack := range l.packs {
		for _, name := range slices.Sorted(maps.Keys(pack.tables)) {
			l.addTable(new(plugins.Equations), pack.tables[name]) // even if no review uses it
		}
		l.checkLocals(pack)
	}
	for _, c := range l.comparisons {
		l.linkComparison(c)
	}
	l.findNamesakes()
	vocabulary := fact.Vocabulary{Wording: l.wording, Borrowed: map[int][]string{}, Sizes: l.allSizes()}
	for _, name := range slices.Sorted(maps.Keys(l.set.Quantities)) {
		vocabulary.Quantities = append(vocabulary.Quantities, l.set.Quantities[name])
	}
	for _, r := range l.set.Reviews {
		vocabulary.Borrowed[r.pack.index] = append(vocabulary.Borrowed[r.pack.index], r.Reads()...)
	}
	for _, checker := range []string{l.set.Calculator, l.set.Recalculator} {
		if checker != "" {
			known(l, l.declared["calculations"].DefRange, "checker", checker, l.set.Checkers)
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
