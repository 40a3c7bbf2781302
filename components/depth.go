package components

// Depth orders an object within its [Layer], the greater in front. An object without one
// has the depth 0, and so has NaN. Handles order the objects of equal depth. The
// handles that are left to scripts count as one layer.
//
// A child that has neither a Depth nor [SortByY] stays with its parent: it takes the
// parent's depth, and no other object comes between the two.
type Depth float32

// SortByY makes the Y of an object's [Transform] its depth, so that what stands lower is
// in front. A child's Y counts from its parent, as its position does. If the object has a
// [Depth] too, that is added.
type SortByY struct{}
