package policy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins"
	"github.com/threadrev/threadrev/policies"
)

// A Pack is a folder of policy files.
type Pack struct {
	// Name is what other packs call it, and Path how errors name the folder.
	Name, Path string
	Files      fs.FS
	// Modules are checkers that come with the pack and need no checker block.
	Modules map[string]plugins.Module
}

// Default returns the default pack, with the built-in checkers.
func Default() Pack {
	return Pack{Name: "default", Path: "<default>", Files: policies.Files, Modules: plugins.Builtin()}
}

// OptionalNames lists the packs that are built in, and are loaded only if they are asked for.
func OptionalNames() (names []string) {
	entries, _ := fs.ReadDir(policies.Optional, ".") // it is embedded
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// Optional returns one of those.
func Optional(name string) (Pack, error) {
	if !slices.Contains(OptionalNames(), name) {
		return Pack{}, fmt.Errorf("no pack called %q is built in; those that are: %s", name, strings.Join(OptionalNames(), ", "))
	}
	files, err := fs.Sub(policies.Optional, name)
	return Pack{Name: name, Path: "<" + name + ">", Files: files}, err
}

func (p Pack) isBuiltIn() bool { return p.Path == "<"+p.Name+">" }

// Dir returns the pack in a folder on disk, which is named after the folder.
func Dir(dir string) Pack {
	whole, _ := filepath.Abs(dir) // failing that, the folder cannot be read either
	return Pack{Name: filepath.Base(whole), Path: dir, Files: os.DirFS(dir)}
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
