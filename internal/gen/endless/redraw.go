package endless

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file draws a core afresh, following a mosaic of parts of the examples.

// draftsPerLevel is how often a core is drawn under some rules before looser ones are tried.
const draftsPerLevel = 6

// redraw draws the core again, and joins up what it has drawn. Each draft takes in more of what is
// round the core.
func (d *drafter) redraw(ctx context.Context) {
	d.markLater()
	if d.Joined {
		d.label(&d.before, d.sheet.Bounds())
	}
	for _, rules := range d.levels {
		for draft := 0; draft < draftsPerLevel && ctx.Err() == nil; draft++ {
			r := d.own.Grow(d.overlap() + draft).Clip(d.area)
			drawn := d.solve(ctx, rules, r, d.newMosaic(r).choose, nil)
			if drawn && (!d.Joined || d.join(ctx, rules)) {
				d.sheet.Commit()
				return
			}
			d.sheet.Undo(0)
		}
	}
}

// markLater marks the cores of later passes. If every block must occur in the examples, it marks none,
// since the world has to be sound whether or not those passes succeed.
func (d *drafter) markLater() {
	for across, down := range (canvas.Rect{X0: -1, Y0: -1, X1: 2, Y1: 2}).Cells() {
		if d.Blocks || passOf(d.at.plus(across, down)) <= passOf(d.at) {
			continue
		}
		for x, y := range d.neighbour(across, down).Clip(d.sheet.Bounds()).Cells() {
			i := d.sheet.Index(x, y)
			d.holds[i] = max(d.holds[i], later)
		}
	}
}

// overlap returns how far a first draft goes beyond the core. Unless any tile may lie beside the pattern,
// the cells along the edge have to lead back to it, and these should fall where they are drawn again.
func (d *drafter) overlap() int {
	for direction := range d.Allowed.Directions {
		for t, usable := range d.usable.Has {
			if d.Blocks || usable && !d.Allowed.Has(d.pattern.At(0, 0), tilemap.Tile(t), direction) {
				return 3
			}
		}
	}
	return 0
}

// A guide is a part of a sample for the solver to follow. A cell follows its own place plus the shift.
type guide struct {
	sheet *graft.Sheet
	shift tilemap.Cell
}

// A mosaic has a guide for each cell. They change along the lines of a grid, whose rows are offset as bricks are.
type mosaic struct {
	*drafter
	corner  tilemap.Cell
	offsets []int
	guides  [][]guide // for each row
}

// brick is the side of the part that one guide leads.
const brick = 11

func (d *drafter) newMosaic(r canvas.Rect) *mosaic {
	m := &mosaic{drafter: d, corner: tilemap.Cell{X: r.X0, Y: r.Y0 - d.rand.Intn(brick)}}
	for y := m.corner.Y; y < r.Y1; y += brick {
		offset := d.rand.Intn(brick)
		var row []guide
		for x := r.X0 - offset; x < r.X1; x += brick {
			row = append(row, d.chooseGuide(canvas.Rect{X0: x, Y0: y, X1: x + brick, Y1: y + brick}.Clip(r)))
		}
		m.offsets = append(m.offsets, offset)
		m.guides = append(m.guides, row)
	}
	return m
}

// chooseGuide picks a guide for a part of the sheet, from inside an example's border. The factors make some likelier.
func (d *drafter) chooseGuide(part canvas.Rect) guide {
	candidates := 1
	if d.factors != nil {
		candidates = 16
	}
	var guides []guide
	var weights []uint64
	for range candidates {
		sample := d.kin[d.rand.Intn(len(d.kin))]
		corners := d.inner[sample]
		corners.X1 = max(corners.X0+1, corners.X1-part.Width()+1)
		corners.Y1 = max(corners.Y0+1, corners.Y1-part.Height()+1)
		g := guide{d.Samples[sample], minus(cellIn(d.rand, corners), cornerOf(part))}
		g.shift.X -= floorMod(int64(g.shift.X), d.Period.X)
		g.shift.Y -= floorMod(int64(g.shift.Y), d.Period.Y)
		if d.factors == nil {
			return g
		}
		tiles := slices.DeleteFunc(d.itemsIn(g.sheet, part.Shift(g.shift)), func(item int) bool { return item >= len(d.Names) })
		guides = append(guides, g)
		weights = append(weights, 1+factorOf(d.factors, tiles))
	}
	return guides[d.rand.Pick(weights)]
}

// choose follows the guide where it can. It strays from a tile as far as another that fits has a greater factor.
func (m *mosaic) choose(x, y int, options []uint64) tilemap.Tile {
	row := (y - m.corner.Y) / brick
	g := m.guides[row][(x-m.corner.X+m.offsets[row])/brick]
	if !g.sheet.Bounds().Has(x+g.shift.X, y+g.shift.Y) {
		return m.byChain(x, y, options)
	}
	tile := g.sheet.At(x+g.shift.X, y+g.shift.Y)
	if !constraint.Offers(options, tile) || m.strays(tile, options) {
		return m.byChain(x, y, options)
	}
	return tile
}

func (m *mosaic) strays(from tilemap.Tile, options []uint64) bool {
	if m.factors == nil {
		return false
	}
	var most uint64 = 1
	m.tiles = constraint.AppendTiles(m.tiles[:0], options)
	for _, t := range m.tiles {
		most = max(most, m.factors[t])
	}
	return m.rand.Below(most) >= m.factors[from]
}
