package main

import (
	"image/jpeg"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

func TestAJPEGLoadsInASceneAndConverts(t *testing.T) {
	t.Chdir(t.TempDir())
	var photo strings.Builder
	room := readPicture(t, writeFile(t, "room.png", string(gradient(picture.PNG, 20, 10, 255))))
	require.NoError(t, jpeg.Encode(&photo, room, nil))
	succeed(t, "convert", writeFile(t, "photo.jpg", photo.String()), "photo.png")
	hashWith := func(name string) string {
		return lastHash(t, writeFile(t, "s.maid", "load \""+name+"\" 1 -1\ndraw 1 1 0 0 0 0 0 0"))
	}
	assert.Equal(t, hashWith("photo.png"), hashWith("photo.jpg"))
	refuse(t, statusUsage, "convert", "photo.png", "new.jpg")
}

func TestAnEmptyScriptSaysSo(t *testing.T) {
	game := gametest.Game{Files: []gametest.File{{Name: "SYSTEM4.BIN"}}}.Write(t)
	t.Chdir(t.TempDir())
	writeFile(t, "in/A.BIN", "")
	writeFile(t, "caller.maid", `call-script "in/a.bin"`)
	for _, line := range []string{
		"disasm in/A.BIN", "asm in/A.BIN -o B.BIN", "run in/A.BIN", "run caller.maid", "disasm in -o out",
	} {
		assert.Contains(t, refuse(t, statusFailed, strings.Fields(line)...), "A.BIN is empty", line)
	}
	assert.Contains(t, refuse(t, statusFailed, "run", game), "SYSTEM4.BIN is empty")
	assert.Contains(t, findFaults(t, "in"), "A.BIN is empty")
	assert.Equal(t, outcome{stderr: "warning: new.maid is empty\n"}, maid(t, "run", writeFile(t, "new.maid", "")))
}

func TestTextInAnotherCodePageGetsAHint(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "c.txt", scenetest.ListingHeader+`show-text 0 "灯笼顺着河水慢慢漂走了。"`)
	succeed(t, "asm", "c.txt", "-o", "C.BIN", "--encoding", "gbk")
	writeFile(t, "J.BIN", string(compile(t, `show-text 0 "灯籠が川を流れていった。"`)))
	for _, command := range []string{"run", "disasm"} {
		assert.Contains(t, maid(t, command, "C.BIN").stderr, "--encoding")
		assert.NotContains(t, maid(t, command, "C.BIN", "--encoding", "gbk").stderr, "--encoding")
		assert.NotContains(t, maid(t, command, "J.BIN").stderr, "--encoding")
	}
}

func TestAMistypedVariableIsNamedOnceInACalledScriptToo(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "typo.maid", "mov $lives 3\njcc $lifes alive -1\nalive:")
	writeFile(t, "caller.maid", "call-script \"typo.maid\"\ncall-script \"typo.maid\"")
	const want = `warning: typo.maid:2:5: "$lifes" is read, but never written: did you mean "$lives"?` + "\n"
	assert.Equal(t, outcome{stderr: want}, maid(t, "run", "typo.maid"))
	assert.Equal(t, outcome{stderr: want}, maid(t, "run", "caller.maid"))
}

func TestAnInvisibleCharacterInAMissingFilesNameIsNamed(t *testing.T) {
	scene := writeScene(t, "sfx-load \"the\u202fbell.wav\" 0")
	assert.Contains(t, refuse(t, statusFailed, "run", scene), "the<U+202F>bell.wav")
}

func TestAsmRefusesAnOffsetThatIsStale(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "in/a.txt", scenetest.ListingHeader+"jmp 1\nexit")
	assert.Contains(t, refuse(t, statusFailed, "asm", "in/a.txt", "-o", "out/a.BIN"), "stale")
	assert.Contains(t, refuse(t, statusFailed, "asm", "in", "-o", "out"), "stale")
	assert.NoFileExists(t, "out/a.BIN")
}
