package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

type opsCmd struct {
	Name    string `arg:"" optional:"" help:"A mnemonic, or a number such as 0x1fb (default: all)."`
	Missing string `placeholder:"SOURCE" help:"List what a script, a folder or a game uses and maid lacks."`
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

func (c opsCmd) Run(ctx context.Context, con *console) error {
	switch {
	case c.Missing != "" && c.Name != "":
		return usagef("give an opcode or --missing, not both")
	case c.Missing != "":
		return c.listMissing(ctx, con)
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
	op := opcode.NamedInListing(c.Name)
	if digits, isHex := strings.CutPrefix(strings.ToLower(c.Name), "0x"); isHex {
		if code, err := strconv.ParseUint(digits, 16, 16); err == nil {
			op = opcode.Lookup(opcode.Code(code))
		}
		if op == nil {
			return fmt.Errorf("there is no opcode %s", program.Quote(c.Name))
		}
	}
	if op == nil {
		nearest := program.Closest(c.Name, opcode.ListingMnemonics())
		return fmt.Errorf("there is no opcode %s; the nearest is %q", program.Quote(c.Name), nearest)
	}
	rows := []string{
		"usage\t" + op.Usage(), fmt.Sprintf("number\t%#x", uint16(op.Code)),
		"names\t" + strings.Join(op.Mnemonics(), ", "), "status\t" + op.Status.String(),
	}
	if name := op.NewerName(); name != "" {
		rows = append(rows, "in listings\talso "+name)
	}
	if op.Summary != "" {
		rows = append(rows, "effect\t"+op.Summary)
	}
	if op.Note != "" {
		rows = append(rows, "note\t"+op.Note)
	}
	return con.printTable(rows)
}

func (c opsCmd) listMissing(ctx context.Context, con *console) error {
	uses, complete, err := c.findUses(ctx, con)
	if err != nil {
		return err
	}
	lacking := map[opcode.Code]program.Use{}
	for _, use := range uses {
		if earlier, seen := lacking[use.Code]; seen {
			use.Count, use.First = use.Count+earlier.Count, earlier.First
		}
		if opcode.Lookup(use.Code).Status != opcode.Implemented {
			lacking[use.Code] = use
		}
	}
	if len(lacking) == 0 && complete {
		con.notef("maid implements every opcode that %s uses", c.Missing)
	}
	var rows []string
	for _, code := range slices.Sorted(maps.Keys(lacking)) {
		use := lacking[code]
		rows = append(rows, fmt.Sprintf("%#x\t%v\t%v\t%s, first at %v",
			uint16(code), opcode.Lookup(code).Status, code, program.Plural(use.Count, "use"), use.First))
	}
	return con.printTable(rows)
}

// findUses goes through every script of a game or a folder, or else through one
// script and all that it calls. It warns of those that cannot be read.
func (c opsCmd) findUses(ctx context.Context, con *console) (uses []program.Use, complete bool, err error) {
	found, err := c.findScripts(con, c.Missing)
	if err != nil {
		return nil, false, err
	}
	unread := newFailures(con.warn)
	followsCalls := !found.IsGame && !isFolder(c.Missing)
	usesOf := func(_ source.Candidate, src *source.Source) (uses []program.Use, _ error) {
		if !followsCalls {
			return src.Entry().Uses(), nil
		}
		for script, err := range src.Reachable {
			if err != nil {
				unread.add(err)
			} else {
				uses = append(uses, script.Uses()...)
			}
		}
		return uses, nil
	}
	bar := con.progress("scripts", len(found.Scripts))
	outcomes := source.Each(ctx, found.Scripts, 0, bar.step, usesOf)
	bar.close()
	if ctx.Err() != nil {
		return nil, false, ctx.Err()
	}
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			unread.add(outcome.Err)
		}
		uses = append(uses, outcome.Value...)
	}
	return uses, unread.count == 0, nil
}
