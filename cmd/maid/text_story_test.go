package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// branchingStory writes a story whose pages lie behind options, procs, calls and conditions.
func branchingStory(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("parts", 0o755))
	for name, text := range map[string]string{
		"a.maid": `maid 2
screen 320 240
story "Lake"
character hana "Hana"
int $seen = 0
string $farewell = "Farewell"
proc yuki string $line
  say "Yuki" $line
end
scene #204060
say hana "First"
choice "Which way?"
option "Left"
  yuki "By proc"
option "Right"
  scene #602040
  $box.color = #ffffff
  call-script "parts/b.maid"
option "Never" if $seen == 1
  say "Hidden"
end
if $seen == 2
  scene #006000
  say "Second reading"
  call-script "parts/c.maid"
end
ask $farewell "Last words?"
say $farewell`,
		"parts/b.maid": "maid 2\nsay hana \"Called\"\ninclude \"d.maid\"",
		"parts/c.maid": "maid 2\nsay \"Never called\"",
		"parts/d.maid": `say "Included"`,
	} {
		writeFile(t, name, text)
	}
}

func findingsIn(output string) (found []string) {
	finding := regexp.MustCompile(`(?m)^\S+ \S+ (\w+): .*?(?:at (\S+))?$`)
	for _, match := range finding.FindAllStringSubmatch(output, -1) {
		if match[1] != "unreached" {
			found = append(found, strings.TrimSpace(match[1]+" "+match[2]))
		}
	}
	return found
}

func TestCheckFindsWhatGoesWrongOnEveryBranchOfAStory(t *testing.T) {
	branchingStory(t)
	fine := map[string]string{}
	for _, u := range translated(t, "a.maid", "de.po", nil) {
		if u.Note == "" {
			fine[u.Source] = "{i}De{/i} " + u.Source
		}
	}
	fine["First"] = "Eins{page}Zwei{w} und drei"
	translated(t, "a.maid", "de.po", fine)
	output := succeed(t, "text", "check", "a.maid", "de.po")
	assert.Contains(t, output, "entries that no run reached: 4 of 15 on pages (4 of them checked by forcing branches)")
	for _, place := range []string{"a.maid:19:", "a.maid:20:", "a.maid:24:", "c.maid:2:"} {
		assert.Regexp(t, place+`.* unreached: `, output)
	}

	long := strings.Repeat("sehr lang ", 30)
	for source, want := range map[string]string{
		"By proc": "a.maid:14", "Farewell": "a.maid:6", "Which way?": "a.maid:12", "Included": "d.maid:1",
		"Last words?": "a.maid:27", "Hidden": "a.maid:20", "Second reading": "a.maid:24", "Never called": "c.maid:2",
	} {
		fine[source], long = long, fine[source]
		translated(t, "a.maid", "de.po", fine)
		output := maid(t, "text", "check", "a.maid", "de.po").stdout
		assert.Equal(t, []string{"spill " + want}, findingsIn(output), source)
		fine[source], long = long, fine[source]
	}

	fine["Hana"], fine["Yuki"] = long[:50], long
	fine["Left"], fine["Never"], fine["Called"], fine["Lake"] = long[:70], long+long, "\U000F0000", "\U000F0001"
	fine["Farewell"] = "{b}Ade"
	translated(t, "a.maid", "de.po", fine)
	assert.ElementsMatch(t,
		[]string{"shrunk a.maid:4", "cut a.maid:8", "shrunk a.maid:13", "cut a.maid:19", "font", "font", "markup"},
		findingsIn(maid(t, "text", "check", "a.maid", "de.po").stdout))
}

