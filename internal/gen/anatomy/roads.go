package anatomy

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// The tiles of a road's plan.
const (
	NoRoad tilemap.Tile = iota
	Road
)

// The sets of a plan's tiles that are road, and that are not.
var (
	OnRoad  = []bool{NoRoad: false, Road: true}
	OffRoad = []bool{NoRoad: true, Road: false}
)

// Ground returns the commonest open tile that may lie all round itself.
func (p *Plane) Ground() (t tilemap.Tile, found bool) {
	i := slices.IndexFunc(p.Backgrounds, func(t tilemap.Tile) bool { return p.Open[t] && p.Fills(t) })
	return p.Backgrounds[max(i, 0)], i >= 0
}

// studyRoad finds what it takes to lay a road afresh, and reports whether it could.
func (p *Plane) studyRoad(ctx context.Context, road *Network) bool {
	into := make([]tilemap.Tile, len(p.Names))
	commonest := -1
	for t, member := range road.Member {
		if member {
			into[t] = Road
		}
		if member && (commonest < 0 || p.Counts[t] > p.Counts[commonest]) {
			commonest = t
		}
	}
	for t, member := range road.Member {
		road.Paving = append(road.Paving, member && len(p.parts[t]) <= len(p.parts[commonest]))
	}
	road.Shaped = map[Shaped]bool{}
	for depth := range road.AtDepth {
		road.AtDepth[depth] = make([]int, len(p.Names))
	}
	for i, s := range p.Samples {
		if !road.Layout[i].road {
			continue
		}
		plan := s.Mapped(into)
		for x, y := range s.Bounds().CellsUntil(ctx) {
			if plan.At(x, y) == Road {
				road.AtDepth[Distance(plan, x, y, OffRoad)-1][s.At(x, y)]++
				road.Shaped[ShapeAt(plan, x, y, s.At(x, y))] = true
				road.Widths = append(road.Widths, widthAt(plan, x, y, OnRoad))
			}
		}
	}
	// The narrowest and the widest places are corners, crossings and squares.
	slices.Sort(road.Widths)
	road.Widths = road.Widths[len(road.Widths)/4 : (len(road.Widths)+1)/2]
	return len(road.Widths) > 0
}

// A Shaped is a tile, with a bit for each cell round it that is road.
type Shaped struct {
	tile  tilemap.Tile
	round uint8
}

// ShapeAt returns a tile with the shape of a plan round a cell.
func ShapeAt(plan *canvas.Canvas, x, y int, t tilemap.Tile) Shaped {
	s := Shaped{tile: t}
	for x, y := range canvas.Around(tilemap.Cell{X: x, Y: y}).Grow(1).Rim() {
		s.round <<= 1
		if plan.At(x, y) != NoRoad {
			s.round |= 1
		}
	}
	return s
}

// widthAt returns the length of the shorter of the two straight runs of road through a cell.
func widthAt(plan *canvas.Canvas, x, y int, member []bool) int {
	const longest = 32
	run := func(step int) (n int) {
		for i := plan.Index(x, y) + step; plan.Cells[i] < canvas.Blank && member[plan.Cells[i]] && n < longest; i += step {
			n++
		}
		return n
	}
	return 1 + min(run(1)+run(-1), run(plan.Stride)+run(-plan.Stride))
}

// Misshapen counts the cells of a road in a rectangle at which it has an unusual width, as at a crossing or in a square.
func (n *Network) Misshapen(c *canvas.Canvas, r canvas.Rect) (cells int) {
	for x, y := range r.Cells() {
		if t := c.At(x, y); t < canvas.Blank && n.Member[t] {
			if _, usual := slices.BinarySearch(n.Widths, widthAt(c, x, y, n.Member)); !usual {
				cells++
			}
		}
	}
	return cells
}

// hasRoads reports whether roads are looked for: in a map with art that is seen from above.
func (p *Plane) hasRoads() bool {
	return !p.Model.Side && !p.Model.Paper && !p.Model.Grid.Layout().Hex() && len(p.Names) > manyStacks
}

