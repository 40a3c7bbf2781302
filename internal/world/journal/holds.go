package journal

// HoldsAll reports whether no further move could add to the record or, without
// onlyMoves, no edit at all. It is safe for concurrent use.
func (j *Journal) HoldsAll(onlyMoves bool) bool {
	return j.all.Load() && (onlyMoves || j.altered.Load())
}
