package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by the linker in a release's build.
var release string

// version falls back on the one that Go derives from the commit.
func version() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(release, cmp.Or(info, &debug.BuildInfo{}).Main.Version, "(devel)")
}

func newVersion() *cobra.Command {
	cmd := &cobra.Command{Use: "version", Short: "Print the version", Args: cobra.NoArgs}
	format := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		platform := runtime.GOOS + "/" + runtime.GOARCH
		return format.print(cmd, map[string]string{"version": version(), "go": runtime.Version(), "platform": platform}, func(w io.Writer) {
			fmt.Fprintln(w, "threadrev", version(), runtime.Version(), platform)
		})
	}
	return cmd
}
