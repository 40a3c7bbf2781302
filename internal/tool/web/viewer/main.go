//go:build js

// Viewer is the program on a scene's page. It plays the bundle that the page has loaded.
package main

import (
	"context"
	"log"
	"path"
	"syscall/js"

	"example.com/maid/internal/host/display"
	"example.com/maid/internal/host/playback"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/tool/web"
)

func main() {
	log.SetFlags(0)
	if err := play(); err != nil {
		log.Fatal(err)
	}
}

func play() error {
	src, config, err := web.OpenBundle(takeScene())
	if err != nil {
		return err
	}
	warn := func(message string) { log.Print("warning: ", message) }
	config.Script.Warn = warn
	keep := runner.Keep{Owner: runner.Owner(path.Base(src.Entry().Name))}
	r, err := runner.Start(context.Background(), src, config, runner.Options{Attended: true, Keep: keep})
	if err != nil {
		return err
	}
	options := display.Options{Title: js.Global().Get("document").Get("title").String(), Warn: warn}
	err = display.Show(context.Background(), playback.New(r, playback.Config{}), options)
	if unsaved := r.Close(); unsaved != nil {
		warn(unsaved.Error())
	}
	return err
}

// takeScene moves the bundle from where loader.js left it into Go's memory.
func takeScene() []byte {
	const name = "maidScene"
	loaded := js.Global().Get(name)
	js.Global().Delete(name)
	packed := make([]byte, loaded.Length())
	js.CopyBytesToGo(packed, loaded)
	return packed
}
