package ship

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/need"
)

// linkedModules returns the folders of the modules in maid on any system, by their paths.
func linkedModules(t *testing.T) map[string]string {
	folders := map[string]string{}
	for _, system := range []string{"linux", "windows", "darwin"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps",
			"-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "example.com/maid/cmd/maid")
		list.Env, list.Stderr = append(list.Environ(), "CGO_ENABLED=0", "GOOS="+system), t.Output()
		printed, err := list.Output()
		require.NoError(t, err)
		for line := range strings.Lines(string(printed)) {
			module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
			folders[module] = folder
		}
	}
	return folders
}

var isLicence = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)`)

// licenceFiles also looks into a folder of licences, which a module has if its files differ in theirs.
func licenceFiles(t *testing.T, folder string) (files []string) {
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case !isLicence.MatchString(entry.Name()) && !isLicence.MatchString(filepath.Base(folder)):
		case entry.IsDir():
			files = append(files, licenceFiles(t, path)...)
		default:
			files = append(files, path)
		}
	}
	return files
}

func TestTheLicencesAreThoseOfWhatIsLinked(t *testing.T) {
	need.Tools(t, "go")
	folders := linkedModules(t)
	folders["The font M+ 1p"] = "../../asset/text/mplus"
	folders["Go"] = folders["golang.org/x/sys"] // which has Go's licence, unlike some installations of Go

	var texts []string
	owners := map[string][]string{} // by text
	for _, owner := range slices.Sorted(maps.Keys(folders)) {
		files := licenceFiles(t, folders[owner])
		require.NotEmpty(t, files, "%s has no licence", owner)
		for _, file := range files {
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			text := strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
			if owners[text] = append(owners[text], owner); len(owners[text]) == 1 {
				texts = append(texts, text)
			}
		}
	}
	want, rule := "This was made with maid, which contains the following works.\n", strings.Repeat("=", 80)
	for _, text := range texts {
		want += "\n" + rule + "\n" + strings.Join(owners[text], "\n") + "\n" + rule + "\n\n" + text + "\n"
	}
	if os.Getenv("MAID_UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile("licences.txt", []byte(want), 0o666))
		return
	}
	assert.True(t, want == string(licences), "run MAID_UPDATE_GOLDEN=1 go test ./internal/tool/ship -run Licences")
}
