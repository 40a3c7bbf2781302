// Package raster draws lists of commands and polygons into images. It knows
// nothing of objects, scripts or time.
//
// A [Rasterizer] cuts the target of a [Pass] into tiles, one task each. A tile
// picks the commands that reach it, drops those that are hidden if that pays,
// and hands each rectangle that is left to one of a [Kernel]'s loops. Every
// kernel, tiling and worker count gives the same bytes.
//
// To read it, start with list.go and pass.go, which say what is drawn, and then
// tile.go. The files tile_*.go are a tile's ways to draw less. Each type named
// for a job is one of a kernel's loops, and has its Go version beside it.
package raster

//go:generate go run -C ../asmgen . -out ../raster/avx2_amd64.s
//go:generate go run -C ../asmgen . -avx512 -out ../raster/avx512_amd64.s
//go:generate go run -C ../asmgen . -blur -out ../raster/blur_amd64.s
