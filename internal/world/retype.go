package world

import (
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"
)

// retype gives one of arche's component ids another type, and calls fill with the old and the
// new values of each archetype that has it. No entity moves and no other column is touched,
// so a loop that is running goes on.
//
// arche has no call for this, and exchanging one component for another would move every row
// from under the loops. So this sets the private fields that arche derives from a type.
// TestATypeMayBeFirstUsedWithinAnyLoop holds it to the version in go.mod.
func retype(w *arche.World, id arche.ID, t reflect.Type, fill func(old, fresh reflect.Value)) {
	world := reflect.ValueOf(w).Elem()
	number := uint8(reflect.ValueOf(id).Field(0).Uint())
	types := *private[[]reflect.Type](world.FieldByName("registry"), "Types")
	numbers := *private[map[reflect.Type]uint8](world.FieldByName("registry"), "Components")
	delete(numbers, types[number])
	types[number], numbers[t] = t, number

	for _, node := range world.FieldByName("nodePointers").Seq2() {
		node = node.Elem()
		column := slices.Index(*private[[]arche.ID](node, "Ids"), id)
		if column < 0 {
			continue
		}
		(*private[[]reflect.Type](node, "Types"))[column] = t
		if zero := private[[]byte](node, "zeroValue"); len(*zero) < int(t.Size()) {
			*zero = make([]byte, t.Size())
			*private[*byte](node, "zeroPointer") = &(*zero)[0]
		}
		for _, archetype := range archetypesIn(node) {
			buffer := &(*private[[]reflect.Value](archetype, "buffers"))[column]
			old, rows := *buffer, int(*private[uint32](archetype, "len"))
			*buffer = reflect.New(reflect.ArrayOf(old.Len(), t)).Elem()
			layout := archetype.FieldByName("layouts").Index(int(number))
			*private[*byte](layout, "pointer") = (*byte)(buffer.Addr().UnsafePointer())
			*private[uint32](layout, "itemSize") = uint32(t.Size())
			fill(old.Slice(0, rows), buffer.Slice(0, rows))
		}
	}
}

// archetypesIn returns a node's one archetype or, if it has a relation, that of each target.
func archetypesIn(node reflect.Value) (all []reflect.Value) {
	if only := node.FieldByName("archetype"); !only.IsNil() {
		return append(all, only.Elem())
	}
	paged := node.FieldByName("archetypes")
	for _, page := range paged.FieldByName("pages").Seq2() {
		for _, archetype := range page.Seq2() {
			all = append(all, archetype)
		}
	}
	return all[:*private[int32](paged, "len")]
}

// private returns a struct's field, which has the type T.
func private[T any](of reflect.Value, name string) *T {
	field := of.FieldByName(name)
	if field.Type().Size() != reflect.TypeFor[T]().Size() {
		panic("world: this version of arche has another layout than the one in maid's go.mod")
	}
	return (*T)(field.Addr().UnsafePointer())
}
