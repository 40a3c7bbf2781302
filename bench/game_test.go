package bench

import (
	"fmt"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/picture"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/bytecode"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
	"example.com/maid/internal/tool/sweep"
)

func BenchmarkOpenCatalog(b *testing.B) {
	var g gametest.Game
	for i := range 21_000 {
		g.Files = append(g.Files,
			gametest.File{Name: fmt.Sprintf("EV%05d.AGF", i*7919%100_000), Data: make([]byte, i%97)})
	}
	folder := g.Write(b)
	for b.Loop() {
		opened, err := source.OpenGame(folder, "")
		require.NoError(b, err)
		_, err = opened.Find("ev07919.agf")
		require.NoError(b, err)
	}
}

// painted returns a part of the demo's background as a compressed AGF.
func painted(b *testing.B, width, height int) []byte {
	data, err := os.ReadFile("../internal/tool/demo/assets/dusk.png")
	require.NoError(b, err)
	art, err := picture.Decode(data)
	require.NoError(b, err)
	return gametest.Picture(picture.AGF, width, height, func(x, y int) color.NRGBA { return art.NRGBAAt(x, y) })
}

// BenchmarkSweep runs 300 scenes, each with a background and 1,000 lines of dialogue.
func BenchmarkSweep(b *testing.B) {
	script := scenetest.ListingHeader + "set-texture 0 1 ffffffff\ndraw-texture 0 1 0 0 320 258 0 0\n" +
		"define-adv-text-layout 1 320 aa 0 1ae\nset-adv-text-object-range 1 d6d8 1f4\n" +
		strings.Repeat("page 0\nshow-text 0 \"今夜は灯籠流しの祭りです。湖へ行きましょう。\"\nend-text-line 0\nwait-for-input 0\n", 1000)
	p, err := listing.Assemble("scene", []byte(script), nil)
	require.NoError(b, err)
	compiled, err := bytecode.Encode(p, nil)
	require.NoError(b, err)
	g := gametest.Game{
		Files:    []gametest.File{{Name: "BG.AGF", Data: painted(b, 800, 600)}},
		Settings: []string{"SCREENX", "800", "SCREENY", "600"},
	}
	for i := range 300 {
		g.Files = append(g.Files, gametest.File{Name: fmt.Sprintf("SC%04d.BIN", i), Data: compiled})
	}
	folder := g.Write(b)
	for b.Loop() {
		found, err := source.FindScripts(folder, source.Options{})
		require.NoError(b, err)
		require.Len(b, found.Scripts, 300)
		for _, result := range sweep.Run(b.Context(), found.Scripts, sweep.Config{Done: func() {}}) {
			require.NoError(b, result.Err)
		}
	}
}
