package interpreter

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/ecs"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/vm"
	"example.com/maid/internal/tool/demo"
)

func TestTheTableSaysWhatRuns(t *testing.T) {
	src, err := source.OpenFS(demo.Files(), demo.Script, source.Options{})
	require.NoError(t, err)
	w, err := ecs.NewWorld(ecs.Config{})
	require.NoError(t, err)
	h, err := Start(w, src, Config{})
	require.NoError(t, err)
	for _, op := range opcode.All() {
		assert.Equal(t, op.Status != opcode.Missing, vm.Implements(op.Code) || h.Handler(op.Code) != nil, op.Code)
	}
}

func TestHimegariLacksNothing(t *testing.T) {
	used := 0
	for _, op := range opcode.All() {
		assert.NotEqual(t, opcode.Partial, op.Status, op.Code)
		if op.Himegari {
			assert.Equal(t, opcode.Implemented, op.Status, op.Code)
			used++
		}
	}
	assert.Equal(t, 248, used)
}
