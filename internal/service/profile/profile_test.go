package profile

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/script/program"
)

const version1 = `{
  "maid_profile": 1,
  "integers": {
    "7": -3
  },
  "strings": {
    "2": "メイド"
  },
  "opened_ids": [
    16777217
  ],
  "opened_names": [
    "art/a.png"
  ]
}
`

func onDisk(t *testing.T, path string) store.Files {
	files, err := store.File(path, new(outfile.Guard))
	require.NoError(t, err)
	return files
}

// open starts a run on the profile at path, which must give no warning.
func open(t *testing.T, path string) (*Profile, *File) {
	t.Helper()
	file, err := Open(onDisk(t, path), path, func(message string) { t.Error(message) })
	require.NoError(t, err)
	return New(new(State), file), file
}

func saved(t *testing.T, path string) State {
	t.Helper()
	state, err := load(onDisk(t, path), path)
	require.NoError(t, err)
	return state
}

func TestVersion1OpensAndSavesWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.json")
	require.NoError(t, os.WriteFile(path, []byte("\ufeff"+version1), 0o666))
	p, file := open(t, path)
	assert.Equal(t, int32(-3), p.Integer(7))
	assert.True(t, p.WasOpened(program.Asset{Name: `ART\A.PNG`}))
	require.NoError(t, p.SetText(2, "メイド"))
	require.NoError(t, file.Flush())
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, version1, string(data))
}

func TestAValueIsSavedWhileTheRunGoesOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "p.json")
	p, file := open(t, path)
	assert.False(t, file.HadValues())
	require.NoError(t, p.SetInteger(9, 3))
	assert.Eventually(t, func() bool { return saved(t, path).Integers[9] == 3 }, time.Minute, 10*time.Millisecond)
	require.NoError(t, file.Flush())
}

func TestRunsThatShareAFileKeepEachOthersValues(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.json")
	require.NoError(t, os.WriteFile(path, []byte(version1), 0o666))
	const runs = 8
	idle, idleFile := open(t, path)
	var group sync.WaitGroup
	for run := range int32(runs) {
		p, file := open(t, path)
		group.Go(func() {
			assert.NoError(t, p.SetInteger(run, 100+run))
			p.MarkOpened(program.Asset{ID: run})
			assert.NoError(t, file.Flush())
		})
	}
	group.Wait()
	assert.Equal(t, int32(-3), idle.Integer(7), "a run does not see what others store")
	require.NoError(t, idle.SetText(0, "last"))
	require.NoError(t, idleFile.Flush())

	state := saved(t, path)
	for run := range int32(runs) {
		assert.Equal(t, 100+run, state.Integers[run])
	}
	assert.Len(t, state.OpenedIDs, 1+runs)
	assert.Equal(t, map[int32]string{0: "last", 2: "メイド"}, state.Strings)
	left, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestAFailedSaveIsToldAndTriedAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.json")
	warnings := make(chan string, 1)
	file, err := Open(onDisk(t, path), path, func(message string) { warnings <- message })
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, []byte("{"), 0o666))
	require.NoError(t, New(new(State), file).SetInteger(1, 2))
	assert.Contains(t, <-warnings, "damaged")

	require.NoError(t, new(outfile.Guard).WriteBytes(path, []byte(version1)))
	require.NoError(t, file.Flush())
	assert.Equal(t, map[int32]int32{1: 2, 7: -3}, saved(t, path).Integers)
}

func TestTheStateIsBoundedAndChecked(t *testing.T) {
	var state State
	p := New(&state, nil)
	require.NoError(t, p.SetText(0, "replaced"))
	require.NoError(t, p.SetText(0, strings.Repeat("x", MaxSize-2*entrySize)))
	require.NoError(t, p.SetInteger(0, 1))
	assert.ErrorIs(t, p.SetInteger(1, 1), errFull)
	assert.ErrorIs(t, p.SetText(1, ""), errFull)
	assert.NoError(t, state.Check())
	state.Size = 0
	assert.Error(t, state.Check())
}

func TestAFullProfileLetsAKeptValueBeReplaced(t *testing.T) {
	var state State
	p, long := New(&state, nil, nil), strings.Repeat("x", MaxSize-2*entrySize-len("n")-len("s"))
	for range 2 {
		require.NoError(t, p.KeepInteger("n", 1))
		require.NoError(t, p.KeepText("s", long))
	}
	assert.ErrorIs(t, p.KeepText("s", long+"x"), errFull)
	assert.ErrorIs(t, p.KeepInteger("m", 1), errFull)
	assert.NoError(t, p.KeepText("s", "short"))
	assert.NoError(t, state.Check())
}

func TestDamageIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		version1[:40]:                       "damaged on line 4",
		`{"maid_profile": 3}`:               "newer maid",
		`{"maid_profile": 1, "ints": {}}`:   "ints",
		`{"maid_profile": 1, "strings": 5}`: "line 1",
		"":                                  "damaged",
	} {
		_, err := decode([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func FuzzProfile(f *testing.F) {
	f.Add([]byte(version1))
	f.Fuzz(func(t *testing.T, data []byte) {
		state, err := decode(data)
		if err != nil {
			return
		}
		data, err = encode(&state)
		require.NoError(t, err)
		again, err := decode(data)
		require.NoError(t, err)
		require.Equal(t, state, again)
	})
}
