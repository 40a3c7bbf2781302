package engine_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/testkit/need"
)

const module = "example.com/maid/"

func goList(t *testing.T, field, pkg string) []string {
	need.Tools(t, "go")
	out, err := exec.Command("go", "list", "-f", `{{join .`+field+` " "}}`, module+pkg).Output()
	require.NoError(t, err)
	return strings.Fields(string(out))
}

// ownDependencies returns the packages of maid that one links.
func ownDependencies(t *testing.T, pkg string) (own []string) {
	for _, dependency := range goList(t, "Deps", pkg) {
		if name, ok := strings.CutPrefix(dependency, module); ok {
			own = append(own, name)
		}
	}
	return own
}

// layers are the folders from the bottom up, as docs/architecture.md has them.
var layers = [][]string{
	{"components", "stopwatch"},
	{"disk asset script", "render"},
	{"world"},
	{"place"},
	{"ecs"},
	{"service"},
	{"run systems"},
	{"host"},
	{"tool"},
	{"engine"},
	{"cmd", "bench", "examples", "testkit"},
}

// placeOf returns a package's layer, and its group within that.
func placeOf(t *testing.T, pkg string) (layer int, group string) {
	path := strings.TrimPrefix(strings.TrimPrefix(pkg, module), "internal/") + "/"
	for layer, groups := range layers {
		for _, group := range groups {
			holds := func(folder string) bool { return strings.HasPrefix(path, folder+"/") }
			if slices.ContainsFunc(strings.Fields(group), holds) {
				return layer, group
			}
		}
	}
	require.Fail(t, "a package is in no layer", pkg)
	return 0, ""
}

func TestImportsRunDownward(t *testing.T) {
	need.Tools(t, "go")
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(out)) {
		packages := strings.Fields(line)
		layer, group := placeOf(t, packages[0])
		for _, imported := range packages[1:] {
			if strings.HasPrefix(imported, module) {
				below, other := placeOf(t, imported)
				assert.True(t, below < layer || other == group, "%s imports %s", packages[0], imported)
			}
		}
	}
}

func TestTheVMKnowsOnlyItsEnvironment(t *testing.T) {
	known := []string{
		"components", "internal/asset/charset", "internal/asset/markup",
		"internal/script/opcode", "internal/script/program", "internal/script/progress",
	}
	assert.Equal(t, known, ownDependencies(t, "internal/script/vm"))
	for _, files := range []string{"os", "io/fs", "image/png"} {
		assert.NotContains(t, goList(t, "Imports", "internal/script/vm"), files)
	}
}

func TestServicesKnowNoMachine(t *testing.T) {
	imports := goList(t, "Imports", "internal/service/...")
	require.Contains(t, imports, module+"internal/world")
	for _, pkg := range []string{"vm", "op", "opcode"} {
		assert.NotContains(t, imports, module+"internal/script/"+pkg)
	}
}

func TestTheRasterizerKnowsOnlyListsAndPixels(t *testing.T) {
	assert.Equal(t, []string{"components", "internal/render/pool", "internal/stopwatch"}, ownDependencies(t, "internal/render/raster"))
}

func TestTheEngineLinksNoDisplayOrSound(t *testing.T) {
	isDevice := func(pkg string) bool { return strings.Contains(pkg, "ebiten") || strings.Contains(pkg, "/pulse") }
	assert.False(t, slices.ContainsFunc(goList(t, "Deps", "engine"), isDevice))
	assert.True(t, slices.ContainsFunc(goList(t, "Deps", "engine/window"), isDevice))
}
