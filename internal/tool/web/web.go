// Package web makes the static files that run a Go program or a scene in a browser.
package web

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The names of a site's files. loader.js and index.html spell them too.
//
// The page unpacks the program itself, since many servers would send it four times as large. Others
// tell the browser to unpack what ends in ".gz", hence the longer ending.
const (
	pageName    = "index.html"
	loaderName  = "loader.js"
	runtimeName = "wasm_exec.js"
	programName = "main.wasm.gzip"
	sceneName   = "scene.zip"
)

const viewerPackage = "example.com/maid/internal/tool/web/viewer"

var (
	//go:embed page/index.html
	pageText string
	//go:embed page/loader.js
	loader []byte
)

// ErrNoModule is the cause when Go cannot find maid's source from a folder.
var ErrNoModule = errors.New("a scene's page is compiled from maid's source")

// File is one of a site's files.
type File struct {
	Name string
	Data []byte
}

// ForProgram returns the site of a main package, given as a folder or as one Go file.
func ForProgram(ctx context.Context, title, path string) ([]File, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return build(ctx, page{Title: title}, filepath.Dir(path), "./"+filepath.Base(path))
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }) {
		return nil, fmt.Errorf("%s has no Go files: for a scene, name its script", path)
	}
	return build(ctx, page{Title: title}, path, ".")
}

// ForScene returns the site of a bundle. module is a clone of maid, or a module that requires it.
func ForScene(ctx context.Context, title string, bundle []byte, module string) ([]File, error) {
	if _, err := runGo(ctx, module, "list", "-find", viewerPackage); errors.Is(err, exec.ErrNotFound) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%w, which was not found from %s: %w", ErrNoModule, module, err)
	}
	files, err := build(ctx, page{Title: title, Scene: sceneName}, module, viewerPackage)
	if err != nil {
		return nil, err
	}
	return append(files, File{sceneName, bundle}), nil
}

// page fills in index.html.
type page struct {
	Title string
	Scene string // the bundle's file, if there is one
}

func build(ctx context.Context, p page, folder, mainPackage string) ([]File, error) {
	program, err := compile(ctx, folder, mainPackage)
	if err != nil {
		return nil, err
	}
	// It must come from the very toolchain that the folder's module chose.
	root, err := runGo(ctx, folder, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	runtime, err := os.ReadFile(filepath.Join(root, "lib", "wasm", runtimeName))
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	if err := template.Must(template.New(pageName).Parse(pageText)).Execute(&html, p); err != nil {
		return nil, err
	}
	return []File{
		{pageName, html.Bytes()}, {loaderName, loader}, {runtimeName, runtime}, {programName, program},
	}, nil
}

// compile returns a package's WebAssembly, gzipped.
func compile(ctx context.Context, folder, mainPackage string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "maid-web-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	// The flags leave out the symbols, and all that tells of the author's folders.
	output := filepath.Join(scratch, "main.wasm")
	_, err = runGo(ctx, folder, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", output, mainPackage)
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(program, []byte("\x00asm")) {
		return nil, fmt.Errorf("%s is not a program: expected package main", filepath.Join(folder, mainPackage))
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(program)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

// runGo runs the Go tool in a folder, for WebAssembly, and returns what it prints.
func runGo(ctx context.Context, folder string, args ...string) (string, error) {
	var complaints strings.Builder
	tool := exec.CommandContext(ctx, "go", args...)
	tool.Dir = folder
	tool.Env = append(tool.Environ(), "GOOS=js", "GOARCH=wasm")
	tool.Stderr = &complaints
	printed, err := tool.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("building a page needs Go, from https://go.dev/dl/: %w", err)
	case err != nil && complaints.Len() > 0:
		return "", fmt.Errorf("go %s says:\n%s", args[0], strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(printed)), err
}
