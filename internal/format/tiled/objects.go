package tiled

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// The attributes that a map's details add to an object that stands for a role. They are not written.
const roleAttr, cellXAttr, cellYAttr = "quarryrole", "quarryx", "quarryy"

// A plane is where objects lie. On an isometric map its axes are the grid's.
type plane struct{ art.Geometry }

func planeOf(g art.Geometry) plane {
	if g.Isometric {
		g = art.Geometry{Cell: image.Pt(g.Cell.Y, g.Cell.Y)}
	}
	g.Skew = image.Point{}
	return plane{g}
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

// outline returns an object's corners, from its own x,y.
func (r *reader) outline(object *element) [][2]float64 {
	if e := object.Child("polygon"); e != nil {
		return pointsOf(e)
	}
	w, h := number(object, "width"), number(object, "height")
	var x, y float64
	if object.Attr("gid") != "" && r.geometry.Isometric {
		w, h = -float64(r.geometry.Cell.Y), -float64(r.geometry.Cell.Y)
	} else if object.Attr("gid") != "" {
		set, _ := find(r.sets, gidOf(object))
		anchor := "bottomleft"
		if set != nil {
			anchor = strings.Replace(cmp.Or(set.Attr("objectalignment"), anchor), "unspecified", anchor, 1)
		}
		share := func(low, high string) float64 {
			return .5 + float64(strings.Count(anchor, high)-strings.Count(anchor, low))/2
		}
		x, y = -w*share("left", "right"), -h*share("top", "bottom")
	}
	return [][2]float64{{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}}
}

func gidOf(object *element) uint32 {
	gid, _ := strconv.ParseUint(object.Attr("gid"), 10, 32) // 0 is no tile
	return uint32(gid)
}

// placed returns an object's corners on the plane.
func (r *reader) placed(l layer, object *element) [][2]float64 {
	x, y := number(object, "x"), number(object, "y")
	if dx, dy := l.offset(); !r.geometry.Isometric {
		x, y = x+dx, y+dy
	}
	sin, cos := math.Sincos(number(object, "rotation") * math.Pi / 180)
	corners := r.outline(object)
	for i, c := range corners {
		corners[i] = [2]float64{x + math.Round(256*(c[0]*cos-c[1]*sin))/256, y + math.Round(256*(c[0]*sin+c[1]*cos))/256}
	}
	return corners
}

// roleOf returns what an object stands for: by its class or name, its template's, or its tile's class.
func (r *reader) roleOf(object *element) (string, error) {
	words := []string{classOf(object), object.Attr("name")}
	if source := object.Attr("template"); source != "" {
		path := textio.Resolve(filepath.Dir(r.File), source)
		data, err := r.Open(path)
		if err != nil {
			return "", format.Fail(r.File, object.Line, "put it where the map says, or mend the path", "the template %q cannot be opened: %v", source, err)
		}
		template, err := parse(path, data, "template")
		if err != nil {
			return "", err
		}
		words = append(words, classOf(template.Child("object")), template.Child("object").Attr("name"))
	}
	if set, part := find(r.sets, gidOf(object)); set != nil {
		words = append(words, classOf(set.tiles[part.ID]))
	}
	return format.Role(words...), nil
}

// readObjects puts a layer's starts and goals in their cells, and notes the rest as lost.
func (r *reader) readObjects(l layer) error {
	var lost []string
	for _, object := range children(l.element, "object") {
		role, err := r.roleOf(object)
		if err != nil {
			return err
		}
		corners := r.placed(l, object)
		var x, y float64
		for _, c := range corners {
			x, y = x+c[0]/float64(len(corners)), y+c[1]/float64(len(corners))
		}
		switch at := image.Point(planeOf(r.geometry).At(x, y)); {
		case role == "" && slices.Contains(r.SolidLayers, l.key):
			r.fillSolid(l, corners)
			set(object, roleAttr, tilemap.Solid)
		case role == "":
			lost = append(lost, strconv.Quote(cmp.Or(classOf(object), object.Attr("name"), "unnamed")))
		case !at.In(r.bounds):
			return format.Fail(r.File, max(object.Line, l.Line), "move it onto the map", "the %s object is off the map, at cell %d,%d", role, at.X, at.Y)
		default:
			r.put(at, stack.Part{Layer: l.key, Role: role})
			set(object, roleAttr, role, cellXAttr, at.X, cellYAttr, at.Y)
		}
	}
	if lost != nil {
		r.spec.Origin.Lost = append(r.spec.Origin.Lost, fmt.Sprintf("%d of the objects on %q (%s)", len(lost), l.key, format.Some(lost)))
	}
	return nil
}

// fillSolid marks the cells whose middles are inside an outline.
func (r *reader) fillSolid(l layer, corners [][2]float64) {
	var box image.Rectangle
	p := planeOf(r.geometry)
	for _, c := range corners {
		at := image.Point(p.At(c[0], c[1]))
		box = box.Union(image.Rectangle{at, at}.Inset(-1))
	}
	box = box.Intersect(r.bounds)
	for i := range box.Dx() * box.Dy() {
		at, inside := box.Min.Add(image.Pt(i%box.Dx(), i/box.Dx())), false
		x, y := p.middle(at)
		for j, a := range corners {
			if b := corners[(j+1)%len(corners)]; (a[1] > y) != (b[1] > y) && x < a[0]+(b[0]-a[0])*(y-a[1])/(b[1]-a[1]) {
				inside = !inside
			}
		}
		if inside {
			r.put(at, stack.Part{Layer: l.key, Role: tilemap.Solid})
		}
	}
}
