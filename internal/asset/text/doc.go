// Package text turns strings into pixels.
//
// A [Typesetter] cuts a string into [Cluster]s, which are what a reader takes for characters,
// places them in a [Flow], and paints them with a [Pen]. Clusters, flows, faces and pens are plain
// data, and a Typesetter holds nothing but fonts and caches. A [Label] is a Text component, laid
// out with the styles, ruby and pauses of its marks.
//
// go-text/typesetting reads the fonts and shapes. Marks, and writing systems whose letters change
// with their neighbours, are shaped by the word. Any other letter is its font's own glyph, which
// off cells is kerned against the next.
//
// Outlines are scaled and filled with integers, so a glyph has the same bytes on every processor.
// That rules out x/image/vector, which flattens curves with floating-point expressions that some
// processors fuse.
package text
