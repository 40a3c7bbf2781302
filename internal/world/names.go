package world

import (
	"reflect"
	"strings"
)

// ownPrefix starts the stored names of maid's own types.
const ownPrefix = "maid:"

// storedName is what a snapshot calls a type. For maid's own it leaves out the
// folder, so that a package can move.
func storedName(t reflect.Type) string {
	const module = "example.com/maid/"
	path := t.PkgPath()
	switch {
	case path == module+"components" || strings.HasPrefix(path, module+"internal/"):
		return ownPrefix + t.String()
	case path == "":
		return t.String()
	}
	return path + "." + t.Name()
}
