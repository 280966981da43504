package endless

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// A stock is what a world may take from the examples of one style. It does not change once the world is made.
type stock struct {
	*anatomy.Plane
	hasRooms bool // that are copied whole

	kinds []tilemap.Tile // for each tile, if the samples are bare

	lead  int
	kin   []int         // the samples of the style
	inner []canvas.Rect // for each sample, all but its outer border

	banned   []bool // for each item, whether only a place may have it
	passable []bool // for each tile, whether it can be walked over in any direction
	blocking []bool // for each mark, whether an object closes its cell
}

// Some things make sense only in a map that has an end, and so are left out of a world.
var finiteTags = []string{tilemap.Start, tilemap.Goal, tilemap.Exit, tilemap.Lock, "teleport", "arrival", "grant"}

// The tags of cells that cannot be crossed in every direction.
var oneWayTags = []string{"oneway", "enter", "leave", tilemap.Lock}

func hasAny(list, names []string) bool {
	return slices.ContainsFunc(list, func(tag string) bool { return slices.Contains(names, tags.Name(tag)) })
}

// blocks reports whether an object with some tags keeps a walker from crossing its cells freely.
func blocks(list []string) bool {
	harmful := slices.Contains(list, tilemap.Hazard) && !slices.Contains(list, tilemap.Moving)
	return harmful || hasAny(list, []string{tilemap.Solid, tilemap.Deadly}) || hasAny(list, oneWayTags)
}

func isPassable(legend *tilemap.Legend, name string) bool {
	return legend.Open(name) && !hasAny(marks.TileTags(legend, name), oneWayTags)
}

func kinOf(p *anatomy.Plane, lead int, mix bool) []int {
	if !mix {
		return p.Kin(lead)
	}
	all := make([]int, len(p.Samples))
	for i := range all {
		all[i] = i
	}
	return all
}

func newStock(p *anatomy.Plane, r Request, lead int) *stock {
	s := &stock{Plane: p, lead: lead, kin: kinOf(p, lead, r.Mix), blocking: make([]bool, max(1, len(p.Carried)))}
	s.hasRooms = min(p.Period.X, p.Period.Y) > 2
	if r.Heading == "" && !s.hasRooms {
		if own, kinds := bare(p); own != nil {
			p = own
			s.Plane = own
			s.kinds = kinds
		}
	}
	for _, name := range p.Names {
		s.banned = append(s.banned, hasAny(marks.TileTags(p.Model.Legend, name), finiteTags))
		s.passable = append(s.passable, isPassable(p.Model.Legend, name))
	}
	for _, o := range p.Objects {
		s.banned = append(s.banned, hasAny(o.Tags, finiteTags))
	}
	for item, factor := range r.Factors {
		s.banned[item] = s.banned[item] || factor == 0
	}
	for i, o := range p.Objects {
		if !blocks(o.Tags) || s.banned[len(p.Names)+i] {
			continue
		}
		sample := p.Samples[o.Site.Sample]
		for _, at := range o.Cells {
			s.blocking[sample.Marks[sample.Index(at.X, at.Y)]] = true
		}
	}
	s.blocking[0] = false
	for _, sample := range p.Samples {
		s.inner = append(s.inner, s.withoutBorder(sample))
	}
	return s
}

// walkable reports whether a cell with some content can be walked over in any direction.
func (s *stock) walkable(c graft.Content) bool { return s.passable[c.Tile] && !s.blocking[c.Mark] }

// withoutBorder returns a sample's bounds without the lines along each side that are nearly all
// closed, up to a quarter of it. Rooms have their own walls, and no border, and nor has a bare dungeon.
func (s *stock) withoutBorder(sample *graft.Sheet) canvas.Rect {
	r := sample.Bounds()
	if s.hasRooms || s.kinds != nil {
		return r
	}
	isBorder := func(line canvas.Rect) bool {
		open := 0
		for x, y := range line.Cells() {
			if t := sample.At(x, y); t < canvas.Blank && s.Open[t] {
				open++
			}
		}
		return 10*open <= line.Area()
	}
	all := r
	for r.X0 < all.X1/4 && isBorder(canvas.Rect{X0: r.X0, X1: r.X0 + 1, Y1: all.Y1}) {
		r.X0++
	}
	for all.X1-r.X1 < all.X1/4 && isBorder(canvas.Rect{X0: r.X1 - 1, X1: r.X1, Y1: all.Y1}) {
		r.X1--
	}
	for r.Y0 < all.Y1/4 && isBorder(canvas.Rect{Y0: r.Y0, Y1: r.Y0 + 1, X1: all.X1}) {
		r.Y0++
	}
	for all.Y1-r.Y1 < all.Y1/4 && isBorder(canvas.Rect{Y0: r.Y1 - 1, Y1: r.Y1, X1: all.X1}) {
		r.Y1--
	}
	return r
}

// appendItems adds to a list the items of a cell that it lacks.
func (s *stock) appendItems(items []int, c graft.Content) []int {
	if c.Tile < canvas.Blank && !slices.Contains(items, int(c.Tile)) {
		items = append(items, int(c.Tile))
	}
	if c.Mark != 0 {
		for _, o := range s.Carried[c.Mark] {
			items = append(items, len(s.Names)+o)
		}
	}
	return items
}

// itemsIn returns the items in a rectangle of a sheet.
func (s *stock) itemsIn(sheet *graft.Sheet, r canvas.Rect) (items []int) {
	for x, y := range r.Clip(sheet.Bounds()).Cells() {
		items = s.appendItems(items, sheet.Content(sheet.Index(x, y)))
	}
	return items
}

// rich reports whether there are too many tiles for the solver to draw well.
func (s *stock) rich() bool { return len(s.Names) > 64 && s.kinds == nil }

// kindOf returns the number, under fewTiles, by which a tile is eroded and counted.
func (s *stock) kindOf(t tilemap.Tile) tilemap.Tile {
	if s.kinds == nil {
		return t
	}
	return s.kinds[t]
}
