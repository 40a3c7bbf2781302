package runner_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/disk/store"
	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/testkit/gametest"
	"example.com/maid/internal/testkit/scenetest"
)

// visits counts in its profile how often it was started.
const visits = `maid 2;screen 320 240;set-message-glyph-delay 0;global int $n 0;load-shared-profile-int $n;` +
	`$n = $n + 1;store-shared-profile-int $n;say "Visit {$n}.";say "Two.";say "Three."`

func named(operands string) string { return strings.Replace(visits, ";", ";story "+operands+";", 1) }

// newUser returns maid's part of an empty configuration folder.
func newUser(t *testing.T) string {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	dir, err := store.UserDir()
	require.NoError(t, err)
	return dir
}

func at(path string) runner.Keep { return runner.Keep{Owner: runner.OwnerAt(path)} }

// visit reads a story's first page, saves it in some slots, and leaves.
func visit(t *testing.T, script string, keep runner.Keep, slots ...runner.SaveSlot) *scenetest.Scene {
	t.Helper()
	s := scenetest.StartWith(t, scenetest.Source(t, script), runner.Config{}, runner.Options{Attended: true, Keep: keep})
	s.Tick().Tick()
	for _, slot := range slots {
		s.Save(slot, func(err error) { require.NoError(t, err) })
	}
	require.NoError(t, s.Flush())
	return s
}

func only(t *testing.T, pattern ...string) string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(pattern...))
	require.NoError(t, err)
	require.Len(t, found, 1)
	return found[0]
}

func TestAStoryIsKnownByItsID(t *testing.T) {
	newUser(t)
	visit(t, named(`"Café"`), at("old/a.maid"), 1)
	moved := visit(t, named("\"Second edition\" id \"Cafe\u0301\""), runner.Keep{Owner: runner.OwnerInProgram("b.maid")})
	assert.Contains(t, moved.Said(), "Visit 2.")
	assert.NoError(t, moved.Load(1))
	assert.Empty(t, moved.Warnings)

	other := visit(t, named(`"Café" id "another"`), at("old/a.maid"))
	assert.Contains(t, other.Said(), "Visit 1.")
	assert.ErrorIs(t, other.Load(1), runner.ErrEmptySlot)
}

func TestEveryIDHasAFolderOfItsOwnThatWindowsAllows(t *testing.T) {
	user, long := newUser(t), strings.Repeat("long ", 999)
	ids := []string{"CON", "con", "nul.txt", "..", "../up", `C:\\a`, "a?*<>|.", "湖", "海", "🏮", long + "1", long + "2"}
	for _, id := range ids {
		assert.Empty(t, visit(t, named(`"T" id "`+id+`"`), at("a.maid")).Warnings, id)
	}
	folders, err := os.ReadDir(only(t, user, "*"))
	require.NoError(t, err)
	assert.Len(t, folders, len(ids))
	for _, folder := range folders {
		assert.Regexp(t, `^([a-z0-9-]{1,40}-)?[0-9a-f]{16}$`, folder.Name())
	}
}

// Readers have their saves under these names, so they never change.
func TestTheNameOfAStorysFolder(t *testing.T) {
	user := newUser(t)
	visit(t, named(`"The Café: Part 2"`), at("a.maid"))
	assert.Equal(t, "the-cafe-part-2-808573916285d56d", filepath.Base(only(t, user, "stories", "*")))
}

func TestNamedPlacesWinOverAnID(t *testing.T) {
	user, folder := newUser(t), t.TempDir()
	for _, keep := range []runner.Keep{
		{Owner: "a", Home: filepath.Join(folder, "home")},
		{Owner: "a", Saves: filepath.Join(folder, "saves"), Profile: filepath.Join(folder, "p.json")},
	} {
		visit(t, named(`"Lake"`), keep, 1)
		assert.FileExists(t, filepath.Join(keep.Home+keep.Saves, "story1.slot"))
	}
	assert.NoDirExists(t, user)
}

