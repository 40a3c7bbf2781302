package game

import (
	"image"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/testkit/gametest"
)

func file(name, content string) gametest.File {
	return gametest.File{Name: name, Data: []byte(content)}
}

func sample() fstest.MapFS {
	return gametest.Game{
		Title: "試し",
		Files: []gametest.File{
			file("SYSTEM4.BIN", "boot"), gametest.Placeholder, {}, file("TITLE.BIN", "archived"),
			file("表.AGF", "a kanji whose second byte is a backslash"), file("BGM031.OGG", "by name"),
		},
		Tracks:   []uint32{4, 3},
		Settings: []string{"screenx", "800", "SCREENY", "tall", "FONT", "明朝"},
		Packs:    [][]gametest.File{{file("$1$AUTORUN.BIN", "one")}, {file("$2$AUTORUN.BIN", "two")}},
	}.FS()
}

func open(t *testing.T, folder fstest.MapFS, overlays ...fstest.MapFS) *Game {
	t.Helper()
	var paths []winpath.Path
	for _, overlay := range overlays {
		paths = append(paths, winpath.In(overlay, "."))
	}
	g, err := Open(winpath.In(folder, "."), paths...)
	require.NoError(t, err)
	return g
}

// content returns a resource's bytes, or the error that stands in their place.
func content(g *Game, id ID) string {
	member, err := g.Member(id)
	if err != nil {
		return err.Error()
	}
	located, err := g.Locate(member)
	if err != nil {
		return err.Error()
	}
	data, err := located.Read(1 << 20)
	if err != nil {
		return err.Error()
	}
	return string(data)
}

