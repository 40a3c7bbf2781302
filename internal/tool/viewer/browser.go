//go:build js

package main

import (
	"bytes"
	"context"
	"log"
	"syscall/js"

	"example.com/maid/internal/tool/bundle"
)

func main() {
	log.SetFlags(0)
	if err := play(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context) error {
	packed := takeScene()
	story, err := bundle.Read(packed, packed.Size())
	if err != nil {
		return err
	}
	// The page's address is the scope of its saves.
	return story.Play(ctx, bundle.Player{
		Shipped: js.Global().Get("document").Get("body").Call("hasAttribute", "data-shipped").Bool(),
		Warn:    func(message string) { log.Print("warning: ", message) },
	})
}

// takeScene moves the bundle from where loader.js left it into Go's memory.
func takeScene() *bytes.Reader {
	const name = "maidScene"
	loaded := js.Global().Get(name)
	js.Global().Delete(name)
	packed := make([]byte, loaded.Length())
	js.CopyBytesToGo(packed, loaded)
	return bytes.NewReader(packed)
}
