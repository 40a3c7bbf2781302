package engine_test

import (
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/engine"
	"example.com/maid/internal/run/snapshot"
	"example.com/maid/internal/world"
	"example.com/maid/internal/world/plain"
)

// storedForm lists the name and form of all that a snapshot can hold.
type storedForm struct {
	t     *testing.T
	lines map[string]bool
}

// add lists a type's parts under a path. The file's own structs go by the tag cbor, and all state by stored.
func (s storedForm) add(path string, t reflect.Type, tag string) {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[plain.Value]():
		s.lines[path+" value"] = true
	case kind == reflect.Pointer:
		s.add(path, t.Elem(), tag)
	case kind == reflect.Slice:
		s.add(path+"[]", t.Elem(), tag)
	case kind == reflect.Array:
		s.add(fmt.Sprintf("%s[%d]", path, t.Len()), t.Elem(), tag)
	case kind == reflect.Map:
		s.add(path+"{key}", t.Key(), tag)
		s.add(path+"{}", t.Elem(), tag)
	case kind == reflect.Struct && t.NumField() > 0:
		s.addFields(path, t, tag)
	default:
		s.lines[path+" "+kind.String()] = true
	}
}

func (s storedForm) addFields(path string, t reflect.Type, tag string) {
	for f := range t.Fields() {
		name, _, _ := strings.Cut(f.Tag.Get(tag), ",")
		if f.Name == "_" || tag == "cbor" && (name == "-" || !f.IsExported()) {
			continue
		}
		if name == "" {
			name = f.Name
			// The camera is a resource with the fields of a public type, whose names are the API's.
			public := t.PkgPath() == module+"components" || t == reflect.TypeFor[world.Camera]()
			own := t.PkgPath() == "" || strings.HasPrefix(t.PkgPath(), module)
			assert.False(s.t, own && !public, "%v.%s, at %s, has no tag %q", t, f.Name, path, tag)
		}
		s.add(path+"."+name, f.Type, tag)
	}
}

func TestStoredNamesAreChosenAndDoNotChange(t *testing.T) {
	e := openScript("sleep 100", engine.Config{})
	stepTimes(t, e, 1)
	w := e.World()
	core, inner := world.Behind(w), w.Arche()
	w.Transform.Set(1, components.Transform{})
	for _, id := range arche.ComponentIDs(inner) {
		info, _ := arche.ComponentInfo(inner, id)
		if column := core.Column(info.Type); column.Find(1) == nil {
			column.Put(1)
		}
	}
	s, err := core.Snapshot()
	require.NoError(t, err)
	require.Len(t, s.Tables, 1)

	form := storedForm{t, map[string]bool{}}
	form.add("file", reflect.TypeFor[snapshot.Snapshot](), "cbor")
	for _, part := range slices.Concat(s.Resources, s.Tables[0].Columns) {
		assert.Regexp(t, `^maid:[A-Za-z-]+$`, part.Name, "a name must hold no package")
		form.add(part.Name, part.Value.Type(), "stored")
	}
	const file = "testdata/stored-names.txt"
	got := strings.Join(slices.Sorted(maps.Keys(form.lines)), "\n") + "\n"
	if os.Getenv("MAID_UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile(file, []byte(got), 0o644))
	}
	want, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, strings.Fields(string(want)), strings.Fields(got),
		"a name that changes or goes needs a migration; then renew the list with MAID_UPDATE_GOLDEN=1")
}

// The release that wrote version 1 made the snapshot, in the tick in which a fade ended. The hashes are
// those that it gave from there on, but for the kerning of the text.
func TestAGameOfVersion1GoesOnAsItDidThen(t *testing.T) {
	const ticksBefore = 8
	file, err := os.ReadFile("testdata/game-version-1.state")
	require.NoError(t, err)
	want, err := os.ReadFile("testdata/game-version-1.frames")
	require.NoError(t, err)

	restored, err := newFireflies()
	require.NoError(t, err)
	require.NoError(t, restoreBytes(restored, file))
	assert.Len(t, slices.Collect(restored.World().Fade.Ended()), 1)
	fresh, err := newFireflies()
	require.NoError(t, err)
	require.NoError(t, addFireflies(fresh.World()))
	stepTimes(t, fresh, ticksBefore)

	for _, e := range []*engine.Engine{restored, fresh} {
		var got []string
		for range 20 {
			stepTimes(t, e, 1)
			got = append(got, fmt.Sprintf("%.16s/%08x", e.Hash(), crc32.ChecksumIEEE(fmt.Append(nil, e.Sound()))))
		}
		assert.Equal(t, strings.Fields(string(want)), got)
	}
}