func holding(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func TestResourceIDs(t *testing.T) {
	g := open(t, sample())
	for id, want := range map[ID]string{
		0:          "boot",
		1:          "resource 0x1 is a placeholder, with no file",
		2:          "resource 0x2 is a placeholder, with no file",
		3:          "archived",
		4:          "a kanji whose second byte is a backslash",
		6:          "resource 0x6 is past the end of a catalog of 6 members",
		0x02000000: "two",
		0x03000000: "resource 0x3000000 is in append pack 3, which the game does not have",
		0xffffffff: "resource 0xffffffff is in append pack 255, which the game does not have",
	} {
		assert.Equal(t, want, content(g, id))
	}
	assert.Len(t, slices.Collect(g.Members()), 6)
	assert.Equal(t, []int{1, 2}, g.Packs())
	assert.Empty(t, g.Warnings())
}

func TestSettingsAndTracks(t *testing.T) {
	g := open(t, sample())
	assert.Equal(t, "試し", g.Title())
	assert.Equal(t, "明朝", g.Setting("font"))
	assert.Equal(t, image.Pt(800, 480), g.Canvas())
	for track, want := range map[int]ID{2: 4, 3: 3, 31: 5} {
		id, ok := g.Track(track)
		assert.True(t, ok)
		assert.Equal(t, want, id)
	}
	for _, track := range []int{-1, 1, 4} {
		_, ok := g.Track(track)
		assert.False(t, ok, track)
	}
}

func TestLooseFilesOverrideInAnyCase(t *testing.T) {
	folder := sample()
	folder["Title.bin"], folder["$1$autorun.bin"] = holding("loose"), holding("loose in a pack")
	folder["SYSTEM4.BIN/inside"] = holding("a folder overrides nothing")
	g := open(t, folder)
	assert.Equal(t, "loose", content(g, 3))
	assert.Equal(t, "loose in a pack", content(g, 0x01000000))
	assert.Equal(t, "boot", content(g, 0))

	folder["title.BIN"] = holding("a rival")
	assert.Contains(t, content(open(t, folder), 3), "ambiguous")
	folder["TITLE.BIN"] = holding("exact")
	assert.Equal(t, "exact", content(open(t, folder), 3))
	assert.Equal(t, "overlay", content(open(t, folder, fstest.MapFS{"title.bin": holding("overlay")}), 3))
}

func TestCatalogsAndArchivesMatchInAnyCase(t *testing.T) {
	folder := sample()
	for from, to := range map[string]string{
		"SYS4INI.BIN": "sys4ini.bin", "DATA1.ALF": "Data1.alf", "APPEND01.AAI": "zzz.aai",
	} {
		folder[to] = folder[from]
		delete(folder, from)
	}
	g := open(t, folder)
	assert.Equal(t, "boot", content(g, 0))
	assert.Equal(t, "one", content(g, 0x01000000))
	member, err := g.Find("title.bin")
	require.NoError(t, err)
	assert.Equal(t, ID(3), member.ID)
}

func TestPacksMountByTheirHeaders(t *testing.T) {
	pack := func(title string, number uint32) *fstest.MapFile {
		c := gametest.Catalog{Signature: "S4AC", Title: title, Pack: number, Archives: []string{"DATA1.ALF"},
			Members: []gametest.Member{{Name: "$1$LATER.BIN", Size: 2}}}
		return &fstest.MapFile{Data: c.Bytes()}
	}
	folder := sample()
	folder["append03.aai"] = pack("試し", 1)
	folder["B.AAI"] = pack("other", 5)
	folder["C.AAI"] = pack("試し", 128)
	folder["D.AAI"] = holding("S4AC")
	g := open(t, folder)
	assert.Equal(t, []int{1, 2}, g.Packs())
	assert.Equal(t, "bo", content(g, 0x01000000))
	require.Len(t, g.Warnings(), 3)
	for i, want := range []string{`for the game "other"`, "the pack number is 128", "D.AAI: offset 0x4: cut short"} {
		assert.Contains(t, g.Warnings()[i], want)
	}
}

func TestABadMemberFailsAlone(t *testing.T) {
	archives := []string{"A.ALF", "GONE.ALF", `..\A.ALF`}
	c := gametest.Catalog{Signature: "S4IC", Archives: archives, Members: []gametest.Member{
		{Name: "GOOD", Offset: 1, Size: 2},
		{Name: "LOST", Archive: 1},
		{Name: "STRAY", Archive: 9},
		{Name: "LONG", Offset: 0xffffffff, Size: 2},
		{Name: `..\UP`},
		{Name: "FAR", Archive: 2},
		{Name: "\x1b[2J", Archive: 1},
	}}
	g := open(t, fstest.MapFS{"SYS4INI.BIN": {Data: c.Bytes()}, "A.ALF": holding("abcd")})
	for id, want := range []string{
		"bc", "LOST (resource 0x1): the archive GONE.ALF is missing", "an archive that the catalog does not list",
		"A.ALF, offset 0xffffffff: cut short", "the member's name is a path", "is a path, not a file name", `\x1b[2J`,
	} {
		assert.Contains(t, content(g, ID(id)), want)
	}
}

func TestWhatIsNotAGame(t *testing.T) {
	folder := sample()
	folder["renamed"], folder["empty/x"] = holding("SYS4422 and so on"), holding("")
	for name, want := range map[string]string{
		"DATA1.ALF":    "DATA1.ALF is an archive",
		"renamed":      "it is a script, or an archive (.ALF) that starts with one",
		"APPEND01.AAI": "the catalog of an append pack",
		"empty":        "not a game folder",
		"absent":       "no such file or folder",
	} {
		_, err := Open(winpath.In(folder, name))
		assert.ErrorContains(t, err, want)
	}
}

func TestSelect(t *testing.T) {
	g := open(t, sample())
	members, err := g.Select([]string{"$?$auto*", "title.bin", "0x4", "T*"})
	require.NoError(t, err)
	var ids []ID
	for _, r := range members {
		ids = append(ids, r.ID)
	}
	assert.Equal(t, []ID{3, 4, 0x01000000, 0x02000000}, ids)

	for word, want := range map[string]string{
		"NONE*": "NONE*: the game's catalog has no such name", "[": "no such name", "0x1": "a placeholder",
	} {
		_, err = g.Select([]string{"TITLE.BIN", word})
		assert.ErrorContains(t, err, want)
	}
}

func TestTheFirstListedFontIsTheGames(t *testing.T) {
	for _, settings := range [][]string{nil, {"JUSTIFYCHAR", "。", "justifychar", "）"}} {
		g := open(t, gametest.Game{Settings: settings, Fonts: []uint32{7, 2}}.FS())
		id, ok := g.Font()
		assert.True(t, ok)
		assert.Equal(t, ID(7), id)
		assert.Equal(t, 4450, g.Revision())
		assert.Len(t, g.Settings("JustifyChar"), len(settings)/2)
	}
	_, ok := open(t, sample()).Font()
	assert.False(t, ok)
}
