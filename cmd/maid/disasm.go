package main

import (
	"context"
	"fmt"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/listing"
)

type disasmCmd struct {
	In  string `arg:"" help:"A compiled script, a folder of them, or a game."`
	Out string `short:"o" placeholder:"PATH" help:"The listing or folder to write (default: standard output)."`
	encodingFlag
}

func (disasmCmd) Help() string {
	return `The listing is UTF-8, and "maid asm" turns it back into the same bytes. Each script of a folder
or a game becomes NAME.txt. One that fails is reported, and the others are written.

Examples:

	maid disasm SC0010.BIN
	maid disasm SC0010.BIN -o SC0010.txt
	maid disasm game -o listings`
}

func (c disasmCmd) Run(ctx context.Context, con *console) error {
	if isFolder(c.In) {
		isCompiled := func(kind source.Kind) bool { return kind == source.Compiled }
		all := conversion{isCompiled, source.CompiledEnding, source.ListingEnding, (*source.Source).WriteListing}
		return all.run(ctx, con, c.In, c.Out, c.encodingFlag)
	}
	src, err := c.openScript(con, c.In)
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
	return con.guard.Write(c.Out, src.WriteListing)
}
