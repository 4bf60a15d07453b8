//go:build linux

package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/threadrev/threadrev/fixtures/peersheet"
)

// BenchmarkWorkbookAgainstPeers times a whole review of a workbook beside programs
// that only recalculate it. Each peer's line has Rev's time and memory as shares
// of its own, and Rev's line has its growth from the size before.
func BenchmarkWorkbookAgainstPeers(b *testing.B) {
	path := build(b)
	for _, spelling := range []string{"shared", "spelled"} {
		var smaller cost
		for _, formulas := range []int{10_000, 100_000} {
			budget, name := peersheet.Budget{Parts: formulas / 10, Shared: spelling == "shared"}, fmt.Sprint(spelling, "/", formulas, "/")
			var rev cost
			b.Run(name+"Rev", func(b *testing.B) {
				if rev = reviewBudget(b, path, budget); smaller.wall > 0 {
					b.ReportMetric(rev.wall.Seconds()/smaller.wall.Seconds(), "growth")
				}
			})
			smaller = rev
			for _, peer := range peersheet.Peers {
				b.Run(name+peer.Name, func(b *testing.B) {
					job := peer.Prepare(b, budget)
					own := timeProcess(b, func() *exec.Cmd { return exec.Command(job.Args[0], job.Args[1:]...) }, job.Check)
					if rev.wall > 0 {
						b.ReportMetric(rev.wall.Seconds()/own.wall.Seconds(), "Rev/peer-time")
						b.ReportMetric(rev.peak/own.peak, "Rev/peer-MB")
					}
				})
			}
		}
	}
}

// reviewBudget times reviews with a warm code cache, each in a store that has not seen the file.
func reviewBudget(b *testing.B, path string, budget peersheet.Budget) cost {
	review := func(file string) *exec.Cmd {
		cmd := exec.Command(path, "review", file, "--format", "json")
		cmd.Env = isolated(b.TempDir())
		return cmd
	}
	if out, err := review(peersheet.Budget{Parts: 1}.Xlsx(b)).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	file := budget.Xlsx(b)
	return timeProcess(b, func() *exec.Cmd { return review(file) }, func(t testing.TB, printed []byte) {
		var got struct {
			Findings []struct{ Workbooks []struct{ Agree int } }
		}
		err := json.Unmarshal(printed, &got)
		if err != nil || len(got.Findings) == 0 || len(got.Findings[0].Workbooks) == 0 || got.Findings[0].Workbooks[0].Agree != budget.Formulas() {
			t.Fatalf("got %+v (%v), want all %d formulas to agree", got, err, budget.Formulas())
		}
	})
}

// A cost is the mean time of a process, and its peak memory in MB.
type cost struct {
	wall time.Duration
	peak float64
}

func timeProcess(b *testing.B, command func() *exec.Cmd, check func(testing.TB, []byte)) (c cost) {
	var cpu time.Duration
	for b.Loop() {
		cmd := command()
		var complaints bytes.Buffer
		cmd.Stderr = &complaints
		printed, err := cmd.Output()
		if err != nil {
			b.Fatalf("%v\n%s", err, &complaints)
		}
		b.StopTimer()
		check(b, printed)
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		c.peak = max(c.peak, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
		b.StartTimer()
	}
	c.wall = b.Elapsed() / time.Duration(b.N)
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s")
	b.ReportMetric(c.peak, "peak-MB")
	return c
}
