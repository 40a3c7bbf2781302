package audio_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/asset/audio"
)

//go:generate ffmpeg -y -f lavfi -i aevalsrc=sin(2000*t)*gte(t\,0.25):d=0.5 -bitexact -metadata LoopStart=11025 testdata/loop.ogg
//go:generate ffmpeg -y -i testdata/loop.ogg -bitexact -metadata:s:a LoopStart=soon testdata/bad-loop.ogg

// tagged returns tone.flac, of 12,000 samples at 24 kHz, with some comments after its other metadata.
func tagged(t *testing.T, comments []string) []byte {
	block := binary.LittleEndian.AppendUint32(make([]byte, 4), uint32(len(comments)))
	for _, c := range comments {
		block = append(binary.LittleEndian.AppendUint32(block, uint32(len(c))), c...)
	}
	file, at := stored(t, "tone.flac"), len("fLaC")
	for isLast := false; !isLast; at += 4 + int(binary.BigEndian.Uint32(file[at:])&0xffffff) {
		isLast, file[at] = file[at] >= 0x80, file[at]&0x7f
	}
	return slices.Concat(file[:at], binary.BigEndian.AppendUint32(nil, 0x84<<24|uint32(len(block))), block, file[at:])
}

// checkLoop holds a file's loop against its samples written out in a row, and then resampled.
func checkLoop(t *testing.T, file []byte, ownRate int64, start, end int) (problem error) {
	once := decode(t, file, ownRate)
	row := slices.Concat(once[:end], slices.Repeat(once[start:end], 60_000/(end-start)+1))
	unrolled := audio.FromFunc(ownRate, int64(len(row)), func(dst []audio.Sample, at int64) error {
		copy(dst, row[at:])
		return nil
	})
	c, err := audio.Parse(file)
	require.NoError(t, err)
	for _, position := range []int64{0, 33_333, int64(end) * rate / ownRate * 9 / 10} {
		want, got := make([]audio.Sample, 25_000), make([]audio.Sample, 25_000)
		require.NoError(t, unrolled.NewReader().Read(want, position, rate, false))
		require.NoError(t, c.NewReader().ReadTaggedLoop(got, position, rate))
		assert.True(t, slices.Equal(want, got), "from %d to %d, at %d", start, end, position)
	}
	return c.LoopProblem()
}

func TestALoopFollowsItsTags(t *testing.T) {
	const length = 12_000
	for tags, want := range map[string]struct {
		start, end int
		isWarned   bool
	}{
		"TITLE=a":                         {0, length, false},
		"LOOPSTART=5001":                  {5001, length, false},
		"loopLength=777 loopstart=5001":   {5001, 5778, false},
		"LOOPSTART=5001 LOOPEND=5002":     {5001, 5002, false},
		"LOOPEND=9000":                    {0, 9000, false},
		"LOOPSTART=12000":                 {0, length, true},
		"LOOPSTART=-1 LOOPLENGTH=50":      {0, length, true},
		"LOOPSTART=0:01.5":                {0, length, true},
		"LOOPSTART=5001 LOOPLENGTH=7000":  {5001, length, true},
		"LOOPSTART=5001 LOOPEND=5001":     {5001, length, true},
		"LOOPLENGTH=99999999999999999999": {0, length, true},
	} {
		problem := checkLoop(t, tagged(t, strings.Fields(tags)), 24_000, want.start, want.end)
		assert.Equal(t, want.isWarned, problem != nil, "%s: %v", tags, problem)
	}
	assert.NoError(t, checkLoop(t, stored(t, "loop.ogg"), rate, 11_025, 22_050))
	assert.NoError(t, checkLoop(t, stored(t, "celt.opus"), opusRate, 60_000, 96_000))
	assert.NoError(t, checkLoop(t, stored(t, "flac.oga"), 8000, 1000, 4000))
}
