package text

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// lines places strings in a column, and returns them with "|" at each break.
func lines(t *testing.T, face Face, bound image.Point, texts ...string) string {
	var out strings.Builder
	flow, c, y := Flow{Bound: bound}, newCache(t), 0
	for _, s := range texts {
		placed, _ := flow.Place(nil, c, s, face, 12)
		for i, g := range placed {
			if g.At.Y != y {
				out.WriteByte('|')
			}
			out.WriteRune([]rune(s)[i])
			y = g.At.Y
		}
	}
	return out.String()
}

func TestCellsBreakAsInAGE(t *testing.T) {
	face, bound := Face{Size: 10, Cells: true}, image.Pt(30, 22)
	assert.Equal(t, "hello |world", lines(t, face, bound, "hello world"))
	assert.Equal(t, "a long|er one", lines(t, face, bound, "a lo", "nger one"))
	assert.Equal(t, "あいう。」|え", lines(t, face, bound, "あいう。」え"))
	assert.Equal(t, "あいう|！", lines(t, face, bound, "あいう！"))
	assert.Equal(t, "あいう|えおか|き", lines(t, face, bound, "あいうえおかきくけ"))
}

func TestWordsStayWhole(t *testing.T) {
	face, bound := Face{Size: 10}, image.Pt(50, 100)
	assert.Equal(t, "a longer |sentence, |no?", lines(t, face, bound, "a longer sentence, no?"))
	assert.Equal(t, "あいうえ|お。かき", lines(t, face, bound, "あいうえお。かき"))
	assert.Equal(t, "あいう|え！」", lines(t, face, image.Pt(40, 100), "あいうえ！」"))
	assert.Equal(t, "あいうえ|「お」", lines(t, face, bound, "あいうえ「お」"))
	assert.Equal(t, "あいうえお。|か", lines(t, face, bound, "あいうえお", "。か"))
	assert.Equal(t, "00000000|0000", lines(t, face, bound, "000000000000"))
	assert.Equal(t, "one\n|two", lines(t, face, bound, "one\ntwo"))
	assert.Equal(t, "あいうえお", lines(t, face, image.Pt(50, 21), "あいうえおか"))
}

func TestWrappingKeepsEveryWordInsideTheBound(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	words := []string{"a ", "maid, ", "(well) ", "tea? ", "お茶。", "「はい」", "メイド、", "ね！"}
	for range 200 {
		var s strings.Builder
		for range 20 {
			s.WriteString(words[random.IntN(len(words))])
		}
		c, face, bound := newCache(t), Face{Size: 10}, image.Pt(50+random.IntN(100), 1000)
		for line := range strings.SplitSeq(lines(t, face, bound, s.String()), "|") {
			require.False(t, closes(firstRune(line)), line)
			require.LessOrEqual(t, (&flowWriter{cache: c, face: face}).width(line), bound.X, line)
			require.NotRegexp(t, `[a-z(「]$`, line)
		}
	}
}

func TestAccentsComposeWithTheirLetter(t *testing.T) {
	c := newCache(t)
	composed, _ := (&Flow{Bound: image.Pt(99, 99)}).Place(nil, c, "éが", Face{Size: 10}, 12)
	apart, _ := (&Flow{Bound: image.Pt(99, 99)}).Place(nil, c, "e\u0301か\u3099", Face{Size: 10}, 12)
	assert.Equal(t, composed, apart)
}

func TestSpread(t *testing.T) {
	xs := func(s string, width int) (xs []int) {
		for _, g := range Spread(nil, newCache(t), []rune(s), Face{Size: 8, Cells: true}, image.Pt(100, 0), width) {
			xs = append(xs, g.At.X)
		}
		return xs
	}
	assert.Equal(t, []int{108, 132}, xs("ひめ", 48))
	assert.Equal(t, []int{96, 104, 112, 120}, xs("おひめさ", 24))
}
