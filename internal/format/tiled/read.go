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
	Art   uint32 `json:"art"` // a checksum of its images and how they are cut, which tells it from another of the same name
}

type reader struct {
	format.Source
	root     *element
	sets     []*tileset
	geometry art.Geometry
	bounds   image.Rectangle
	stacks   *format.Stacks
	spec     tilemap.Spec

	templates map[string]instance // by path
	shaded    int64               // the cells that solid objects have cost
}

// Parse reads a map, with its tilesets. All its tile layers together make each tile, with
// the objects that stand for starts and goals.
func Parse(from format.Source) (s tilemap.Spec, err error) {
	r := &reader{Source: from, templates: map[string]instance{}}
	if r.root, err = parse(from.File, from.Data, "map"); err != nil {
		return s, err
	}
	if r.geometry, err = geometryOf(from.File, r.root); err != nil {
		return s, err
	}
	if r.sets, err = loadTilesets(from.File, r.root, from.Open); err != nil {
		return s, err
	}
	for _, step := range []func() error{r.measure, r.readLayers, r.finish} {
		if err := step(); err != nil {
			return s, err
		}
	}
	return r.spec, nil
}

var staggers = map[string]tilemap.Grid{"y odd": tilemap.HexOddR, "y even": tilemap.HexEvenR, "x odd": tilemap.HexOddQ, "x even": tilemap.HexEvenQ}

func geometryOf(file string, root *element) (art.Geometry, error) {
	g := art.Geometry{Cell: image.Pt(whole(root, "tilewidth"), whole(root, "tileheight"))}
	switch orientation := root.Attr("orientation"); orientation {
	case "hexagonal":
		g.Side = whole(root, "hexsidelength")
		fallthrough
	case "staggered":
		if g.Stagger = staggers[cmp.Or(root.Attr("staggeraxis"), "y")+" "+cmp.Or(root.Attr("staggerindex"), "odd")]; g.Stagger == "" {
			return g, format.Fail(file, root.Line, "use x or y, and odd or even", "the staggeraxis or the staggerindex is unknown")
		}
	case "isometric":
		g.Isometric = true
	case "orthogonal", "oblique":
		g.Skew = image.Pt(whole(root, "skewx"), whole(root, "skewy"))
	default:
		return g, format.Fail(file, root.Line, "use orthogonal, isometric, staggered, hexagonal or oblique", "there is no orientation %.20q", orientation)
	}
	if min(g.Cell.X, g.Cell.Y, g.Side+1) < 1 || max(g.Cell.X, g.Cell.Y, g.Side, g.Skew.X, -g.Skew.X, g.Skew.Y, -g.Skew.Y) > art.MaxSide {
		return g, format.Fail(file, root.Line, fmt.Sprint("give sides from 1 to ", art.MaxSide), "the map's tiles cannot be %dx%d pixels, with that side or skew", g.Cell.X, g.Cell.Y)
	}
	return g, nil
}

func isInfinite(root *element) bool { return root.Attr("infinite") == "1" }

func (r *reader) eachTile(visit func(l layer, at image.Point, gid uint32, line int) error) error {
	left := maxLayerCells
	for _, l := range layersOf(r.root) {
		err := eachPatch(r.File, l, image.Pt(whole(r.root, "width"), whole(r.root, "height")), &left, func(p patch) error {
			for i, gid := range p.gids {
				if gid<<(32-flagShift) == 0 {
					continue
				}
				if err := visit(l, p.Min.Add(image.Pt(i%p.Dx(), i/p.Dx())), gid, p.line); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// measure finds the map's cells. Those of an infinite map are the rectangle round its tiles.
func (r *reader) measure() error {
	if r.bounds.Max = image.Pt(whole(r.root, "width"), whole(r.root, "height")); isInfinite(r.root) {
		r.bounds = image.Rectangle{}
		err := r.eachTile(func(_ layer, at image.Point, _ uint32, _ int) error {
			r.bounds = r.bounds.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
			return nil
		})
		if err == nil && r.bounds.Empty() {
			err = format.Fail(r.File, r.root.Line, "draw some", "the infinite map has no tiles")
		}
		if err != nil {
			return err
		}
	}
	r.spec.Width, r.spec.Height, r.spec.Grid = r.bounds.Dx(), r.bounds.Dy(), shifted(r.geometry.Stagger, r.bounds.Min)
	err := format.CheckSize(r.File, r.root.Line, r.spec.Width, r.spec.Height)
	if err == nil && !isInfinite(r.root) {
		err = checkLayers(r.File, r.root, r.spec.Width*r.spec.Height)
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

func (r *reader) put(at image.Point, p stack.Part) {
	r.stacks.Put((at.Y-r.bounds.Min.Y)*r.bounds.Dx()+at.X-r.bounds.Min.X, p)
}

func (r *reader) readLayers() error {
	r.stacks = format.NewStacks(r.spec.Width * r.spec.Height)
	err := r.eachTile(func(l layer, at image.Point, gid uint32, line int) error {
		set, part := find(r.sets, gid)
		if part.Layer = l.key; set == nil {
			return format.Fail(r.File, line, "add its tileset, or erase the cell in Tiled", "cell %d,%d of layer %q has the tile %d, which is in no tileset", at.X, at.Y, l.key, gid&(1<<flagShift-1))
		} else if !at.In(r.bounds) {
			return format.Fail(r.File, line, "make the layer the size of the map", "layer %q has a tile off the map, at %d,%d", l.key, at.X, at.Y)
		}
		r.put(at, part)
		return nil
	})
	for _, l := range layersOf(r.root) {
		if l.Name == "objectgroup" && err == nil {
			err = r.readObjects(l)
		} else if l.Name == "imagelayer" && !repeats(l) {
			r.spec.Origin.Lost = append(r.spec.Origin.Lost, fmt.Sprintf("the image layer %q", l.key))
		}
	}
	return cmp.Or(err, r.stacks.Finish(r.File, &r.spec))
}

// repeats reports whether an image layer suits a map of any size.
func repeats(l layer) bool { return l.Attr("repeatx") == "1" || l.Attr("repeaty") == "1" }

func (r *reader) finish() error {
	var meanings format.Meanings
	var names []string
	d := remnant{Origin: [2]int{r.bounds.Min.X, r.bounds.Min.Y}}
	for _, s := range r.sets {
		s.explain(&meanings)
		d.Tilesets = append(d.Tilesets, tilesetDetail{s.key, s.first, s.span(), s.art})
	}
	for _, l := range layersOf(r.root) {
		explainProperties(&meanings, stack.LayerKey(l.key), l.element, "layer properties")
		if l.Name != "imagelayer" {
			names = append(names, l.key)
		}
		l.Children = slices.DeleteFunc(l.Children, func(e *element) bool { return e.Name == "data" })
	}
	if r.root.Attr("orientation") == "staggered" {
		r.spec.Origin.Assumed = []string{fmt.Sprintf("the staggered grid is taken as %s, so two cells of a line that meet at a corner are neighbours too", r.spec.Grid)}
	}
	d.TMX = string(toXML(r.root))
	data, _ := json.Marshal(d) // text and numbers cannot fail
	r.spec.Origin.Details = detail.Wrap(detail.Detail{Kind: Kind, Dir: format.Dir(r.File), Data: string(data), Flat: r.root.Attr("orientation") == "orthogonal"})
	return meanings.Apply(&r.spec, r.Source, names)
}

// Kind marks the details of Tiled's maps.
const Kind = "tiled"
