package main

import (
	"runtime"
	"runtime/debug"

	"example.com/maid/internal/render/raster"
)

type versionCmd struct{}

func (versionCmd) Run(con *console) error {
	kernels := raster.Kernels()
	return con.printf("maid %s\n%s %s/%s\nkernel %s\n",
		version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, kernels[len(kernels)-1])
}

// version is the module's version, as the Go tool stamped it.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
