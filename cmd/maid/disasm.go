package main

import (
	"fmt"
	"io"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/listing"
)

type disasmCmd struct {
	In  string `arg:"" help:"A compiled script."`
	Out string `short:"o" placeholder:"FILE" help:"The listing to write (default: standard output)."`
	encodingFlag
}

func (disasmCmd) Help() string {
	return `The listing is UTF-8, and "maid asm" turns it back into the same bytes.

Examples:

	maid disasm SC0010.BIN
	maid disasm SC0010.BIN -o SC0010.txt`
}

func (c disasmCmd) Run(con *console) error {
	src, err := openScript(c.In, c.encodingFlag)
	if err != nil {
		return err
	}
	if src.Kind() != source.Compiled {
		return fmt.Errorf("%s is text, not a compiled script; \"maid asm\" compiles it", c.In)
	}
	for _, warning := range listing.Warnings(src.Entry()) {
		con.warn(warning)
	}
	if !isFileName(c.Out) {
		return listing.Show(con, src.Entry())
	}
	return con.guard.Write(c.Out, func(w io.Writer) error { return listing.Write(w, src.Entry()) })
}