func TestAStorysPagesAreDrawnAsItsReaderSeesThem(t *testing.T) {
	branchingStory(t)
	units := translated(t, "a.maid", "de.po", map[string]string{"Called": "Eins{page}Zwei", "Start": "Los"})
	read := func(choose, page string) any {
		succeed(t, "run", "a.maid", "--translation", "de.po", "--choose", choose,
			"--shot-page", page, "--shot", "run.png")
		return readPicture(t, "run.png")
	}
	show := func(entry string) any {
		succeed(t, "text", "show", "a.maid", entry, "--translation", "de.po", "-o", "page.png")
		return readPicture(t, "page.png")
	}
	assert.Equal(t, read("1", "1"), show("11"))
	assert.Equal(t, read("1", "2"), show("a.maid:15"))
	assert.Equal(t, read("1", "3"), show("14"))
	assert.Equal(t, read("2", "5"), show("d.maid:1"))
	assert.Equal(t, read("2", "3"), show("parts/b.maid:2"))
	second := read("2", "4")
	assert.Equal(t, second, readPicture(t, "page_2.png"))
	show("24")
	r, g, _, _ := readPicture(t, "page.png").At(0, 0).RGBA()
	assert.Equal(t, []uint32{0, 0x6060}, []uint32{r, g}, "the scene of a line that no path reaches")

	succeed(t, "text", "proof", "a.maid", "de.po", "-o", "proof")
	rows := strings.Split(readFile(t, "proof/index.html"), `<tr id=`)[1:]
	require.Len(t, rows, len(units))
	for i, u := range units {
		pictures := regexp.MustCompile(`after_\d+\.png`).FindAllString(rows[i], -1)
		assert.Equal(t, u.Note == "", pictures != nil && strings.Contains(rows[i], "before_"), u.Source)
		if u.Source == "Called" {
			assert.Equal(t, second, readPicture(t, "proof/"+pictures[1]))
		}
	}
}

func TestAHiddenOptionIsDrawnInItsOwnChoice(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name string, n int) {
		writeFile(t, name, fmt.Sprintf(`maid 2
screen 320 240
int $n = %d, $a[2]
scene #204060
choice "Me" "What now?"
option "One" if $n == 1
option "Always"
  scene #602040
  say "Done"
option "Two" if ($n == 2 or $n == 7) and $a[$n - 2] == 0
option "Last"
end
if $n > 2
  choice "And then?"
  option "Stay"
  option "Three" if $n == 3
  end
end`, n))
	}
	show := func(name, line string) any {
		succeed(t, "text", "show", name, line, "-o", "page.png")
		return readPicture(t, "page.png")
	}
	write("hidden.maid", 0)
	for i, line := range []string{"6", "10"} {
		write("offered.maid", i+1)
		assert.Equal(t, show("offered.maid", line), show("hidden.maid", line), line)
	}
	show("hidden.maid", "16")

	translated(t, "hidden.maid", "de.po", nil)
	assert.Contains(t, maid(t, "text", "check", "hidden.maid", "de.po").stdout, "5 of 10 on pages (5 of them checked")
}

func TestAStoryThatFailsDoesNotPassTheCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.maid", "maid 2\nsay \"One\"\nshow otto \"gone.png\"\nsay \"Two\"")
	translated(t, "a.maid", "de.po", map[string]string{"One": "Eins", "Two": "Zwei"})
	checked := maid(t, "text", "check", "a.maid", "de.po")
	assert.Equal(t, 1, checked.status)
	assert.Regexp(t, `(?s)a.maid:3:1: .*gone.png.*stops with 1 error, so de.po is not fully checked\n$`, checked.stderr)
}

func TestImportWritesCalledScriptsWhereTheyAreCalled(t *testing.T) {
	branchingStory(t)
	translated(t, "a.maid", "de.po", map[string]string{"First": "Eins", "Included": "Dabei", "Start": "Los"})
	imported := maid(t, "text", "import", "a.maid", "de.po", "-o", "de")
	assert.Contains(t, imported.stderr, "left out 1 translation of the title")
	want := succeed(t, "run", "a.maid", "--translation", "de.po", "--choose", "2", "--transcript", "-")
	assert.Contains(t, want, "Dabei")
	assert.Equal(t, want, succeed(t, "run", "de/a.maid", "--choose", "2", "--transcript", "-"))

	twice := maid(t, "run", "a.maid", "--translation", "de.po", "--translation", "de.po")
	assert.Contains(t, twice.stderr, "expected one")
}
