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

// A View says how much of a map a scene shows.
type View int

// The views.
const (
	Whole View = iota // as the editor shows the map, with its objects and backdrops
	Tiles             // only its tiles, for showing them one by one
	Bare              // only its tiles, in full and in place, even on layers that are hidden or faint
)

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
	frame := s.Scale(s.Bounds(m.Width(), m.Height()), size).Add(origin)
	dst = dst.SubImage(frame).(*image.RGBA)
	draw.Draw(dst, frame, image.NewUniform(s.Background), image.Point{}, draw.Over)
	for _, layer := range s.Layers {
		b := brush{dst: dst, frame: frame, opacity: layer.Opacity, scaled: map[scaledKey]*image.RGBA{}}
		for i := 0; i < len(m.Tiles()) && layer.Sprites != nil; i++ {
			c := tilemap.Cell{X: layer.column(s.Stagger, i%m.Width(), m.Width()), Y: i / m.Width()}
			if layer.Upwards {
				c.Y = m.Height() - 1 - c.Y
			}
			for _, sprite := range layer.Sprites[m.Tiles()[c.Y*m.Width()+c.X]] {
				b.put(sprite.Image, s.Scale(sprite.At.Add(s.Box(c).Min), size).Add(origin))
			}
		}
		for _, sprite := range layer.Loose {
			to := s.Scale(sprite.At, size).Add(origin)
			to.Max.X = max(to.Max.X, to.Min.X+1) // a thin line stays visible in a small picture
			to.Max.Y = max(to.Max.Y, to.Min.Y+1)
			b.put(sprite.Image, to)
		}
	}
}

// A brush draws the sprites of one layer, and scales each image once.
type brush struct {
	dst     *image.RGBA
	frame   image.Rectangle
	opacity float64
	scaled  map[scaledKey]*image.RGBA
}

type scaledKey struct {
	picture image.Image
	size    image.Point
}

func area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

func (b *brush) put(picture image.Image, to image.Rectangle) {
	if !to.Overlaps(b.dst.Rect) {
		return
	}
	isDot := area(picture.Bounds()) == 1
	if area(to) > area(b.frame) || isDot && area(to) > 1<<12 { // a scaled copy would waste memory
		mask := image.NewUniform(color.Alpha{uint8(255 * min(1, max(0, b.opacity)))})
		draw.NearestNeighbor.Scale(b.dst, to, picture, picture.Bounds(), draw.Over, &draw.Options{SrcMask: mask})
		return
	}
	key := scaledKey{picture, to.Size()}
	if b.scaled[key] == nil {
		b.scaled[key] = resize(picture, key.size, b.opacity)
	}
	draw.Draw(b.dst, to, b.scaled[key], image.Point{}, draw.Over)
}

// column returns the column that is drawn at some step along a row. Where columns are
// staggered, the higher ones come first.
func (l Layer) column(stagger tilemap.Grid, i, width int) int {
	evens := (width + 1) / 2
	odds := width / 2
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
	dst := image.NewRGBA(image.Rectangle{Max: size})
	scaler := draw.Scaler(draw.NearestNeighbor)
	if size.X < src.Bounds().Dx() {
		scaler = draw.BiLinear
	}
	scaler.Scale(dst, dst.Rect, src, src.Bounds(), draw.Src, nil)
	for i := 0; i < len(dst.Pix) && opacity < 1; i++ {
		dst.Pix[i] = uint8(float64(dst.Pix[i]) * max(0, opacity))
	}
	return dst
}
