package movie

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMaskedAlpha(t *testing.T) {
	assert.EqualValues(t, 254, masked(0xff, 0xff, 0xff, 255))
	assert.EqualValues(t, 127, masked(0xff, 0x10, 0x20, 128))
	assert.EqualValues(t, 128, masked(0x80, 0xff, 0xff, 255))
}
