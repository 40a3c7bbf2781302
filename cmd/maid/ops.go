package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

type opsCmd struct {
	Name    string `arg:"" optional:"" help:"A mnemonic, or a number such as 0x1fb (default: all)."`
	Missing string `placeholder:"SOURCE" help:"List the opcodes that a source uses and maid does not implement, without running it."`
	gameFlags
}

func (opsCmd) Help() string {
	return `A partial opcode lets a run go on without doing its whole job, and a no-op only warns, once.
A missing one stops the run.

Examples:

	maid ops
	maid ops fade
	maid ops --missing game`
}

func (c opsCmd) Run(con *console) error {
	switch {
	case c.Missing != "" && c.Name != "":
		return usagef("give an opcode or --missing, not both")
	case c.Missing != "":
		return c.listMissing(con)
	case c.Name != "":
		return c.showOne(con)
	}
	var table strings.Builder
	for _, op := range opcode.All() {
		fmt.Fprintf(&table, "%#-5x  %-11v  %s", uint16(op.Code), op.Status, op.Usage())
		if others := op.Mnemonics()[1:]; len(others) > 0 {
			fmt.Fprintf(&table, "  (%s)", strings.Join(others, ", "))
		}
		table.WriteString(strings.TrimRight("  "+op.Summary, " ") + "\n")
	}
	return con.printf("%s", table.String())
}

func (c opsCmd) showOne(con *console) error {
	op := opcode.Named(strings.TrimSuffix(c.Name, "?"))
	if digits, isHex := strings.CutPrefix(strings.ToLower(c.Name), "0x"); isHex {
		if code, err := strconv.ParseUint(digits, 16, 16); err == nil {
			op = opcode.Lookup(opcode.Code(code))
		}
		if op == nil {
			return fmt.Errorf("there is no opcode %s", program.Quote(c.Name))
		}
	}
	if op == nil {
		return fmt.Errorf("there is no opcode %s; the nearest is %q", program.Quote(c.Name), opcode.Nearest(c.Name))
	}
	rows := []string{
		"usage\t" + op.Usage(), fmt.Sprintf("number\t%#x", uint16(op.Code)),
		"names\t" + strings.Join(op.Mnemonics(), ", "), "status\t" + op.Status.String(),
	}
	if op.Summary != "" {
		rows = append(rows, "effect\t"+op.Summary)
	}
	if op.Note != "" {
		rows = append(rows, "note\t"+op.Note)
	}
	return con.printTable(rows)
}

func (c opsCmd) listMissing(con *console) error {
	src, err := sourceFlags{c.Missing, c.gameFlags}.open(con)
	if err != nil {
		return err
	}
	lacking, unread := map[opcode.Code]program.Use{}, newFailures(con.warn)
	for script, err := range src.Scripts() {
		if err != nil {
			unread.add(err)
			continue
		}
		for _, use := range script.Uses() {
			if earlier, seen := lacking[use.Code]; seen {
				use.Count, use.First = use.Count+earlier.Count, earlier.First
			}
			if opcode.Lookup(use.Code).Status != opcode.Implemented {
				lacking[use.Code] = use
			}
		}
	}
	if len(lacking) == 0 && unread.count == 0 {
		con.notef("maid implements every opcode that %s uses", c.Missing)
	}
	var rows []string
	for _, code := range slices.Sorted(maps.Keys(lacking)) {
		use := lacking[code]
		rows = append(rows, fmt.Sprintf("%#x\t%v\t%v\t%s, first at %v", uint16(code), opcode.Lookup(code).Status, code, plural(use.Count, "use"), use.First))
	}
	return con.printTable(rows)
}
