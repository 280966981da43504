package endless

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Point is a cell of a world, or the number of a block. An int is too small for it on some CPUs.
type Point struct{ X, Y int64 }

func (p Point) plus(x, y int) Point { return Point{p.X + int64(x), p.Y + int64(y)} }

// from returns where p lies as seen from a corner. A long way is shortened, so that it fits an int.
func (p Point) from(corner Point) tilemap.Cell {
	const far = 1 << 28
	return tilemap.Cell{X: int(min(max(p.X-corner.X, -far), far)), Y: int(min(max(p.Y-corner.Y, -far), far))}
}

// stream returns the random stream of a point for some purpose.
func (p Point) stream(seed uint64, purpose string) *rng.Stream {
	for _, coordinate := range []int64{p.X, p.Y} {
		seed = rng.New(rng.New(seed, purpose, 0).Uint64()^uint64(coordinate), "", 0).Uint64()
	}
	return rng.New(seed, purpose, 1)
}

// floorDiv divides, and rounds down for negative numbers too.
func floorDiv(a int64, b int) int64 { return (a - int64(floorMod(a, b))) / int64(b) }

func floorMod(a int64, b int) int { return int((a%int64(b) + int64(b)) % int64(b)) }

func cornerOf(r canvas.Rect) tilemap.Cell { return tilemap.Cell{X: r.X0, Y: r.Y0} }

func middleOf(r canvas.Rect) tilemap.Cell {
	return tilemap.Cell{X: (r.X0 + r.X1) / 2, Y: (r.Y0 + r.Y1) / 2}
}

func cellIn(random *rng.Stream, r canvas.Rect) tilemap.Cell {
	return tilemap.Cell{X: r.X0 + random.Intn(r.Width()), Y: r.Y0 + random.Intn(r.Height())}
}

// An overlay is a rectangle of a world's cells. It does not change once made.
type overlay struct {
	corner Point
	sheet  *graft.Sheet
}

// copyTo copies as much of it as lies on a sheet that begins at some corner.
func (o overlay) copyTo(corner Point, into *graft.Sheet) {
	at := o.corner.from(corner)
	shared := o.sheet.Bounds().Shift(at).Clip(into.Bounds())
	for y := shared.Y0; y < shared.Y1; y++ {
		from := o.sheet.Index(shared.X0-at.X, y-at.Y)
		to := into.Index(shared.X0, y)
		copy(into.Cells[to:], o.sheet.Cells[from:][:shared.Width()])
		copy(into.Marks[to:], o.sheet.Marks[from:][:shared.Width()])
	}
}
