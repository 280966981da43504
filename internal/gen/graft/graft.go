// Package graft copies a patch of one map onto another without making a seam.
//
// A patch begins as a rectangle. Wherever its edge would put two cells side by side that may not
// be, the patch takes in the other cell too, until its whole edge is sound or it has grown too
// large. So a tree, a house or an object comes whole or not at all, and one that the patch cuts
// into goes whole. The work depends on the patch's size, and not on the number of tiles.
package graft

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Patch is a part of one sheet to be copied to another.
type Patch struct {
	From  *Sheet
	Shift tilemap.Cell // a cell is copied from its own place plus this; even along a hex stagger
	Seed  canvas.Rect  // the cells that are copied in any case
	Limit canvas.Rect  // the patch may not grow past this
	Most  int          // nor by more cells than this

	// Exact lets the patch end only where it agrees with the sheet on each layer, on one side of
	// the cut or the other. It then makes no edge that was not already in one or the other, so
	// a pair of tiles that the examples have once, by a slip, cannot spread.
	Exact bool
}

// A Grafter copies patches onto one sheet. It is for one goroutine.
type Grafter struct {
	*Seams
	Sheet *Sheet

	// Pins, if not nil, has the sheet's size. A cell that has its pinned tile keeps it.
	Pins *canvas.Canvas

	// Work counts the cells that were copied, whether or not they stayed.
	Work int64

	patch Patch
	order canvas.Order
	edges [2][]tilemap.Cell
	queue []tilemap.Cell // cells of the patch whose surroundings are yet to be checked
	taken []uint32       // for each cell, the turn in which it last joined a patch
	turn  uint32
	under []tilemap.Tile // for each cell of the patch, the tile that it covered
}

// New returns a grafter for a sheet.
func New(s *Seams, sheet *Sheet) *Grafter {
	return &Grafter{
		Seams: s,
		Sheet: sheet,
		order: canvas.OrderOf(s.Grid),
		edges: canvas.Edges(s.Grid),
		under: make([]tilemap.Tile, len(sheet.Cells)),
		taken: make([]uint32, len(sheet.Cells)),
	}
}

// Copy copies a patch and reports whether it could. If not, the sheet is as it was.
// Anything may lie beside a blank cell.
func (g *Grafter) Copy(p Patch) bool {
	source := p.From.Reach().Shift(tilemap.Cell{X: -p.Shift.X, Y: -p.Shift.Y})
	p.Limit = p.Limit.Clip(source).Clip(g.Sheet.Lap(p.Seed))
	p.Seed = p.Seed.Clip(g.Sheet.Reach())
	if p.Seed.Area() == 0 || !p.Limit.Holds(p.Seed) {
		g.Work++
		return false
	}
	p.Most += p.Seed.Area()
	g.patch = p
	g.turn++
	if g.turn == 0 {
		clear(g.taken)
		g.turn = 1
	}
	start := len(g.Sheet.Journal)
	if g.plant() && g.grow() {
		return true
	}
	g.Sheet.Undo(start)
	return false
}

// CopySeed is [Grafter.Copy] for a patch that is known to make no seam. It checks only that the source has the seed's cells.
func (g *Grafter) CopySeed(p Patch) bool {
	start := len(g.Sheet.Journal)
	g.Work += int64(p.Seed.Area())
	for x, y := range p.Seed.Cells() {
		c := p.From.Content(p.From.Index(x+p.Shift.X, y+p.Shift.Y))
		if c.Tile >= canvas.Blank {
			g.Sheet.Undo(start)
			return false
		}
		g.Sheet.Put(g.Sheet.Index(x, y), c)
	}
	return true
}

// plant copies the seed, and checks the windows that lie across its edge.
func (g *Grafter) plant() bool {
	seed := g.patch.Seed
	g.queue = g.queue[:0]
	for x, y := range seed.Cells() {
		if !g.take(x, y) {
			return false
		}
	}
	if len(g.queue) == 0 {
		return true
	}
	changed := canvas.Around(g.queue...)
	g.queue = g.queue[:0]
	for x, y := range seed.Rim() {
		if changed.Has(x, y) && !g.checkEdges(x, y) {
			return false
		}
	}
	sound := g.soundRound(seed)
	for _, shape := range g.Shapes {
		for x, y := range shape.placesOver(changed).Cells() {
			if !sound.Holds(shape.at(x, y)) && !g.checkWindow(shape, x, y) {
				return false
			}
		}
	}
	return true
}

// soundRound returns the rectangle round a seed in which the sheet is now just as the patch's source is. It goes on past each
// side on which both of them end.
func (g *Grafter) soundRound(seed canvas.Rect) canvas.Rect {
	own := g.Sheet.Bounds()
	source := g.patch.From.Bounds().Shift(canvas.Minus(tilemap.Cell{}, g.patch.Shift))
	if g.Sheet.Wrap != "" || g.patch.From.Wrap != "" {
		return seed
	}
	if seed.Y0 == own.Y0 && own.Y0 == source.Y0 {
		seed.Y0 -= canvas.Margin
	}
	if seed.Y1 == own.Y1 && own.Y1 == source.Y1 {
		seed.Y1 += canvas.Margin
	}
	return seed
}

