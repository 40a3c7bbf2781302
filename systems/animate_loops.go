package systems

import (
	"example.com/maid/components"
	"example.com/maid/ecs"
)

func (a *Animate) sampleLoops(b ecs.Batch) {
	w, now := a.world, a.world.Now()
	easings := w.Easing.Read(b)
	shifts := w.LoopTranslate.Write(b)
	if easings == nil {
		a.swingTranslations(shifts, now)
	} else {
		for i := range shifts {
			p := swing(&shifts[i].Loop, now).along(easings[i].Translation)
			a.loops.Swing(shifts[i:i+1], p.share())
		}
	}
	scales := w.LoopScale.Write(b)
	for i := range scales {
		p := swing(&scales[i].Loop, now).along(easingOf(easings, i).Scale)
		scales[i].Value = p.vector(neutralPose.Scale, scales[i].To)
	}
	turns := w.LoopRotate.Write(b)
	for i := range turns {
		at, period := phase(&turns[i].Loop, now)
		p := progress{elapsed: at, duration: period}.along(easingOf(easings, i).Rotation)
		turns[i].Value = int32(p.elapsed * 360 / p.duration)
	}
	sheets := w.LoopCells.Write(b)
	for i := range sheets {
		sheets[i].Value = 0
		if l := &sheets[i]; l.Period > 0 {
			l.Value = int32(uint32(since(&l.Start, now)) / uint32(l.Period) % uint32(max(l.Sheet.Count, 1)))
		}
	}
	if pulses := w.LoopColor.Write(b); pulses != nil {
		colors, fades := w.Color.Read(b), w.Fade.Read(b)
		for i := range pulses {
			base := storedColor(colors, i)
			if fades != nil {
				base = fades[i].Value
			}
			p := swing(&pulses[i].Loop, now).along(easingOf(easings, i).Color)
			pulses[i].Value = p.color(base, pulses[i].To)
		}
	}
}

// phase returns how far a loop is into its period. One that is off stays at 0.
func phase(l *components.Loop, now components.Millis) (at, period int64) {
	if l.Period <= 0 {
		return 0, 1
	}
	return int64(uint32(since(&l.Start, now)) % uint32(l.Period)), int64(l.Period)
}

// swing returns a loop's triangle wave, which peaks at half the period.
func swing(l *components.Loop, now components.Millis) progress {
	at, period := phase(l, now)
	return progress{elapsed: 2 * min(at, period-at), duration: period}
}

// swingTranslations is the loop of large crowds. Their members mostly share a
// clock, whose two divisions are then done once.
func (a *Animate) swingTranslations(loops []components.LoopTranslate, now components.Millis) {
	for len(loops) > 0 {
		p := swing(&loops[0].Loop, now)
		loops = loops[a.loops.Swing(loops, p.share()):]
	}
}