func TestAStoryThatGainsAnIDTakesACopyOfItsFiles(t *testing.T) {
	user := newUser(t)
	before := visit(t, visits, at("a.maid"), 1, 2)
	require.NoError(t, before.Tick(components.Tap(components.KeyEnter)...).Tick().Flush())
	oldSlot, oldProfile := only(t, user, "saves", "*", "story1.slot"), only(t, user, "profiles", "*")
	date := time.Date(2020, 1, 2, 3, 4, 6, 0, time.UTC)
	require.NoError(t, os.Chtimes(oldSlot, date, date))
	values, err := os.ReadFile(oldProfile)
	require.NoError(t, err)

	o := runner.Options{Attended: true, Keep: at("a.maid")}
	s := scenetest.StartWith(t, scenetest.Source(t, named(`"Lake"`)), runner.Config{}, o)
	assert.Empty(t, s.Warnings)
	copied, err := os.ReadFile(only(t, user, "stories", "*", "profile.json"))
	require.NoError(t, err)
	assert.Equal(t, string(values), string(copied))
	assert.True(t, s.SavedAt(1).Equal(date))
	assert.NoError(t, s.Load(1))

	require.NoError(t, os.Remove(only(t, user, "stories", "*", "story2.slot")))
	s = visit(t, named(`"Lake"`), at("a.maid"))
	assert.Contains(t, s.Said(), "Visit 2.")
	assert.ErrorIs(t, s.Load(2), runner.ErrEmptySlot, "the copy is made once")

	s = visit(t, visits, at("a.maid"))
	assert.Contains(t, s.Said(), "Visit 2.", "the old files are as they were")
	assert.NoError(t, s.Load(2))
}

func TestTheCopyReplacesNothing(t *testing.T) {
	user := newUser(t)
	visit(t, visits, at("old/a.maid"), 1, 2)
	visit(t, named(`"Lake"`), at("new/b.maid"))
	saved := visit(t, named(`"Lake"`), at("new/b.maid"), 1).SavedAt(1)

	s := visit(t, named(`"Lake"`), at("old/a.maid"))
	assert.Contains(t, s.Said(), "Visit 3.")
	assert.Equal(t, saved, s.SavedAt(1))
	assert.NoError(t, s.Load(2))
	assert.Contains(t, s.TakeNotice(), only(t, user, "saves", "*"))
}

func TestACopyThatFailedIsTriedAgain(t *testing.T) {
	user := newUser(t)
	visit(t, visits, at("a.maid"), 1, 2)
	visit(t, named(`"Lake"`), at("b.maid"))
	obstacle := filepath.Join(only(t, user, "stories", "*"), "story1.slot")
	require.NoError(t, os.Mkdir(obstacle, 0o777))

	s := visit(t, named(`"Lake"`), at("a.maid"))
	assert.Contains(t, s.TakeNotice(), "not all copied")
	assert.NoError(t, s.Load(2))
	require.NoError(t, os.Remove(obstacle))
	s = visit(t, named(`"Lake"`), at("a.maid"))
	assert.Empty(t, s.Warnings)
	assert.NoError(t, s.Load(1))
}

func TestAMovedStoryIsToldWhereItsSavesAre(t *testing.T) {
	user := newUser(t)
	assert.Empty(t, visit(t, visits, at("old/a.maid"), 1).Warnings)
	found := at("new/a.maid")
	found.Saves, found.Profile = only(t, user, "saves", "*"), only(t, user, "profiles", "*")
	options := `--saves "` + found.Saves + `" --profile "` + found.Profile + `"`

	for _, script := range []string{visits, visits, named(`"Lake"`)} {
		s := visit(t, script, at("new/a.maid"))
		require.Len(t, s.Warnings, 1)
		assert.Contains(t, s.Warnings[0], options)
		assert.Equal(t, s.Warnings[0], s.TakeNotice())
	}
	s := visit(t, visits, found)
	assert.Empty(t, s.Warnings)
	assert.Contains(t, s.Said(), "Visit 2.")
	assert.NoError(t, s.Load(1))

	assert.Empty(t, visit(t, visits, at("new/b.maid")).Warnings, "another name")
	assert.Empty(t, visit(t, "sleep 1", at("third/a.maid")).Warnings, "no story")
	visit(t, visits, at("new/a.maid"), 1)
	assert.Empty(t, visit(t, visits, at("new/a.maid")).Warnings, "it has its own")
}

func TestAReloadFindsTheFilesOfAStoryThatDidNotCompile(t *testing.T) {
	newUser(t)
	visit(t, named(`"Lake"`), at("a.maid"), 1)
	broken := scenetest.StartWith(t, nil, runner.Config{}, runner.Options{Attended: true, Keep: at("a.maid")})
	mended, err := broken.Reloader()(t.Context(), scenetest.Source(t, named(`"Lake"`)), nil)
	require.NoError(t, err)
	assert.NoError(t, mended.Load(1))
	assert.NoError(t, mended.Close())
}

