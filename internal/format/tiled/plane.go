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

func pointsOf(e *element) (points [][2]float64) {
	for _, pair := range strings.Fields(e.Attr("points")) {
		x, y, _ := strings.Cut(pair, ",")
		holder := newElement("", "x", x, "y", y)
		points = append(points, [2]float64{number(holder, "x"), number(holder, "y")})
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

// outline returns an object's corners, from its own x,y.
func (p plane) outline(o instance) (corners [][2]float64) {
	if e := o.Child("polygon"); e != nil {
		return pointsOf(e)
	}
	w, h := number(o.element, "width"), number(o.element, "height")
	var x, y float64
	switch {
	case o.Attr("gid") != "" && p.isometric:
		w, h = -float64(p.Cell.Y), -float64(p.Cell.Y)
	case o.Attr("gid") != "":
		anchor := "bottomleft"
		if o.set != nil {
			anchor = strings.Replace(cmp.Or(o.set.Attr("objectalignment"), anchor), "unspecified", anchor, 1)
			w, h = cmp.Or(w, float64(o.set.tileSize().X)), cmp.Or(h, float64(o.set.tileSize().Y))
		}
		share := func(low, high string) float64 {
			return .5 + float64(strings.Count(anchor, high)-strings.Count(anchor, low))/2
		}
		x, y = -w*share("left", "right"), -h*share("top", "bottom")
	case o.Child("ellipse") != nil:
		for i := range ellipseCorners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / ellipseCorners)
			corners = append(corners, [2]float64{w * (1 + cos) / 2, h * (1 + sin) / 2})
		}
		return corners
	}
	return [][2]float64{{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}}
}

// placed returns an object's corners on the plane.
func (p plane) placed(l layer, o instance) [][2]float64 {
	x, y := p.offset(l)
	x, y = x+number(o.element, "x"), y+number(o.element, "y")
	sin, cos := math.Sincos(number(o.element, "rotation") * math.Pi / 180)
	corners := p.outline(o)
	for i, c := range corners {
		corners[i] = [2]float64{x + math.Round(256*(c[0]*cos-c[1]*sin))/256, y + math.Round(256*(c[0]*sin+c[1]*cos))/256}
	}
	return corners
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

// centre returns the mean of some corners.
func centre(corners [][2]float64) (x, y float64) {
	for _, c := range corners {
		x, y = x+c[0]/float64(len(corners)), y+c[1]/float64(len(corners))
	}
	return x, y
}

// encloses reports whether a point is inside an outline.
func encloses(corners [][2]float64, x, y float64) (inside bool) {
	for i, a := range corners {
		if b := corners[(i+1)%len(corners)]; (a[1] > y) != (b[1] > y) && x < a[0]+(b[0]-a[0])*(y-a[1])/(b[1]-a[1]) {
			inside = !inside
		}
	}
	return inside
}
