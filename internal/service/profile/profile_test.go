package profile

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/disk/outfile"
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

func TestVersion1OpensAndSavesWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "p.json")
	require.NoError(t, os.WriteFile(path, []byte("\ufeff"+version1), 0o666))
	p, err := Load(path)
	require.NoError(t, err)
	assert.Equal(t, int32(-3), p.integers[7])
	p.MarkOpened(program.Resource{Name: `ART\A.PNG`})
	require.NoError(t, p.Save(new(outfile.Guard), path))
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, version1, string(saved))
}

func TestAMissingProfileIsEmpty(t *testing.T) {
	p, err := Load(filepath.Join(t.TempDir(), "none.json"))
	require.NoError(t, err)
	assert.False(t, p.HasValues())
}

func TestDamageIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		version1[:40]:                       "damaged on line 4",
		`{"maid_profile": 2}`:               "newer maid",
		`{"maid_profile": 1, "ints": {}}`:   "ints",
		`{"maid_profile": 1, "strings": 5}`: "line 1",
		"":                                  "damaged",
	} {
		_, err := parse([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func FuzzProfile(f *testing.F) {
	f.Add([]byte(version1))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := parse(data)
		if err != nil {
			return
		}
		var saved bytes.Buffer
		require.NoError(t, p.write(&saved))
		again, err := parse(saved.Bytes())
		require.NoError(t, err)
		require.Equal(t, p, again)
	})
}
