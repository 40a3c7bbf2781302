package plain

import (
	"cmp"
	"reflect"
)

// Encoded is a value that was read from bytes, and waits for its type to be known.
type Encoded struct {
	data   []byte
	isByte bool            // it came from a list of bytes, which the codec stores as a string
	links  map[string]link // what it shares with other values, by the paths within it
}

// Encoded returns a value that was read from bytes.
func (v Value) Encoded() Encoded { return Encoded{data: v.encoded} }

// Value is the reverse of [Value.Encoded].
func (e *Encoded) Value() Value { return Value{encoded: e.data} }

// Unshared returns a copy that will have slices and maps of its own.
func (e *Encoded) Unshared() Encoded { return Encoded{data: e.data, isByte: e.isByte} }

// Split returns the elements of a slice that was read from bytes.
func (v Value) Split() (all []Encoded, err error) {
	const majorType, byteString, oneByteInteger = 0xe0, 0x40, 0x18
	if len(v.encoded) > 0 && v.encoded[0]&majorType == byteString {
		var bytes []byte
		err = Unmarshal(v.encoded, &bytes)
		for _, b := range bytes {
			all = append(all, Encoded{data: []byte{oneByteInteger, b}, isByte: true})
		}
		return all, err
	}
	elements, err := Parts[[]Value](v)
	for _, element := range elements {
		all = append(all, element.Encoded())
	}
	return all, err
}

// SliceOf is the reverse of Split.
func SliceOf(all []Encoded) (Value, error) {
	var bytes []byte
	elements := make([]Value, len(all))
	for i := range all {
		if elements[i] = all[i].Value(); all[i].isByte {
			bytes = append(bytes, all[i].data[1])
		}
	}
	if len(bytes) < len(all) {
		return Join(elements)
	}
	encoded, err := Marshal(bytes)
	return Value{encoded: encoded}, err
}

// Decode sets a variable, as [Value.As] says. It then shares what it did when it was stored.
func (e *Encoded) Decode(into reflect.Value) error {
	decoded, err := e.Value().As(into.Type())
	if err == nil {
		into.Set(decoded)
		e.share(into)
	}
	return err
}

// DecodeEach is Decode for each element of a slice.
func DecodeEach(all []Encoded, into reflect.Value) error {
	if len(all) == 0 {
		return nil
	}
	whole, joinErr := SliceOf(all)
	decoded, err := whole.As(reflect.SliceOf(into.Type().Elem()))
	if err := cmp.Or(joinErr, err); err != nil {
		return err
	}
	reflect.Copy(into, decoded)
	for i := range all {
		all[i].share(into.Index(i))
	}
	return nil
}
