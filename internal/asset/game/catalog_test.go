package game

import (
	"encoding/binary"
	"maps"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/disk/winpath"
	"example.com/maid/internal/testkit/gametest"
)

func catalogOfKind(signature string) gametest.Catalog {
	c := gametest.Catalog{
		Signature: signature, Title: "題", Pack: 3, Archives: []string{"A.ALF", "B.ALF"},
		Members: []gametest.Member{{Name: "@"}, {Name: "絵.AGF", Archive: 1, Offset: 5, Size: 6}},
	}
	if signature == "S4IC" || signature == "S4IN" {
		c.Tracks, c.Settings = []uint32{1}, []string{"SCREENX", "800"}
	}
	return c
}

func TestEveryKindOfCatalog(t *testing.T) {
	require.Len(t, layouts, 11)
	for signature := range layouts {
		c, err := parseCatalog(catalogOfKind(signature).Bytes())
		require.NoError(t, err, signature)
		want := Member{ID: 1, Name: "絵.AGF", Archive: "B.ALF", Offset: 5, Size: 6}
		if signature[2] == 'A' {
			want.ID = 0x03000001
		}
		assert.Equal(t, "題", c.title, signature)
		assert.Equal(t, []Member{want}, c.members[1:], signature)
	}
}

func TestAWideCatalogWithNoArchiveCount(t *testing.T) {
	c := gametest.Catalog{
		Signature: "S5IN", Archives: []string{"A.ALF"}, Members: []gametest.Member{{Name: "X", Size: 1}},
	}
	parsed, err := parseCatalog(slices.Delete(c.Bytes(), 0x200, 0x204))
	require.NoError(t, err)
	assert.Equal(t, []Member{{Name: "X", Archive: "A.ALF", Size: 1}}, parsed.members)
}

func TestACatalogMayEndOnlyBetweenItsParts(t *testing.T) {
	whole := catalogOfKind("S4IN").Bytes()
	const afterMembers = 0x12c + 4 + 2*256 + 4 + 2*80
	const afterMusic = afterMembers + 4 + 12
	for n := range len(whole) {
		_, err := parseCatalog(whole[:n])
		if n == afterMembers || n == afterMusic {
			require.NoError(t, err, n)
		} else {
			require.ErrorContains(t, err, "cut short", n)
			require.ErrorContains(t, err, "offset 0x", n)
		}
	}
	_, err := parseCatalog(append(whole, "\xff\xff\xff\xff and more"...))
	assert.NoError(t, err)
}

func TestLiesAboutSizesCostNoMemory(t *testing.T) {
	for _, c := range []struct {
		signature string
		at        int
		want      string
	}{
		{"S4IC", 0x12c, "offset 0x12c: a section of"},
		{"S4IC", 0x134, "offset 0x12c: cut short: a section claims 2147483647 bytes"},
		{"S4IN", 0x12c, "for 2147483647 archive names"},
		{"S4IN", 0x330, "for 2147483647 members"},
		{"S4IN", 0x3d4, "for the music block"},
		{"S4IN", 0x3e4, "for the settings"},
		{"S4IN", 0x3e8, "the settings end 2147483646 before their count does"},
	} {
		file := catalogOfKind(c.signature).Bytes()
		binary.LittleEndian.PutUint32(file[c.at:], 0x7fffffff)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := parseCatalog(file)
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, c.want)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20), c.want)
	}
}

func FuzzCatalog(f *testing.F) {
	for _, signature := range slices.Sorted(maps.Keys(layouts)) {
		f.Add(catalogOfKind(signature).Bytes())
	}
	const archive = "0123456789abcdef"
	f.Fuzz(func(t *testing.T, data []byte) {
		folder := fstest.MapFS{"SYS4INI.BIN": {Data: data}, "B.ALF": holding(archive)}
		g, err := Open(winpath.In(folder, "."))
		if err != nil {
			return
		}
		require.Positive(t, min(g.Canvas().X, g.Canvas().Y))
		g.Track(firstTrack)
		for member := range g.Members() {
			named, err := g.Find(member.Name)
			require.NoError(t, err)
			require.Equal(t, member.Name, named.Name)
			if located, err := g.Locate(member); err == nil && !located.Loose {
				stored, err := located.Read(maxCatalogSize)
				require.NoError(t, err)
				require.Len(t, stored, int(member.Size))
			}
		}
	})
}
