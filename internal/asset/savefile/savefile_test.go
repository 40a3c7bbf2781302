package savefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	demo      = Game{Signature: "S4IC424J", Title: "DEMO", Version: 310}
	laterDemo = Game{Signature: "S4IC433G", Title: "DEMO", Version: 320}
	leapDay   = NewStamp(time.Date(2024, 2, 29, 13, 5, 9, 0, time.UTC), 3725)
)

func unhex(t testing.TB, text string) []byte {
	data, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	require.NoError(t, err)
	return data
}

func TestChecksums(t *testing.T) {
	assert.Equal(t, checksums{0xfc891918, 0xcbf43926}, checksumsOf([]byte("123456789")))
}

func TestWorkedContainer(t *testing.T) {
	payload := []byte("maid\x07\x00\x00\x00")
	k := key{0x12345678, 0xf501}
	file := demo.wrapWithKey(payload, leapDay, k)
	require.Len(t, file, 448)
	assert.Equal(t, "1d12722cbaa38d82377bcfc064a525325af32b9a13b75ae925525d4dbd0fab86",
		fmt.Sprintf("%x", sha256.Sum256(file)))

	section, err := k.unscramble(file[0x138:])
	require.NoError(t, err)
	want := unhex(t, "10000000 10000000 10000000 b33d8dc2 f49a93dd 6d616964 07000000")
	assert.Equal(t, padded(want, 17*wordSize), section)

	c, err := demo.unwrap(file)
	require.NoError(t, err)
	assert.Equal(t, payload, c.payload.data)

	stamp, err := demo.ReadStamp(file[:HeaderSize])
	require.NoError(t, err)
	assert.Equal(t, Stamp{2024, 2, 4, 29, 13, 5, 9, 0, 3725}, stamp)
}

func TestForeignHeaders(t *testing.T) {
	file := demo.wrapWithKey(nil, leapDay, key{1, 1})
	for want, game := range map[string]Game{
		"another title":                   {Signature: "S4IC424J", Title: "DEMO2", Version: 310},
		`not with "S3SD"`:                 {Signature: "S3IC", Title: "DEMO", Version: 310},
		"version 3.10, and the game 3.20": laterDemo,
	} {
		_, err := game.ReadStamp(file)
		assert.ErrorContains(t, err, want)
	}
	_, err := Game{Signature: "S4", Title: "DEMO", Version: 320, AnyMinor: true}.ReadStamp(file)
	assert.NoError(t, err)
	_, err = demo.ReadStamp(file[:HeaderSize-1])
	assert.ErrorContains(t, err, "cut short")

	copy(file[4:], "999Z")
	copy(file[8+len("DEMO\x00"):], "garbage")
	_, err = demo.unwrap(file)
	assert.NoError(t, err)
}

func TestEveryChangeToTheBodyIsFound(t *testing.T) {
	file := demo.wrapWithKey([]byte("maid\x07\x00\x00\x00"), leapDay, key{0x12345678, 0xf501})
	for at := HeaderSize; at < len(file); at++ {
		changed := slices.Clone(file)
		changed[at] ^= 1
		_, err := demo.unwrap(changed)
		assert.Error(t, err, "byte %#x changed", at)
		_, err = demo.unwrap(file[:at])
		assert.Error(t, err, "cut at %#x", at)
	}
}

func TestWorkedProfile(t *testing.T) {
	p := &Profile{
		Stamp:    leapDay,
		Integers: map[int32]int32{0x1a: -2},
		Strings:  map[int32]string{2: "\x95\x50"},
		Opened:   [256][]bool{{false, true}},
	}
	payload := demo.profilePayload(p)
	assert.Equal(t, slices.Concat(
		unhex(t, `04000000 3a239187 a1d1996d 00000000 bc7f2e4c
			01000000 03303030 30303031 61000000 feffffff
			01000000 04000000 05303030 30303030 32009550 00000000`),
		make([]byte, 256*wordSize), unhex(t, "02000000 3a239187 a1d1996d"), make([]byte, 9*wordSize),
	), payload)
	assert.Len(t, payload, 1136)
	assert.Equal(t, checksums{0x44b05042, 0xdbd3b8e8}, checksumsOf(payload))

	p.Opened[3], p.Opened[200] = []bool{true, false, true}, slices.Repeat([]bool{true}, 40000)
	file, err := demo.WriteProfile(p)
	require.NoError(t, err)
	back, err := demo.ReadProfile(file)
	require.NoError(t, err)
	assert.Equal(t, p, back)
}

