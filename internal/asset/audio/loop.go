package audio

import (
	"fmt"
	"strconv"
	"strings"
)

// span is the samples from one place up to another.
type span struct{ start, end int64 }

// LoopProblem tells which of the file's loop tags makes no sense and is ignored, if any.
func (c *File) LoopProblem() error { return c.loopProblem }

// readLoop takes the loop from a block of Vorbis comments. Their numbers count the file's own samples.
func (c *File) readLoop(block []byte) {
	tags := readComments(block)
	number := func(name string, least, most int64) (n int64, isGood bool) {
		written, has := tags[name]
		n, err := strconv.ParseInt(strings.TrimSpace(written), 10, 64)
		isGood = err == nil && n >= least && n <= most
		if has && !isGood {
			const problem = "the tag %s=%.40q is ignored: expected a count of samples from %d to %d"
			c.loopProblem = fmt.Errorf(problem, name, written, least, most)
		}
		return n, isGood
	}
	if start, isGood := number("LOOPSTART", 0, c.length-1); isGood {
		c.loop.start = start
	} else if c.loopProblem != nil {
		return
	}
	if length, isGood := number("LOOPLENGTH", 1, c.length-c.loop.start); isGood {
		c.loop.end = c.loop.start + length
	} else if end, isGood := number("LOOPEND", c.loop.start+1, c.length); isGood {
		c.loop.end = end
	}
}

// readComments returns the tags, by their names in upper case, as far as the block is whole.
func readComments(block []byte) map[string]string {
	next := func() (text string, isWhole bool) {
		if len(block) < 4 || int64(le.Uint32(block)) > int64(len(block)-4) {
			return "", false
		}
		end := 4 + int(le.Uint32(block))
		text, block = string(block[4:end]), block[end:]
		return text, true
	}
	tags := map[string]string{}
	if _, hasVendor := next(); !hasVendor || len(block) < 4 {
		return tags
	}
	count := le.Uint32(block)
	for block = block[4:]; count > 0; count-- {
		comment, isWhole := next()
		if !isWhole {
			break
		}
		name, value, _ := strings.Cut(comment, "=")
		tags[strings.ToUpper(name)] = value
	}
	return tags
}
