//go:build !nowindow

package display

import (
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/maid/components"
	"example.com/maid/internal/service/input"
)

// key is one of Ebitengine's keys, and its scan code.
type key struct {
	ebiten.Key
	code components.Key
}

// keyboard has the keys by ascending scan code.
var keyboard = func() (keys []key) {
	for code, names := range input.Keys {
		k := key{code: components.Key(code)}
		if k.UnmarshalText([]byte(names.Window)) == nil {
			keys = append(keys, k)
		}
	}
	return keys
}()
