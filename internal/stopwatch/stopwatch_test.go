package stopwatch

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// A busy machine makes some steps long, but not the shortest of many.
func TestItsStepsAreFarShorterThanAFrame(t *testing.T) {
	shortest := time.Hour
	for range 200 {
		var step time.Duration
		for watch := Start(); step == 0; {
			step = watch.Elapsed()
		}
		shortest = min(shortest, step)
	}
	assert.Positive(t, shortest)
	assert.Less(t, shortest, 100*time.Microsecond)
}

func TestItCountsInGosUnits(t *testing.T) {
	const nap, coarsest = 100 * time.Millisecond, 20 * time.Millisecond
	before := time.Now()
	watch := Start()
	time.Sleep(nap)
	elapsed := watch.Elapsed()
	assert.Greater(t, elapsed, nap-coarsest)
	assert.Less(t, elapsed, 2*time.Since(before))
}

func TestReadingItAllocatesNothing(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() { Start().Elapsed() }))
}
