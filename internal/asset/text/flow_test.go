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
	flow := Flow{Bound: bound}
	y := 0
	for _, s := range texts {
		placed, _ := NewTypesetter(nil).Place(nil, &flow, s, face, 12)
		for _, c := range placed {
			if c.At.Y != y {
				out.WriteByte('|')
			}
			out.WriteString(c.Text)
			y = c.At.Y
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

// wrapsAs checks that over all widths that hold its widest part, a text breaks at each "|" and
// nowhere else.
func wrapsAs(t *testing.T, setter *Typesetter, parts string) {
	t.Helper()
	face, whole := Face{Size: 10}, strings.ReplaceAll(parts, "|", "")
	narrowest, want, got := 0, map[int]bool{}, map[int]bool{}
	at := 0
	for part := range strings.SplitSeq(parts, "|") {
		narrowest = max(narrowest, setter.Width(part, face))
		at += len(part)
		want[at] = true
	}
	for width := narrowest; width <= setter.Width(whole, face); width++ {
		at = 0
		for _, line := range setter.Wrap(whole, face, width) {
			at += len(line)
			got[at] = true
		}
	}
	assert.Equal(t, want, got, parts)
}

func TestPunctuationStaysWithItsWord(t *testing.T) {
	for _, parts := range []string{
		"maintenant |du |« grand |lac » |demain.",
		"maintenant |«  grand |lac  », |dit-|il",
		"maintenant |«\u00a0grand |lac\u00a0» |et |«\u2009oui\u2009»",
		"maintenant |(« oui ») |l'« ami »",
		"maintenant |« ‹ a |b › » |c",
		"maintenant |« a |b »… |c",
		"maintenant |oui ! |non ? |ça : |là ; |« a ! »",
		"Donnerstag |»so« |und |›so‹ |da",
		"Donnerstag |»›so‹!« |und |»… |ja« |da",
		"Donnerstag |«so» |und |‹so› |da",
	} {
		wrapsAs(t, NewTypesetter(nil), parts)
	}
}

func TestPunctuationThatOpensAString(t *testing.T) {
	face := Face{Size: 10}
	bound := image.Pt(NewTypesetter(nil).Width("maintenant", face)+4, 100)
	assert.Equal(t, "maintenant » |a", lines(t, face, bound, "maintenant", " » a"))
	assert.Equal(t, "maintenant ? |a", lines(t, face, bound, "maintenant", " ? a"))
	assert.Equal(t, "er sagte |»nein«", lines(t, face, bound, "er sagte ", "»nein«"))
}

func TestKoreanBreaksAtSpaces(t *testing.T) {
	setter := NewTypesetter(nil) // its boxes are as wide as syllables
	wrapsAs(t, setter, "구경하러갑니다 |오늘 |3개를 |maid는 |(호수)로 |韓國은 |등불\u200b|축제")
	wrapsAs(t, setter, "「あ」|は|한|글|だ")
	assert.Equal(t, []string{"가 나", "다라", "마。"}, setter.Wrap("가 나다라마。", Face{Size: 10}, 30))
}

func TestABlockOnCellsBreaksByUnicodeAlone(t *testing.T) {
	setter, face := NewTypesetter(nil), Face{Size: 10, Cells: true}
	assert.Equal(t, []string{"가 나", "다"}, setter.Wrap("가 나다", face, 30))
	assert.Equal(t, []string{"a « ", "bcd"}, setter.Wrap("a « bcd", face, 30))
}

func TestWrappingKeepsEveryWordInsideTheBound(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	words := []string{"a ", "maid, ", "(well) ", "tea? ", "お茶。", "「はい」", "メイド、", "ね！"}
	for range 200 {
		var s strings.Builder
		for range 20 {
			s.WriteString(words[random.IntN(len(words))])
		}
		face, bound := Face{Size: 10}, image.Pt(50+random.IntN(100), 1000)
		for line := range strings.SplitSeq(lines(t, face, bound, s.String()), "|") {
			require.False(t, closes([]rune(line)[0]), line)
			require.LessOrEqual(t, NewTypesetter(nil).Width(line, face), bound.X, line)
			require.NotRegexp(t, `[a-z(「]$`, line)
		}
	}
}

func TestAClosingMarkHangsOnlyWhereItIsSeen(t *testing.T) {
	setter, face := NewTypesetter(nil), Face{Size: 20}
	for edge, want := range map[int]image.Point{0: {40, 0}, 60: {40, 0}, 45: {0, 24}} {
		flow := Flow{Cursor: image.Pt(40, 0), Bound: image.Pt(40, 99), Edge: edge}
		mark, _ := setter.Place(nil, &flow, "？", face, 24)
		assert.Equal(t, want, mark[0].At)
		assert.Equal(t, want.Y == 0, setter.Overhang(Pen{}, mark, 40) > 0)
	}
}

func TestSpread(t *testing.T) {
	xs := func(s string, width int) (xs []int) {
		ruby := NewTypesetter(nil).Reading(s, Face{Size: 8, Cells: true})
		Spread(ruby, image.Rect(100, 8, 100+width, 32))
		for _, c := range ruby {
			xs = append(xs, c.At.X)
		}
		return xs
	}
	assert.Equal(t, []int{108, 132}, xs("ひめ", 48))
	assert.Equal(t, []int{108, 132}, xs("ハ\u309aン", 48))
	assert.Equal(t, []int{96, 104, 112, 120}, xs("おひめさ", 24))
}

func TestBlocks(t *testing.T) {
	setter, face := NewTypesetter(nil), Face{Size: 10, Cells: true}
	assert.Equal(t, 25, setter.Width("tea\nあいa  ", face))
	assert.Equal(t, []string{"more tea ", "now\n", "\n", "お茶をどう", "ぞ。"},
		setter.Wrap("more tea now\n\nお茶をどうぞ。", face, 50))

	for align, want := range map[Align][2]int{
		AlignStart: {0, 0}, AlignLeft: {0, 0}, AlignCenter: {5, 17}, AlignRight: {10, 35},
	} {
		block, size := setter.Block("more tea now", face, Box{Width: 50, Pitch: 12, Align: align})
		assert.Equal(t, image.Pt(40, 22), size)
		assert.Equal(t, image.Pt(want[0], 0), block[0].At)
		assert.Equal(t, image.Pt(want[1], 12), block[8].At)
	}
	hebrew, _ := setter.Block("אב גד", Face{Size: 10}, Box{Width: 90})
	assert.Equal(t, 90, hebrew[0].Cell().Max.X)
}
