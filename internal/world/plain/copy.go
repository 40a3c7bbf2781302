package plain

import "reflect"

// Clone returns a copy that shares no memory with the original. It panics if T is not plain.
func Clone[T any](original *T) (clone T) {
	Copy(reflect.ValueOf(&clone).Elem(), reflect.ValueOf(original).Elem())
	return clone
}

// Copy is [Clone] for addressable values. One's type may be the twin of the other's.
func Copy(to, from reflect.Value) { copyUnless(nil, to, from) }

// sliceCopier reports whether it has dealt with a slice in a way of its own. It sees none that is in a map.
type sliceCopier func(to, from reflect.Value) bool

func copyUnless(special sliceCopier, to, from reflect.Value) {
	if shapeOf(from.Type()).flat {
		to.Set(viewAs(to.Type(), from))
		return
	}
	switch from.Kind() {
	case reflect.Struct:
		for i := range from.NumField() {
			copyUnless(special, field(to, i), field(from, i))
		}
	case reflect.Array:
		for i := range from.Len() {
			copyUnless(special, to.Index(i), from.Index(i))
		}
	case reflect.Slice:
		to.SetZero()
		if special != nil && special(to, from) {
			return
		}
		if from.Len() > 0 {
			to.Grow(from.Len())
			to.SetLen(from.Len())
			copyElementsUnless(special, to, from)
		} else if !from.IsNil() {
			to.Set(reflect.MakeSlice(to.Type(), 0, 0))
		}
	case reflect.Map:
		copyMap(to, from)
	}
}

// CopyElements is [Copy] into a slice that already has the other's length.
func CopyElements(to, from reflect.Value) { copyElementsUnless(nil, to, from) }

func copyElementsUnless(special sliceCopier, to, from reflect.Value) {
	if shapeOf(from.Type().Elem()).flat {
		reflect.Copy(to, reflect.SliceAt(to.Type().Elem(), from.UnsafePointer(), from.Len()))
		return
	}
	for i := range from.Len() {
		copyUnless(special, to.Index(i), from.Index(i))
	}
}

func copyMap(to, from reflect.Value) {
	if from.IsNil() {
		to.SetZero()
		return
	}
	to.Set(reflect.MakeMapWithSize(to.Type(), from.Len()))
	key, value := variable(from.Type().Key()), variable(from.Type().Elem())
	copied := variable(to.Type().Elem())
	for entry := from.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		Copy(copied, value)
		to.SetMapIndex(viewAs(to.Type().Key(), key), copied)
	}
}

// Size returns about how many bytes a value takes, with all that it refers to.
func Size(v reflect.Value) int { return int(v.Type().Size()) + sizeBeyond(v) }

func sizeBeyond(v reflect.Value) (size int) {
	if shapeOf(v.Type()).flat {
		return 0 // copies share their strings
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			size += sizeBeyond(v.Field(i))
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			size += Size(entry.Key()) + Size(entry.Value())
		}
	default:
		element := v.Type().Elem()
		if v.Kind() == reflect.Slice {
			size = v.Len() * int(element.Size())
		}
		for i := 0; i < v.Len() && !shapeOf(element).flat; i++ {
			size += sizeBeyond(v.Index(i))
		}
	}
	return size
}

func variable(t reflect.Type) reflect.Value { return reflect.New(t).Elem() }

// viewAs returns a value's memory as another type of the same layout.
func viewAs(t reflect.Type, v reflect.Value) reflect.Value {
	return reflect.NewAt(t, v.Addr().UnsafePointer()).Elem()
}

// field returns a struct's field for reading and writing, even if it is unexported.
func field(v reflect.Value, i int) reflect.Value { return viewAs(v.Field(i).Type(), v.Field(i)) }
