package main

import (
	"context"
	"errors"

	"example.com/maid/internal/render/raster"
	"example.com/maid/internal/tool/measure"
)

type selftestCmd struct{}

func (selftestCmd) Help() string {
	return `Each scene must give its known frames with every kernel that this processor has, on one ` +
		`worker and on three.`
}

func (selftestCmd) Run(ctx context.Context, con *console) error {
	failed := false
	for _, scene := range measure.SelfTests {
		for _, kernel := range raster.Kernels() {
			verdict := "ok"
			if err := scene.Check(ctx, kernel); err != nil {
				failed, verdict = true, err.Error()
			}
			if err := errors.Join(ctx.Err(), con.printf("%-8s %-7s %s\n", scene.Name, kernel, verdict)); err != nil {
				return err
			}
		}
	}
	if failed {
		return errors.Join(con.printf("SELFTEST FAILED\n"), errors.New("this build does not draw the known frames"))
	}
	return con.printf("SELFTEST OK\n")
}
