package opcode

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "write docs/opcodes.md anew")

const referenceHead = `# Opcodes

This page is generated from maid's opcode table by ` + "`go generate ./internal/script/opcode`" + `.
` + "`maid ops NAME`" + ` shows one entry.

A script may use any of an opcode's names. An operand after ` + "`>`" + ` is written to. A *partial*
opcode lets the run go on without doing its whole job, and a *no-op* only warns, once. Text in italics
is maid's own choice where the original's behaviour is unknown, or what is left out.
`

func reference() string {
	var page strings.Builder
	page.WriteString(referenceHead)
	for _, section := range domains {
		fmt.Fprintf(&page, "\n## %s\n\n| Number | Usage | Other names | Effect |\n|---|---|---|---|\n",
			section.title)
		for _, row := range section.descriptions {
			if op := Lookup(row.code); op.Status != Missing {
				fmt.Fprintf(&page, "| %#x | `%s` | %s | %s |\n",
					uint16(op.Code), op.Usage(), strings.Join(op.Mnemonics()[1:], ", "), effect(op))
			}
		}
	}
	page.WriteString("\n## Names in newer listings\n\n")
	page.WriteString("A [listing](listings.md#newer-listings) may also use these. A scene script may not.\n\n")
	page.WriteString("| Number | Name | Stands for |\n|---|---|---|\n")
	for _, op := range All() {
		if name := op.NewerName(); name != "" {
			fmt.Fprintf(&page, "| %#x | %s | `%s` |\n", uint16(op.Code), name, op.Mnemonic())
		}
	}
	page.WriteString("\n## Not implemented\n\n")
	page.WriteString("These assemble and disassemble, but stop a run unless it has `--skip-unimplemented`.\n\n")
	page.WriteString("| Number | Operands | Names |\n|---|---|---|\n")
	for _, op := range All() {
		if op.Status == Missing {
			fmt.Fprintf(&page, "| %#x | %d | %s |\n",
				uint16(op.Code), len(op.Operands), strings.Join(op.Mnemonics(), ", "))
		}
	}
	return page.String()
}

func effect(op *Info) string {
	text := op.Summary
	switch op.Status {
	case Partial:
		text = "**Partial.** " + text
	case NoOp:
		text = "**No-op.** " + text
	}
	if op.Note != "" {
		text += " *" + op.Note + "*"
	}
	return strings.ReplaceAll(text, "|", `\|`)
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../../docs/opcodes.md"
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(reference()), 0o666))
	}
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, reference(), string(page), "run go generate ./internal/script/opcode")
}
