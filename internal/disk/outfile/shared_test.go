package outfile

import (
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/disk/winpath"
)

func addMark() error {
	return new(Guard).Update("marks", func() ([]byte, error) {
		marks, err := winpath.OnDisk("marks").Read(1 << 10)
		return append(marks, '|'), err
	})
}

func TestUpdatesAtOnceLoseNothing(t *testing.T) {
	const writers, each = 4, 50
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("marks", nil, 0o666))
	var all sync.WaitGroup
	for range writers {
		all.Go(func() {
			for range each {
				assert.NoError(t, addMark())
			}
		})
	}
	all.Wait()
	assert.Equal(t, map[string]string{"marks": strings.Repeat("|", writers*each)}, contents(t, "."))
}

func TestAReaderIsWaitedOut(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("save", []byte("old"), 0o666))
	scanner, err := os.Open("save")
	require.NoError(t, err)
	done := make(chan error)
	time.AfterFunc(200*time.Millisecond, func() { done <- scanner.Close() })
	assert.NoError(t, new(Guard).WriteBytes("save", []byte("new")))
	require.NoError(t, <-done)
	assert.Equal(t, map[string]string{"save": "new"}, contents(t, "."))
}

// A device is appended to, which would ruin a save.
func TestAFileOfASyncedFolderIsNoDevice(t *testing.T) {
	for mode, isDevice := range map[fs.FileMode]bool{0: false, fs.ModeIrregular: false, fs.ModeNamedPipe: true} {
		info, err := fs.Stat(fstest.MapFS{"save": {Mode: mode}}, "save")
		require.NoError(t, err)
		assert.Equal(t, isDevice, place{path: "save", nearest: info}.isDevice(), "%v", mode)
	}
}

func TestTwoSpellingsOfANewFileAreOneWhereTheSystemSaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	for other, systems := range map[string]string{"NEW/A.PNG": "windows darwin", "new/a.png.": "windows", "new/b.png": ""} {
		guard := new(Guard)
		guard.Named("new/a.png", other)
		assert.Equal(t, strings.Contains(systems, runtime.GOOS), guard.Check("new/a.png") != nil, other)
	}
}

// The link stands for a disk that ignores letter case on a system that does not.
func TestTwoNamesThatTurnOutToBeOneFileAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	guard := new(Guard)
	guard.Named("first", "second")
	require.NoError(t, guard.WriteBytes("first", []byte("shot")))
	require.NoError(t, os.Link("first", "second"))
	assert.ErrorContains(t, guard.WriteBytes("second", []byte("state")), "it is also named")
}
