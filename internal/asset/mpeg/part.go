package mpeg

import (
	"bytes"
	"io"

	"example.com/maid/internal/asset/foreign"
	"example.com/maid/internal/asset/mp2"
)

var (
	packStart     = []byte{0, 0, 1, packCode}
	systemStart   = []byte{0, 0, 1, systemCode}
	sequenceStart = []byte{0, 0, 1, sequenceCode}
)

// part is one of the files that were joined to make a movie. Most movies have one.
type part struct {
	video, sound track
	clips        []*clip

	soundFormat mp2.Format
	soundFrames index[int64] // offsets in the track, by frame number
	samples     int64        // at its own rate
	soundStart  int64        // in the movie's samples
}

// newPart returns the part that starts at an offset. Scanning its video will tell where it ends.
func newPart(file *io.SectionReader, at int64) (*part, error) {
	head := make([]byte, foreign.HeadSize)
	n, err := file.ReadAt(head, at)
	if err != nil && err != io.EOF {
		return nil, err
	}
	first := skipPadding(head[:n])
	isBare := bytes.HasPrefix(first, sequenceStart)
	switch {
	case isMPEG2Pack(first):
		return nil, errMPEG2
	case !isBare && !bytes.HasPrefix(first, packStart):
		return nil, foreign.Refuse(head[:n], foreign.Movie)
	}
	return &part{
		video: track{file: file, start: at, end: file.Size(), isBare: isBare, firstID: firstVideoID, lastID: lastVideoID},
		sound: track{file: file, start: at, firstID: firstSoundID, lastID: lastSoundID},
	}, nil
}

// skipPadding drops the zeros before a start code.
func skipPadding(data []byte) []byte {
	zeros := len(data) - len(bytes.TrimLeft(data, "\x00"))
	return data[max(zeros-2, 0):]
}

func isMPEG2Pack(data []byte) bool {
	return len(data) > startCodeSize && bytes.HasPrefix(data, packStart) && data[startCodeSize]>>6 == 1
}

// joinFinder tells where a program stream ends and the next file starts.
//
// The standard ends a stream with a code, but ffmpeg writes none. Then the next stream shows
// by three signs together, so that a damaged byte makes no join: the clock jumps, a system
// header follows, and the video starts with a sequence header.
type joinFinder struct {
	clock     stamp // of the last pack
	candidate int64 // the offset of a pack with the first two signs, or 0
}

// longestStep is the most that a stream's clock is taken to advance between two packs.
// The standard allows 0.7 seconds, which encoders pass when the picture stands still.
const longestStep = 10 * stampsPerSecond

// lookAhead is room for a packet's header with all its stuffing, and the start of its data.
const lookAhead = 64

// endPart looks at what a reader has before it. If the part is over, it sets the track's end.
func (j *joinFinder) endPart(r *trackReader) (isOver bool) {
	ahead := r.peek(lookAhead)
	if len(ahead) < startCodeSize || !bytes.HasPrefix(ahead, startPrefix) {
		return false
	}
	hasVideo := len(r.packets.marks) > 0
	switch code := ahead[3]; {
	case code == endCode:
		r.end = nextStream(r)
	case !hasVideo && code != packCode:
		return false
	case code == sequenceCode && r.damage == nil: // after damage, the reader may be inside a packet
		r.end = r.at
	case code == packCode && hasVideo && startsMPEG2Stream(ahead):
		r.end = r.at
	case code == packCode:
		if j.clockJumps(ahead) && hasVideo && j.candidate == 0 && hasAt(ahead, packHeaderSize, systemStart) {
			j.candidate = r.at
		}
		return false
	case code >= firstVideoID && code <= lastVideoID && j.candidate > 0:
		data, _ := splitStamp(ahead[min(packetHeaderSize, len(ahead)):])
		if !bytes.HasPrefix(skipPadding(data), sequenceStart) {
			j.candidate = 0
			return false
		}
		r.end = j.candidate
	default:
		return false
	}
	return true
}

func (j *joinFinder) clockJumps(pack []byte) bool {
	before := j.clock
	j.clock = readStamp(pack[startCodeSize:])
	step := j.clock.time - before.time
	return step <= 0 || step > longestStep
}

// startsMPEG2Stream reports whether data starts with a pack of MPEG-2 that has a system header.
func startsMPEG2Stream(data []byte) bool {
	const packSize = startCodeSize + 10 // its last three bits count the stuffing that follows
	return isMPEG2Pack(data) && len(data) >= packSize && hasAt(data, packSize+int(data[packSize-1]&7), systemStart)
}

func hasAt(data []byte, at int, want []byte) bool {
	return bytes.HasPrefix(data[min(at, len(data)):], want)
}

// nextStream passes over whatever follows an end code. It returns where a stream starts, or else the file's end.
func nextStream(r *trackReader) int64 {
	for {
		ahead := r.peek(maxPacketSize)
		for at := findStartCode(ahead, 0); at < len(ahead); at = findStartCode(ahead, at+1) {
			if code := ahead[at+3]; code == packCode || code == sequenceCode {
				return r.at + int64(at)
			}
		}
		if len(ahead) < maxPacketSize {
			return r.end
		}
		r.take(len(ahead) - startCodeSize)
	}
}
