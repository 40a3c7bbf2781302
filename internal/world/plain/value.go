package plain

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/fxamacker/cbor/v2"
)

// Value is a copy of plain data that never changes. One that was read from
// bytes stays encoded, since only the reader knows its type.
type Value struct {
	held    reflect.Value
	sparse  sparseSlices // which held lacks
	encoded []byte
}

// Hold copies a slice or an addressable value, whose type has passed [Check].
func Hold(v reflect.Value) Value {
	value := Value{held: variable(v.Type())}
	copyUnless(value.sparse.pack, value.held, v)
	return value
}

// Type returns the type of the data, or nil if it was read from bytes.
func (v Value) Type() reflect.Type {
	if !v.held.IsValid() {
		return nil
	}
	return v.held.Type()
}

// Size returns about how many bytes the data takes, with the zeros that the value leaves out.
func (v Value) Size() int {
	if v.Type() == nil {
		return len(v.encoded)
	}
	return Size(v.held) + v.sparse.size()
}

// Shares reports whether [Value.As] returns the value's own memory, which is not for writing.
func (v Value) Shares() bool { return v.Type() != nil && v.sparse == nil }

// As returns the data. If it is encoded, it takes the
// type t: fields are matched by name, and one that was not stored stays zero.
func (v Value) As(t reflect.Type) (reflect.Value, error) {
	if v.Shares() {
		return v.held, nil
	}
	if v.Type() != nil {
		whole := variable(v.Type())
		copyUnless(v.sparse.unpack, whole, v.held)
		return whole, nil
	}
	if err := Check(t); err != nil {
		return reflect.Value{}, err
	}
	twin := reflect.New(shapeOf(t).twin)
	if err := Unmarshal(v.encoded, twin.Interface()); err != nil {
		return reflect.Value{}, fmt.Errorf("what was stored does not fit the type %v: %w", t, err)
	}
	if err := v.checkArrays(t); err != nil {
		return reflect.Value{}, fmt.Errorf("what was stored does not fit the type %v: %w", t, err)
	}
	decoded := variable(t)
	Copy(decoded, twin.Elem())
	return decoded, nil
}

// Without returns a struct that was read from bytes, less some fields that its type has lost.
func (v Value) Without(fields ...string) (Value, error) {
	return Changed(v, func(stored map[string]Value) error {
		for _, name := range fields {
			delete(stored, name)
		}
		return nil
	})
}

// Changed returns a struct or a list that was read from bytes, after change has edited its parts.
func Changed[P parts](v Value, change func(P) error) (Value, error) {
	all, err := Parts[P](v)
	if err != nil || len(all) == 0 {
		return v, err
	}
	if err := change(all); err != nil {
		return v, err
	}
	return Join(all)
}

type parts interface{ map[string]Value | []Value }

// Parts takes apart a struct or a list that was read from bytes.
func Parts[P parts](v Value) (all P, err error) {
	err = Unmarshal(v.encoded, &all)
	return all, err
}

// Join is the reverse of Parts.
func Join[P parts](all P) (Value, error) {
	encoded, err := cbor.Marshal(all)
	return Value{encoded: encoded}, err
}

// MarshalCBOR implements [cbor.Marshaler].
func (v Value) MarshalCBOR() ([]byte, error) {
	if v.Type() == nil {
		return v.encoded, nil
	}
	twin := variable(shapeOf(v.Type()).twin)
	copyUnless(v.sparse.unpack, twin, v.held)
	return Marshal(twin.Interface())
}

// UnmarshalCBOR implements [cbor.Unmarshaler].
func (v *Value) UnmarshalCBOR(data []byte) error {
	*v = Value{encoded: slices.Clone(data)}
	return nil
}

// Marshal and Unmarshal are the codec, which keeps every bit of a float and any
// bytes in a string. Equal data gives equal bytes. A field that matches none
// exactly matches one in another letter case.
var (
	Marshal = must(cbor.EncOptions{
		Sort:       cbor.SortBytewiseLexical,
		String:     cbor.StringToByteString,
		NaNConvert: cbor.NaNConvertNone,
		InfConvert: cbor.InfConvertNone,
	}.EncMode()).Marshal

	Unmarshal = must(cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed,
		ExtraReturnErrors:  cbor.ExtraDecErrorUnknownField,
		MaxArrayElements:   math.MaxInt32,
		MaxMapPairs:        math.MaxInt32,
	}.DecMode()).Unmarshal
)

func must[T any](mode T, err error) T {
	if err != nil {
		panic(err)
	}
	return mode
}
