package main

import (
	"context"
	"fmt"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/listing"
)

type asmCmd struct {
	In  string `arg:"" help:"A listing or a scene script, or a folder of them."`
	Out string `short:"o" required:"" placeholder:"PATH" help:"The file or folder to write; - is standard output."`
	encodingFlag
}

func (asmCmd) Help() string {
	return `What bytecode cannot hold, such as a file name in place of a resource id, is refused by line.
Each script of a folder becomes NAME.BIN. One that fails is reported, and the others are written.

Examples:

	maid asm SC0010.txt -o patch/SC0010.BIN
	maid asm listings -o patch --encoding gbk`
}

func (c asmCmd) Run(ctx context.Context, con *console) error {
	if isFolder(c.In) {
		isText := func(kind source.Kind) bool { return kind != source.Compiled }
		all := conversion{isText, source.ListingEnding, source.CompiledEnding, (*source.Source).WriteCompiled}
		return all.run(ctx, con, c.In, c.Out, c.encodingFlag)
	}
	src, err := c.openScript(con, c.In)
	if err != nil {
		return err
	}
	if src.Kind() == source.Compiled {
		return fmt.Errorf("%s is already compiled; \"maid disasm\" turns it into a listing", c.In)
	}
	for _, warning := range listing.Warnings(src.Entry()) {
		con.warn(warning)
	}
	switch {
	case c.Out != standardOutput:
		return con.guard.Write(c.Out, src.WriteCompiled)
	case con.stdoutIsTerminal:
		return usagef("a compiled script is not for a terminal: name a file")
	}
	return src.WriteCompiled(con)
}

// openScript opens one script, with no game.
func (f encodingFlag) openScript(con *console, path string) (*source.Source, error) {
	options, err := gameFlags{encodingFlag: f}.options(con)
	if err != nil {
		return nil, err
	}
	return source.OpenScript(path, options)
}
