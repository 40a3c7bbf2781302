//go:build linux && !nowindow

package main

import (
	"path/filepath"
	"testing"
)

func TestTheWindowFollowsATranslation(t *testing.T) {
	scene := writeScene(t, "screen 200 100\nset-message-glyph-delay 0\ntext 0 \"one\"\npause 0")
	po := filepath.Join(filepath.Dir(scene), "x.po")
	translated(t, scene, po, map[string]string{"one": "un"})
	second := filepath.Join(filepath.Dir(scene), "fr.csv")
	translated(t, scene, second, map[string]string{"one": "une"})
	d := play(t, scene, "--translation", po, "--translation", second, "--watch")
	d.awaitHash("the translation", lastHash(t, scene, "--translation", po))
	translated(t, scene, po, map[string]string{"one": "eins"})
	d.awaitHash("the new one", lastHash(t, scene, "--translation", po))
	d.interrupt()
}
