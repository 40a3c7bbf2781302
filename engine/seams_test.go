package engine_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "example.com/maid/"

func goList(t *testing.T, field, pkg string) []string {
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

func TestTheVMKnowsOnlyItsHost(t *testing.T) {
	assert.Equal(t, []string{"components", "internal/asset/charset", "internal/script/opcode", "internal/script/program"}, ownDependencies(t, "internal/script/vm"))
	for _, files := range []string{"os", "io/fs", "image/png"} {
		assert.NotContains(t, goList(t, "Imports", "internal/script/vm"), files)
	}
}

func TestTheRasterizerKnowsOnlyListsAndPixels(t *testing.T) {
	assert.Equal(t, []string{"components", "internal/render/pool"}, ownDependencies(t, "internal/render/raster"))
}

func TestTheEngineLinksNoDisplayOrSound(t *testing.T) {
	isDevice := func(pkg string) bool { return strings.Contains(pkg, "ebiten") || strings.Contains(pkg, "/pulse") }
	assert.False(t, slices.ContainsFunc(goList(t, "Deps", "engine"), isDevice))
	assert.True(t, slices.ContainsFunc(goList(t, "Deps", "engine/window"), isDevice))
}
