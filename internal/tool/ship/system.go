package ship

import (
	"cmp"
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"example.com/maid/internal/tool/gotool"
)

// System is what a reader runs a story on.
type System string

// The systems, as a user spells them.
const (
	Windows System = "windows"
	Linux   System = "linux"
	MacOS   System = "macos"
	Web     System = "web"
)

// Target is a desktop system, with a processor as Go names it.
type Target struct {
	System    System
	Processor string // "" for the usual one
}

func (t Target) goos() string {
	if t.System == MacOS {
		return "darwin"
	}
	return string(t.System)
}

func (t Target) goarch() string {
	usual := "amd64"
	if t.goos() == runtime.GOOS {
		usual = runtime.GOARCH
	} else if t.System == MacOS {
		usual = "arm64"
	}
	return cmp.Or(t.Processor, usual)
}

// Build compiles a program that needs no C library of its author's.
func (t Target) Build(ctx context.Context, tool gotool.Tool) ([]byte, error) {
	return tool.With("GOOS="+t.goos(), "GOARCH="+t.goarch(), "CGO_ENABLED=0").Build(ctx)
}

// IsOwn reports whether this very program can play a story on the target.
func (t Target) IsOwn() bool {
	hasWindow := !slices.Contains(strings.Split(buildSetting("-tags"), ","), "nowindow")
	return hasWindow && t.goos() == runtime.GOOS && t.goarch() == runtime.GOARCH
}

// OwnProgram returns this program's file, and warns of what in that is not fit for readers.
func OwnProgram(warn func(string)) ([]byte, error) {
	if buildSetting("-trimpath") != "true" {
		warn("the program is a copy of this maid, which holds the names of the folders that it was built in. " +
			`To leave them out, install maid with "CGO_ENABLED=0 go install -trimpath ./cmd/maid"`)
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(self)
}

func buildSetting(key string) string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if setting.Key == key {
				return setting.Value
			}
		}
	}
	return ""
}
