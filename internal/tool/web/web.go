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
	"image/jpeg"
	"io"
	"os"
	"path/filepath"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/tool/bundle"
	"example.com/maid/internal/tool/gotool"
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
	coverName   = "cover.jpg"
)

var (
	//go:embed page/index.html
	pageText string
	//go:embed page/loader.js
	loader []byte
)

// Builder makes sites, whose files have their paths from the site's top.
type Builder struct {
	Title string
	Tell  func(string) // hears of a download before it starts
	Warn  func(string) // hears why a page is slower than it could be
}

// page fills in index.html. The sizes are for the progress bar, since a server that compresses
// tells the browser others.
type page struct {
	Title, Language          string
	Shipped, HasCover        bool
	ProgramSize, GzippedSize int
	SceneSize                byteCount // 0 if there is no scene
}

// ForProgram returns the site of a Go program.
func (b Builder) ForProgram(ctx context.Context, tool gotool.Tool) ([]outfile.Content, error) {
	return b.build(ctx, page{}, tool)
}

// ForScene returns the site of a bundle.
func (b Builder) ForScene(ctx context.Context, viewer gotool.Tool, scene *bundle.Bundle) ([]outfile.Content, error) {
	p := page{Language: scene.Story.Source.Entry().Title.Language}
	if err := scene.Write(&p.SceneSize); err != nil {
		return nil, err
	}
	files := []outfile.Content{{Path: sceneName, Write: scene.Write}}
	cover, err := coverOf(scene.Story.Source)
	if err != nil {
		b.Warn("the page loads without its cover: " + err.Error())
	} else if p.HasCover = cover != nil; p.HasCover {
		files = append(files, outfile.Bytes(coverName, cover))
	}
	program, err := b.build(ctx, p, viewer)
	return append(program, files...), err
}

// byteCount is a writer that only counts.
type byteCount int64

func (c *byteCount) Write(data []byte) (int, error) {
	*c += byteCount(len(data))
	return len(data), nil
}

// coverOf returns a story's cover, or nil. As a JPEG it arrives early, and suits any browser.
func coverOf(src *source.Source) ([]byte, error) {
	entry := src.Entry()
	if entry.Title.Cover == "" {
		return nil, nil
	}
	data, err := src.Read(entry.Asset(entry.Title.Cover))
	if err != nil {
		return nil, err
	}
	cover, err := picture.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", entry.Title.Cover, err)
	}
	var small bytes.Buffer
	err = jpeg.Encode(&small, cover, &jpeg.Options{Quality: 85})
	return small.Bytes(), err
}

// build compiles with the vector kernel if it can, and otherwise says why the page is slower.
func (b Builder) build(ctx context.Context, p page, present gotool.Tool) ([]outfile.Content, error) {
	p.Title, p.Shipped = b.Title, present.Shipped
	present = present.With("GOOS=js", "GOARCH=wasm")
	vectors, obstacle := withVectors(ctx, present, b.Tell)
	if obstacle == nil {
		files, err := p.build(ctx, vectors)
		if err == nil {
			return files, nil
		}
		// Go's vectors are an experiment, which a later release may change.
		obstacle = fmt.Errorf("the build with them failed: %w", err)
	}
	files, err := p.build(ctx, present)
	if err == nil {
		b.Warn("this page draws several times slower than it could, as it lacks the vector instructions of Go 1.27: " +
			obstacle.Error())
	}
	return files, err
}

func (p page) build(ctx context.Context, tool gotool.Tool) ([]outfile.Content, error) {
	program, err := tool.Build(ctx)
	if err != nil {
		return nil, err
	}
	// It must come from the very toolchain that compiled the program.
	root, err := tool.Run(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	runtime, err := os.ReadFile(filepath.Join(root, "lib", "wasm", runtimeName))
	if err != nil {
		return nil, err
	}
	var gzipped bytes.Buffer
	packer := gzip.NewWriter(&gzipped)
	_, err = packer.Write(program)
	err = errors.Join(err, packer.Close())
	p.ProgramSize, p.GzippedSize = len(program), gzipped.Len()
	return []outfile.Content{
		{Path: pageName, Write: p.write}, outfile.Bytes(loaderName, loader), outfile.Bytes(runtimeName, runtime),
		outfile.Bytes(programName, gzipped.Bytes()),
	}, err
}

func (p page) write(w io.Writer) error {
	return template.Must(template.New(pageName).Parse(pageText)).Execute(w, p)
}
