package art

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// Dot returns an image of one pixel, which a sprite can stretch to any rectangle.
func Dot(c color.NRGBA) image.Image {
	dot := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	dot.SetNRGBA(0, 0, c)
	return dot
}

// Part returns a part of an image, which shares its pixels.
func Part(picture image.Image, r image.Rectangle) image.Image {
	whole, can := picture.(interface {
		SubImage(image.Rectangle) image.Image
	})
	switch {
	case r == picture.Bounds():
		return picture
	case !can || !r.Overlaps(picture.Bounds()):
		return Dot(color.NRGBA{})
	}
	return whole.SubImage(r)
}

// Align returns a rectangle of some size that has a point in common with another. The pivot gives that
// point's place in both, from 0 to 1 across and down.
func Align(size image.Point, in image.Rectangle, pivot [2]float64) image.Rectangle {
	spare := in.Size().Sub(size)
	shift := image.Pt(int(math.Round(pivot[0]*float64(spare.X))), int(math.Round(pivot[1]*float64(spare.Y))))
	return image.Rectangle{Max: size}.Add(in.Min).Add(shift)
}

// maxRepeats bounds the copies that fill one rectangle. Past it, the image is stretched.
const maxRepeats = 1 << 16

// Repeat fills a rectangle with copies of an image. One of them is aligned with it at a pivot.
func Repeat(picture image.Image, box image.Rectangle, pivot [2]float64) []Sprite {
	size := picture.Bounds().Size()
	if box.Empty() || size.X < 1 || size.Y < 1 {
		return nil
	}
	if float64(box.Dx()/size.X+1)*float64(box.Dy()/size.Y+1) > maxRepeats {
		return []Sprite{{picture, box}}
	}
	overhang := box.Min.Sub(Align(size, box, pivot).Min).Mod(image.Rectangle{Max: size})
	var sprites []Sprite
	for y := box.Min.Y - overhang.Y; y < box.Max.Y; y += size.Y {
		for x := box.Min.X - overhang.X; x < box.Max.X; x += size.X {
			corner := image.Pt(x, y)
			shown := image.Rectangle{Max: size}.Add(corner).Intersect(box)
			sprites = append(sprites, Sprite{Part(picture, shown.Sub(corner).Add(picture.Bounds().Min)), shown})
		}
	}
	return sprites
}

// NineSlice fills a rectangle with an image whose corners stay as they are, and whose edges and middle repeat.
// The borders are those of the top left and of the bottom right.
func NineSlice(picture image.Image, box image.Rectangle, before, after image.Point) []Sprite {
	cuts := func(r image.Rectangle) [4]image.Point {
		return [4]image.Point{r.Min, r.Min.Add(before), r.Max.Sub(after), r.Max}
	}
	slice := func(c [4]image.Point, i int) image.Rectangle {
		return image.Rectangle{Min: image.Pt(c[i%3].X, c[i/3].Y), Max: image.Pt(c[i%3+1].X, c[i/3+1].Y)}
	}
	var sprites []Sprite
	for i := range 9 {
		part := Part(picture, slice(cuts(picture.Bounds()), i))
		sprites = append(sprites, Repeat(part, slice(cuts(box), i), [2]float64{})...)
	}
	return sprites
}

// Frame returns a filled rectangle with a line of one pixel along its edges.
func Frame(box image.Rectangle, fill, line color.NRGBA) []Sprite {
	var sprites []Sprite
	if fill.A > 0 {
		sprites = append(sprites, Sprite{Dot(fill), box})
	}
	if line.A == 0 {
		return sprites
	}
	ink := Dot(line)
	in := box.Inset(1)
	return append(sprites,
		Sprite{ink, image.Rect(box.Min.X, box.Min.Y, box.Max.X, in.Min.Y)},
		Sprite{ink, image.Rect(box.Min.X, in.Max.Y, box.Max.X, box.Max.Y)},
		Sprite{ink, image.Rect(box.Min.X, in.Min.Y, in.Min.X, in.Max.Y)},
		Sprite{ink, image.Rect(in.Max.X, in.Min.Y, box.Max.X, in.Max.Y)},
	)
}

// maxShapeSide bounds the image of an ellipse or a cross, which is stretched to its box.
const maxShapeSide = 128

// shape returns a sprite whose colours follow from x and y, which run from -1 to 1 over a box.
// Pixel is about how far apart they are for two neighbouring pixels.
func shape(box image.Rectangle, colorAt func(x, y, pixel float64) color.NRGBA) Sprite {
	width := min(box.Dx(), maxShapeSide)
	height := min(box.Dy(), maxShapeSide)
	pixel := 2 / float64(min(width, height))
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, colorAt(float64(2*x+1)/float64(width)-1, float64(2*y+1)/float64(height)-1, pixel))
		}
	}
	return Sprite{picture, box}
}

// Ellipse returns a filled ellipse with a line round it.
func Ellipse(box image.Rectangle, fill, line color.NRGBA) Sprite {
	return shape(box, func(x, y, pixel float64) color.NRGBA {
		switch radius := math.Sqrt(float64(x*x) + float64(y*y)); {
		case radius > 1:
			return color.NRGBA{}
		case radius > 1-pixel && line.A > 0:
			return line
		}
		return fill
	})
}

// Cross returns the diagonals of a rectangle.
func Cross(box image.Rectangle, line color.NRGBA) Sprite {
	return shape(box, func(x, y, pixel float64) color.NRGBA {
		if math.Abs(math.Abs(x)-math.Abs(y)) > 2*pixel {
			return color.NRGBA{}
		}
		return line
	})
}

// Turn returns a sprite turned clockwise about a point, by some degrees.
func (c *Cutter) Turn(s Sprite, about image.Point, degrees float64) (Sprite, error) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	exact := func(v float64) float64 { return math.Round(v*(1<<20)) / (1 << 20) } // the same on any CPU, and 0 at right angles
	sin = exact(sin)
	cos = exact(cos)
	turned := func(p image.Point) (x, y float64) {
		dx := float64(p.X - about.X)
		dy := float64(p.Y - about.Y)
		return float64(about.X) + dx*cos - dy*sin, float64(about.Y) + dx*sin + dy*cos
	}
	var box image.Rectangle
	for _, corner := range []image.Point{s.At.Min, s.At.Max, {s.At.Min.X, s.At.Max.Y}, {s.At.Max.X, s.At.Min.Y}} {
		x, y := turned(corner)
		box = box.Union(image.Rect(-1, -1, 1, 1).Add(image.Pt(int(math.Round(x)), int(math.Round(y)))))
	}
	if err := c.spend(box); err != nil {
		return Sprite{}, err
	}
	from := s.Image.Bounds()
	across := float64(s.At.Dx()) / float64(from.Dx())
	down := float64(s.At.Dy()) / float64(from.Dy())
	x, y := turned(s.At.Min)
	picture := image.NewNRGBA(box)
	transform := f64.Aff3{across * cos, -down * sin, x, across * sin, down * cos, y}
	draw.NearestNeighbor.Transform(picture, transform, s.Image, from, draw.Src, nil)
	return Sprite{picture, box}, nil
}
