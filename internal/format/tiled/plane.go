package tiled

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/tilemap"
)

// A plane is where objects lie. On an isometric map its axes are the grid's.
type plane struct {
	art.Geometry
	isometric bool
}

func planeOf(g art.Geometry) plane {
	if g.Isometric {
		return plane{art.Geometry{Cell: image.Pt(g.Cell.Y, g.Cell.Y)}, true}
	}
	g.Skew = image.Point{}
	return plane{g, false}
}

func (p plane) middle(c image.Point) (x, y float64) {
	box := p.Box(tilemap.Cell(c))
	return float64(box.Min.X+box.Max.X) / 2, float64(box.Min.Y+box.Max.Y) / 2
}

// pixels returns the rectangle round some cells.
func (p plane) pixels(cells image.Rectangle) image.Rectangle {
	last := cells.Max.Sub(image.Pt(1, 1))
	box := p.Box(tilemap.Cell(cells.Min)).Union(p.Box(tilemap.Cell(last)))
	if p.Stagger != "" {
		box.Min = box.Min.Sub(p.Cell)
		box.Max = box.Max.Add(p.Cell)
	}
	return box
}

func pointsOf(e *element) (points [][2]float64) {
	for pair := range strings.FieldsSeq(e.Attr("points")) {
		x, y, _ := strings.Cut(pair, ",")
		points = append(points, [2]float64{parseNumber(x), parseNumber(y)})
	}
	return points
}

// offset returns how far a layer moves its objects. On an isometric map it only raises them.
func (p plane) offset(l layer) (x, y float64) {
	if p.isometric {
		return 0, 0
	}
	return l.offset()
}

// ellipseCorners is how many corners stand for an ellipse.
const ellipseCorners = 64

// outline returns an object's shape, from its own x,y and before it is rotated.
func (p plane) outline(o instance) shape {
	width, height := number(o.element, "width"), number(o.element, "height")
	switch {
	case o.Child("polygon") != nil:
		return shape{corners: pointsOf(o.Child("polygon"))}
	case o.Child("polyline") != nil:
		return shape{corners: pointsOf(o.Child("polyline")), open: true}
	case o.Attr("gid") != "" && p.isometric:
		return rectangle(0, 0, -float64(p.Cell.Y), -float64(p.Cell.Y))
	case o.Attr("gid") != "":
		return tileOutline(o.set, width, height)
	case o.Child("ellipse") != nil:
		return ellipse(width, height)
	}
	return rectangle(0, 0, width, height)
}

func rectangle(x, y, width, height float64) shape {
	return shape{corners: [][2]float64{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}}
}

func ellipse(width, height float64) (s shape) {
	for i := range ellipseCorners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / ellipseCorners)
		s.corners = append(s.corners, [2]float64{width * (1 + cos) / 2, height * (1 + sin) / 2})
	}
	return s
}

// tileOutline returns the rectangle of an object that shows a tile of some tileset, which may be nil.
func tileOutline(set *tileset, width, height float64) shape {
	anchor := "bottomleft"
	if set != nil {
		anchor = strings.Replace(cmp.Or(strings.ToLower(set.Attr("objectalignment")), anchor), "unspecified", anchor, 1)
		width = cmp.Or(width, float64(set.tileSize().X))
		height = cmp.Or(height, float64(set.tileSize().Y))
	}
	share := func(low, high string) float64 {
		switch {
		case strings.Contains(anchor, low):
			return 0
		case strings.Contains(anchor, high):
			return 1
		}
		return .5
	}
	return rectangle(-width*share("left", "right"), -height*share("top", "bottom"), width, height)
}

// placed returns an object's shape on the plane, moved by some pixels.
func (p plane) placed(o instance, dx, dy float64) shape {
	const precision = 256 // rounding makes the result the same on every CPU
	round := func(v float64) float64 { return math.Round(precision*v) / precision }
	x := dx + number(o.element, "x")
	y := dy + number(o.element, "y")
	sin, cos := math.Sincos(number(o.element, "rotation") * math.Pi / 180)
	s := p.outline(o)
	for i, c := range s.corners {
		s.corners[i] = [2]float64{x + round(c[0]*cos-c[1]*sin), y + round(c[0]*sin+c[1]*cos)}
	}
	return s
}

// cover returns an object of some class that has the shape of a cell.
func (p plane) cover(l layer, c image.Point, class string) *element {
	box := p.Box(tilemap.Cell(c))
	dx, dy := p.offset(l)
	object := newElement("object", "type", class, "x", float64(box.Min.X)-dx, "y", float64(box.Min.Y)-dy)
	if p.Stagger == "" {
		set(object, "width", box.Dx(), "height", box.Dy())
		return object
	}
	var points []string
	for corner := range slices.Chunk(p.Corners(), 2) {
		points = append(points, fmt.Sprintf("%.6g,%.6g", corner[0]*float64(box.Dx()), corner[1]*float64(box.Dy())))
	}
	object.Children = []*element{newElement("polygon", "points", strings.Join(slices.Compact(points), " "))}
	return object
}

// centre returns the mean of a shape's corners.
func (s shape) centre() (x, y float64) {
	for _, c := range s.corners {
		x += c[0] / float64(len(s.corners))
		y += c[1] / float64(len(s.corners))
	}
	return x, y
}
