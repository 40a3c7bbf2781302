package interpreter

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/tool/demo"
	"example.com/maid/internal/world"
)

func TestTheTableSaysWhatRuns(t *testing.T) {
	src, err := source.OpenFS(demo.Files(), demo.Script, source.Options{})
	require.NoError(t, err)
	w, err := world.New(world.Config{})
	require.NoError(t, err)
	require.NoError(t, Of(w).Load(src))
	h := Of(w).Script
	for _, op := range opcode.All() {
		assert.Equal(t, op.Status != opcode.Missing, vm.Implements(op.Code) || h.Handler(op.Code) != nil, op.Code)
	}
}

func TestHimegariLacksOnlySavesAndMovies(t *testing.T) {
	later := []opcode.Code{
		0x19e, 0x19f, 0x1a0, 0x1a1, 0x1ab, 0x1ac, 0x1ae, 0x1af,
		0x20f, 0x236, 0x23a, 0x23f, 0x241, 0x24d,
	}
	used := 0
	for _, op := range opcode.All() {
		if slices.Contains(later, op.Code) {
			assert.Equal(t, opcode.Partial, op.Status, op.Code)
		} else if op.Himegari {
			assert.Equal(t, opcode.Implemented, op.Status, op.Code)
		}
		if op.Himegari {
			used++
		}
	}
	assert.Equal(t, 248, used)
}
