// Package render draws maps, with proofs on top, as PNG and SVG.
//
// A [Picture] is a list of shapes that either format can draw, so both show the
// same thing. [Sheet] lays maps out in one.
package render

import (
	"image/color"
	"math"
	"strconv"
)

// A Point is in pixels from the top left or, in a tile's look, in cells.
type Point struct{ X, Y float64 }

// A Shape is a filled polygon or, if it has a width, a line through its points.
type Shape struct {
	Points []Point
	Color  color.NRGBA
	Width  float64
}

// A Label is a line of text. At is the left end of its baseline, or the middle
// of that if Centered.
type Label struct {
	Text     string
	At       Point
	Size     float64
	Color    color.NRGBA
	Centered bool
}

// A Picture is drawn in this order: background, tiles, shapes, labels.
type Picture struct {
	Width, Height int
	Shapes        []Shape
	Labels        []Label
	tiles         []*tiling
}

// RGB returns the opaque colour written as 0xrrggbb.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// The colours that are not a tile's. The proof's are from Okabe and Ito's set,
// which colour-blind people can tell apart, and differ in shape as well.
var (
	Paper = RGB(0xfbfaf7)
	Ink   = RGB(0x24272e)
	White = RGB(0xffffff)
	Blue  = RGB(0x0072b2)
	Red   = RGB(0xd55e00)
	Plum  = RGB(0x882255)
)

func parseColor(text string) color.NRGBA {
	hex, _ := strconv.ParseUint(text[1:], 16, 32) // anything else is black
	return RGB(uint32(hex))
}

// Mix returns a colour that lies part of the way from a to b.
func Mix(a, b color.NRGBA, part float64) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(float64(x) + float64((float64(y)-float64(x))*part)) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

// Polygon returns the filled shape through x, y, x, y and so on.
func Polygon(c color.NRGBA, xy ...float64) Shape {
	s := Shape{Color: c}
	for i := 0; i+1 < len(xy); i += 2 {
		s.Points = append(s.Points, Point{xy[i], xy[i+1]})
	}
	return s
}

// Line returns the line through x, y, x, y and so on.
func Line(c color.NRGBA, width float64, xy ...float64) Shape {
	s := Polygon(c, xy...)
	s.Width = width
	return s
}

// Box returns a filled rectangle.
func Box(c color.NRGBA, x0, y0, x1, y1 float64) Shape {
	return Polygon(c, x0, y0, x1, y0, x1, y1, x0, y1)
}

// Disc returns a filled circle.
func Disc(c color.NRGBA, x, y, radius float64) Shape { return Line(c, 2*radius, x, y) }

// placed returns s scaled and then moved. Its points lie on a lattice of 1/64
// pixel, which hides any last bit in which CPUs differ.
func (s Shape) placed(at, scale Point) Shape {
	points := make([]Point, len(s.Points))
	for i, p := range s.Points {
		points[i] = Point{snap(at.X + float64(p.X*scale.X)), snap(at.Y + float64(p.Y*scale.Y))}
	}
	return Shape{points, s.Color, snap(s.Width * min(scale.X, scale.Y))}
}

func snap(v float64) float64 { return math.Round(v*64) / 64 }

// Text adds a line of text in ink, from the left end of its baseline.
func (p *Picture) Text(text string, x, y, size float64) {
	p.Labels = append(p.Labels, Label{Text: text, At: Point{x, y}, Size: size, Color: Ink})
}
