package cli

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/slack/slacktest"
	"github.com/threadrev/threadrev/fixtures"
	"github.com/threadrev/threadrev/fixtures/office"
)

// These benchmarks time the built binary as a whole process, and report its peak memory.

type binary struct {
	*testing.B

	path string
	peak float64
}

func build(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "threadrev")
	if out, err := exec.Command("go", "build", "-o", path, "../../../cmd/threadrev").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return path
}

func (b *binary) run(env []string, args ...string) {
	cmd := exec.Command(b.path, args...)
	cmd.Env = env
	if err := cmd.Run(); err != nil {
		b.Fatal(err)
	}
	b.peak = max(b.peak, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
}

func BenchmarkReview(b *testing.B) {
	const scenario = "../../../fixtures/documents/precharge-review-r2.docx"
	path := build(b)
	for _, c := range []struct {
		name, document string
		first          bool
	}{
		{"scenario", scenario, false}, {"scenario/first", scenario, true},
		{"100-pages", report(b, 100), false}, {"1000-pages", report(b, 1000), false},
	} {
		b.Run(c.name, func(b *testing.B) {
			bin, env := &binary{B: b, path: path}, isolated(b.TempDir())
			bin.run(env, "review", scenario)
			for bin.peak = 0; b.Loop(); {
				if c.first {
					env = append(isolated(b.TempDir()), "XDG_CACHE_HOME="+b.TempDir())
				}
				bin.run(env, "review", c.document)
			}
			b.ReportMetric(bin.peak, "peak-MB")
		})
	}
}

// BenchmarkRequirements reviews a report by itself, and with a document that sets a limit on each of its results.
func BenchmarkRequirements(b *testing.B) {
	path := build(b)
	for _, results := range []int{1000, 10_000} {
		var report, requirements strings.Builder
		requirements.WriteString("# Requirements for report.md\n\n| ID | Requirement |\n|---|---|\n")
		for i := range results {
			part := fmt.Sprintf("%c%c%cx", 'b'+i%24, 'b'+i/24%24, 'b'+i/576) // a word for each
			volts, amps := 5+i%43, 1+i%7
			fmt.Fprintf(&report, "%s\n\nThe %s dissipation = %d V × %d A = %d W\n\n", prose, part, volts, amps, volts*amps)
			fmt.Fprintf(&requirements, "| R-%d | The %s dissipation shall not exceed %d W |\n", i, part, volts*amps+5)
		}
		files := []string{filepath.Join(b.TempDir(), "report.md"), filepath.Join(b.TempDir(), "requirements.md")}
		if err := errors.Join(os.WriteFile(files[0], []byte(report.String()), 0o600), os.WriteFile(files[1], []byte(requirements.String()), 0o600)); err != nil {
			b.Fatal(err)
		}
		for i, name := range []string{"alone", "with-requirements"} {
			b.Run(fmt.Sprint(results, "/", name), func(b *testing.B) {
				bin, env := &binary{B: b, path: path}, isolated(b.TempDir())
				for bin.run(env, "review", files[0]); b.Loop(); {
					bin.run(env, append([]string{"review"}, files[:i+1]...)...)
				}
			})
		}
	}
}

const prose = "The bracket carries the module through the whole duty cycle, and the figures below follow from the loads agreed with the chassis group last spring. "

// report writes a Word file with ten calculations and 350 words a page, one in
// fifty of them wrong.
func report(b *testing.B, pages int) string {
	var body []office.XML
	for i := range pages * 10 {
		if i%10 == 0 {
			body = append(body, office.Heading(1, fmt.Sprint("Stage ", i/10)))
		}
		volts, amps := 5+i%43, 1+i%7
		watts := volts * amps
		if i%50 == 49 {
			watts += 30
		}
		body = append(body, office.Paragraph(prose), office.Paragraph(fmt.Sprintf("P_%d = %d V × %d A = %d W", i, volts, amps, watts)))
	}
	path := filepath.Join(b.TempDir(), "report.docx")
	if err := os.WriteFile(path, office.Docx(body...), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

func BenchmarkImport(b *testing.B) {
	path := build(b)
	for _, messages := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(messages), func(b *testing.B) {
			bin, archive := &binary{B: b, path: path}, writeExport(b, messages)
			for b.Loop() {
				bin.run(isolated(b.TempDir()), "import", archive)
			}
			b.ReportMetric(float64(messages*b.N)/b.Elapsed().Seconds(), "messages/s")
			b.ReportMetric(bin.peak, "peak-MB")
		})
	}
}

func writeExport(b *testing.B, messages int) string {
	const channels, perDay = exportedChannels, 50
	file, err := os.Create(filepath.Join(b.TempDir(), "export.zip"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	archive, random := zip.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	defer archive.Close()
	write := func(name string, value any) {
		if w, err := archive.Create(name); err != nil || json.NewEncoder(w).Encode(value) != nil {
			b.Fatal(name, err)
		}
	}
	var list []map[string]string
	for c := range channels {
		name := exported(c).Name
		list = append(list, map[string]string{"id": exported(c).ID, "name": name})
		for d := range messages / channels / perDay {
			day, said := time.Date(2025, 1, 1+d, 9, 0, 0, 0, time.UTC), []map[string]string{}
			for m := range perDay {
				ts := fmt.Sprintf("%d.%06d", day.Unix()+int64(m*300), c)
				said = append(said, map[string]string{"type": "message", "ts": ts, "user": fmt.Sprint("U", random.IntN(200)), "text": fixtures.Chatter(random)})
			}
			write(name+"/"+day.Format(time.DateOnly)+".json", said)
		}
	}
	write("channels.json", list)
	write("users.json", []any{})
	return file.Name()
}

const exportedChannels = 100

func exported(n int) slacktest.Channel {
	return slacktest.Channel{ID: fmt.Sprint("C", n), Name: fmt.Sprintf("p%d-topic%d", n/5, n%5)}
}
