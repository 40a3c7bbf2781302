//go:build !noasm

package place

import (
	"example.com/maid/components"
	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/world/zorder"
)

// The assembly gets its offsets from these, since it sees only this package's types.
type (
	loop   components.LoopTranslate
	clock  components.Loop
	start  components.Start
	corner components.Transform
)

var _, _, _, _ = loop{}, clock{}, start{}, corner{}

//go:noescape
func swingVectors(loops []components.LoopTranslate, wave float64) (count int)

//go:noescape
func moveVectors(
	boxes []raster.Box, ranks []zorder.Rank,
	corners []components.Transform, shifts []components.LoopTranslate, pan *Pan,
) (outcome Outcome)