func TestOpenedMarks(t *testing.T) {
	for record, want := range map[int][2]uint32{
		0: {0xb0b0, 0x606ce947}, 1: {0x2049, 0x4c2e7fbc}, 34: {0x8302, 0x686d347e},
	} {
		assert.Equal(t, want, [2]uint32{openedMark(record), signedMark(record)})
	}
	words := []uint32{0xb0b0, 0xb0b0}
	assert.Equal(t, []bool{true, false}, openedKey{1, 1 << 20}.flags(words), "the file's own key")
	assert.Equal(t, []bool{false, false}, openedKey{1, 0}.flags(words))
}

func TestWordsOfStrings(t *testing.T) {
	for size, words := range map[int]uint32{3: 1, 4: 2, 789: 198} {
		assert.Equal(t, words, order.Uint32(putStrings(nil, make([]string, size))))
	}
}

var workedHistory = History{
	Entries: []HistoryEntry{{1, 0}},
	Records: []HistoryRecord{
		{1, 100, 47, 124, 71, [4]int32{0x3080ff, 0x606060, 0, 3}, 24, StartsPage},
		{Layout: 1, Values: [4]int32{0x3080ff, 0x606060, 0, 3}, Flags: IsLineBreak},
	},
	Texts: []string{"\x82\xa0", ""},
}

func TestWorkedHistory(t *testing.T) {
	want := unhex(t, `01000000 01000000 00000000 02000000
		01000000 64000000 2f000000 7c000000 47000000 ff803000 60606000 00000000 03000000 18000000 01000000
		01000000 00000000 00000000 00000000 00000000 ff803000 60606000 00000000 03000000 00000000 08000000
		01000000 7d5fffff`)
	require.Len(t, want, 112)
	assert.Equal(t, want, workedHistory.bytes())
	back, err := readHistory(want)
	require.NoError(t, err)
	assert.Equal(t, workedHistory, back)
}

func sampleSave() *Save {
	moved := NewObject()
	moved.Position, moved.Control = Vector{1, 2, 3}, 1
	return &Save{
		Stamp:    leapDay,
		Track:    7,
		Effects:  [10]int32{3: 9},
		Surfaces: [1000]Surface{999: {Resource: 5, Colorkey: 0xffff00ff, Reload: 1}},
		Calls:    []Call{{0, []int32{4, 2}, -1, 0}, {8, []int32{}, 1, -1}},
		Integers: []int32{1, -2, 3},
		Floats:   []float32{0.5},
		Strings:  []string{"", "name"},
		Pointers: [3]uint32{1, 1, 1},
		Objects:  []NamedObject{{10, NewObject()}, {11, moved}},
		Camera:   Camera{10, 2, moved},
		History:  workedHistory,
	}
}

func TestWorkedSaveLayout(t *testing.T) {
	s := sampleSave()
	s.Integers, s.Strings = make([]int32, 402459), make([]string, 789)
	payload, err := demo.savePayload(s)
	require.NoError(t, err)
	assert.Equal(t, 1_709_536, len(payload))
	assert.Equal(t, put(nil, 402459, 1, 789, 1, 1, 1), payload[0x5b2c:][:6*wordSize])
	assert.Equal(t, put(nil, -1, 0, 2, 4, 2), payload[0x5304:][:5*wordSize])

	r := &reader{data: payload}
	readSavePayload(r, demo.Version)
	require.NoError(t, r.err)
	assert.Equal(t, 1_640_552, r.at)

	assert.Equal(t, 2900, objectStep(demo.objectSize()))
	assert.Equal(t, 2964, objectStep(laterDemo.objectSize()))
}

func TestObjectOffsets(t *testing.T) {
	for offset, o := range map[int]Object{
		0x030: {Mode: 1},
		0x04c: {Durations: PerChannel{Color: 1}},
		0x068: {Posed: 1},
		0x20c: {LoopStarts: PerChannel{Color: 1}},
		0x234: {CellFlags: 1},
		0x240: {LoopColor: 1},
		0x2d0: {Control: 1},
	} {
		assert.Equal(t, offset, bytes.IndexByte(put(nil, o), 1))
	}
	assert.Equal(t, 0x2d4, binary.Size(Object{}))
}

func TestRotationMatrix(t *testing.T) {
	clockwise := Matrix{1: 1, 4: -1, 10: 1, 15: 1} // x turns to y
	got := RotationMatrix(Vector{Z: 2}, 90)
	assert.InDeltaSlice(t, clockwise[:], got[:], 1e-6)
	assert.Equal(t, Identity, RotationMatrix(Vector{}, 90))
}

