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

Opcodes are the engine's own instructions. This page lists them all, and ` + "`maid ops NAME`" + ` shows one. To learn
how they work together, read [Graphics](graphics.md), [Dialogue](dialogue.md), [Sound](sound.md) and [Movies](movies.md).

| In the tables | Means |
|---|---|
| ` + "`>result`" + ` | An operand that the opcode writes to, so give a variable |
| Other names | Names that a script may use as well, such as those of older listings |
| *Italics* | maid's own choice where the original's behaviour is unknown, or something that maid leaves out |
| **No-op** | The opcode does nothing but warn, once |
| SYS4433 and the like | A revision of AGE, which a compiled script names in its header |

<!-- Generated from the opcode table by "go generate ./internal/script/opcode". -->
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
