package plain

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAValueWithLongRunsOfZerosEqualsAPlainCopy(t *testing.T) {
	type word struct {
		text string
		flag bool
	}
	type banks struct {
		ints  [2][]int32
		words [][]word
		named map[int][]int32
	}
	random, packed := rand.New(rand.NewPCG(1, 2)), 0
	scatter := func(length int, set func(at int)) {
		for range random.IntN(1 << random.IntN(9)) {
			set([]int{0, length - 1, random.IntN(length), random.IntN(length)}[random.IntN(4)])
		}
	}
	ints := func() []int32 {
		cells := make([]int32, 1+random.IntN(150_000))
		scatter(len(cells), func(at int) { cells[at] = random.Int32() })
		return cells
	}
	for range 20 {
		words := make([]word, 1+random.IntN(30_000))
		scatter(len(words), func(at int) { words[at] = word{"tea"[:at%4], at%3 == 0} })
		original := banks{[2][]int32{ints(), ints()}, [][]word{nil, words}, map[int][]int32{1: ints(), 2: ints()}}
		want := Clone(&original)
		held, whole := Hold(reflect.ValueOf(&original).Elem()), Value{held: reflect.ValueOf(&want).Elem()}
		packed += len(held.sparse)
		clear(words)
		clear(original.ints[0])

		got, err := held.As(held.Type())
		require.NoError(t, err)
		require.True(t, reflect.DeepEqual(want, got.Interface()))
		require.Equal(t, whole.Size(), held.Size())
		require.True(t, slices.Equal(must(whole.MarshalCBOR()), must(held.MarshalCBOR())))
	}
	require.Greater(t, packed, 10)
}
