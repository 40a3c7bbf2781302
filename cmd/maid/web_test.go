package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/need"
)

// Pages themselves are built and played in internal/tool/web/browsertest.
func TestWebSaysWhatItLacks(t *testing.T) {
	need.Tools(t, "go")
	t.Chdir(t.TempDir())
	t.Setenv("MAID_MODULE", "")
	t.Setenv("GOTOOLCHAIN", "local") // so that nothing is fetched
	writeFile(t, "s.maid", "exit")
	require.NoError(t, os.Mkdir("lib", 0o777))
	writeFile(t, "lib/go.mod", "module lib")
	writeFile(t, "lib/lib.go", "package lib")
	web := func(status int, args ...string) string {
		return refuse(t, status, append([]string{"web", "-o", "site"}, args...)...)
	}

	assert.Contains(t, web(statusFailed, "s.maid"), "--module")
	assert.Contains(t, web(statusFailed, "s.maid", "--module", "gone"), "gone")
	assert.Contains(t, web(statusFailed, "s.maid", "--with", "gone"), "gone")
	assert.Contains(t, web(statusFailed, "lib"), "expected package main")
	assert.Contains(t, web(statusFailed, "."), "no Go files")
	assert.Contains(t, web(statusUsage, "lib", "--fps", "30"), "Go program")
	t.Setenv("PATH", "")
	assert.Contains(t, web(statusFailed, "s.maid"), "needs Go")
	assert.NoDirExists(t, "site")
}
