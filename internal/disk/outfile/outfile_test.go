package outfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// contents returns the files of a folder by name.
func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		require.NoError(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func needLinux(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("needs Linux's links, permissions and devices")
	}
}

func TestMissingFoldersAreMade(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "a b", "絵")
	long := "." + strings.Repeat("n", 254)
	require.NoError(t, new(Guard).WriteBytes(filepath.Join(folder, long), []byte("new")))
	assert.Equal(t, map[string]string{long: "new"}, contents(t, folder))
}

func TestEarlierFileStaysUntilCommit(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, new(Guard).WriteBytes("out", []byte("old")))
	f, err := new(Guard).Create("out")
	require.NoError(t, err)
	_, err = f.Write([]byte("new"))
	require.NoError(t, err)
	assert.Equal(t, "old", contents(t, ".")["out"])

	require.NoError(t, f.Commit())
	f.Discard()
	assert.Equal(t, map[string]string{"out": "new"}, contents(t, "."))
}

func TestFailureLeavesNoTrace(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, new(Guard).WriteBytes("out", []byte("old")))
	failure := errors.New("no more")
	err := new(Guard).Write("out", func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return failure
	})
	require.ErrorIs(t, err, failure)
	assert.Equal(t, map[string]string{"out": "old"}, contents(t, "."))
}

func TestExitLeavesNoTrace(t *testing.T) {
	if path := os.Getenv("OUTFILE_TEST_PATH"); path != "" {
		_, err := new(Guard).Create(path)
		require.NoError(t, err)
		Exit(7)
	}
	folder := t.TempDir()
	child := exec.Command(os.Args[0], "-test.run=^TestExitLeavesNoTrace$")
	child.Env = append(os.Environ(), "OUTFILE_TEST_PATH="+filepath.Join(folder, "out"))
	require.EqualError(t, child.Run(), "exit status 7")
	assert.Empty(t, contents(t, folder))
}

func TestOnlyADeadRunsDraftsAreRemoved(t *testing.T) {
	if path := os.Getenv("OUTFILE_TEST_PATH"); path != "" {
		_, err := new(Guard).Create(path)
		require.NoError(t, err)
		os.Exit(7) // with no clean-up, as if killed
	}
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, ".maid-notes"), []byte("mine"), 0o666))
	live, err := new(Guard).Create(filepath.Join(folder, "live"))
	require.NoError(t, err)
	require.NoError(t, live.Close())
	before := len(contents(t, folder))

	child := exec.Command(os.Args[0], "-test.run=^TestOnlyADeadRunsDraftsAreRemoved$")
	child.Env = append(os.Environ(), "OUTFILE_TEST_PATH="+filepath.Join(folder, "dead.wav"))
	require.EqualError(t, child.Run(), "exit status 7")
	require.Greater(t, len(contents(t, folder)), before)

	require.NoError(t, new(Guard).WriteBytes(filepath.Join(folder, "next"), nil))
	require.NoError(t, live.Commit())
	assert.Equal(t, map[string]string{".maid-notes": "mine", "live": "", "next": ""}, contents(t, folder))
}

func TestBadNamesAreExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, new(Guard).WriteBytes("file", nil))
	for path, want := range map[string]string{
		"": "name is empty", ".": "names a folder", "new/": "names a folder", "file/x": "cannot write file/x: ",
	} {
		assert.ErrorContains(t, new(Guard).WriteBytes(path, nil), want)
	}
	assert.Len(t, contents(t, "."), 1)
}

func TestLinksAreWrittenThroughAndPermissionsKept(t *testing.T) {
	needLinux(t)
	t.Chdir(t.TempDir())
	require.NoError(t, os.Symlink("real", "link"))
	require.NoError(t, new(Guard).WriteBytes("link", []byte("first")))
	require.NoError(t, os.Chmod("real", 0o640))
	require.NoError(t, new(Guard).WriteBytes("link", []byte("second")))

	assert.Equal(t, map[string]string{"link": "second", "real": "second"}, contents(t, "."))
	info, err := os.Lstat("real")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o640), info.Mode())
}

func TestRedirectedDescriptorIsAppendedTo(t *testing.T) {
	needLinux(t)
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	require.NoError(t, err)
	_, err = log.WriteString("one ")
	require.NoError(t, err)
	require.NoError(t, new(Guard).WriteBytes(fmt.Sprint("/dev/fd/", log.Fd()), []byte("two")))
	require.NoError(t, log.Close())
	assert.Equal(t, map[string]string{"log": "one two"}, contents(t, "."))
}

func TestFullDiskIsNamed(t *testing.T) {
	needLinux(t)
	err := new(Guard).WriteBytes("/dev/full", []byte("x"))
	assert.EqualError(t, err, "cannot write /dev/full: no space left on device")
}
