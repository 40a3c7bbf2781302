package story_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/components"
	"example.com/maid/internal/run/interpreter"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
	"example.com/maid/internal/testkit/scenetest"
)

func TestTheStoryLineTakesItsOptionsInAnyOrder(t *testing.T) {
	want := program.Title{Name: "Lake", ID: "l", Cover: "art/dusk.png", Music: "title.ogg", Language: "pt-BR"}
	for _, options := range []string{
		`id "l" cover "art/dusk.png" music "title.ogg" language "pt-BR"`,
		`Language "PT_br" music "title.ogg" id "l" cover "art/dusk.png"`,
	} {
		script := scenetest.Source(t, `maid 2;story "Lake" `+options).Entry()
		assert.Equal(t, want, script.Title)
		assert.Empty(t, scene.Tree(script).Literals)
	}
	for options, want := range map[string]string{
		`language "Japanese"`: `a:2:20: "Japanese" is no language's tag`,
		`cover "a" cover "b"`: `a:2:21: found "cover": expected id TEXT, cover FILE`,
		`music 3`:             `a:2:17: expected some text`,
		`cover`:               `expected a file's name`,
	} {
		_, err := scene.Compile("a", []byte("maid 2\nstory \"a\" "+options), scene.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestTheOpeningLookIsKnownWithoutRunningTheStory(t *testing.T) {
	const settings = `proc a;b;end;proc b;say "x";end;proc quiet;$box.lines = 9;end;$box.text-color = 1;quiet;` +
		`$box.text-color = #ff0000;$box.picture = "red";if 1;$box.size = 9;end;`
	for _, page := range []string{`say "x"`, `a`, `if 1;choice;option "x";end;end`} {
		s := start(t, settings+page+`;$box.text-color = #00ff00`, interpreter.Config{})
		want := s.Script().Look()
		assert.Equal(t, components.RGB(0xffffff), want.Box.Ink)
		opening := s.Script().OpeningLook()
		ended := s.Finish().Script().Look()
		assert.Equal(t, green, ended.Box.Ink)
		assert.Equal(t, red, opening.Box.Ink)
		assert.Equal(t, ended.Box.Picture, opening.Box.Picture)
		assert.Equal(t, []int{want.Lines, want.Box.Size}, []int{opening.Lines, opening.Box.Size})
	}
}
