package endless

import (
	"context"
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// A lattice is a world that fills the plane. It is cut into cores, which have nothing to do with the
// chunks, and each core belongs to one of four passes:
//
//	0 1 0 1
//	2 3 2 3
//
// A block is a core and all within reach of it. Two blocks of one pass have a gutter between them,
// which both may read and neither changes. So a block needs only its neighbours of earlier passes.
type lattice struct {
	*World
	*stock
	core, reach tilemap.Cell // the size of a core, and how far its block goes beyond it

	pattern *canvas.Canvas // what the world repeats before the first pass
	settled []overlay      // the places, and what makes them fit that pattern

	edges [2][]tilemap.Cell // to the cells that share an edge with one of each parity
	steps [2][]tilemap.Cell // and to those that a walker can go to
	seams graft.Seams

	// For the solver.
	levels       []*constraint.Rules // the most demanding first
	cuts         *constraint.Rules   // the pairs between which a patch may end
	usable       *constraint.Group   // the tiles that may be drawn
	open, closed *constraint.Group

	// For examples with few tiles.
	sites     [][]site // for each tile
	filler    tilemap.Tile
	squares   *squares // that erosion keeps to; may be nil
	junctions *squares // of 3×3 cells, for ways; may be nil

	// For the rest.
	pieces    []piece // props and objects, the largest first
	rooms     []piece
	landscape []site
	road      *road // may be nil

	hasDoorways bool // the walls between the rooms' doors have been opened

	blocks   cache[Point, overlay]
	drafters sync.Pool
}

// gutter is wide enough that no window of a seam's shapes holds cells of two blocks.
const gutter = 4

// The sides that a core may have, unless it is of whole rooms.
const leastCore, mostCore = 22, 70

func newLattice(ctx context.Context, w *World) (*lattice, error) {
	l := &lattice{World: w, stock: w.stock, seams: w.stock.Seams}
	l.seams.Borders = nil
	l.edges = canvas.Edges(l.Model.Grid)
	for parity := range l.steps {
		from := tilemap.Cell{X: parity, Y: parity}
		for _, to := range l.Model.Grid.Neighbors(from) {
			l.steps[parity] = append(l.steps[parity], canvas.Minus(to, from))
		}
		if l.Model.Grid == tilemap.Square8 { // a diagonal never passes a closed corner, so it joins nothing more
			l.steps[parity] = l.steps[parity][:4]
		}
	}
	steps := []func(context.Context) error{
		l.chooseLevels, l.findPattern, l.cutPieces, l.findRoad, l.listLandscape, l.chooseCore, l.chooseMethod, l.settlePlaces,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// chooseCore makes a core large enough for the props. Its side is not a factor or a multiple of a
// chunk's, so that the seams of chunks fall on every part of a core alike.
func (l *lattice) chooseCore(context.Context) error {
	want := tilemap.Cell{X: leastCore, Y: leastCore}
	for _, p := range l.pieces {
		want.X = min(max(want.X, p.box.Width()+gutter+2), mostCore)
		want.Y = min(max(want.Y, p.box.Height()+gutter+2), mostCore)
	}
	if len(l.landscape) > 0 {
		want = tilemap.Cell{X: max(want.X, mostScene+10), Y: max(want.Y, mostScene+10)}
	}
	if l.road != nil {
		want = tilemap.Cell{X: max(want.X, l.road.spacing), Y: max(want.Y, l.road.spacing)}
	}
	side := func(want, period, chunk int) int {
		if period > 2 {
			return period * max(3, (want+period-1)/period)
		}
		for want += want % 2; chunk%want == 0 || want%chunk == 0 && chunk > 2; {
			want += 2
		}
		return want
	}
	l.core = tilemap.Cell{X: side(want.X, l.Period.X, l.Width), Y: side(want.Y, l.Period.Y, l.Height)}
	l.reach = tilemap.Cell{X: (l.core.X - gutter) / 2 &^ 1, Y: (l.core.Y - gutter) / 2 &^ 1}
	if l.solves() {
		l.reach = tilemap.Cell{X: min(l.reach.X, want.X/2-4) &^ 1, Y: min(l.reach.Y, want.Y/2-4) &^ 1}
	}
	l.blocks.size = l.Cache * (1 + l.Width*l.Height/(l.core.X*l.core.Y))
	return nil
}

// solves reports whether cores are drawn cell by cell. Otherwise they are only furnished with patches.
func (l *lattice) solves() bool { return (len(l.Names) <= fewTiles || l.kinds != nil) && !l.hasRooms }

// fewTiles is the most among which the solver draws good shapes.
const fewTiles = 16

const passes = 4

func passOf(block Point) int { return int(block.X&1 + 2*(block.Y&1)) }

func (l *lattice) read(ctx context.Context, corner Point, into *graft.Sheet) error {
	return l.readBefore(ctx, passes, corner, into)
}

// readBefore fills a sheet with the world as it is before some pass.
func (l *lattice) readBefore(ctx context.Context, end int, corner Point, into *graft.Sheet) error {
	repeat(l.pattern, corner, into.Canvas)
	clear(into.Marks)
	for _, o := range l.settled {
		o.copyTo(corner, into)
	}
	if end == 0 {
		return ctx.Err()
	}
	first := l.coreAt(corner.plus(-l.reach.X, -l.reach.Y))
	last := l.coreAt(corner.plus(into.Width-1+l.reach.X, into.Height-1+l.reach.Y))
	for pass := range end {
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				at := Point{x, y}
				if passOf(at) != pass {
					continue
				}
				block, err := l.blocks.get(at, func() (overlay, error) { return l.drawBlock(ctx, at) })
				if err != nil {
					return err
				}
				block.copyTo(corner, into)
			}
		}
	}
	return ctx.Err()
}

func (l *lattice) coreAt(cell Point) Point {
	return Point{floorDiv(cell.X, l.core.X), floorDiv(cell.Y, l.core.Y)}
}

func (l *lattice) cornerOfCore(at Point) Point {
	return Point{at.X * int64(l.core.X), at.Y * int64(l.core.Y)}
}

// drawBlock works out one block. Whatever it fails at, it leaves as it was.
func (l *lattice) drawBlock(ctx context.Context, at Point) (overlay, error) {
	margin := tilemap.Cell{X: l.reach.X + gutter, Y: l.reach.Y + gutter}
	d, ok := l.drafters.Get().(*drafter)
	if !ok {
		d = l.newDrafter(l.core.X+2*margin.X, l.core.Y+2*margin.Y)
	}
	defer l.drafters.Put(d)
	corner := l.cornerOfCore(at).plus(-margin.X, -margin.Y)
	if err := l.readBefore(ctx, passOf(at), corner, d.sheet); err != nil {
		return overlay{}, err
	}
	d.begin(corner, at.stream(l.Seed, "block"))
	d.at = at
	d.own = canvas.Rect{X1: l.core.X, Y1: l.core.Y}.Shift(margin)
	d.factors = l.factorsAt(corner.plus(d.sheet.Width/2, d.sheet.Height/2))
	if l.solves() {
		d.redraw(ctx)
	}
	d.pave(ctx)
	d.placeRooms()
	d.plantPieces(ctx, true)
	d.pasteScenes(ctx)
	d.plantPieces(ctx, false)
	return d.result(), ctx.Err()
}

// variety returns how many different tiles a block has, or less than enough if it has under two thirds as much on its ground as
// the examples have. With few tiles in all, any number is enough.
func (l *lattice) variety(ctx context.Context) (int, error) {
	if !l.rich() || l.hasRooms {
		return enoughVariety, nil
	}
	block, err := l.drawBlock(ctx, Point{1 << 40, 1 << 40}) // of the first pass, and beyond every place
	if err != nil {
		return 0, err
	}
	tiles := block.sheet.Read(nil, block.sheet.Bounds())
	var theirs []tilemap.Tile
	for _, sample := range l.kin {
		theirs = l.Samples[sample].Read(theirs, l.sceneBounds(sample))
	}
	fullness := int64(l.furnished(tiles)) * int64(len(theirs)) * (3 * enoughVariety / 2) / int64(l.core.X*l.core.Y)
	fullness /= int64(1 + l.furnished(theirs))
	slices.Sort(tiles)
	return min(len(slices.Compact(tiles)), int(fullness)), nil
}

// furnished counts the tiles that are not plain ground.
func (l *lattice) furnished(tiles []tilemap.Tile) (n int) {
	for _, t := range tiles {
		if t < canvas.Blank && !l.LookAlike(t, l.pattern.At(0, 0)) {
			n++
		}
	}
	return n
}
