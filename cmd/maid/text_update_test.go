package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const lanterns = "maid 2\nsay \"The lanterns are lit.\"\nsay \"Go hoem.\"\nsay \"Good night.\"\n"

func TestASpreadsheetsErrorIsNoTranslation(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.maid", lanterns)
	translated(t, "a.maid", "a.csv", map[string]string{"The lanterns are lit.": "#NAME?"})
	checked := maid(t, "text", "check", "a.maid", "a.csv")
	assert.Equal(t, statusFailed, checked.status)
	assert.Regexp(t, `a\.csv:2.*#NAME\?`, checked.stdout)
}

func TestARenamedScriptKeepsItsTranslations(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "draft.maid", lanterns)
	translated(t, "draft.maid", "de.po", map[string]string{"Good night.": "Gute Nacht."})
	require.NoError(t, os.Rename("draft.maid", "final.maid"))
	assert.Contains(t, refuse(t, statusFailed, "text", "import", "final.maid", "de.po", "-o", "de"), "export again")

	succeed(t, "text", "export", "final.maid", "-o", "de.po")
	assert.Contains(t, succeed(t, "run", "final.maid", "--translation", "de.po", "--transcript", "-"), "Gute Nacht.")
}

func TestExportsAtOnceLoseNoEntry(t *testing.T) {
	t.Chdir(t.TempDir())
	const scripts = 6
	var exports sync.WaitGroup
	for i := range scripts {
		script := writeFile(t, fmt.Sprintf("s%d.maid", i), fmt.Sprintf("maid 2\nsay \"Line %d.\"", i))
		exports.Go(func() { assert.NoError(t, process(t, "text", "export", script, "-o", "all.po").Run()) })
	}
	exports.Wait()
	assert.Equal(t, scripts, strings.Count(readFile(t, "all.po"), "\nmsgid \"Line "))
}

func TestTheProofSheetLeadsToEachFinding(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.maid", lanterns)
	units := translated(t, "a.maid", "de.po", map[string]string{"The lanterns are lit.": "Licht.", "Go hoem.": "Geh heim."})
	writeFile(t, "a.maid", strings.Replace(lanterns, "hoem", "home", 1))
	succeed(t, "text", "proof", "a.maid", "de.po", "-o", "proof")
	sheet := readFile(t, "proof/index.html")
	for _, want := range []string{"<h2>2 findings", ">1 stale<", ">1 untranslated<", `href="#` + units[2].ID, `<tr id="` + units[2].ID} {
		assert.Contains(t, strings.ReplaceAll(sheet, "%2f", "/"), want)
	}
}

func TestARunTellsOfTranslationsThatItDoubts(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.maid", "maid 2\nsay \"Ken\" \"Ready.\"")
	translated(t, "a.maid", "de.po", map[string]string{"Ready.": "Bereit."})
	writeFile(t, "a.maid", "maid 2\nsay \"Ken\" \"Ready.\"\nsay \"Ken\" \"Ready.\"")
	assert.Contains(t, maid(t, "run", "a.maid", "--translation", "de.po").stderr, "may be the translation of an equal line")
}
