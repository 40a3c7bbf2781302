package text

import (
	"image"
	"slices"
)

// Reading returns the clusters of some ruby, for Spread to place.
func (t *Typesetter) Reading(s string, face Face) []Cluster {
	return t.shape(nil, Compose(s), face, directionOf(s))
}

// Spread spaces clusters evenly above a box of text. Those that are too long stick out at both
// ends, and those that may be joined stay together in the middle.
func Spread(clusters []Cluster, base image.Rectangle) {
	x := base.Min.X
	spare := base.Dx() - width(clusters)
	together := spare <= 0 || slices.ContainsFunc(clusters, func(c Cluster) bool {
		return !c.Face.Cells && needsShaping(scriptOf(c.Char()))
	})
	for n, i := range visualOrder(clusters) {
		shift := spare / 2
		if !together {
			shift = spare * (2*n + 1) / (2 * len(clusters))
		}
		clusters[i].At = image.Pt(x+shift, base.Min.Y-clusters[i].Face.Size)
		x += clusters[i].Advance
	}
}
