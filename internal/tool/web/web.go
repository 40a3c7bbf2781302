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

// Builder makes sites.
type Builder struct {
	Title string
	Tell  func(string) // hears of a download before it starts
	Warn  func(string) // hears why a page is slower than it could be
}

// ForProgram returns the site of a main package, given as a folder or as one Go file.
func (b Builder) ForProgram(ctx context.Context, path string) ([]File, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return b.build(ctx, "", toolchain{folder: filepath.Dir(path)}, "./"+filepath.Base(path))
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }) {
		return nil, fmt.Errorf("%s has no Go files: for a scene, name its script", path)
	}
	return b.build(ctx, "", toolchain{folder: path}, ".")
}

// ForScene returns the site of a bundle. module is a clone of maid, or a module that requires it.
func (b Builder) ForScene(ctx context.Context, bundle []byte, module string) ([]File, error) {
	present := toolchain{folder: module}
	if _, err := present.run(ctx, "list", "-find", viewerPackage); errors.Is(err, exec.ErrNotFound) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%w, which was not found from %s: %w", ErrNoModule, module, err)
	}
	files, err := b.build(ctx, sceneName, present, viewerPackage)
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

// build compiles with the vector kernel if it can, and otherwise says why the page is slower.
func (b Builder) build(ctx context.Context, scene string, present toolchain, mainPackage string) ([]File, error) {
	p := page{b.Title, scene}
	vectors, obstacle := present.withVectors(ctx, b.Tell)
	if obstacle == nil {
		files, err := p.build(ctx, vectors, mainPackage)
		if err == nil {
			return files, nil
		}
		// Go's vectors are an experiment, which a later release may change.
		obstacle = fmt.Errorf("the build with them failed: %w", err)
	}
	files, err := p.build(ctx, present, mainPackage)
	if err == nil {
		b.Warn("this page draws several times slower than it could, as it lacks the vector instructions of Go 1.27: " +
			obstacle.Error())
	}
	return files, err
}

func (p page) build(ctx context.Context, tool toolchain, mainPackage string) ([]File, error) {
	program, err := compile(ctx, tool, mainPackage)
	if err != nil {
		return nil, err
	}
	// It must come from the very toolchain that compiled the program.
	root, err := tool.run(ctx, "env", "GOROOT")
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
func compile(ctx context.Context, tool toolchain, mainPackage string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "maid-web-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	// The flags leave out the symbols, and all that tells of the author's folders.
	output := filepath.Join(scratch, "main.wasm")
	_, err = tool.run(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", output, mainPackage)
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(program, []byte("\x00asm")) {
		return nil, fmt.Errorf("%s is not a program: expected package main", filepath.Join(tool.folder, mainPackage))
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(program)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}
