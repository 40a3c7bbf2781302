package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/pprof"

	"example.com/maid/internal/run/runner"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/tool/measure"
)

type benchCmd struct {
	sourceFlags
	Frames     count  `default:"120" placeholder:"N" help:"Time frames 0 to N-1 (default: ${default})."`
	Objects    count  `placeholder:"N" help:"Time a built-in scene of N moving objects instead of a source."`
	Scaling    bool   `help:"Print a table over object counts, up to --objects, and worker counts, up to --workers."`
	JSON       bool   `help:"Print one JSON object instead of a table."`
	CPUProfile string `name:"cpuprofile" placeholder:"FILE" help:"Write a profile for go tool pprof."`
	engineFlags
}

func (benchCmd) Help() string {
	return `Every frame is drawn in full, with no warm-up. Frame 0 builds the scene and is reported apart.
With no source, the scene is 10,000 moving objects.

Examples:

	maid bench --objects 1000000
	maid bench scene.maid --frames 500 --json
	maid bench --scaling`
}

func (c benchCmd) Run(ctx context.Context, con *console) error {
	if !c.isDemo() && (c.Objects > 0 || c.Scaling) {
		return usagef("--objects and --scaling use a built-in scene, and take no source")
	}
	config, err := c.config(con)
	if err != nil {
		return err
	}
	var src *source.Source
	if c.isDemo() {
		src, err = measure.Swarm(cmp.Or(int(c.Objects), 10_000))
	} else {
		src, err = c.open(con)
	}
	if err != nil {
		return err
	}
	return c.profiled(con, func() error {
		if c.Scaling {
			return c.scale(ctx, con, config)
		}
		result, err := measure.Frames(ctx, src, config, int(c.Frames))
		if err != nil {
			return err
		}
		return c.print(con, result)
	})
}

func (c benchCmd) profiled(con *console, work func() error) error {
	if c.CPUProfile == "" {
		return work()
	}
	return con.guard.Write(c.CPUProfile, func(w io.Writer) error {
		if err := pprof.StartCPUProfile(w); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
		return work()
	})
}

func (c benchCmd) print(con *console, r measure.Result) error {
	if c.JSON {
		return con.printJSON(r)
	}
	rows := []string{
		fmt.Sprintf("scene\t%s, %dx%d, %s",
			program.Plural(r.Objects, "object"), r.Width, r.Height, program.Plural(r.Frames, "frame")),
		fmt.Sprintf("drawn by\t%s, %s kernel", program.Plural(r.Workers, "worker"), r.Kernel),
		fmt.Sprintf("first frame\t%.3f ms", r.First),
		fmt.Sprintf("median\t%.3f ms", r.Median),
		fmt.Sprintf("99th percentile\t%.3f ms", r.P99),
		fmt.Sprintf("mean\t%.3f ms", r.Mean),
	}
	for _, s := range r.Systems {
		rows = append(rows, fmt.Sprintf("  %s\t%.3f ms  %3.0f%%", s.Name, s.Mean, 100*s.Share))
	}
	rows = append(rows, fmt.Sprintf("allocations\t%d a frame", r.AllocsPerFrame), "last hash\t"+r.LastHash)
	return con.printTable(rows)
}

func (c benchCmd) scale(ctx context.Context, con *console, config runner.Config) error {
	grid := measure.GridUpTo(cmp.Or(int(c.Objects), 1_000_000), cmp.Or(config.Workers, runtime.GOMAXPROCS(0)))
	bar := con.progress("runs", len(grid.Objects)*len(grid.Workers))
	defer bar.close()
	results, err := grid.Run(ctx, config, int(c.Frames), bar.step)
	if err != nil {
		return err
	}
	if c.JSON {
		return con.printJSON(struct {
			Runs []measure.Result `json:"runs"`
		}{results})
	}
	rows := []string{"objects"}
	for _, workers := range grid.Workers {
		rows[0] += "\t" + program.Plural(workers, "worker")
	}
	for i, result := range results {
		if i%len(grid.Workers) == 0 {
			rows = append(rows, fmt.Sprint(grid.Objects[len(rows)-1]))
		}
		rows[len(rows)-1] += fmt.Sprintf("\t%.3f ms", result.Median)
	}
	return con.printTable(rows)
}
