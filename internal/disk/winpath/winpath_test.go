package winpath

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var files = fstest.MapFS{
	"Art/Room.PNG":     {Data: []byte("room")},
	"Art/夜 空/Éte.bmp":  {Data: []byte("sky")},
	"scenes/main.maid": {Data: []byte("0123456789")},
}

// eachRoot runs a test on the files in memory and on the disk.
func eachRoot(t *testing.T, test func(t *testing.T, root Path)) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, files))
	t.Run("fs", func(t *testing.T) { test(t, In(files, ".")) })
	t.Run("disk", func(t *testing.T) { test(t, OnDisk(dir)) })
}

func TestFindMatchesAsWindowsDoes(t *testing.T) {
	eachRoot(t, func(t *testing.T, root Path) {
		for name, want := range map[string]string{
			"../Art/Room.PNG":       "room",
			`..\ART\room.png`:       "room",
			`.\..//art/夜 空\éTE.BMP`: "sky",
			"MAIN.MAID":             "0123456789",
		} {
			found, err := root.Join("scenes/main.maid").Dir().Find(name)
			require.NoError(t, err, name)
			data, err := found.Read(100)
			require.NoError(t, err, name)
			assert.Equal(t, want, string(data))
		}
	})
}

func TestAMissingFileSaysWhereItWasExpected(t *testing.T) {
	eachRoot(t, func(t *testing.T, root Path) {
		expected, err := root.Find(`art\new\a.png`)
		require.ErrorIs(t, err, fs.ErrNotExist)
		assert.Equal(t, root.Join("Art/new/a.png").String(), expected.String())
		assert.ErrorContains(t, err, expected.String())
	})
}

func TestAFolderMayEndInEitherSlash(t *testing.T) {
	for _, folder := range []string{"art", "art/", filepath.FromSlash("art/")} {
		assert.Equal(t, filepath.Join("art", "a.png"), OnDisk(folder).Join("a.png").String())
	}
}

func TestRanges(t *testing.T) {
	eachRoot(t, func(t *testing.T, root Path) {
		part := Range{File: root.Join("scenes/main.maid"), Offset: 3, Size: 4}
		head, err := part.Head(2)
		require.NoError(t, err)
		assert.Equal(t, "34", string(head))

		var out strings.Builder
		_, err = part.WriteTo(&out)
		require.NoError(t, err)
		assert.Equal(t, "3456", out.String())

		_, err = part.Read(3)
		assert.ErrorContains(t, err, "past the limit")
		part.Size = 8
		_, err = part.WriteTo(&out)
		assert.ErrorContains(t, err, "unexpected EOF")
		_, err = root.Join("Art").Whole()
		assert.ErrorIs(t, err, ErrFolder)
	})
}

func TestFindOnlyLeavesAFolderOnTheDisk(t *testing.T) {
	_, err := In(files, ".").Find("../secret")
	assert.ErrorContains(t, err, "outside the files that were given")

	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, files))
	found, err := OnDisk(t.TempDir()).Find(filepath.Join(dir, "art", "room.png"))
	require.NoError(t, err)
	_, err = found.Whole()
	assert.NoError(t, err)
}

func TestOnlyRegularFilesAreOpened(t *testing.T) {
	_, err := In(fstest.MapFS{"pipe": {Mode: fs.ModeNamedPipe}}, "pipe").Read(1)
	assert.ErrorContains(t, err, "not a regular file")
}

func TestAFileOfASyncedFolderIsRead(t *testing.T) {
	data, err := In(fstest.MapFS{"a": {Data: []byte("here"), Mode: fs.ModeIrregular}}, "a").Read(4)
	require.NoError(t, err)
	assert.Equal(t, "here", string(data))
}

func TestAFileThatWasJustReplacedIsReadWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "profile")
	for _, next := range []string{"long enough", "s", "past the limit"} {
		require.NoError(t, os.WriteFile(path, []byte("old"), 0o666))
		replace := func(string) { require.NoError(t, os.WriteFile(path, []byte(next), 0o666)) }
		data, err := Reporting(path, replace).Read(11)
		if len(next) > 11 {
			assert.ErrorContains(t, err, next)
		} else {
			assert.Equal(t, next, string(data))
		}
	}
}

func TestMatchPrefersTheExactSpelling(t *testing.T) {
	index := NewIndex([]string{"a.png", "A.png", "b.png"})
	for name, want := range map[string]int{"a.png": 0, "A.png": 1, "B.PNG": 2} {
		got, err := index.Match(name)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := index.Match("A.PNG")
	assert.ErrorContains(t, err, `"a.png" and "A.png" differ only in letter case`)
}

func TestNamesThatLookTheSameMatch(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	for _, pair := range [][2]string{
		{composed, decomposed}, {"が", "か\u3099"}, {"the bell", "the\u202fbell"}, {"bell", "be\u00adll"},
	} {
		for i, stored := range pair {
			asked := strings.ToUpper(pair[1-i] + "/" + pair[1-i])
			found, err := In(fstest.MapFS{stored + "/" + stored: {}}, ".").Find(asked)
			require.NoError(t, err)
			assert.Equal(t, stored+"/"+stored, found.String())
		}
	}
	closest, err := NewIndex([]string{"CAF\u00c9", decomposed}).Match(composed)
	require.NoError(t, err)
	assert.Equal(t, 1, closest)
}

// countingFS counts how often the folder "se" is listed.
type countingFS struct {
	fstest.MapFS
	listings *int
}

func (c countingFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if name == "se" {
		*c.listings++
	}
	return c.MapFS.ReadDir(name)
}

func TestAFolderIsListedAgainOnlyWhenItHasChanged(t *testing.T) {
	folder := countingFS{fstest.MapFS{"se": {Mode: fs.ModeDir}, "se/a": {}, "se/b": {}}, new(int)}
	root := In(folder, ".")
	finds := func(name string) bool {
		_, err := root.Find(name)
		return err == nil
	}
	assert.True(t, finds("se/A"))
	assert.True(t, finds("se/B"))
	assert.False(t, finds("se/C"))
	assert.Equal(t, 1, *folder.listings)

	folder.MapFS["se/c"] = new(fstest.MapFile)
	folder.MapFS["se"].ModTime = time.Now()
	assert.True(t, finds("se/C"))
}

func TestATypedPathIsSpelledAsTheDiskHasIt(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS(".", fstest.MapFS{"Tale/Story.maid": {}}))
	here, err := os.Getwd()
	require.NoError(t, err)
	for typed, want := range map[string]string{
		"tale/story.MAID": "Tale/Story.maid", "./tale/../TALE//story.maid": "./Tale/../Tale//Story.maid",
		"tale/": "Tale/", here + "/tale": here + "/Tale", "tale/gone": "tale/gone", ".": ".", "": "",
	} {
		if !IgnoresCase {
			want = typed
		}
		assert.Equal(t, want, OnDisk(typed).Spelled().String())
	}
}
