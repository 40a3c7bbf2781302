package main

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	const table, advice = "..", "run go generate ./internal/script/opcode"
	files, err := generate(table)
	require.NoError(t, err)
	require.ElementsMatch(t, slices.Collect(maps.Keys(files)), generatedBefore(table), advice)
	for path, want := range files {
		found, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, string(want), string(found), advice)
	}
}
