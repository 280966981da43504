package art

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/gif"  // tilesets come in these formats
	_ "image/jpeg" //
	_ "image/png"  //
	"math"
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

// Of returns the tile.
func (c Cut) Of(src image.Image) image.Image {
	size := c.From.Size()
	if c.swapsAxes() {
		size.X, size.Y = size.Y, size.X
	}
	dst := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			at := c.source(image.Pt(x, y), size)
			if at.In(c.From) && at.In(src.Bounds()) {
				dst.SetNRGBA(x, y, c.paint(color.NRGBAModel.Convert(src.At(at.X, at.Y)).(color.NRGBA)))
			}
		}
	}
	return dst
}

func (c Cut) swapsAxes() bool { return c.Flags&stack.Diagonal != 0 && !c.Hex }

// source returns the pixel of the image that a pixel of a tile of some size shows.
func (c Cut) source(at, size image.Point) image.Point {
	if c.Hex {
		at = c.turnBack(at, size)
	}
	if c.Flags&stack.Horizontal != 0 {
		at.X = size.X - 1 - at.X
	}
	if c.Flags&stack.Vertical != 0 {
		at.Y = size.Y - 1 - at.Y
	}
	if c.swapsAxes() {
		at.X, at.Y = at.Y, at.X
	}
	return c.From.Min.Add(at)
}

// sixths has the cosine and sine of 0, 60, 120 and 180 degrees.
var sixths = [4]struct{ cos, sin float64 }{{1, 0}, {.5, .8660254}, {-.5, .8660254}, {-1, 0}}

// turnBack undoes the turn of a hex tile about its middle.
func (c Cut) turnBack(at, size image.Point) image.Point {
	steps := 0
	if c.Flags&stack.Diagonal != 0 {
		steps++
	}
	if c.Flags&stack.Turned != 0 {
		steps += 2
	}
	turn := sixths[steps]
	dx := float64(2*at.X+1-size.X) / 2
	dy := float64(2*at.Y+1-size.Y) / 2
	x := float64(dx*turn.cos) + float64(dy*turn.sin) + float64(size.X)/2
	y := float64(dy*turn.cos) - float64(dx*turn.sin) + float64(size.Y)/2
	return image.Pt(int(math.Floor(x)), int(math.Floor(y)))
}

func (c Cut) paint(p color.NRGBA) color.NRGBA {
	switch {
	case p == c.Clear:
		return color.NRGBA{}
	case c.Tint.A > 0:
		return Multiply(p, c.Tint)
	}
	return p
}

// Multiply returns one colour tinted by another.
func Multiply(a, b color.NRGBA) color.NRGBA {
	times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
	return color.NRGBA{times(a.R, b.R), times(a.G, b.G), times(a.B, b.B), times(a.A, b.A)}
}
