package components

// Depth orders the objects within a [Layer]. The greater depth is in front, and among equal depths
// the higher handle is. An object without a Depth has the depth 0, and NaN counts as 0 too. All the
// handles that are left to scripts count as one layer.
//
// A child that has neither a Depth nor [SortByY] stays with its parent. It takes the parent's
// depth, and no other object comes between the two.
type Depth float32

// SortByY uses an object's Y as its depth, so that what stands lower is in front. For a child, that
// is its own Y plus its ancestors'. If the object has a [Depth] too, the two are added.
type SortByY struct{}
