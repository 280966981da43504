package art

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Scene is what a map's tiles look like.
type Scene struct {
	Geometry
	Background color.NRGBA
	Layers     []Layer // the lowest first
}

// A Layer has some sprites for each tile, or else each at a place of its own.
type Layer struct {
	Sprites           [][]Sprite
	Loose             []Sprite // from the map's top left
	Opacity           float64
	Leftward, Upwards bool // the order in which cells are drawn
}

// A Sprite is an image, and where it goes from the top left of a cell's box.
type Sprite struct {
	Image image.Image
	At    image.Rectangle
}

// Bounds returns the rectangle round a map's cells and all that is drawn on them.
func (s *Scene) Bounds(width, height int) image.Rectangle {
	var all image.Rectangle
	reach := image.Rectangle{Max: s.Cell}
	for _, layer := range s.Layers {
		for _, sprites := range layer.Sprites {
			for _, sprite := range sprites {
				reach = reach.Union(sprite.At)
			}
		}
	}
	for _, x := range []int{0, min(1, width-1), max(0, width-2), width - 1} {
		for _, y := range []int{0, min(1, height-1), max(0, height-2), height - 1} {
			all = all.Union(reach.Add(s.Box(tilemap.Cell{X: x, Y: y}).Min))
		}
	}
	return all
}

// Scale returns a rectangle of the scene, where a cell is some pixels wide.
func (s *Scene) Scale(r image.Rectangle, size int) image.Rectangle {
	scale := func(v int) int {
		product := int64(v) * int64(size)
		if product < 0 {
			product -= int64(s.Cell.X - 1)
		}
		return int(product / int64(s.Cell.X))
	}
	return image.Rect(scale(r.Min.X), scale(r.Min.Y), scale(r.Max.X), scale(r.Max.Y))
}

// Paint draws a map with cells some pixels wide, and the scene's 0,0 at a point.
func (s *Scene) Paint(dst *image.RGBA, m *tilemap.Map, size int, origin image.Point) {
	type key struct {
		image.Image
		size image.Point
	}
	frame := s.Scale(s.Bounds(m.Width(), m.Height()), size).Add(origin)
	dst = dst.SubImage(frame).(*image.RGBA)
	draw.Draw(dst, frame, image.NewUniform(s.Background), image.Point{}, draw.Over)
	for _, layer := range s.Layers {
		scaled := map[key]*image.RGBA{}
		put := func(sprite Sprite, at image.Point) {
			to := s.Scale(sprite.At.Add(at), size).Add(origin)
			if int64(to.Dx())*int64(to.Dy()) > int64(frame.Dx())*int64(frame.Dy()) { // only what shows is scaled
				draw.NearestNeighbor.Scale(dst, to, sprite.Image, sprite.Image.Bounds(), draw.Over, &draw.Options{SrcMask: image.NewUniform(color.Alpha{uint8(255 * min(1, max(0, layer.Opacity)))})})
				return
			}
			k := key{sprite.Image, to.Size()}
			if scaled[k] == nil {
				scaled[k] = resize(sprite.Image, k.size, layer.Opacity)
			}
			draw.Draw(dst, to, scaled[k], image.Point{}, draw.Over)
		}
		for i := 0; i < len(m.Tiles()) && layer.Sprites != nil; i++ {
			c := tilemap.Cell{X: layer.column(s.Stagger, i%m.Width(), m.Width()), Y: i / m.Width()}
			if layer.Upwards {
				c.Y = m.Height() - 1 - c.Y
			}
			for _, sprite := range layer.Sprites[m.Tiles()[c.Y*m.Width()+c.X]] {
				put(sprite, s.Box(c).Min)
			}
		}
		for _, sprite := range layer.Loose {
			put(sprite, image.Point{})
		}
	}
}

// column returns the column that is drawn at some step along a row. Where columns are
// staggered, the higher ones come first.
func (l Layer) column(stagger tilemap.Grid, i, width int) int {
	evens, odds := (width+1)/2, width/2
	switch {
	case stagger == tilemap.HexOddQ && i < evens:
		return 2 * i
	case stagger == tilemap.HexOddQ:
		return 2*(i-evens) + 1
	case stagger == tilemap.HexEvenQ && i < odds:
		return 2*i + 1
	case stagger == tilemap.HexEvenQ:
		return 2 * (i - odds)
	case l.Leftward:
		return width - 1 - i
	}
	return i
}

func resize(src image.Image, size image.Point, opacity float64) *image.RGBA {
	dst, scaler := image.NewRGBA(image.Rectangle{Max: size}), draw.Scaler(draw.NearestNeighbor)
	if size.X < src.Bounds().Dx() {
		scaler = draw.BiLinear
	}
	scaler.Scale(dst, dst.Rect, src, src.Bounds(), draw.Src, nil)
	for i := 0; i < len(dst.Pix) && opacity < 1; i++ {
		dst.Pix[i] = uint8(float64(dst.Pix[i]) * max(0, opacity))
	}
	return dst
}
