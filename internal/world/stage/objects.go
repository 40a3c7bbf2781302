package stage

import (
	"math"

	"example.com/maid/components"
	"example.com/maid/ecs"
)

// StoredColor returns an object's colour, which is white until it is given one.
func StoredColor(w *ecs.World, h components.Handle) components.Color {
	if c, ok := w.Color.Get(h); ok {
		return c
	}
	return components.Color{ARGB: components.White}
}

// StoredPose returns an object's pose, which is neutral until it is given one.
func StoredPose(w *ecs.World, h components.Handle) components.Pose {
	if p, ok := w.Pose.Get(h); ok {
		return p
	}
	return components.NeutralPose()
}

// Moving reports whether the camera, a polygon or a visible object has a one-shot channel.
func Moving(w *ecs.World, countDetached bool) bool {
	if camera := w.Camera(); camera.Moving() || Of(w).Polygons.Fading() {
		return true
	}
	for _, b := range w.Batches() {
		if w.Anim.Read(b) != nil && w.Surface.Read(b) != nil && (countDetached || w.Detached.Read(b) == nil) {
			return true
		}
	}
	return false
}

// Saturate returns the 32-bit number that is nearest to n.
func Saturate(n int64) int32 { return int32(min(max(n, math.MinInt32), math.MaxInt32)) }
