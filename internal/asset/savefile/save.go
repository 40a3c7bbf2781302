package savefile

import (
	"fmt"
	"slices"
)

// Save is a numbered save.
type Save struct {
	Stamp    Stamp
	Track    int32     // the music, or 0
	Effects  [10]int32 // the resource in each channel, or 0
	Surfaces [1000]Surface
	Calls    []Call // from the first script to the one that resumes; at least one

	// The first cells of the global banks. Before version 3.20 the floats are all 0.
	Integers []int32
	Floats   []float32
	Strings  []string
	Pointers [3]uint32 // only how many there are, since their encoding is not known

	Objects []NamedObject // by ascending handle
	Camera  Camera
	History History

	// Names holds the files that are in no catalog. See [Save.ID].
	Names []string
	// TrackByTags says that the track, which is among the names, loops where its file's tags say.
	TrackByTags bool
}

// Surface says how to fill a slot again.
type Surface struct {
	Resource   int32  // or NoResource
	Colorkey   uint32 // 0xFFRRGGBB, or 0 for none
	Reload     int32  // 1 if a load is to do so
	SecondFlag int32  // of unknown use
	Drawn      int32  // 1 if it was painted on
}

// NoResource stands for a picture that is from no file.
const NoResource = -1

// Call is a running script. Its places are indexes into the script's tables, or -1.
type Call struct {
	Script  int32
	Returns []int32 // of its subroutines, oldest first
	Message int32   // the last that it began
	Callee  int32   // the call that it waits in
}

// MaxReturns is the most that a Call can hold.
const MaxReturns = 256

// savePrefix is the part of the payload that has a fixed size.
type savePrefix struct {
	Top, TopParent int32
	Track          int32
	Effects        [10]int32
	Images         [100]struct{ Resource, Flag, Parameter int32 } // of unknown use
	Surfaces       [1000]Surface
}

type storedCall struct {
	Parent, Script  int32
	Count           uint32
	Returns         [MaxReturns]int32
	Message, Callee int32
}

type bankSizes struct {
	Integers, Floats, Strings uint32
	Pointers                  [3]uint32
}

func (g Game) checkSaveVersion() error {
	if g.Version/100 != withFrames/100 {
		return fmt.Errorf("the layout of a save of version %v is not known", g.Version)
	}
	return nil
}

// ReadSave decodes and checks a whole SAVE##.DAT.
func (g Game) ReadSave(file []byte) (*Save, error) {
	if err := g.checkSaveVersion(); err != nil {
		return nil, err
	}
	c, err := g.unwrap(file)
	if err != nil {
		return nil, err
	}
	s := readSavePayload(c.payload, c.version)
	if c.payload.err != nil {
		return nil, c.payload.err
	}
	s.Stamp = c.stamp
	if s.History, err = readHistorySection(c.rest); err != nil {
		return nil, err
	}
	return s, nil
}

func readSavePayload(r *reader, version Version) *Save {
	var prefix savePrefix
	r.read(&prefix)
	if prefix.Top < 0 {
		r.fail("no script is running")
	}
	s := &Save{Track: prefix.Track, Effects: prefix.Effects, Surfaces: prefix.Surfaces}
	for _, c := range readList[storedCall](r, uint32(prefix.Top)+1) {
		if c.Count > MaxReturns {
			r.fail("a script has %d places to return to", c.Count)
			break
		}
		returns := slices.Clone(c.Returns[:c.Count])
		s.Calls = append(s.Calls, Call{c.Script, returns, c.Message, c.Callee})
	}

	var sizes bankSizes
	r.read(&sizes)
	s.Integers = readList[int32](r, sizes.Integers)
	s.Floats = readList[float32](r, sizes.Floats)
	if version < withFloats {
		clear(s.Floats)
	}
	s.Strings = r.strings(sizes.Strings)
	s.Pointers = sizes.Pointers
	for _, count := range s.Pointers {
		r.take(count, wordSize)
	}
	s.Objects, s.Camera = readObjects(r)
	s.readNames(r)
	return s
}

// WriteSave returns a SAVE##.DAT.
func (g Game) WriteSave(s *Save) ([]byte, error) {
	if err := g.checkSaveVersion(); err != nil {
		return nil, err
	}
	payload, err := g.savePayload(s)
	if err != nil {
		return nil, err
	}
	file, err := g.wrap(payload, s.Stamp)
	if err != nil {
		return nil, err
	}
	return appendHistorySection(file, s.History)
}

func (g Game) savePayload(s *Save) ([]byte, error) {
	pointers := int64(s.Pointers[0]) + int64(s.Pointers[1]) + int64(s.Pointers[2])
	if (pointers+int64(len(s.Objects))*int64(g.objectSize()))*wordSize > MaxSize {
		return nil, errTooLarge
	}
	top := int32(len(s.Calls) - 1)
	prefix := savePrefix{
		Top: top, TopParent: top - 1,
		Track: s.Track, Effects: s.Effects, Surfaces: s.Surfaces,
	}
	for i := range prefix.Images {
		prefix.Images[i].Resource = NoResource
	}
	data := put(nil, &prefix)
	for i, c := range s.Calls {
		stored := storedCall{Parent: int32(i - 1), Script: c.Script, Message: c.Message, Callee: c.Callee}
		stored.Count = uint32(copy(stored.Returns[:], c.Returns))
		data = put(data, &stored)
	}

	banksStart := len(data)
	data = put(data, len(s.Integers), len(s.Floats), len(s.Strings), s.Pointers, s.Integers, s.Floats)
	data = putStrings(data, s.Strings)
	data = put(data, make([]byte, pointers*wordSize))
	const countWords = 7
	cellWords := (len(data)-banksStart)/wordSize - countWords
	data = g.putObjects(data, s.Objects, &s.Camera)

	// The original's own sum, in which it takes some sizes in bytes for words.
	size := g.objectSize()
	words := 0x53e8 + 0x105*int(top) + cellWords + len(s.Strings)
	words += size + 13 + len(s.Objects)*(size+4)
	return s.putNames(padded(data, words*wordSize)), nil
}
