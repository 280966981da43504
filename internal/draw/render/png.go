package render

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/quarry-maps/quarry/tilemap"
)

// PNG returns the picture as a PNG file.
func (p *Picture) PNG() ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, p.Image())
	return out.Bytes(), err
}

// Image returns the picture's pixels.
func (p *Picture) Image() *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, p.Width, p.Height))
	draw.Draw(dst, dst.Rect, image.NewUniform(Paper), image.Point{}, draw.Src)
	for _, t := range p.tiles {
		t.paint(dst)
	}
	paint(dst, p.Shapes, p.Labels)
	return dst
}

func (t *tiling) paint(dst *image.RGBA) {
	if t.scene != nil {
		t.scene.Paint(dst, t.m, t.Size, t.Origin.Add(t.shift))
		return
	}
	sprites := make([]*image.RGBA, len(t.looks))
	for y := range t.m.Height() {
		for x := range t.m.Width() {
			i := t.lookAt(x, y)
			box := t.box(tilemap.Cell{X: x, Y: y})
			if sprites[i] == nil {
				sprites[i] = t.sprite(i)
			}
			draw.Draw(dst, box, sprites[i], image.Point{}, draw.Over)
		}
	}
}

// sprite draws one look, in a cell's box.
func (t *tiling) sprite(i int) *image.RGBA {
	fill := t.looks[i].fill
	at := t.atZero()
	sprite := image.NewRGBA(at.box(tilemap.Cell{}))
	paint(sprite, []Shape{at.Fill(tilemap.Cell{}, fill), at.Outline(tilemap.Cell{}, fill, 1)}, nil) // The outline closes hairline gaps.
	shapes, labels := t.stamp(t.looks[i])
	paint(sprite, shapes, labels)
	return sprite
}

func paint(dst *image.RGBA, shapes []Shape, labels []Label) {
	var r vector.Rasterizer
	for _, s := range shapes {
		ink := image.NewUniform(s.Color)
		if s.Width == 0 {
			fillPolygon(&r, dst, ink, s.Points)
		}
		for i := 0; i < max(1, len(s.Points)-1) && s.Width > 0 && len(s.Points) > 0; i++ {
			fillPolygon(&r, dst, ink, capsule(s.Points[i], s.Points[min(i+1, len(s.Points)-1)], s.Width/2))
		}
	}
	faces := map[float64]font.Face{}
	for _, l := range labels {
		if faces[l.Size] == nil {
			faces[l.Size] = face(l.Size)
		}
		d := font.Drawer{Dst: dst, Src: image.NewUniform(l.Color), Face: faces[l.Size]}
		d.Dot = fixed.Point26_6{X: fixed.Int26_6(l.At.X * 64), Y: fixed.Int26_6(l.At.Y * 64)}
		if l.Centered {
			d.Dot.X -= d.MeasureString(l.Text) / 2
		}
		d.DrawString(l.Text)
	}
}

// sync.OnceValue would link the font into programs that draw no text.
var (
	regular      *opentype.Font
	parseRegular sync.Once
)

func face(size float64) font.Face {
	parseRegular.Do(func() { regular, _ = opentype.Parse(goregular.TTF) })        // The font is built in, so it parses.
	f, _ := opentype.NewFace(regular, &opentype.FaceOptions{Size: size, DPI: 72}) // it never fails
	return f
}

// TextWidth returns the width of a label in pixels.
func TextWidth(text string, size float64) int { return font.MeasureString(face(size), text).Ceil() }

// halfTurn holds the cosine and sine of every 15 degrees from 0 to 180.
var halfTurn = []Point{
	{1, 0}, {.966, .259}, {.866, .5}, {.707, .707}, {.5, .866}, {.259, .966}, {0, 1},
	{-.259, .966}, {-.5, .866}, {-.707, .707}, {-.866, .5}, {-.966, .259}, {-1, 0},
}

// capsule returns the outline of a line with round ends.
func capsule(a, b Point, radius float64) []Point {
	along := Point{radius, 0}
	if dx, dy := b.X-a.X, b.Y-a.Y; a != b {
		scale := radius / math.Sqrt(float64(dx*dx)+float64(dy*dy))
		along = Point{dx * scale, dy * scale}
	}
	points := make([]Point, 0, 2*len(halfTurn))
	for _, end := range []Point{b, a} {
		for _, t := range halfTurn {
			x := end.X + float64(along.Y*t.X) + float64(along.X*t.Y)
			y := end.Y - float64(along.X*t.X) + float64(along.Y*t.Y)
			points = append(points, Point{snap(x), snap(y)})
		}
		along = Point{-along.X, -along.Y}
	}
	return points
}

func fillPolygon(r *vector.Rasterizer, dst *image.RGBA, ink image.Image, points []Point) {
	var box image.Rectangle
	for _, p := range points {
		x := int(math.Floor(p.X))
		y := int(math.Floor(p.Y))
		box = box.Union(image.Rect(x, y, x+1, y+1))
	}
	box = box.Intersect(dst.Rect)
	if box.Empty() {
		return
	}
	r.Reset(box.Dx(), box.Dy())
	to := r.MoveTo
	for _, p := range points {
		to(float32(p.X-float64(box.Min.X)), float32(p.Y-float64(box.Min.Y)))
		to = r.LineTo
	}
	r.ClosePath()
	r.Draw(dst, box, ink, image.Point{})
}
