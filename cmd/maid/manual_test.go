package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/engine/enginetest"
	"example.com/maid/internal/testkit/need"
)

var (
	// fencedBlock matches a block's language and text, and the caption and path of a picture below it.
	fencedBlock = regexp.MustCompile("(?ms)^```([a-z-]+)\n(.*?)^```\n(?:\n!\\[([^\n]*?)\\]\\(([^\n]*?)\\))?")
	frameNumber = regexp.MustCompile(`^Frame (\d+):`)
	printedLine = regexp.MustCompile(`fmt\.Println\(.*\) // (.*)`)
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
)

func manualPages(t *testing.T) (root string, pages []string) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	pages, err = filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	return root, append(pages, filepath.Join(root, "README.md"), filepath.Join(root, "CHANGELOG.md"))
}

// A reader follows a page from top to bottom, in a copy of the demo's folder.
func TestManualExamplesRun(t *testing.T) {
	root, pages := manualPages(t)
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Chdir(t.TempDir())
			require.NoError(t, os.CopyFS(".", os.DirFS(filepath.Join(root, "internal/tool/demo/assets"))))
			for _, block := range fencedBlock.FindAllStringSubmatch(readFile(t, page), -1) {
				switch language, text, caption, picture := block[1], block[2], block[3], block[4]; language {
				case "maid", "listing":
					runQuietly(t, append([]string{
						"run", writeFile(t, "scene.maid", text), "--shot", "shot.png",
					}, framesFor(caption)...)...)
					if picture != "" {
						enginetest.Golden(t, filepath.Join(filepath.Dir(page), picture), readPicture(t, "shot.png"))
					}
				case "maid-input":
					runQuietly(t, "run", "--input", writeFile(t, "walk.txt", text))
				case "json":
					runQuietly(t, "run", "--frames", "1", "--profile", writeFile(t, "profile.json", text))
				case "sh":
					for line := range strings.Lines(text) {
						if args, ok := strings.CutPrefix(line, "maid "); ok {
							runQuietly(t, strings.Fields(args)...)
						}
					}
				case "go":
					need.Tools(t, "go")
					goRun := exec.CommandContext(t.Context(), "go", "run", "-C", root,
						writeFile(t, filepath.Join(t.TempDir(), "main.go"), text))
					printed, err := goRun.CombinedOutput()
					require.NoError(t, err, "%s", printed)
					assert.Equal(t, printedLine.FindStringSubmatch(text)[1]+"\n", string(printed))
				}
			}
		})
	}
}

func TestTheReadmeShowsATestThatRuns(t *testing.T) {
	_, code, _ := strings.Cut(readFile(t, "../../examples/falling/falling_test.go"), "\n)\n\n")
	assert.Contains(t, readFile(t, "../../README.md"), "```golang\n"+code+"```")
}

func runQuietly(t *testing.T, args ...string) {
	t.Helper()
	assert.Empty(t, refuse(t, statusOK, args...), "%q", args)
}

// framesFor returns the flags that stop a run at the frame that a caption names.
func framesFor(caption string) []string {
	match := frameNumber.FindStringSubmatch(caption)
	if match == nil {
		return nil
	}
	frame, _ := strconv.Atoi(match[1])
	return []string{"--frames", fmt.Sprint(frame + 1)}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	_, pages := manualPages(t)
	for _, page := range pages {
		prose := codeSpan.ReplaceAllString(fencedBlock.ReplaceAllString(readFile(t, page), ""), "")
		for _, link := range localLink.FindAllStringSubmatch(prose, -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if assert.FileExists(t, target, page) && link[2] != "" {
				heading := regexp.MustCompile("(?im)^#+ " + strings.ReplaceAll(link[2], "-", "[ -]") + "$")
				assert.True(t, heading.MatchString(readFile(t, target)), "%s: %s", page, link[0])
			}
		}
	}
}
