//go:build noasm || !(amd64 || arm64)

package raster

func vectorKernels() []*Kernel { return nil }
