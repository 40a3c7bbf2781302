package engine_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/ecs"
	"example.com/maid/engine"
)

// docs/library.md promises these.
func TestEachComponentSystemAndLoopHasAnExample(t *testing.T) {
	for field := range reflect.TypeFor[ecs.World]().Fields() {
		if field.IsExported() {
			assert.Contains(t, examplesIn(t, "../components"), field.Name)
		}
	}
	for _, system := range newEngine(engine.Config{}).Schedule().Timings() {
		assert.Contains(t, examplesIn(t, "../systems"), strings.ToUpper(system.Name[:1])+system.Name[1:])
	}
	loops := []string{"Each", "Each2", "Each3", "World_Parallel", "World_Batches"}
	for prefix, receiver := range map[string]any{"World_": new(ecs.World), "Column_": ecs.Column[int]{}} {
		for method := range reflect.TypeOf(receiver).Methods() {
			if method.Type.NumOut() == 1 && method.Type.Out(0).PkgPath() == "iter" {
				loops = append(loops, prefix+method.Name)
			}
		}
	}
	assert.Subset(t, examplesIn(t, "../ecs"), loops)
}

// examplesIn returns what a package's examples are named for, if their output is checked.
func examplesIn(t *testing.T, folder string) (names []string) {
	sources, err := filepath.Glob(filepath.Join(folder, "example*_test.go"))
	require.NoError(t, err)
	example := regexp.MustCompile(`(?ms)^func Example(\w+)\(\) \{.*?^\}`)
	for _, source := range sources {
		code, err := os.ReadFile(source)
		require.NoError(t, err)
		for _, match := range example.FindAllStringSubmatch(string(code), -1) {
			if strings.Contains(match[0], "// Output:") {
				names = append(names, match[1])
			}
		}
	}
	return names
}
