package render

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"maps"
	"slices"
)

// An Animation is a picture with something else drawn over it in each frame.
type Animation struct {
	ground, last, next *image.RGBA
	palette            color.Palette
	index              map[color.RGBA]uint8
	gif                gif.GIF
	moved              image.Rectangle // where Move last drew
}

// NewAnimation begins an animation over a picture.
func NewAnimation(p *Picture) *Animation {
	ground := p.Image()
	return &Animation{ground: ground, last: image.NewRGBA(ground.Rect), next: image.NewRGBA(ground.Rect), index: map[color.RGBA]uint8{}}
}

// Add adds a frame of the shapes and labels of over, shown for some hundredths of a
// second. Only what changes is stored. The first frame decides the colours.
func (a *Animation) Add(over *Picture, delay int) {
	copy(a.next.Pix, a.ground.Pix)
	paint(a.next, over.Shapes, over.Labels)
	if a.palette == nil {
		a.choosePalette()
	}
	a.store(a.changed(), delay)
	a.last, a.next = a.next, a.last
}

// Move is like Add for a few small shapes, and takes no longer in a large picture. Do not use both.
func (a *Animation) Move(shapes []Shape, delay int) {
	area := a.moved
	if a.palette == nil {
		area = a.ground.Rect
	}
	a.moved = boundsOf(shapes).Intersect(a.ground.Rect)
	area = cmp.Or(area.Union(a.moved), image.Rect(0, 0, 1, 1))
	draw.Draw(a.next, area, a.ground, area.Min, draw.Src)
	paint(a.next, shapes, nil)
	if a.palette == nil {
		a.choosePalette()
	}
	a.store(area, delay)
	draw.Draw(a.last, area, a.next, area.Min, draw.Src)
}

func boundsOf(shapes []Shape) (bounds image.Rectangle) {
	for _, s := range shapes {
		for _, p := range s.Points {
			bounds = bounds.Union(image.Rect(int(p.X), int(p.Y), int(p.X)+1, int(p.Y)+1).Inset(-int(s.Width) - 2))
		}
	}
	return bounds
}

// store adds a frame of the pixels, in an area, in which the next picture differs from the last.
func (a *Animation) store(area image.Rectangle, delay int) {
	frame := image.NewPaletted(area, a.palette)
	for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
		var run color.RGBA
		var index uint8
		for x := frame.Rect.Min.X; x < frame.Rect.Max.X; x++ {
			c := a.next.RGBAAt(x, y)
			if c == a.last.RGBAAt(x, y) {
				continue // 0 is transparent
			}
			if c != run {
				run = c
				index = a.nearest(c)
			}
			frame.SetColorIndex(x, y, index)
		}
	}
	a.gif.Image = append(a.gif.Image, frame)
	a.gif.Delay = append(a.gif.Delay, delay)
}

func (a *Animation) nearest(c color.RGBA) uint8 {
	index, known := a.index[c]
	if !known {
		index = uint8(1 + a.palette[1:].Index(c))
		a.index[c] = index
	}
	return index
}

// changed returns the rows in which the next frame differs from the last.
func (a *Animation) changed() image.Rectangle {
	var box image.Rectangle
	for y, stride := 0, a.next.Stride; y < a.next.Rect.Dy(); y++ {
		if !bytes.Equal(a.next.Pix[y*stride:][:stride], a.last.Pix[y*stride:][:stride]) {
			box = box.Union(image.Rect(0, y, a.next.Rect.Dx(), y+1))
		}
	}
	return cmp.Or(box, image.Rect(0, 0, 1, 1))
}

// choosePalette takes the commonest colours of the ground and the first frame, and
// tints of those that are drawn on top.
func (a *Animation) choosePalette() {
	a.palette = color.Palette{color.RGBA{}, White}
	for _, c := range []color.NRGBA{Ink, Blue, Red, Plum} {
		for part := range 6 {
			a.palette = append(a.palette, Mix(c, Paper, float64(part)/6), Mix(c, floor, float64(part)/6+.08))
		}
	}
	counts := map[uint32]int{}
	for _, pix := range [][]uint8{a.ground.Pix, a.next.Pix} {
		for p := range slices.Chunk(pix, 4) {
			counts[uint32(p[0])<<16|uint32(p[1])<<8|uint32(p[2])]++
		}
	}
	common := slices.SortedFunc(maps.Keys(counts), func(x, y uint32) int { return cmp.Or(counts[y]-counts[x], cmp.Compare(x, y)) })
	for _, c := range common[:min(len(common), 256-len(a.palette))] {
		a.palette = append(a.palette, RGB(c))
	}
}

// GIF returns the animation, which must have a frame, as a file.
func (a *Animation) GIF() ([]byte, error) {
	var out bytes.Buffer
	a.gif.Config = image.Config{ColorModel: a.palette, Width: a.ground.Rect.Dx(), Height: a.ground.Rect.Dy()}
	err := gif.EncodeAll(&out, &a.gif)
	return out.Bytes(), err
}