func TestAStoryThatARunningProgramLoadsLeavesItsSlotsWhereTheyAre(t *testing.T) {
	user := newUser(t)
	keep := runner.Keep{Owner: runner.OwnerInProgram(""), NoScript: true}
	s := scenetest.StartWith(t, nil, runner.Config{}, runner.Options{Attended: true, Keep: keep})
	files := fstest.MapFS{"a.maid": {Data: []byte(strings.ReplaceAll(named(`"Lake"`), ";", "\n"))}}
	require.NoError(t, s.Inner().Host.LoadScript(files, "a.maid"))
	s.Tick().Save(1, func(err error) { require.NoError(t, err) })
	require.NoError(t, s.Flush())
	only(t, user, "saves", "*", "story1.slot")
}

func TestASlotsInputIsThePastOfARunThatStartsFromIt(t *testing.T) {
	folder := t.TempDir()
	first := visit(t, visits, runner.Keep{Home: folder}).Tick(components.Tap(components.KeyEnter)...).Tick()
	first.Save(1, func(err error) { require.NoError(t, err) })
	replay := filepath.Join(folder, "input.txt")
	idle := visit(t, visits, runner.Keep{}).Until(1000).Recording()
	var text strings.Builder
	require.NoError(t, idle.Write(&text))
	require.NoError(t, os.WriteFile(replay, []byte(text.String()), 0o666))

	o, c := runner.Options{Attended: true}, runner.Config{}
	_, err := o.ReadReplay(replay, &c)
	require.NoError(t, err)
	require.NoError(t, o.ReadState(filepath.Join(folder, "story1.slot"), &c))
	s := scenetest.StartWith(t, scenetest.Source(t, visits), c, o)
	assert.Equal(t, first.Hash(), s.Hash())
	assert.Equal(t, components.Tap(components.KeyEnter), s.Recording().Events(2))
	assert.NoError(t, first.Close())
}

func TestASaveFromBeforeTheWindowFillsOnlyAnEmptySlot(t *testing.T) {
	user := newUser(t)
	visit(t, visits, at("a.maid"), 1)
	players, err := os.ReadFile(only(t, user, "saves", "*", "story1.slot"))
	require.NoError(t, err)

	s := scenetest.StartWith(t, scenetest.Source(t, visits), runner.Config{}, runner.Options{Keep: at("a.maid")})
	for _, slot := range []runner.SaveSlot{1, 2} {
		s.Tick().Save(slot, func(err error) { require.NoError(t, err) })
	}
	var warnings []string
	s.OpenUsersFiles(func(message string) { warnings = append(warnings, message) })
	assert.NoError(t, s.Load(2))
	assert.Len(t, warnings, 1)
	now, err := os.ReadFile(only(t, user, "saves", "*", "story1.slot"))
	require.NoError(t, err)
	assert.Equal(t, players, now)
	require.NoError(t, s.Flush())
}

func TestAGameHasOneSetOfSavesAndIsToldOfThemAfterAMove(t *testing.T) {
	user := newUser(t)
	game := gametest.Game{Files: []gametest.File{{Name: "SYSTEM4.BIN", Data: scenetest.Compile(t, "sleep 1000")}}}.FS()
	play := func(path string, keep runner.Keep) *scenetest.Scene {
		src, err := source.Open(path, source.Options{})
		require.NoError(t, err)
		s := scenetest.StartWith(t, src, runner.Config{}, runner.Options{Attended: true, Keep: keep})
		t.Cleanup(func() { assert.NoError(t, s.Flush()) })
		return s.Tick()
	}
	saved := func(err error) { require.NoError(t, err) }
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS("old/lake", game))
	require.NoError(t, os.CopyFS("new/lake", game))
	const catalog = "old/lake/SYS4INI.BIN"

	earlier := fmt.Sprintf("SYS4INI.BIN-%.4x", sha256.Sum256([]byte(runner.OwnerAt(catalog))))
	play(catalog, runner.Keep{Saves: filepath.Join(user, "saves", earlier)}).Save(1, saved)
	play(catalog, at(catalog)).Save(2, saved)
	byFolder := play("old/lake", at("old/lake"))
	assert.NoError(t, errors.Join(byFolder.Load(1), byFolder.Load(2)))
	assert.Empty(t, byFolder.Warnings)

	moved := play("new/lake", at("new/lake"))
	require.Len(t, moved.Warnings, 1)
	assert.Contains(t, moved.Warnings[0], filepath.Dir(only(t, user, "saves", "lake-*", "story2.slot")))
}
