package tiled

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A remnant is what is kept of one map.
type remnant struct {
	TMX      string          `json:"tmx"`      // without the layers' tiles
	Origin   [2]int          `json:"origin"`   // the cell of the file that is the map's 0,0
	Tilesets []tilesetDetail `json:"tilesets"` // in order of their first ids
}

type tilesetDetail struct {
	Key   string `json:"key"`
	First uint32 `json:"first"`
	Span  int    `json:"span"`

	// Art is a checksum of its images and how they are cut. It tells two tilesets of one name apart.
	Art uint32 `json:"art"`
}

// Kind marks the details of Tiled's maps.
const Kind = "tiled"

type reader struct {
	*format.Reading
	dir      string
	root     *element
	layers   []layer
	sets     []*tileset
	classes  classes
	geometry art.Geometry
	bounds   image.Rectangle // the cells of the file that make the map

	templates map[string]instance // by path
	takenIDs  map[int]bool        // of objects
	lastID    int
	shaded    int64 // the cells that the shapes of objects have cost
}

// Parse reads a map, with its tilesets. All its tile layers together make each tile, with
// the objects that stand for starts and goals.
func Parse(from format.Source) (tilemap.Spec, error) {
	r := &reader{
		Reading:   format.NewReading(from),
		dir:       format.Dir(from.File),
		templates: map[string]instance{},
		takenIDs:  map[int]bool{},
	}
	r.classes.reading = r.Reading
	for _, step := range []func() error{r.open, r.measure, r.readTiles, r.readOtherLayers} {
		if err := step(); err != nil {
			return tilemap.Spec{}, err
		}
	}
	r.keepDetails()
	return r.Finish()
}

// open reads the map's elements and tilesets, and lists what they hold.
func (r *reader) open() (err error) {
	r.root, err = parse(r.File, r.Data, "map")
	if err != nil {
		return err
	}
	r.classes.giveTypes(r.root)
	r.geometry, err = geometryOf(r.File, r.root)
	if err != nil {
		return err
	}
	r.sets, err = r.loadTilesets(r.File, r.root)
	if err != nil {
		return err
	}
	for _, s := range r.sets {
		r.explain(s)
	}
	r.layers = layersOf(r.root)
	for _, l := range r.layers {
		if l.Name != "imagelayer" {
			r.Inventory.Layers = append(r.Inventory.Layers, r.listing(l))
		}
		for _, object := range children(l.element, "object") {
			r.lastID = max(r.lastID, whole(object, "id"))
		}
	}
	return r.Context.Err()
}

// listing describes a layer. It inherits the properties of the groups round it.
func (r *reader) listing(l layer) inventory.Layer {
	listing := inventory.Layer{Name: l.key, Class: classOf(l.element), HoldsObjects: l.Name == "objectgroup"}
	holders := []*element{l.element}
	for _, group := range l.groups {
		listing.Groups = append(listing.Groups, group.Attr("name"))
		holders = slices.Insert(holders, 1, group)
	}
	listing.Properties = r.classes.propertiesOf(holders...)
	return listing
}

var staggers = map[string]tilemap.Grid{
	"y odd": tilemap.HexOddR, "y even": tilemap.HexEvenR, "x odd": tilemap.HexOddQ, "x even": tilemap.HexEvenQ,
}

// diamonds gives the grid of a staggered isometric map, whose cells lie as those of a hex grid do.
var diamonds = map[tilemap.Grid]tilemap.Grid{
	tilemap.HexOddR: tilemap.DiamondOddR, tilemap.HexEvenR: tilemap.DiamondEvenR,
	tilemap.HexOddQ: tilemap.DiamondOddQ, tilemap.HexEvenQ: tilemap.DiamondEvenQ,
}

// keyword returns an attribute that is one of a few fixed words, in lower case.
func keyword(e *element, name string) string { return strings.ToLower(e.Attr(name)) }

func geometryOf(file string, root *element) (art.Geometry, error) {
	g := art.Geometry{Cell: image.Pt(whole(root, "tilewidth"), whole(root, "tileheight"))}
	switch orientation := keyword(root, "orientation"); orientation {
	case "hexagonal":
		g.Side = whole(root, "hexsidelength")
		fallthrough
	case "staggered":
		g.Stagger = staggers[cmp.Or(keyword(root, "staggeraxis"), "y")+" "+cmp.Or(keyword(root, "staggerindex"), "odd")]
		if g.Stagger == "" {
			return g, format.Fail(file, root.Line, "use x or y, and odd or even", "the staggeraxis or the staggerindex is unknown")
		}
	case "isometric":
		g.Isometric = true
	case "orthogonal", "oblique":
		g.Skew = image.Pt(whole(root, "skewx"), whole(root, "skewy"))
	default:
		const mend = "use orthogonal, isometric, staggered, hexagonal or oblique"
		return g, format.Fail(file, root.Line, mend, "there is no orientation %.20q", orientation)
	}
	largest := max(g.Cell.X, g.Cell.Y, g.Side, g.Skew.X, -g.Skew.X, g.Skew.Y, -g.Skew.Y)
	if g.Cell.X < 1 || g.Cell.Y < 1 || g.Side < 0 || largest > art.MaxSide {
		return g, format.Fail(file, root.Line, fmt.Sprint("give sides from 1 to ", art.MaxSide),
			"the map's tiles cannot be %dx%d pixels, with that side or skew", g.Cell.X, g.Cell.Y)
	}
	return g, nil
}

func isInfinite(root *element) bool { return root.Attr("infinite") == "1" }

