package render

import (
	"image"
	"image/color"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Layout says where the cells of a map are drawn.
type Layout struct {
	Grid   tilemap.Grid
	Origin image.Point
	Size   int // of a cell, across its flat sides; even on a hex grid

	// A scene, if there is one, says where the cells are, and Size is their width.
	scene *art.Scene
	shift image.Point // from Origin to the scene's 0,0
}

func (l Layout) byRows() bool { return l.Grid == tilemap.HexOddR || l.Grid == tilemap.HexEvenR }

// hexPitch returns the pitch of a hex grid's staggered lines, and a cell's length that way.
func (l Layout) hexPitch() (pitch, length int) {
	pitch = max(1, (l.Size*866+500)/1000)
	return pitch, (pitch*4 + 1) / 3
}

// box returns the rectangle round a cell.
func (l Layout) box(c tilemap.Cell) image.Rectangle {
	if l.scene != nil {
		return l.scene.Scale(l.scene.Box(c), l.Size).Add(l.Origin).Add(l.shift)
	}
	if !l.Grid.Hex() {
		return image.Rect(0, 0, l.Size, l.Size).Add(image.Pt(c.X, c.Y).Mul(l.Size)).Add(l.Origin)
	}
	pitch, length := l.hexPitch()
	stagger := func(line int) int {
		if (line&1 == 1) == (l.Grid == tilemap.HexOddR || l.Grid == tilemap.HexOddQ) {
			return l.Size / 2
		}
		return 0
	}
	if l.byRows() {
		return image.Rect(0, 0, l.Size, length).Add(image.Pt(c.X*l.Size+stagger(c.Y), c.Y*pitch)).Add(l.Origin)
	}
	return image.Rect(0, 0, length, l.Size).Add(image.Pt(c.X*pitch, c.Y*l.Size+stagger(c.X))).Add(l.Origin)
}

// Extent returns the size in pixels of a map.
func (l Layout) Extent(width, height int) image.Point {
	if l.scene != nil {
		return l.scene.Scale(l.scene.Bounds(width, height), l.Size).Size()
	}
	last := l.box(tilemap.Cell{X: width - 1, Y: height - 1})
	beside := l.box(tilemap.Cell{X: max(width-2, 0), Y: height - 1})
	above := l.box(tilemap.Cell{X: width - 1, Y: max(height-2, 0)})
	return last.Union(beside).Union(above).Max.Sub(l.Origin)
}

// Middle returns the middle of a cell.
func (l Layout) Middle(c tilemap.Cell) Point {
	b := l.box(c)
	return Point{float64(b.Min.X+b.Max.X) / 2, float64(b.Min.Y+b.Max.Y) / 2}
}

// In returns a shape, given in a square from 0 to 1, drawn in a cell.
func (l Layout) In(c tilemap.Cell, s Shape) Shape {
	middle := l.Middle(c)
	size := float64(l.Size)
	return s.placed(Point{middle.X - size/2, middle.Y - size/2}, Point{size, size})
}

// Fill returns the shape of a cell.
func (l Layout) Fill(c tilemap.Cell, paint color.NRGBA) Shape {
	b := l.box(c)
	x0 := float64(b.Min.X)
	y0 := float64(b.Min.Y)
	x1 := float64(b.Max.X)
	y1 := float64(b.Max.Y)
	pitch, length := l.hexPitch()
	middle := l.Middle(c)
	tip := float64(length - pitch)
	switch {
	case l.scene != nil:
		return Polygon(paint, l.scene.Corners()...).placed(Point{x0, y0}, Point{x1 - x0, y1 - y0})
	case l.byRows():
		return Polygon(paint, middle.X, y0, x1, y0+tip, x1, y1-tip, middle.X, y1, x0, y1-tip, x0, y0+tip)
	case l.Grid.Hex():
		return Polygon(paint, x0, middle.Y, x0+tip, y0, x1-tip, y0, x1, middle.Y, x1-tip, y1, x0+tip, y1)
	}
	return Box(paint, x0, y0, x1, y1)
}

// Outline returns the line round a cell.
func (l Layout) Outline(c tilemap.Cell, paint color.NRGBA, width float64) Shape {
	s := l.Fill(c, paint)
	s.Points = append(s.Points, s.Points[0])
	s.Width = width
	return s
}
