package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMapLeavesTheCommentsOfASceneScriptAlone(t *testing.T) {
	const script = "comment \"這う\"\ntext 0 \"这\"\n"
	scene := writeScene(t, script)
	charmap := writeFile(t, scene+".json", `{"这": "這"}`)
	assert.Equal(t, succeed(t, "asm", writeScene(t, strings.ReplaceAll(script, "这", "這")), "-o", "-"),
		succeed(t, "asm", scene, "--charmap", charmap, "-o", "-"))
}
