package measure

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/render/raster"
)

func TestEveryKernelDrawsTheKnownFrames(t *testing.T) {
	for _, scene := range SelfTests {
		for _, kernel := range raster.Kernels() {
			assert.NoError(t, scene.Check(t.Context(), kernel), "%s with %s", scene.Name, kernel)
		}
	}
}

func TestOtherFramesFail(t *testing.T) {
	mislabelled := SelfTest{SelfTests[0].Name, SelfTests[1].digest}
	assert.ErrorContains(t, mislabelled.Check(t.Context(), "go"), "wrong frames")
}
