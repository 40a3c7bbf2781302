//go:build !nowindow

package display

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachOfEbitenginesKeysIsSentOnce(t *testing.T) {
	var all, sent []ebiten.Key
	for k := range ebiten.KeyMax + 1 {
		standsForTwo := k == ebiten.KeyAlt || k == ebiten.KeyControl || k == ebiten.KeyShift || k == ebiten.KeyMeta
		if !standsForTwo {
			all = append(all, k)
		}
	}
	for _, k := range keyboard {
		sent = append(sent, k.Key)
	}
	assert.ElementsMatch(t, all, sent)
}

// The table of keys is indexed by constants, and the compiler refuses two of the same value.
func TestEachKeyThatIsSentHasAConstant(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), filepath.FromSlash("../../service/input/keys.go"), nil, 0)
	require.NoError(t, err)
	constants := 0
	for node := range ast.Preorder(file) {
		if row, ok := node.(*ast.KeyValueExpr); ok {
			if name, ok := row.Key.(*ast.SelectorExpr); ok && strings.HasPrefix(name.Sel.Name, "Key") {
				constants++
			}
		}
	}
	assert.Len(t, keyboard, constants)
}
