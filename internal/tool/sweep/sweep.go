// Package sweep runs many scripts to see how each ends.
package sweep

import (
	"context"
	"errors"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/world"
)

// Trace is what a run left behind, beside its error.
type Trace struct {
	Warnings  []string
	StoppedAt opcode.Code // 0 unless an instruction failed or met a limit
}

// Result is how one script fared. Its error is nil if it ended in exit.
type Result = source.Outcome[Trace]

// Config sets up a sweep.
type Config struct {
	Run        runner.Config // its Workers count the scripts that run at once
	MaxFrames  int
	MaxOptions int    // for Choices
	Done       func() // called after each script, from any goroutine

	// Limits for a quick Walk, of which 0 is none.
	MaxTotalFrames int // of all the paths, after which no more options are tried
	MaxRepeats     int // of options that are tried again with other values; the rest are passed over
}

// unseen returns the settings of a run that draws nothing, and whose warnings go to a trace.
func (c Config) unseen(trace *Trace) runner.Config {
	config := c.Run
	config.Workers, config.Omit = 1, world.OmitDrawing|world.OmitText
	config.Script.Warn = func(warning string) { trace.Warnings = append(trace.Warnings, warning) }
	return config
}

// Run runs each script from fresh state, without drawing.
func Run(ctx context.Context, scripts []source.Candidate, c Config) []Result {
	try := func(_ source.Candidate, src *source.Source) (trace Trace, err error) {
		r, err := runner.New(src, c.unseen(&trace))
		if err != nil {
			return trace, err
		}
		if err = r.Finish(ctx, c.MaxFrames); err != nil {
			trace.StoppedAt = lastOpcode(r)
		}
		return trace, errors.Join(append(src.CheckTitle(), err)...)
	}
	return source.Each(ctx, scripts, c.Run.Workers, c.Done, try)
}

func lastOpcode(r *runner.Runner) opcode.Code {
	m := r.Script().Machine
	p := m.Program()
	if index, _ := p.IndexAt(m.PlaceOf(m.Site()).Offset); index < len(p.Instructions) {
		return p.Instructions[index].Code
	}
	return 0
}
