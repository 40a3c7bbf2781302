// Package measure tries a build on the processor that it runs on: how long frames take,
// and whether they are the known ones.
package measure

import (
	"context"
	"runtime"
	"slices"
	"time"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/stopwatch"
	"example.com/maid/internal/world"
)

// Result is one pass over a run's frames. All but First are of the frames
// after frame 0, unless that is the only one.
type Result struct {
	Frames         int      `json:"frames"`
	Objects        int      `json:"objects"`
	Workers        int      `json:"workers"`
	Kernel         string   `json:"kernel"`
	Width          int      `json:"width"`
	Height         int      `json:"height"`
	First          Millis   `json:"first_ms"`
	Median         Millis   `json:"median_ms"`
	Mean           Millis   `json:"mean_ms"` // by the wall clock
	P99            Millis   `json:"p99_ms"`
	AllocsPerFrame uint64   `json:"allocs_per_frame"`
	Systems        []System `json:"systems"`
	LastHash       string   `json:"last_hash"`
}

// System is one system's part of a frame.
type System struct {
	Name  string  `json:"name"`
	Mean  Millis  `json:"mean_ms"`
	Share float64 `json:"share"` // from 0 to 1
}

// Millis is a duration in milliseconds.
type Millis float64

// MillisOf converts a duration.
func MillisOf(d time.Duration) Millis { return Millis(d) / Millis(time.Millisecond) }

// Frames draws some frames of a source, each in full, and times them.
func Frames(ctx context.Context, src *source.Source, config runner.Config, frames int) (Result, error) {
	config.Omit = world.OmitNothing
	r, err := runner.New(src, config)
	if err != nil {
		return Result{}, err
	}
	first, err := timeFrames(ctx, r, 1)
	steady := first
	if err == nil && frames > 1 {
		steady, err = timeFrames(ctx, r, frames-1)
	}
	if err != nil {
		return Result{}, err
	}
	config = r.Config()
	steady.Frames, steady.First, steady.LastHash = frames, first.Median, r.Hash()
	steady.Objects, steady.Workers, steady.Kernel = r.World().Len(), config.Workers, config.Kernel
	steady.Width, steady.Height = config.Size.X, config.Size.Y
	return steady, nil
}

func timeFrames(ctx context.Context, r *runner.Runner, frames int) (Result, error) {
	times, totals := make([]time.Duration, 0, min(frames, 1<<20)), make([]time.Duration, len(r.Schedule.Timings()))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	watch, last := stopwatch.Start(), time.Duration(0)
	for range frames {
		if err := r.Step(nil); err != nil {
			return Result{}, err
		}
		now := watch.Elapsed()
		times, last = append(times, now-last), now
		for i, t := range r.Schedule.Timings() {
			totals[i] += t.Took
		}
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
	}
	runtime.ReadMemStats(&after)

	slices.Sort(times)
	result := Result{
		Median: MillisOf(times[frames/2]), Mean: MillisOf(last / time.Duration(frames)),
		P99:            MillisOf(times[frames*99/100]),
		AllocsPerFrame: (after.Mallocs - before.Mallocs) / uint64(frames),
	}
	for i, t := range r.Schedule.Timings() {
		result.Systems = append(result.Systems, System{
			t.Name, MillisOf(totals[i] / time.Duration(frames)),
			float64(totals[i]) / float64(max(last, 1)),
		})
	}
	return result, nil
}
