package runner

const RewindBudget = rewindBudget

func (r *Runner) PastSize() int { return r.timeline.size() }
