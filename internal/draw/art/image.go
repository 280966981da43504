package art

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/gif"  // tilesets come in these formats
	_ "image/jpeg" //
	_ "image/png"  //
	"strconv"
	"strings"

	_ "golang.org/x/image/bmp"  //
	_ "golang.org/x/image/webp" //

	"github.com/quarry-maps/quarry/internal/stack"
)

// The limits of art.
const (
	MaxPixels = 1 << 26 // in one image
	MaxSide   = 1 << 13 // of a tile
)

// Size returns the size of the image in a file.
func Size(data []byte) (image.Point, error) {
	c, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && int64(c.Width)*int64(c.Height) > MaxPixels {
		err = fmt.Errorf("it is past the limit of %d pixels", MaxPixels)
	}
	return image.Pt(c.Width, c.Height), err
}

// Decode returns the image in a file.
func Decode(data []byte) (image.Image, error) {
	if _, err := Size(data); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	return picture, err
}

// Color reads a colour as rrggbb or aarrggbb, with or without a #. Anything else is clear.
func Color(text string) color.NRGBA {
	text = strings.TrimPrefix(text, "#")
	v, err := strconv.ParseUint(text, 16, 32)
	if len(text) == 6 {
		v |= 0xff << 24
	}
	if err != nil {
		return color.NRGBA{}
	}
	return color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), uint8(v >> 24)}
}

// A Cut says how to take a tile from an image.
type Cut struct {
	From        image.Rectangle
	Flags       uint8
	Hex         bool        // the flags turn it by sixths
	Clear, Tint color.NRGBA // a colour that stands for none, and one to multiply by; each is ignored if clear
}

// The cosine and sine of no sixth of a turn, of one, of two and of three.
var sixths = [4][2]float64{{1, 0}, {.5, .8660254}, {-.5, .8660254}, {-1, 0}}

// Of returns the tile.
func (c Cut) Of(src image.Image) image.Image {
	size, swap := c.From.Size(), c.Flags&stack.Diagonal != 0 && !c.Hex
	if swap {
		size.X, size.Y = size.Y, size.X
	}
	dst := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		if turn := sixths[c.Flags&stack.Diagonal/stack.Diagonal+2*(c.Flags&stack.Turned)]; c.Hex {
			dx, dy := float64(2*x+1-size.X)/2, float64(2*y+1-size.Y)/2
			x, y = int(float64(dx*turn[0])+float64(dy*turn[1])+float64(size.X)/2+MaxSide)-MaxSide, int(float64(dy*turn[0])-float64(dx*turn[1])+float64(size.Y)/2+MaxSide)-MaxSide
		}
		if c.Flags&stack.Horizontal != 0 {
			x = size.X - 1 - x
		}
		if c.Flags&stack.Vertical != 0 {
			y = size.Y - 1 - y
		}
		if swap {
			x, y = y, x
		}
		if at := c.From.Min.Add(image.Pt(x, y)); at.In(c.From) && at.In(src.Bounds()) {
			dst.SetNRGBA(i%size.X, i/size.X, c.paint(color.NRGBAModel.Convert(src.At(at.X, at.Y)).(color.NRGBA)))
		}
	}
	return dst
}

func (c Cut) paint(p color.NRGBA) color.NRGBA {
	times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
	switch {
	case p == c.Clear:
		return color.NRGBA{}
	case c.Tint.A > 0:
		return color.NRGBA{times(p.R, c.Tint.R), times(p.G, c.Tint.G), times(p.B, c.Tint.B), times(p.A, c.Tint.A)}
	}
	return p
}
