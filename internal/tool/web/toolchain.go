package web

import (
	"context"
	"fmt"
	"go/version"
	"strings"
	"time"

	"example.com/maid/internal/tool/gotool"
)

// vectorRelease is the Go that is fetched for the vector kernel. .ci/run names it too.
const vectorRelease = "go1.27.3"

// fetchLimit bounds the wait for its download, since a network may neither answer nor refuse.
const fetchLimit = 2 * time.Minute

// withVectors returns a toolchain that compiles the vector kernel, or why there is none.
func withVectors(ctx context.Context, t gotool.Tool, tell func(string)) (gotool.Tool, error) {
	printed, err := t.Run(ctx, "env", "GOVERSION", "GOTOOLCHAIN", "GOEXPERIMENT")
	if err != nil {
		return t, err
	}
	present, rest, _ := strings.Cut(printed, "\n")
	choice, experiments, _ := strings.Cut(rest, "\n")
	t = t.With("GOEXPERIMENT=" + strings.TrimPrefix(experiments+",simd", ","))
	present, _, _ = strings.Cut(present, " ") // experiments may follow
	switch {
	case version.Compare(present, version.Lang(vectorRelease)) >= 0:
		return t, nil
	case !strings.HasSuffix(choice, "auto"):
		return t, fmt.Errorf("GOTOOLCHAIN=%s keeps to %s. With GOTOOLCHAIN=auto, maid fetches %s",
			choice, present, vectorRelease)
	}
	t = t.With("GOTOOLCHAIN=" + vectorRelease)
	if _, err := t.With("GOPROXY=off").Run(ctx, "version"); err == nil {
		return t, nil
	}
	tell("fetching " + vectorRelease + ", which builds faster pages")
	return t, fetch(ctx, t, fetchLimit)
}

// fetch has Go download the toolchain into its module cache.
func fetch(ctx context.Context, t gotool.Tool, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	_, err := t.Run(ctx, "version")
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s did not arrive within %v. \"GOTOOLCHAIN=%[1]s go version\" fetches it with no limit",
			vectorRelease, limit)
	}
	return fmt.Errorf("%s could not be fetched: %w", vectorRelease, err)
}
