package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A step is a fenced block of a page: commands with their output, or a file that the line before it names.
type step struct {
	offset               int
	file, language, body string
}

var (
	fencedBlock = regexp.MustCompile("(?m)^```(\\w*)\n((?s:.*?))^```$")
	fileLead    = regexp.MustCompile("(?:Replace|Write) `(.+)`:\n\n$")
)

func readSteps(t *testing.T, path string) (page string, steps []step) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../..", path))
	if err != nil {
		t.Fatal(err)
	}
	page = string(data)
	for _, at := range fencedBlock.FindAllStringSubmatchIndex(page, -1) {
		s := step{offset: at[0], language: page[at[2]:at[3]], body: page[at[4]:at[5]]}
		if lead := fileLead.FindStringSubmatch(page[:s.offset]); lead != nil {
			s.file = lead[1]
		}
		steps = append(steps, s)
	}
	return page, steps
}

// follow writes the step's file or runs its commands, and returns what they printed last.
func (s step) follow(t *testing.T, dir string, env []string) string {
	t.Helper()
	if s.language == "console" {
		return followConsole(t, dir, env, s.body)
	}
	if s.file == "" {
		t.Fatalf("this block is neither a file nor commands:\n%s", s.body)
	}
	path := filepath.Join(dir, s.file)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(s.body), 0o600)); err != nil {
		t.Fatal(err)
	}
	return ""
}

// TestReadme runs the page's examples beside a copy of the fixtures. Its sh blocks build and test the project, which CI does itself.
func TestReadme(t *testing.T) {
	page, steps := readSteps(t, "README.md")
	dir, env := t.TempDir(), append(os.Environ(), isolated(t.TempDir())...)
	for _, folder := range []string{"fixtures/documents", "fixtures/scripts"} {
		if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS("../../../"+folder)); err != nil {
			t.Fatal(err)
		}
	}
	document, err := os.ReadFile(filepath.Join(dir, "fixtures/documents/drive-thermal.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range steps {
		switch s.language {
		case "sh":
		case "text":
			for line := range strings.Lines(s.body) {
				if !strings.Contains(string(document), line) {
					t.Errorf("the page quotes %q, which the document lacks", line)
				}
			}
		default:
			s.follow(t, dir, env)
		}
	}
	if !strings.Contains(page, "```console") {
		t.Error("the page has no example")
	}
}

// TestTutorial follows the page from an empty folder, with no network. Its first part has no compiler either.
func TestTutorial(t *testing.T) {
	page, steps := readSteps(t, "docs/tutorial.md")
	dir, last := t.TempDir(), ""
	withGo := append(append(os.Environ(), isolated(t.TempDir())...), offlineGo(t)...)
	binary, err := exec.LookPath("threadrev")
	if err != nil {
		t.Fatal(err)
	}
	env := append(slices.Clone(withGo), "PATH="+filepath.Dir(binary))
	for _, s := range steps {
		if s.offset > strings.Index(page, "## Part two") {
			env = withGo
		}
		last = s.follow(t, dir, env)
	}
	if !strings.Contains(last, "STALE") {
		t.Errorf("it does not end with a stale card:\n%s", last)
	}
}

// offlineGo keeps the go command from the network, and lets it keep its build cache under another HOME.
func offlineGo(t *testing.T) []string {
	buildCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	return []string{"GOCACHE=" + strings.TrimSpace(string(buildCache)), "GOFLAGS=-mod=mod", "GOPROXY=off", "GOWORK=off"}
}

// followConsole runs each "$ command", and holds it to the output shown. It
// must succeed, unless "$ echo $?" shows otherwise. It returns the last output.
func followConsole(t *testing.T, dir string, env []string, block string) (output string) {
	t.Helper()
	commands := strings.Split("\n"+strings.ReplaceAll(block, "\n$ echo $?\n", "\n\x00"), "\n$ ")[1:]
	for _, command := range commands {
		command, status, _ := strings.Cut(command, "\x00")
		line, shown, _ := strings.Cut(command, "\n")
		cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
		cmd.Dir, cmd.Env = dir, env
		out, err := cmd.CombinedOutput()
		output = strings.TrimSpace(string(out))
		if status = strings.TrimSpace(status); status == "" && err != nil || status != "" && status != fmt.Sprint(cmd.ProcessState.ExitCode()) {
			t.Fatalf("$ %s\n%s\nit ended with %v", line, output, err)
		}
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), "…", ".*")
		if !regexp.MustCompile("(?s)^" + pattern + "$").MatchString(output) {
			t.Errorf("$ %s\n%s\n\nbut the page shows:\n%s", line, output, shown)
		}
	}
	return output
}
