package record

import (
	"fmt"
	"image"
	"io"
)

// Y4M returns a Sink that streams YUV4MPEG2 to w. The format cannot name a
// colour matrix, so it is what readers assume: BT.601 in studio range, 4:2:0.
func Y4M(w io.Writer, config Config) Sink { return &y4m{out: w, config: config} }

type y4m struct {
	out    io.Writer
	config Config
	packet []byte // the latest frame, with its marker
}

const y4mMarker = "FRAME\n"

func (v *y4m) Add(frame Frame) error {
	size := v.config.Size
	luma, chroma := size.X*size.Y, (size.X+1)/2*((size.Y+1)/2)
	if v.packet == nil {
		_, err := fmt.Fprintf(v.out, "YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
			size.X, size.Y, v.config.FPS)
		if err != nil {
			return err
		}
		v.packet = append([]byte(y4mMarker), make([]byte, luma+2*chroma)...)
		frame.Repeats = false
	}
	if !frame.Repeats {
		planes := v.packet[len(y4mMarker):]
		convertLuma(planes[:luma], frame.Picture)
		convertChroma(planes[luma:luma+chroma], planes[luma+chroma:], frame.Picture)
	}
	_, err := v.out.Write(v.packet)
	return err
}

func (v *y4m) Commit() error { return nil }
func (v *y4m) Discard()      {}

// The coefficients below are BT.601's, times 65536.

func convertLuma(plane []byte, picture *image.RGBA) {
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		pixels := row(picture, y)
		for x := range plane[:len(pixels)/4] {
			p := pixels[4*x : 4*x+3 : 4*x+3]
			plane[x] = byte((16829*int(p[0]) + 33039*int(p[1]) + 6416*int(p[2]) + 16<<16 + 1<<15) >> 16)
		}
		plane = plane[len(pixels)/4:]
	}
}

// convertChroma takes the mean of each 2x2 block. An odd edge counts twice.
func convertChroma(blue, red []byte, picture *image.RGBA) {
	i := 0
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y += 2 {
		upper, lower := row(picture, y), row(picture, min(y+1, picture.Rect.Max.Y-1))
		for left := 0; left < len(upper); left += 8 {
			right := min(left+4, len(upper)-4)
			sum := func(c int) int {
				return int(upper[left+c]) + int(upper[right+c]) + int(lower[left+c]) + int(lower[right+c])
			}
			r, g, b := sum(0), sum(1), sum(2)
			blue[i] = byte((-9714*r - 19070*g + 28784*b + 128<<18 + 1<<17) >> 18)
			red[i] = byte((28784*r - 24103*g - 4681*b + 128<<18 + 1<<17) >> 18)
			i++
		}
	}
}
