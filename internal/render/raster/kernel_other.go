//go:build noasm || !(amd64 || arm64 || (go1.27 && goexperiment.simd && wasm))

package raster

func vectorKernels() []*Kernel { return nil }
