package main

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"

	"example.com/maid/engine/enginetest"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

// oneLetterFont returns a font that has a single character, which looks like an A.
func oneLetterFont(t *testing.T, char rune) string {
	file, err := opentype.NewLoader(bytes.NewReader(gomono.TTF))
	require.NoError(t, err)
	var tables []opentype.Table
	for _, tag := range file.Tables() {
		content, err := file.RawTable(tag)
		if tag.String() == "cmap" {
			const windows, unicode, trimmedTable, glyphOfA = 3, 1, 6, 36
			content, err = binary.Append(nil, binary.BigEndian,
				[]uint16{0, 1, windows, unicode, 0, 12, trimmedTable, 12, 0, uint16(char), 1, glyphOfA})
		}
		require.NoError(t, err)
		tables = append(tables, opentype.Table{Tag: tag, Content: content})
	}
	return string(opentype.WriteTTF(tables))
}

func hashOfText(t *testing.T, statements string, flags ...string) string {
	script := writeScene(t, "screen 200 80\n"+strings.ReplaceAll(statements, ";", "\n"))
	return lastHash(t, append([]string{script}, flags...)...)
}

func TestFontsFallBackInOrder(t *testing.T) {
	x := writeFile(t, filepath.Join(t.TempDir(), "x, bold.ttf"), oneLetterFont(t, 'x'))
	y := writeFile(t, filepath.Join(t.TempDir(), "y.ttf"), oneLetterFont(t, 'y'))
	want := hashOfText(t, `text 0 "xxお茶"`, "--font", x)
	assert.Equal(t, want, hashOfText(t, `text 0 "xyお茶"`, "--font", x, "--font", y))
	assert.NotEqual(t, want, hashOfText(t, `text 0 "xxお茶"`))
}

func TestAGamesFontDrawsItsUserDefinedCharacters(t *testing.T) {
	game := gametest.Game{
		Files: []gametest.File{{Name: "AGE-EXTEND.TTF", Data: []byte(oneLetterFont(t, '\ue000'))}},
		Fonts: []uint32{0},
	}.Write(t)
	hash := func(text string, flags ...string) string {
		listing := scenetest.ListingHeader + "define-adv-text-layout 1 80 80 0 0\n" +
			"set-adv-text-object-range 1 64 20\nshow-text 0 \"" + text + "\"\n"
		return lastHash(t, append([]string{writeScene(t, listing)}, flags...)...)
	}
	wideA := writeFile(t, filepath.Join(t.TempDir(), "a.ttf"), oneLetterFont(t, 'あ'))
	assert.Equal(t, hash("あ", "--game", game, "--font", wideA), hash("\ue000", "--game", game))
	assert.Equal(t, hash("―"), hash("\ue000"))
}

func TestMarksComposeInRubyAndTakeNoStepOfTheirOwn(t *testing.T) {
	assert.Equal(t, hashOfText(t, `display-furigana 0 "é" "パン"`),
		hashOfText(t, "display-furigana 0 \"e\u0301\" \"ハ\u309aン\""))
	assert.Len(t, scenetest.Run(t, "text 0 \"q\u0301שָׁ\"").Places(), 2)
}

func TestTheTextOpcodesShowOnlyTheWordsOfAMarkedString(t *testing.T) {
	hash := func(statement, text string) string {
		return lastHash(t, writeScene(t, "maid 2\nscreen 200 80\n"+strings.ReplaceAll(statement, "TEXT", text)+"\n"))
	}
	const onASurface = "create 1 200 80 0\ndraw-string 1 0 0 \"TEXT\"\ndraw 1 1 0 0 0 0 0 0"
	for _, statement := range []string{`text 0 "TEXT"`, onASurface} {
		assert.Equal(t, hash(statement, "AV 姫 b{br}c"), hash(statement, "A{i}V{/i}{w} {姫|ひめ}{page}b{br}c"))
		assert.NotEqual(t, hash(statement, "{b}b{/b}c"), hash(statement, ""))
	}
}

func TestHebrewAppearsFromTheRight(t *testing.T) {
	places := scenetest.Run(t, `text 0 "אב";text 0 "ג"`).Places()
	require.Len(t, places, 3)
	assert.True(t, places[0].X > places[1].X && places[1].X > places[2].X && places[2].X > 700, places)
}

func TestAClosingMarkIsShownWhole(t *testing.T) {
	ink := func(layout, before, mark string) (pixels int) {
		frame := scenetest.Run(t, "screen 200 80;set-font-size 32;define-adv-text-layout 1 "+layout+
			`;text 0 "`+before+`";set-text-color #ff0000;text 0 "`+mark+`"`).Frame()
		for i := 0; i < len(frame.Pix); i += 4 {
			if frame.Pix[i] > frame.Pix[i+1] {
				pixels++
			}
		}
		return pixels
	}
	for _, mark := range []string{"」", "。", "？", ")"} {
		whole := ink("190 70 10 5", "「おはよ", mark)
		require.NotZero(t, whole)
		assert.Equal(t, whole, ink("128 36 10 5", "「おはよ", mark), "past the layout: %s", mark)
		assert.Equal(t, whole, ink("128 75 72 5", "「おはよ", mark), "past the canvas: %s", mark)
	}
}

func TestSixLanguagesLackNoCharacter(t *testing.T) {
	shot := filepath.Join(t.TempDir(), "a.png")
	args := []string{"run", "../../testdata/languages.maid", "--shot", shot}
	for _, font := range []string{
		"truetype/noto/NotoSans-Regular.ttf", "truetype/noto/NotoSansArabic-Regular.ttf",
		"truetype/noto/NotoSansHebrew-Regular.ttf", "truetype/noto/NotoSansDevanagari-Regular.ttf",
		"truetype/wqy/wqy-microhei.ttc",
	} {
		path := "/usr/share/fonts/" + font
		if _, err := os.Stat(path); err != nil && os.Getenv("MAID_REQUIRE_TOOLS") == "" {
			t.Skip(err)
		}
		args = append(args, "--font", path)
	}
	runQuietly(t, args...)
	if os.Getenv("MAID_UPDATE_GOLDEN") != "" { // the fonts' outlines change with Debian's releases
		enginetest.Golden(t, "../../docs/images/languages.png", readPicture(t, shot))
	}
}
