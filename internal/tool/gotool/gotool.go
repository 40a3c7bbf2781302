// Package gotool builds the programs that are handed to readers, with the user's Go.
package gotool

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	viewerPackage = "example.com/maid/internal/tool/viewer"
	shippedFlag   = "-X example.com/maid/engine/window.shipped=yes"
)

// ErrNoModule is the cause when Go cannot find maid's source from a folder.
var ErrNoModule = errors.New("this is compiled from maid's source")

// Tool is the Go tool, as it runs for one main package.
type Tool struct {
	Folder   string
	Package  string
	Shipped  bool     // the program's window is without the developer's keys
	settings []string // over the user's environment
}

// ForProgram returns the tool for a main package, given as a folder or as one Go file.
func ForProgram(path string) (Tool, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return Tool{Folder: filepath.Dir(path), Package: "./" + filepath.Base(path)}, nil
	}
	entries, err := os.ReadDir(path)
	if err == nil && !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }) {
		err = fmt.Errorf("%s has no Go files: for a scene, name its script", path)
	}
	return Tool{Folder: path, Package: "."}, err
}

// ForViewer returns the tool for the program that plays a bundle. module is a clone of maid, or a
// module that requires it.
func ForViewer(ctx context.Context, module string) (Tool, error) {
	t := Tool{Folder: module, Package: viewerPackage}
	_, err := t.Run(ctx, "list", "-find", viewerPackage)
	if err != nil && !errors.Is(err, exec.ErrNotFound) {
		err = fmt.Errorf("%w, which was not found from %s: %w", ErrNoModule, module, err)
	}
	return t, err
}

// With returns the tool with some variables in its environment, each as NAME=VALUE.
func (t Tool) With(settings ...string) Tool {
	t.settings = slices.Concat(t.settings, settings)
	return t
}

// Run returns what the tool prints.
func (t Tool) Run(ctx context.Context, args ...string) (string, error) {
	var complaints strings.Builder
	tool := exec.CommandContext(ctx, "go", args...)
	tool.Dir = t.Folder
	tool.Env = append(tool.Environ(), t.settings...)
	tool.Stderr = &complaints
	tool.WaitDelay = time.Second // its own children may outlive it, and hold its output open
	printed, err := tool.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("building this needs Go, from https://go.dev/dl/: %w", err)
	case err != nil && complaints.Len() > 0:
		return "", fmt.Errorf("go %s says:\n%s", args[0], strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(printed)), err
}

// Build returns the program, without its symbols and all that tells of the author's folders.
func (t Tool) Build(ctx context.Context) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "maid-build-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	output, linking := filepath.Join(scratch, "main"), "-ldflags=-s"
	if t.Shipped {
		linking += " " + shippedFlag
	}
	if _, err := t.Run(ctx, "build", "-trimpath", "-buildvcs=false", linking, "-o", output, t.Package); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(output)
	if bytes.HasPrefix(program, []byte("!<arch>")) {
		err = fmt.Errorf("%s is not a program: expected package main", filepath.Join(t.Folder, t.Package))
	}
	return program, err
}
