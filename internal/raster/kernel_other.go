//go:build noasm || !amd64

package raster

func vectorKernels() []*Kernel { return nil }
