// Generate builds the built-in checkers, reproducibly: the same source gives
// the same bytes on any machine and in any folder.
//
//	generate [-dir plugins] [-check] [NAME...]
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// toolchain is pinned because every Go release compiles to different bytes.
// The go command fetches it if another version is installed.
const toolchain = "go1.26.8"

func main() {
	dir := flag.String("dir", ".", "the plugins `folder`")
	check := flag.Bool("check", false, "write nothing, and fail if a module differs from its source")
	flag.Parse()
	if err := generate(*dir, flag.Args(), *check); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(dir string, names []string, check bool) error {
	if len(names) == 0 {
		mains, _ := filepath.Glob(filepath.Join(dir, "*", "main.go"))
		if len(mains) == 0 {
			return fmt.Errorf("no folder in %s has a main.go", dir)
		}
		for _, main := range mains {
			names = append(names, filepath.Base(filepath.Dir(main)))
		}
	}
	var errs []error
	for _, name := range names {
		errs = append(errs, update(filepath.Join(dir, name), check))
	}
	return errors.Join(append(errs, updateSums(dir, check))...)
}

func updateSums(dir string, check bool) error {
	modules, _ := filepath.Glob(filepath.Join(dir, "*.wasm")) // the pattern is sound
	var sums []byte
	for _, module := range modules {
		code, err := os.ReadFile(module)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(code), filepath.Base(module))
	}
	return write(filepath.Join(dir, "SHA256SUMS"), sums, check)
}

// update brings source.wasm into line with the folder source.
func update(source string, check bool) error {
	code, err := build(source)
	if err != nil {
		return fmt.Errorf("build %s: %w", source, err)
	}
	return write(source+".wasm", code, check)
}

func write(target string, content []byte, check bool) error {
	if old, err := os.ReadFile(target); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if check {
		return fmt.Errorf("%s differs from its source: run go generate ./plugins", target)
	}
	return os.WriteFile(target, content, 0o644)
}

func build(source string) ([]byte, error) {
	tmp, err := os.MkdirTemp("", "checker")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(tmp)
	out := filepath.Join(tmp, "checker.wasm")
	cmd := exec.Command("go", "build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", out)
	cmd.Dir, cmd.Stderr = source, os.Stderr
	// Settings that change the output are overridden. An empty value would
	// fall back to the user's go env file, so GOFLAGS restates a default.
	cmd.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0", "GOTOOLCHAIN="+toolchain,
		"GOFLAGS=-mod=readonly", "GOWORK=off", "GOFIPS140=off", "GOEXPERIMENT=", "GOWASM=")
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(out)
}
