package bundle

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/windows"
)

func TestWhatHasTheHiddenAttributeIsLeftOut(t *testing.T) {
	enter(t, map[string]string{"s.maid": `load "more/named.png" 1 -1`, "more/Thumbs.db": "", "more/drafts/b.txt": ""},
		"more/a.png", "more/named.png")
	for _, name := range []string{"more", "more/Thumbs.db", "more/drafts", "more/named.png"} {
		require.NoError(t, windows.SetFileAttributes(windows.StringToUTF16Ptr(name), windows.FILE_ATTRIBUTE_HIDDEN))
	}
	n, err := needs(t, "s.maid", "more")
	require.NoError(t, err)
	assertFiles(t, n, "s.maid", "more/a.png", "more/named.png")
}

func TestAFileThatIsTypedInAnotherCaseIsPackedOnce(t *testing.T) {
	enter(t, map[string]string{"Tale/Story.maid": "maid 2\nstory \"T\"\nscene \"art/a.png\" // secret"}, "Tale/Art/a.png")
	_, want := pack(t, Plan{Script: "Tale/Story.maid"}, "Tale/Art")
	_, got := pack(t, Plan{Script: `tale\story.maid`}, "TALE/ART")
	assert.Equal(t, contents(t, want), contents(t, got))
	assert.Equal(t, 2, strings.Count(contents(t, got), filesFolder+"/"))
	assert.NotContains(t, contents(t, got), "secret")
}

func TestSavesWithNoStoryLineStillGoByTheTypedName(t *testing.T) {
	enter(t, map[string]string{"Story.maid": "maid 2\nsay \"Hello\""})
	story, packed := pack(t, Plan{Script: "story.maid"})
	assert.Equal(t, 1, strings.Count(contents(t, packed), filesFolder+"/"))
	assert.Equal(t, "Story.maid", story.Source.Entry().Name)
	assert.Equal(t, "story.maid", story.owner)
}
