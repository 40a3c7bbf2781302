package plain

import (
	"fmt"
	"reflect"
)

// checkArrays refuses an array that was longer when it was stored, whose last
// values the codec drops without a word.
func (v Value) checkArrays(t reflect.Type) error {
	twin := shapeOf(t).twin
	open := withSlices(twin)
	if open == twin {
		return nil
	}
	stored := reflect.New(open)
	if err := Unmarshal(v.encoded, stored.Interface()); err != nil {
		return err
	}
	return checkLengths(stored.Elem(), t)
}

// withSlices returns a twin that has a slice in place of each array.
func withSlices(twin reflect.Type) reflect.Type {
	switch twin.Kind() {
	case reflect.Array, reflect.Slice:
		return reflect.SliceOf(withSlices(twin.Elem()))
	case reflect.Map:
		return reflect.MapOf(twin.Key(), withSlices(twin.Elem()))
	case reflect.Struct:
		var fields []reflect.StructField
		for f := range twin.Fields() {
			fields = append(fields, reflect.StructField{Name: f.Name, Type: withSlices(f.Type), Tag: f.Tag})
		}
		return reflect.StructOf(fields)
	}
	return twin
}

func checkLengths(stored reflect.Value, t reflect.Type) error {
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if err := checkLengths(stored.Field(i), t.Field(i).Type); err != nil {
				return fmt.Errorf("field %s: %w", t.Field(i).Name, err)
			}
		}
	case reflect.Array, reflect.Slice, reflect.Map:
		if t.Kind() == reflect.Array && stored.Len() > t.Len() {
			return fmt.Errorf("it had %d values, and %v has room for %d", stored.Len(), t, t.Len())
		}
		if _, basic := basics[t.Elem().Kind()]; basic {
			return nil
		}
		for _, element := range stored.Seq2() {
			if err := checkLengths(element, t.Elem()); err != nil {
				return err
			}
		}
	}
	return nil
}
