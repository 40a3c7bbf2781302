package main

import (
	"fmt"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
)

type asmCmd struct {
	In  string `arg:"" help:"A listing or a scene script."`
	Out string `short:"o" required:"" placeholder:"FILE" help:"The compiled script to write; - is standard output."`
	encodingFlag
}

func (asmCmd) Help() string {
	return `What bytecode cannot hold, such as a file name in place of a resource id, is refused by line.

Examples:

	maid asm SC0010.txt -o patch/SC0010.BIN
	maid asm SC0010.txt -o patch/SC0010.BIN --encoding gbk`
}

func (c asmCmd) Run(con *console) error {
	codePage, err := c.codePage()
	if err != nil {
		return err
	}
	src, err := openScript(c.In, c.encodingFlag)
	if err != nil {
		return err
	}
	if src.Kind() == source.Compiled {
		return fmt.Errorf("%s is already compiled; \"maid disasm\" turns it into a listing", c.In)
	}
	data, err := bytecode.Encode(src.Entry(), codePage)
	if err != nil {
		return err
	}
	for _, warning := range listing.Warnings(src.Entry()) {
		con.warn(warning)
	}
	if c.Out != standardOutput {
		return con.guard.WriteBytes(c.Out, data)
	}
	if con.stdoutIsTerminal {
		return usagef("a compiled script is not for a terminal: name a file")
	}
	_, err = con.Write(data)
	return err
}

// openScript opens one script, with no game.
func openScript(in string, f encodingFlag) (*source.Source, error) {
	if _, err := f.codePage(); err != nil {
		return nil, err
	}
	return source.OpenScript(in, f.Encoding)
}