func TestASaveComesBack(t *testing.T) {
	for _, game := range []Game{demo, laterDemo} {
		want := sampleSave()
		want.Calls[1].Script = want.ID("scene.maid")
		file, err := game.WriteSave(want)
		require.NoError(t, err)
		got, err := game.ReadSave(file)
		require.NoError(t, err)
		if game == demo {
			want.Floats[0] = 0
		}
		assert.Equal(t, want, got)
		name, named := got.Name(got.Calls[1].Script)
		assert.True(t, named)
		assert.Equal(t, "scene.maid", name)

		_, err = game.ReadSave(file[:len(file)-1])
		assert.ErrorContains(t, err, "the history")

		c, err := game.unwrap(file)
		require.NoError(t, err)
		got, err = game.ReadSave(file[:len(file)-len(c.rest)])
		require.NoError(t, err)
		assert.Empty(t, got.History)
	}
}

func TestReadMarks(t *testing.T) {
	marks := ReadMarks{191: make([]bool, 18543-191*96)}
	for script := range int32(191) {
		marks[script] = make([]bool, 96)
		marks[script][script%96] = true
	}
	file := demo.WriteMarks(marks)
	assert.Len(t, file, 76_752)
	assert.Equal(t, "S3RT424JDEMO\x00", string(file[:13]))
	back, err := demo.ReadMarks(file)
	require.NoError(t, err)
	assert.Equal(t, marks, back)

	_, err = demo.ReadMarks(file[:len(file)-1])
	assert.ErrorContains(t, err, "cut short")
	_, err = Game{Title: "other"}.ReadMarks(file)
	assert.ErrorContains(t, err, "another title")
}

func TestThumbnail(t *testing.T) {
	file := WriteThumbnail(image.NewNRGBA(image.Rect(0, 0, 112, 84)))
	assert.Len(t, file, 28_278)
	assert.EqualValues(t, 28_264, order.Uint32(file[2:]))

	odd := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	odd.SetNRGBA(2, 0, color.NRGBA{1, 2, 3, 4})
	back, err := ReadThumbnail(WriteThumbnail(odd))
	require.NoError(t, err)
	assert.Equal(t, color.NRGBA{1, 2, 3, 255}, back.NRGBAAt(2, 0))
}

func TestSettings(t *testing.T) {
	s, err := ReadSettings([]byte("\xef\xbb\xbf[display]\nMusic=9\n\n[ Sound ]\n music = 2 ; on\nSE=yes\n[x]"))
	require.NoError(t, err)
	for key, want := range map[string]int32{"Music": 2, "Voice": 1, "SE": 1} {
		got, err := s.Get("sound", key, 1)
		assert.Equal(t, want, got)
		assert.Equal(t, key == "SE", err != nil)
	}
	s.Set("sound", "Music", -1)
	s.Set("sound", "Voice", 0)
	s.Set("message", "MessageSpeed", 50)
	want := "[display]\nMusic=9\n[ Sound ]\nMusic=-1\nSE=yes\nVoice=0\n[x]\n[message]\nMessageSpeed=50\n"
	assert.Equal(t, strings.ReplaceAll(want, "\n", "\r\n"), string(s.Bytes()))
}

// FuzzReaders also feeds the readers of payloads, which checksums would shield.
func FuzzReaders(f *testing.F) {
	named := sampleSave()
	named.ID("scene.maid")
	save, _ := demo.savePayload(named)
	prefix := binary.Size(savePrefix{})
	profile := demo.profilePayload(&Profile{
		Integers: map[int32]int32{1: 2}, Strings: map[int32]string{3: "a"},
		Opened: [256][]bool{{true}, {true}},
	})
	for _, seed := range [][]byte{
		save[prefix:], profile, workedHistory.bytes(), demo.wrapWithKey(profile, leapDay, key{1, 1}),
		demo.WriteMarks(ReadMarks{1: {true}}), []byte("[sound]\nMusic=2"),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = demo.ReadSave(data)
		_, _ = demo.ReadProfile(data)
		_, _ = demo.ReadMarks(data)
		_, _ = readHistory(data)
		_, _ = readHistorySection(data)
		readProfilePayload(&reader{data: data}, demo.Version)
		if settings, err := ReadSettings(data); err == nil {
			settings.Set("sound", "Music", 7)
			got, _ := settings.Get("sound", "Music", 0)
			require.EqualValues(t, 7, got)
		}

		r := &reader{data: slices.Concat(save[:prefix], data)}
		s := readSavePayload(r, demo.Version)
		if r.err == nil {
			_, err := demo.savePayload(s)
			require.NoError(t, err)
		}
	})
}