// unpave takes away the largest piece of a road that could not be cleared as a prop, as when it runs
// under the trees of the border. What stood on it is put on bare ground, if the examples have it
// so. Where the road leaves the map, or has an exit on it, a stub stays.
func (c *clearing) unpave(ctx context.Context, network int) {
	road, sheet := &c.Networks[network], c.Sheet
	var pieces canvas.Regions
	pieces.Find(sheet.Canvas, c.Model.Grid, sheet.Bounds(), road.Member)
	largest := pieces.Largest()
	if largest < 0 || 2*pieces.List[largest].Size < road.Layout[c.sample].Largest || pieces.List[largest].Box.Area() > 4*largeProp {
		return
	}
	rules := constraint.Pairs(c.Canvases(), c.Model.Grid, c.Allowed)
	base, _ := constraint.NewBase(ctx, rules, constraint.Frame{Width: sheet.Width, Height: sheet.Height})
	if base == nil {
		return
	}
	const margin = 4
	piece := pieces.List[largest]
	old := sheet.Crop(sheet.Bounds())
	unpaved := c.unpaved(road)
	r := piece.Box.Grow(margin).Clip(sheet.Bounds())
	w := base.NewWindow()
	w.Open(sheet.Canvas, r)
	c.demandNoRoad(w, r, unpaved, func(x, y int) bool { return pieces.At(x, y) == largest })
	choose := func(x, y int, options []uint64) tilemap.Tile {
		first := old.At(x, y)
		if pieces.Touches(largest, tilemap.Cell{X: x, Y: y}) {
			first = unpaved[first]
		}
		if constraint.Offers(options, first) {
			return first
		}
		return c.Backgrounds[slices.IndexFunc(c.Backgrounds, func(t tilemap.Tile) bool { return constraint.Offers(options, t) })]
	}
	if w.Solve(ctx, sheet.Canvas, choose, constraint.Effort{Backtracks: 3000}) != constraint.Solved {
		copy(sheet.Cells, old.Cells)
		return
	}
	for i, mark := range sheet.Marks {
		if sheet.Cells[i] != old.Cells[i] && mark != 0 {
			sheet.Marks[i] = 0
		}
	}
	whole := len(c.props)
	c.clear(ctx, largeProp) // what was tied to the road now stands free, but is only a part of what it was
	c.props = c.props[:whole]
	site := Site{int32(c.sample), int32(piece.First.X), int32(piece.First.Y)}
	c.props = append(c.props, Prop{Site: site, Cells: piece.Size, Network: network})
}

// isSmallThing reports whether a mark stands for objects of one cell that are not exits.
func (p *Plane) isSmallThing(mark graft.Mark) bool {
	isExit := func(o int) bool { return slices.Contains(p.Objects[o].Tags, tilemap.Exit) }
	return p.Seams.Joins[mark] == [6]graft.Mark{} && !slices.ContainsFunc(p.Carried[mark], isExit)
}

// demandNoRoad asks that a piece of road be gone from a window, but for its stubs.
func (c *clearing) demandNoRoad(w *constraint.Window, r canvas.Rect, unpaved []tilemap.Tile, onPiece func(x, y int) bool) {
	offRoad := &constraint.Group{}
	sheet := c.Sheet
	for t, becomes := range unpaved {
		offRoad.Has = append(offRoad.Has, int(becomes) == t)
	}
	var stubs []canvas.Rect
	for x, y := range r.Cells() {
		marked := sheet.Marks[sheet.Index(x, y)] != 0 && !c.isSmallThing(sheet.Marks[sheet.Index(x, y)])
		if marked || onPiece(x, y) && !sheet.Bounds().Grow(-1).Has(x, y) {
			w.Fix(x, y, sheet.At(x, y))
			stubs = append(stubs, canvas.Around(tilemap.Cell{X: x, Y: y}).Grow(borderCells+1))
		}
	}
	for x, y := range r.Cells() {
		if onPiece(x, y) && !slices.ContainsFunc(stubs, func(stub canvas.Rect) bool { return stub.Has(x, y) }) {
			w.Limit(x, y, offRoad)
		}
	}
}

// unpaved returns, for each tile, the same stack with bare ground in place of a road. Where the
// examples have no such stack it is bare ground alone.
func (p *Plane) unpaved(road *Network) []tilemap.Tile {
	ground, _ := p.Ground()
	paving := map[stack.Part]bool{}
	for t, is := range road.Paving {
		for _, part := range p.parts[t] {
			paving[part] = paving[part] || is
		}
	}
	into := make([]tilemap.Tile, len(p.Names))
	for t, parts := range p.parts {
		into[t] = tilemap.Tile(t)
		rest := slices.DeleteFunc(slices.Clone(parts), func(part stack.Part) bool { return paving[part] })
		if len(rest) == len(parts) {
			continue
		}
		var known bool
		into[t], known = p.Tile(stack.Name(append(rest, p.parts[ground]...)))
		if !known {
			into[t] = ground
		}
	}
	return into
}
