package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/testkit/need"
)

func TestShipSaysWhatItLacks(t *testing.T) {
	need.Tools(t, "go")
	t.Chdir(t.TempDir())
	t.Setenv("MAID_MODULE", "")
	writeFile(t, "s.maid", "exit")
	writeFile(t, "gaps.maid", `maid 2
		choice
		option "Stay"
		option "Go"
			scene "lake.png"
			say "Hello" voice "hello.ogg"
		end`)
	ship := func(status int, args ...string) string {
		return refuse(t, status, append([]string{"ship", "-o", "out.zip"}, args...)...)
	}

	assert.Regexp(t, `(?s)^gaps.maid:5:.*lake.png.*gaps.maid:6:.*hello.ogg`, ship(statusFailed, "gaps.maid", "--for=linux"))
	assert.Contains(t, ship(statusUsage, "s.maid"), "--for")
	assert.Contains(t, ship(statusUsage, "s.maid", "--for=amiga"), "windows")
	assert.Contains(t, ship(statusUsage, "s.maid", "--for=web", "--arch=arm64"), "--arch")
	assert.Contains(t, ship(statusUsage, ".", "--for=web", "--translation=de.po"), "Go program")
	assert.Contains(t, ship(statusFailed, "s.maid", "--for=web"), "--module")
	t.Setenv("PATH", "")
	assert.Contains(t, ship(statusFailed, "s.maid", "--for=web"), "needs Go")
	assert.NoFileExists(t, "out.zip")
}
