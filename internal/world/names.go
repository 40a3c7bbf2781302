package world

import (
	"path"
	"reflect"
	"strings"

	"example.com/maid/components"
)

// ownPrefix starts the stored names of maid's own types.
const ownPrefix = "maid:"

var componentsPath = reflect.TypeFor[components.Handle]().PkgPath()

// named is an internal type that snapshots hold. It has a chosen name, and each of
// its fields has a tag "stored", so that code can move and be renamed.
type named interface{ StoredName() string }

// storedName is what a snapshot calls a type. Those of package components go by
// their public names, and users' by their packages too.
func storedName(t reflect.Type) string {
	switch {
	case t.PkgPath() == componentsPath:
		return ownPrefix + t.Name()
	case t.PkgPath() == "":
		return t.String()
	case isInternal(t):
		if own, ok := reflect.New(t).Interface().(named); ok {
			return ownPrefix + own.StoredName()
		}
	}
	return t.PkgPath() + "." + t.Name()
}

// isInternal reports whether a type is maid's own, and no part of its API.
func isInternal(t reflect.Type) bool {
	module := path.Dir(componentsPath)
	return strings.HasPrefix(t.PkgPath(), module+"/internal/") || t.PkgPath() == module+"/systems"
}
