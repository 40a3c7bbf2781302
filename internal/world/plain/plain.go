// Package plain copies and stores plain data: numbers, truth values, strings,
// and arrays, slices, maps and structs of those, unexported fields included.
// All of a world's state is such data, so no type needs code to be saved.
package plain

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"

	arche "github.com/mlange-42/arche/ecs"
)

// shape is what is known of a plain type.
type shape struct {
	// twin has the same layout, but exports every field, so that a codec sees them.
	twin reflect.Type
	// flat says that an assignment copies a value whole.
	flat bool
}

var shapes sync.Map // of reflect.Type to shape

// Check returns an error that names a type and its part that is not plain, if it has one.
func Check(t reflect.Type) error {
	if _, err := study(t, nil); err != nil {
		return fmt.Errorf("%v cannot be stored: %w", t, err)
	}
	return nil
}

// shapeOf takes only a type that has passed Check, or is part of one.
func shapeOf(t reflect.Type) shape {
	s, err := study(t, nil)
	if err != nil {
		panic(Check(t))
	}
	return s
}

func study(t reflect.Type, outer []reflect.Type) (shape, error) {
	if known, ok := shapes.Load(t); ok {
		return known.(shape), nil
	}
	if slices.Contains(outer, t) {
		return shape{}, fmt.Errorf("%v contains itself", t)
	}
	s, err := studyAnew(t, append(outer, t))
	if err == nil {
		shapes.Store(t, s)
	}
	return s, err
}

// basics are the twins of the kinds that have no parts. They shed a type's methods.
var basics = map[reflect.Kind]any{
	reflect.Bool: false, reflect.String: "",
	reflect.Int: 0, reflect.Int8: int8(0), reflect.Int16: int16(0),
	reflect.Int32: int32(0), reflect.Int64: int64(0),
	reflect.Uint: uint(0), reflect.Uint8: uint8(0), reflect.Uint16: uint16(0),
	reflect.Uint32: uint32(0), reflect.Uint64: uint64(0),
	reflect.Float32: float32(0), reflect.Float64: float64(0),
	reflect.Complex64: [2]float32{}, reflect.Complex128: [2]float64{},
}

func studyAnew(t reflect.Type, outer []reflect.Type) (shape, error) {
	if basic, ok := basics[t.Kind()]; ok {
		return shape{reflect.TypeOf(basic), true}, nil
	}
	switch t.Kind() {
	case reflect.Struct:
		return studyStruct(t, outer)
	case reflect.Array, reflect.Slice, reflect.Map:
		return studyContainer(t, outer)
	}
	return shape{}, fmt.Errorf("%v is not plain data", t)
}

func studyContainer(t reflect.Type, outer []reflect.Type) (shape, error) {
	element, err := study(t.Elem(), outer)
	switch {
	case err != nil:
		return shape{}, err
	case t.Kind() == reflect.Array:
		return shape{reflect.ArrayOf(t.Len(), element.twin), element.flat}, nil
	case t.Kind() == reflect.Slice:
		return shape{twin: reflect.SliceOf(element.twin)}, nil
	}
	key, err := study(t.Key(), outer)
	if err != nil {
		return shape{}, err
	}
	return shape{twin: reflect.MapOf(key.twin, element.twin)}, nil
}

// FieldName returns what a field is stored as: its tag "stored", or else its own name.
func FieldName(field reflect.StructField) string { return cmp.Or(field.Tag.Get("stored"), field.Name) }

func studyStruct(t reflect.Type, outer []reflect.Type) (shape, error) {
	if t == reflect.TypeFor[arche.Entity]() {
		return shape{}, fmt.Errorf("a restored world has other entities, so keep a handle instead")
	}
	fields := make([]reflect.StructField, t.NumField())
	flat := true
	for i := range fields {
		field := t.Field(i)
		part, err := study(field.Type, outer)
		if err != nil {
			return shape{}, fmt.Errorf("field %s: %w", field.Name, err)
		}
		storedAs := FieldName(field)
		if storedAs == "_" {
			storedAs = "-"
		}
		fields[i] = reflect.StructField{
			Name: "F" + strconv.Itoa(i),
			Type: part.twin,
			Tag:  reflect.StructTag("cbor:" + strconv.Quote(storedAs)),
		}
		flat = flat && part.flat
	}
	return shape{reflect.StructOf(fields), flat}, nil
}
