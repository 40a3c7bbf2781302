package graphics_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/maid/internal/testkit/scenetest"
)

func TestTheRegionOpcodesAnswer(t *testing.T) {
	const shapes = `int $xs[4] $ys[4] $box[4]
		copy-inline-int-array $xs [0 10 10 0]
		copy-inline-int-array $ys [0 0 10 10]
		copy-inline-int-array $box [0 100 0 50]
		mov $r 7
		`
	for line, want := range map[string]string{
		"point-in-polygon $r 0 0 $xs $ys 4":  "1",
		"point-in-polygon $r 9 9 $xs $ys 4":  "1",
		"point-in-polygon $r 10 5 $xs $ys 4": "0",
		"point-in-polygon $r 5 10 $xs $ys 4": "0",
		"point-in-polygon $r 0 0 $xs $ys -1": "0",

		"point-in-ellipse $r 49 24 $box 0 0":  "1",
		"point-in-ellipse $r 2 24 $box 0 0":   "1",
		"point-in-ellipse $r 5 5 $box 0 0":    "0",
		"point-in-ellipse $r 100 24 $box 0 0": "0",
		"point-in-ellipse $r 100 24 $box 9 0": "1",

		"polygons-intersect $r $xs $ys 4 1 1 $xs $ys 4 10 10":       "1",
		"polygons-intersect $r $xs $ys 4 0 1 $xs $ys 4 10 10":       "0",
		"polygons-intersect $r $xs $ys 1 0 0 $xs $ys 4 0 0":         "0",
		"ellipse-polygon-intersect $r $box 0 0 $xs $ys 4 -2 -2":     "0",
		"ellipse-polygon-intersect $r $box 0 -20 $xs $ys 4 0 0":     "1",
		"ellipses-intersect $r $box 0 0 $box 90 0":                  "1",
		"ellipses-intersect $r $box 0 0 $box 90 45":                 "0",
		"ellipses-intersect $r $box 2147483647 0 $box 2147483647 0": "0",
	} {
		said := scenetest.Run(t, shapes+line+"\ntext 0 $r\npause 0").Finish().Said()
		assert.Equal(t, want, strings.TrimSpace(said), line)
	}
}
