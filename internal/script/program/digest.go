package program

import (
	"bufio"
	"encoding/binary"
	"hash/crc64"
)

var digestTable = crc64.MakeTable(crc64.ECMA)

// Digest tells programs apart by all that decides how they run. Names, comments
// and layout do not count. Snapshots store it, so it must stay as it is.
func (p *Program) Digest() uint64 {
	if known := p.digest.Load(); known != 0 {
		return known
	}
	sum := crc64.New(digestTable)
	out := bufio.NewWriter(sum) // which cannot fail
	numbers := func(values ...int32) {
		room := out.AvailableBuffer()
		for _, v := range values {
			room = binary.AppendVarint(room, int64(v))
		}
		_, _ = out.Write(room)
	}
	text := func(s string) {
		numbers(int32(len(s)))
		_, _ = out.WriteString(s)
	}

	text(string(p.Signature))
	text(p.Charset.String())
	numbers(int32(len(p.Instructions)), int32(len(p.Strings)), int32(len(p.Arrays)))
	for index, in := range p.Instructions {
		numbers(int32(in.Code))
		for _, o := range p.Operands(index) {
			numbers(int32(o.Type), o.Value, o.Cells, o.Element)
		}
	}
	for _, s := range p.Strings {
		text(s)
	}
	for _, array := range p.Arrays {
		numbers(int32(len(array)))
		numbers(array...)
	}
	_ = out.Flush()
	p.digest.Store(sum.Sum64())
	return sum.Sum64()
}
