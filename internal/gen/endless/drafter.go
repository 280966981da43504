package endless

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A drafter changes one rectangle of a lattice at a time. Only its memory and caches outlive that work.
type drafter struct {
	*lattice
	sheet   *graft.Sheet
	plain   *graft.Sheet // the pattern, as it lies under the sheet
	earlier *graft.Sheet // the sheet before a scene was pasted
	grafter *graft.Grafter
	solver

	// For joining.
	before, after labelling
	cells         []tilemap.Cell // of the piece that is being mended
	way           []tilemap.Cell
	strides       [2][]int32 // the lattice's steps, as distances in the sheet's Cells
	parities      []uint8    // for each of those

	// For erosion.
	queue    []int32        // the corners of the squares that it has yet to look at
	queued   []bool         // for each of the sheet's Cells
	movable  *canvas.Canvas // blank where the guide must stay as the sheet is
	remedies []remedy
	spare    []tilemap.Tile // the guide's Cells, to go back to

	corner  Point       // of the sheet
	area    canvas.Rect // the cells that may be changed: all but the gutter
	holds   []hold      // for each of the sheet's Cells
	rand    *rng.Stream
	factors []uint64 // may be nil

	at  Point       // the block
	own canvas.Rect // its core

	planned []canvas.Rect // the streets of the core and its neighbours
}

// A hold says what keeps a cell as it is.
type hold uint8

const (
	free       hold = iota
	later           // nothing, and a later pass will draw it again
	pinnedOpen      // it belongs to a place, and must be joined to the world
	pinnedClosed
)

func (h hold) pinned() bool { return h >= pinnedOpen }

func (l *lattice) newDrafter(width, height int) *drafter {
	d := &drafter{lattice: l, sheet: graft.NewSheet(canvas.New(width, height, canvas.Blank))}
	d.grafter = graft.New(&l.seams, d.sheet)
	d.plain = graft.NewSheet(canvas.New(width, height, canvas.Blank))
	d.area = d.sheet.Bounds().Grow(-gutter)
	d.queued = make([]bool, len(d.sheet.Cells))
	d.holds = make([]hold, len(d.sheet.Cells))
	d.parities = make([]uint8, len(d.sheet.Cells))
	order := canvas.OrderOf(l.Model.Grid)
	for x, y := range d.sheet.Bounds().Cells() {
		d.parities[d.sheet.Index(x, y)] = uint8(order.Parity(x, y))
	}
	for parity, steps := range l.steps {
		for _, step := range steps {
			d.strides[parity] = append(d.strides[parity], int32(step.Y*d.sheet.Stride+step.X))
		}
	}
	return d
}

// begin starts work on the sheet, which has been read from some corner.
func (d *drafter) begin(corner Point, random *rng.Stream) {
	d.corner = corner
	d.rand = random
	d.sheet.Commit()
	repeat(d.pattern, corner, d.plain.Canvas)
	clear(d.holds)
	for _, p := range d.Places[:len(d.settled)] {
		d.pin(p)
	}
}

func (d *drafter) result() overlay {
	return overlay{d.corner.plus(d.area.X0, d.area.Y0), d.sheet.Crop(d.area)}
}

// inStep returns the nearest shift from the sheet to a sample that keeps rooms and a stagger in step.
func (d *drafter) inStep(shift tilemap.Cell) tilemap.Cell {
	shift.X -= floorMod(int64(shift.X)-d.corner.X, d.Period.X)
	shift.Y -= floorMod(int64(shift.Y)-d.corner.Y, d.Period.Y)
	return shift
}

// favourite draws something at random. If there are factors it draws several, and picks one by the factors of its items.
func favourite[T any](d *drafter, draw func() T, items func(T) []int) T {
	const candidates = 16
	if d.factors == nil {
		return draw()
	}
	var drawn []T
	var weights []uint64
	for i := range candidates {
		drawn = append(drawn, draw())
		weights = append(weights, 1+factorOf(d.factors, items(drawn[i])))
	}
	return drawn[d.rand.Pick(weights)]
}

// neighbour returns where the sheet has the core that is some cores across and down from its own.
func (d *drafter) neighbour(x, y int) canvas.Rect {
	return d.own.Shift(d.cornerOfCore(Point{int64(x), int64(y)}).from(Point{}))
}
