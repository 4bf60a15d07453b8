package cli

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/fixtures/office"
)

var soundPDF = office.PDF{Content: office.Text(50, 700, 10, "P = 12 V * 4 A = 48 W")}.Bytes()

// cacheIn gives the team's commands a cache folder of their own, on any system.
func (m *team) cacheIn(dir string) {
	m.env = append(m.env, "HOME="+dir, "XDG_CACHE_HOME="+dir, "LocalAppData="+dir)
}

// servesAPDF shows that both PDFium and the calculator work.
func (m *team) servesAPDF() (kill func()) {
	m.t.Helper()
	kill = m.serve(slacktest.HTTP)
	root := m.Mention(m.electrical, m.dana, "check this", slacktest.File{Name: "load.pdf", Data: soundPDF})
	m.shows(m.WaitForRev(root, 1)[0], "reproduces · load.pdf")
	return kill
}

// filesIn returns the finished files under dir, by path.
func filesIn(dir string) map[string]fs.FileInfo {
	files := map[string]fs.FileInfo{}
	_ = filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() && !strings.Contains(path, ".tmp") {
			files[path] = info
		}
		return nil
	})
	return files
}

func TestADamagedCompileCacheCostsOnlyTimeAndHeals(t *testing.T) {
	t.Parallel()
	warm, pdf := gather(t), filepath.Join(t.TempDir(), "load.pdf")
	sound := t.TempDir()
	warm.cacheIn(sound)
	warm.must(os.WriteFile(pdf, soundPDF, 0o600))
	warm.run("review", pdf)

	rewrite := func(change func([]byte) []byte) func(string) error {
		return func(path string) error {
			code, err := os.ReadFile(path)
			return errors.Join(err, os.WriteFile(path, change(code), 0o600))
		}
	}
	for name, damage := range map[string]func(entry string) error{
		"truncated": rewrite(func(code []byte) []byte { return code[:len(code)/2] }),
		"garbage":   rewrite(func(code []byte) []byte { return bytes.Repeat([]byte("junk"), len(code)/4) }),
		// An entry opens with the addresses of its functions, which wazero does not check.
		"bits flipped": rewrite(func(code []byte) []byte {
			for i := 100; i < 10_000; i++ {
				code[i] ^= 4
			}
			return code
		}),
		"a folder in its place": func(path string) error { return errors.Join(os.Remove(path), os.Mkdir(path, 0o700)) },
		"a file in place of its folder": func(path string) error {
			return errors.Join(os.RemoveAll(filepath.Dir(path)), os.WriteFile(filepath.Dir(path), nil, 0o600))
		},
	} {
		t.Run(name, func(t *testing.T) {
			m, dir := gather(t), t.TempDir()
			m.cacheIn(dir)
			m.must(os.CopyFS(dir, os.DirFS(sound)))
			whole := filesIn(dir)
			var entries []string
			for path, info := range whole {
				if strings.Contains(path, "wazero") && info.Size() > 1<<20 {
					entries = append(entries, path)
					m.must(damage(path))
				}
			}
			if len(entries) < 2 {
				t.Fatalf("the cache holds %q, want PDFium and the calculator", entries)
			}

			kill := m.servesAPDF()
			for _, path := range entries {
				m.eventually(path+" has a new checksum", func() bool {
					sum, err := os.Stat(path + ".crc")
					return err == nil && sum.Size() > 0 && !sum.ModTime().Equal(whole[path+".crc"].ModTime())
				})
			}
			kill()
			healed := filesIn(dir)
			m.run("review", pdf)
			for _, path := range entries {
				if again := filesIn(dir)[path]; again == nil || !again.ModTime().Equal(healed[path].ModTime()) {
					t.Errorf("%s was compiled again", path)
				}
			}
		})
	}
}

func TestACompileCacheThatCannotBeMadeCostsOnlyTime(t *testing.T) {
	m, file := newTeam(t), filepath.Join(t.TempDir(), "file")
	m.must(os.WriteFile(file, nil, 0o600)) // not even root can make a folder under it
	m.cacheIn(file)
	m.servesAPDF()
}
