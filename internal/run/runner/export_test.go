package runner

import "time"

const RewindBudget = rewindBudget

func (r *Runner) PastSize() int { return r.timeline.size() }

// AwaitScout waits for the forecast that is being made, and lets the next begin at once.
func (r *Runner) AwaitScout() {
	<-r.scout.done
	r.scout.restUntil, r.scout.passedOver = time.Time{}, r.config.FPS
}

func (r *Runner) PicturesTakenEarly() int { return r.scout.ahead.Taken() }
