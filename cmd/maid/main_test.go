package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// outcome is what a user sees of one command line.
type outcome struct {
	status         int
	stdout, stderr string
}

// maid runs a command line in this process.
func maid(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := execute(t.Context(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// succeed runs a command line that must work, and returns its standard output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := maid(t, args...)
	require.Equal(t, statusOK, got.status, got.stderr)
	return got.stdout
}

// writeFile makes a file and its folders, and returns its path.
func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestHelpHasExamples(t *testing.T) {
	for _, ask := range []string{"--help", "-h", "help"} {
		assert.Contains(t, succeed(t, ask), "maid run --shot demo.png")
	}
}

func TestControlCodesNeverReachTheTerminal(t *testing.T) {
	assert.Equal(t, "a\\x1b[2J\\r\\u009b\t絵\n", printable("a\x1b[2J\r\u009b\t絵\n"))
	got := maid(t, "\x1b[2J")
	assert.Equal(t, statusUsage, got.status)
	assert.NotContains(t, got.stderr, "\x1b")
}