// measure finds the map's cells. Those of an infinite map are the rectangle round its tiles.
func (r *reader) measure() error {
	r.bounds = image.Rectangle{Max: image.Pt(whole(r.root, "width"), whole(r.root, "height"))}
	if isInfinite(r.root) {
		if err := r.measureInfinite(); err != nil {
			return err
		}
	}
	if err := format.CheckSize(r.File, r.root.Line, r.bounds.Dx(), r.bounds.Dy()); err != nil {
		return err
	}
	if !isInfinite(r.root) {
		if err := checkLayers(r.File, r.root, r.bounds.Dx()*r.bounds.Dy()); err != nil {
			return err
		}
	}
	r.Inventory.CellSize = r.geometry.Cell
	r.Inventory.Origin = r.bounds.Min
	r.Inventory.Isometric = r.geometry.Isometric
	r.Inventory.Rows = whole(r.root, "height")
	unskewed := art.Geometry{Cell: r.geometry.Cell, Stagger: r.geometry.Stagger, Side: r.geometry.Side}
	r.Inventory.Pitch = unskewed.Box(tilemap.Cell{X: 2, Y: 2}).Min.Sub(unskewed.Box(tilemap.Cell{}).Min)
	r.Spec.Grid = shifted(r.geometry.Stagger, r.bounds.Min)
	if keyword(r.root, "orientation") == "staggered" {
		r.Spec.Grid = diamonds[r.Spec.Grid]
	}
	const bytesPerCell = 3 // to find the cells of one object
	return r.Begin(r.root.Line, r.bounds.Dx(), r.bounds.Dy(), bytesPerCell)
}

func (r *reader) measureInfinite() error {
	r.bounds = image.Rectangle{}
	err := r.eachRow(func(_ layer, row row) error {
		for i, gid := range row.gids {
			if !isEmpty(gid) {
				r.bounds = r.bounds.Union(image.Rect(i, 0, i+1, 1).Add(row.start))
			}
		}
		return nil
	})
	if err == nil && r.bounds.Empty() {
		return format.Fail(r.File, r.root.Line, "draw some", "the infinite map has no tiles")
	}
	return err
}

// shifted returns a staggered grid as it is when counted from another cell.
func shifted(g tilemap.Grid, origin image.Point) tilemap.Grid {
	if strings.HasSuffix(string(g), "r") && origin.Y&1 == 1 || strings.HasSuffix(string(g), "q") && origin.X&1 == 1 {
		return tilemap.Grid(strings.NewReplacer("odd", "even", "even", "odd").Replace(string(g)))
	}
	return g
}

func (r *reader) cellIndex(at image.Point) int {
	return (at.Y-r.bounds.Min.Y)*r.bounds.Dx() + at.X - r.bounds.Min.X
}

func (r *reader) put(at image.Point, p stack.Part) { r.Put(r.cellIndex(at), p) }

// A knownTile is the part that a global id stands for on one layer.
type knownTile struct {
	layer *element
	gid   uint32
	part  format.PartNumber
}

func (r *reader) readTiles() error {
	cache := make([]knownTile, 1<<12)
	return r.eachRow(func(l layer, row row) error {
		for i, gid := range row.gids {
			if isEmpty(gid) {
				continue
			}
			at := row.start.Add(image.Pt(i, 0))
			known := &cache[(gid+gid>>20)%(1<<12)]
			if known.gid != gid || known.layer != l.element {
				set, part := find(r.sets, gid)
				if set == nil {
					return format.Fail(r.File, row.line, "add its tileset, or erase the cell in Tiled",
						"cell %d,%d of layer %q has the tile %d, which is in no tileset", at.X, at.Y, l.key, gid&idMask)
				}
				part.Layer = l.key
				*known = knownTile{l.element, gid, r.Number(part)}
			}
			if !at.In(r.bounds) {
				const mend = "make the layer the size of the map"
				return format.Fail(r.File, row.line, mend, "layer %q has a tile off the map, at %d,%d", l.key, at.X, at.Y)
			}
			r.PutNumber(r.cellIndex(at), known.part)
		}
		if r.Full() {
			return format.TooManyTiles(r.File)
		}
		return nil
	})
}

func (r *reader) readOtherLayers() error {
	for _, l := range r.layers {
		switch {
		case l.Name == "objectgroup":
			if err := r.readObjects(l, r.listing(l)); err != nil {
				return err
			}
		case l.Name == "imagelayer" && !repeats(l):
			r.Spec.Origin.Lost = append(r.Spec.Origin.Lost, fmt.Sprintf("the image layer %q", l.key))
		}
	}
	return nil
}

// repeats reports whether an image layer suits a map of any size.
func repeats(l layer) bool { return l.Attr("repeatx") == "1" || l.Attr("repeaty") == "1" }

// keepDetails stores the map's elements without the layers' tiles.
func (r *reader) keepDetails() {
	d := remnant{Origin: [2]int{r.bounds.Min.X, r.bounds.Min.Y}}
	for _, s := range r.sets {
		d.Tilesets = append(d.Tilesets, tilesetDetail{s.key, s.first, s.span(), s.art})
	}
	for _, l := range r.layers {
		l.Children = slices.DeleteFunc(l.Children, func(e *element) bool { return e.Name == "data" })
	}
	orientation := keyword(r.root, "orientation")
	set(r.root, "orientation", orientation)
	d.TMX = string(toXML(r.root))
	data, _ := json.Marshal(d) // text and numbers cannot fail
	r.Spec.Origin.Details = detail.Wrap(detail.Detail{Kind: Kind, Dir: r.dir, Data: string(data), Flat: orientation == "orthogonal"})
}
