package graphics

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/world/surface"
)

func TestANewForecastTakesTheRoomOfTheFarthestOldPictures(t *testing.T) {
	var a Ahead
	third := image.Pt(1024, aheadBytes/3/4/1024)
	expect := func(key string) bool {
		return a.renew(surface.File{Key: key}) != nil || a.add(&early{key: key, size: third})
	}
	waiting := func() (keys string) {
		for _, e := range a.waiting {
			keys += e.key
		}
		return keys
	}
	assert.True(t, expect("a") && expect("b") && expect("c") && expect("a"))
	assert.False(t, expect("d"))
	assert.Equal(t, "abc", waiting())

	a.Begin()
	assert.True(t, expect("b") && expect("d"))
	assert.Equal(t, "bda", waiting())
}