// grow checks round each cell that has joined the patch and changed, which may add more.
func (g *Grafter) grow() bool {
	for i := 0; i < len(g.queue); i++ { //nolint:intrange // the queue grows
		at := g.queue[i]
		if !g.checkEdges(at.X, at.Y) {
			return false
		}
		for _, shape := range g.Shapes {
			for x, y := range shape.placesOver(canvas.Around(at)).Cells() {
				if !g.checkWindow(shape, x, y) {
					return false
				}
			}
		}
	}
	return true
}

// take adds a cell of the sheet to the patch, and reports whether that is allowed.
func (g *Grafter) take(x, y int) bool {
	p := &g.patch
	i := g.Sheet.Index(x, y)
	if g.taken[i] == g.turn {
		return true
	}
	if p.Most == 0 || !p.Limit.Has(x, y) {
		return false
	}
	p.Most--
	g.Work++
	g.taken[i] = g.turn
	was := g.Sheet.Content(i)
	now := p.From.Content(p.From.Index(x+p.Shift.X, y+p.Shift.Y))
	g.under[i] = was.Tile
	if now == was {
		return true
	}
	if now.Tile >= canvas.Blank || g.losesPin(i, was.Tile, now.Tile) || now.Mark != 0 && g.straddles(x, y, now.Mark) {
		return false
	}
	g.Sheet.Put(i, now)
	g.queue = append(g.queue, tilemap.Cell{X: x, Y: y})
	return true
}

// straddles reports whether a mark in a cell would put an object across a joined edge, where no editor could hold it.
func (g *Grafter) straddles(x, y int, mark Mark) bool {
	if g.Sheet.Wrap == "" {
		return false
	}
	at := g.Sheet.Fold(tilemap.Cell{X: x, Y: y})
	for d, step := range g.edges[g.order.Parity(x, y)] {
		if g.Joins[mark][d] != 0 && !g.Sheet.Bounds().Has(at.X+step.X, at.Y+step.Y) {
			return true
		}
	}
	return false
}

func (g *Grafter) losesPin(i int, was, now tilemap.Tile) bool {
	return g.Pins != nil && was != canvas.Blank && g.Pins.Cells[i] == was && now != was
}

// checkEdges takes in each neighbour of a cell that may not be parted from it.
func (g *Grafter) checkEdges(x, y int) bool {
	own := g.Sheet.Content(g.Sheet.Index(x, y))
	for d, step := range g.edges[g.order.Parity(x, y)] {
		i := g.Sheet.Index(x+step.X, y+step.Y)
		other := g.Sheet.Content(i)
		switch {
		case other.Tile == canvas.Blank || g.taken[i] == g.turn:
		case other.Tile == canvas.Outside:
			if !g.mayBorder(own, d) {
				return false
			}
		case g.continues(x+step.X, y+step.Y, other):
		case g.mayCut(own, other, d) && (!g.patch.Exact || g.agrees(x, y, step)):
		case !g.take(x+step.X, y+step.Y):
			return false
		}
	}
	return true
}

// continues reports whether a cell beside the patch has just what the patch's source has there.
// Then there is no cut.
func (g *Grafter) continues(x, y int, c Content) bool {
	p := &g.patch
	return p.From.Content(p.From.Index(x+p.Shift.X, y+p.Shift.Y)) == c
}

// Reached returns the cells that the latest patch grew into and changed, even if it then failed.
// The slice is valid until the next patch.
func (g *Grafter) Reached() []tilemap.Cell { return g.queue }

// agrees reports whether the patch and the sheet look the same, on each layer, in a cell of the
// patch or in the cell a step outside it.
func (g *Grafter) agrees(x, y int, step tilemap.Cell) bool {
	p := &g.patch
	i := g.Sheet.Index(x, y)
	inside, covered := g.Sheet.Cells[i], g.under[i]
	outside := g.Sheet.At(x+step.X, y+step.Y)
	left := p.From.At(x+step.X+p.Shift.X, y+step.Y+p.Shift.Y)
	if inside == covered || outside == left {
		return true
	}
	for layer, look := range g.Looks[inside] {
		sameInside := covered < canvas.Blank && g.Looks[covered][layer] == look
		if !sameInside && (left >= canvas.Blank || g.Looks[left][layer] != g.Looks[outside][layer]) {
			return false
		}
	}
	return true
}

func (s *Seams) mayBorder(c Content, direction int) bool {
	if c.Mark != 0 && s.Joins[c.Mark][direction] != 0 {
		return false
	}
	return s.Borders == nil || s.Borders[c.Tile]>>direction&1 != 0
}

func (s *Seams) mayCut(a, b Content, direction int) bool {
	if a.Mark != 0 || b.Mark != 0 {
		next := s.Joins[a.Mark][direction]
		back := s.Joins[b.Mark][s.Cuts.Opposite(direction)]
		if next != 0 && next != b.Mark || back != 0 && back != a.Mark {
			return false
		}
	}
	return s.Cuts.Has(a.Tile, b.Tile, direction)
}

// checkWindow takes in all of a window that holds what no sample does. That mends it, unless it
// lies partly off the map.
func (g *Grafter) checkWindow(shape *Shape, x, y int) bool {
	window := shape.at(x, y)
	inside := g.Sheet.Extent().Holds(window)
	if !inside && g.Borders == nil || shape.allows(g.Sheet.Canvas, x, y) {
		return true
	}
	for x, y := range window.Clip(g.Sheet.Extent()).Cells() {
		if !g.take(x, y) {
			return false
		}
	}
	return inside || shape.allows(g.Sheet.Canvas, x, y)
}
