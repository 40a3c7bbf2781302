package web

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os/exec"
	"strings"
	"time"
)

// vectorRelease is the Go that is fetched for the vector kernel. .ci/run names it too.
const vectorRelease = "go1.27.3"

// fetchLimit bounds the wait for its download, since a network may neither answer nor refuse.
const fetchLimit = 2 * time.Minute

// toolchain is the Go tool as it runs in a folder, for WebAssembly.
type toolchain struct {
	folder   string
	settings []string // over the user's environment
}

func (t toolchain) with(setting string) toolchain {
	return toolchain{t.folder, append([]string{setting}, t.settings...)}
}

// withVectors returns a toolchain that compiles the vector kernel, or why there is none.
func (t toolchain) withVectors(ctx context.Context, tell func(string)) (toolchain, error) {
	printed, err := t.run(ctx, "env", "GOVERSION", "GOTOOLCHAIN", "GOEXPERIMENT")
	if err != nil {
		return t, err
	}
	present, rest, _ := strings.Cut(printed, "\n")
	choice, experiments, _ := strings.Cut(rest, "\n")
	t = t.with("GOEXPERIMENT=" + strings.TrimPrefix(experiments+",simd", ","))
	present, _, _ = strings.Cut(present, " ") // experiments may follow
	switch {
	case version.Compare(present, version.Lang(vectorRelease)) >= 0:
		return t, nil
	case !strings.HasSuffix(choice, "auto"):
		return t, fmt.Errorf("GOTOOLCHAIN=%s keeps to %s. With GOTOOLCHAIN=auto, maid fetches %s",
			choice, present, vectorRelease)
	}
	t = t.with("GOTOOLCHAIN=" + vectorRelease)
	if _, err := t.with("GOPROXY=off").run(ctx, "version"); err == nil {
		return t, nil
	}
	tell("fetching " + vectorRelease + ", which builds faster pages")
	return t, t.fetch(ctx, fetchLimit)
}

// fetch has Go download the toolchain into its module cache.
func (t toolchain) fetch(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	_, err := t.run(ctx, "version")
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s did not arrive within %v. \"GOTOOLCHAIN=%[1]s go version\" fetches it with no limit",
			vectorRelease, limit)
	}
	return fmt.Errorf("%s could not be fetched: %w", vectorRelease, err)
}

// run returns what the tool prints.
func (t toolchain) run(ctx context.Context, args ...string) (string, error) {
	var complaints strings.Builder
	tool := exec.CommandContext(ctx, "go", args...)
	tool.Dir = t.folder
	tool.Env = append(append(tool.Environ(), "GOOS=js", "GOARCH=wasm"), t.settings...)
	tool.Stderr = &complaints
	tool.WaitDelay = time.Second // its own children may outlive it, and hold its output open
	printed, err := tool.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("building a page needs Go, from https://go.dev/dl/: %w", err)
	case err != nil && complaints.Len() > 0:
		return "", fmt.Errorf("go %s says:\n%s", args[0], strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(printed)), err
}
