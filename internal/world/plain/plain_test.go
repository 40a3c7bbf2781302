package plain

import (
	"image"
	"math"
	"reflect"
	"testing"
	"time"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type key struct {
	name string
	at   [2]int16
}

type sample struct {
	image.Point
	_      int8
	raw    string
	Raw    []byte
	wave   complex64
	rows   [2][]float32
	lists  map[key][]key
	none   map[int]bool
	empty  map[int]bool
	took   time.Duration
	marker struct{}
}

func newSample() sample {
	return sample{
		Point: image.Pt(-1, math.MaxInt32), raw: "\x82\xa0", Raw: []byte{1}, wave: 1 + 2i,
		rows:  [2][]float32{{float32(math.Inf(1)), 0.1}, {}},
		lists: map[key][]key{{"a", [2]int16{1, 2}}: {{name: "b"}}, {}: nil},
		none:  nil, empty: map[int]bool{}, took: time.Second, marker: struct{}{},
	}
}

func TestACloneSharesNothing(t *testing.T) {
	original := newSample()
	clone := Clone(&original)
	original.Raw[0], original.rows[0][0] = 9, 9
	original.lists[key{"a", [2]int16{1, 2}}][0].name = "changed"
	original.empty[1] = true
	assert.Equal(t, newSample(), clone)
}

func throughBytes[To, From any](t *testing.T, original From) (To, error) {
	data, err := Marshal(Hold(reflect.ValueOf(&original).Elem()))
	require.NoError(t, err)
	var read Value
	require.NoError(t, Unmarshal(data, &read))
	decoded, err := read.As(reflect.TypeFor[To]())
	if err != nil {
		return *new(To), err
	}
	return decoded.Interface().(To), nil
}

func TestValuesSurviveAsBytes(t *testing.T) {
	got, err := throughBytes[sample](t, newSample())
	require.NoError(t, err)
	assert.Equal(t, newSample(), got)

	minusZero, err := throughBytes[float32](t, math.Float32frombits(1<<31))
	require.NoError(t, err)
	assert.Equal(t, uint32(1<<31), math.Float32bits(minusZero))
}

func TestATypeMayGainFieldsButNotLoseThem(t *testing.T) {
	type older struct{ x int16 }
	type newer struct{ y, x int }
	grown, err := throughBytes[newer](t, older{x: 3})
	require.NoError(t, err)
	assert.Equal(t, newer{y: 0, x: 3}, grown)

	_, err = throughBytes[older](t, newer{})
	assert.ErrorContains(t, err, "plain.older")
}

func TestCheckNamesWhatIsNotPlain(t *testing.T) {
	type tree struct{ branches []tree }
	type clock struct{ tick map[int]func() }
	for value, want := range map[reflect.Type]string{
		reflect.TypeOf(tree{branches: nil}): "plain.tree contains itself",
		reflect.TypeOf(clock{tick: nil}):    "plain.clock cannot be stored: field tick: func() is not plain",
		reflect.TypeFor[[]*int]():           "*int is not plain",
		reflect.TypeFor[[1]arche.Entity]():  "keep a handle",
	} {
		assert.ErrorContains(t, Check(value), want)
	}
}

func TestSizeCountsWhatSlicesHold(t *testing.T) {
	rows := [][]int32{make([]int32, 1000), make([]int32, 500)}
	assert.InDelta(t, 6000, Size(reflect.ValueOf(rows)), 100)
}
