package raster

// enlarges reports whether a stretch only repeats texels, so that those of eight
// pixels are among eight in a row.
func (j *stretchJob) enlarges() bool {
	return j.snap == toTheTexel && max(j.du, -j.du) <= 1<<fixedBits
}

// enlargeGo is stretchGo for such a job.
func enlargeGo(j *stretchJob) {
	for y, row := range j.rows {
		dst := j.dst[y*j.dstStride:][:4*j.width]
		if y > 0 && row.upper == j.rows[y-1].upper {
			copy(dst, j.dst[(y-1)*j.dstStride:])
			continue
		}
		texels, pixels, u := pixelsOf(j.src[row.upper:]), pixelsOf(dst), j.u
		for x := range pixels {
			pixels[x] = texels[u.place(j.w, anywhere)>>8]
			u += j.du
		}
	}
}
