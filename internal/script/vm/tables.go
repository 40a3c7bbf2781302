package vm

import (
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// table lists the instructions with one opcode, by index. Saves and read marks know an
// instruction by its place here, which survives most changes to a script.
type table []int32

const nowhere = -1

// newTable keeps the order that a compiled script states, and else takes the code's.
func newTable(p *program.Program, code opcode.Code) (t table) {
	for _, offset := range p.Tables[code] {
		index, ok := p.IndexAt(offset)
		if !ok || index == len(p.Instructions) || p.Instructions[index].Code != code {
			index = nowhere
		}
		t = append(t, int32(index))
	}
	if t != nil {
		return t
	}
	for index, in := range p.Instructions {
		if in.Code == code {
			t = append(t, int32(index))
		}
	}
	return t
}

// placeOf returns an instruction's place, or nowhere.
func (t table) placeOf(index int32) int32 {
	if index == nowhere {
		return nowhere
	}
	if place, found := slices.BinarySearch(t, index); found {
		return int32(place)
	}
	return int32(slices.Index(t, index)) // the table need not be sorted
}

// at is the reverse of placeOf.
func (t table) at(place int32) int32 {
	if place < 0 || int(place) >= len(t) {
		return nowhere
	}
	return t[place]
}
