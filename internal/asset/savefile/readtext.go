package savefile

import (
	"fmt"
	"maps"
	"slices"
)

// ReadMarks says which messages were read, by script and by place in the script.
type ReadMarks map[int32][]bool

const readMarksKind = "S3RT"

var readMarksVersion = [2]uint32{1, 0}

type readMarksHeader struct {
	Signature [8]byte
	Title     [256]byte
	Version   [2]uint32
	Scripts   uint32
}

type markedScript struct {
	Resource int32
	Messages uint32
	_        uint32
}

// WriteMarks returns an RT.DAT.
func (g Game) WriteMarks(marks ReadMarks) []byte {
	h := readMarksHeader{
		Signature: g.signature(readMarksKind),
		Version:   readMarksVersion,
		Scripts:   uint32(len(marks)),
	}
	copy(h.Title[:], g.Title)
	var scripts []markedScript
	var words []uint32
	for _, script := range slices.Sorted(maps.Keys(marks)) {
		scripts = append(scripts, markedScript{Resource: script, Messages: uint32(len(marks[script]))})
		for _, read := range marks[script] {
			word := uint32(0)
			if read {
				word = 1
			}
			words = append(words, word)
		}
	}
	return put(nil, h, scripts, words)
}

// ReadMarks decodes an RT.DAT.
func (g Game) ReadMarks(file []byte) (ReadMarks, error) {
	r := &reader{what: "the file", data: file}
	var h readMarksHeader
	r.read(&h)
	if r.err != nil {
		return nil, r.err
	}
	if err := g.identify(readMarksKind, h.Signature, h.Title[:]); err != nil {
		return nil, err
	}
	if h.Version != readMarksVersion {
		return nil, fmt.Errorf("its version, %d.%d, is not known", h.Version[0], h.Version[1])
	}
	marks := ReadMarks{}
	for _, script := range readList[markedScript](r, h.Scripts) {
		var flags []bool
		for _, word := range readList[uint32](r, script.Messages) {
			flags = append(flags, word != 0)
		}
		marks[script.Resource] = flags
	}
	if r.err != nil {
		return nil, r.err
	}
	return marks, nil
}
