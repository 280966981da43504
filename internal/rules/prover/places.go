package prover

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/tilemap"
)

const tile = motion.Tile

// A place is somewhere that the body can rest, and move about without risk: a level floor, one
// slope, or one cell of a ladder or of water.
type place struct {
	motion.Box // the positions, of the body's left side and feet, that belong to it
	stance     motion.Stance
	sloped     bool
	corners    [2]bool // whether the left and the right end of a floor are exposed corners of whole solid cells

	rest    motion.Point // a position in its middle
	hasRest bool         // whether the body fits there
}

func (p *place) isFloor() bool { return p.stance == motion.Grounded && !p.sloped }

func (p *place) across() span { return span{p.Left, p.Right} }

func (p *place) holds(b *motion.Body) bool {
	return p.stance == b.Stance && p.across().holds(b.X) && p.Top <= b.Y && b.Y <= p.Bottom
}

// An atlas holds a world's places, and finds those in an area.
type atlas struct {
	w      *motion.World
	places []place

	// The map is cut into blocks of one row, and each lists the places that reach into it.
	blocksAcross int
	latest       []int32 // for each block, one more than the index of its last listing
	listings     []listing
}

type listing struct{ place, earlier int32 }

const blockBits = 3 // A block is eight columns wide.

func newAtlas(w *motion.World, stopped func() bool) *atlas {
	a := &atlas{w: w, blocksAcross: w.Columns>>blockBits + 1}
	a.latest = make([]int32, a.blocksAcross*(w.Rows+maxBodyRows))
	for y := 0; y < w.Rows+maxBodyRows && !stopped(); y++ {
		if y <= w.Rows {
			a.addFloors(y)
		}
		if w.Any&motion.Sloped != 0 {
			a.addSlopes(y)
		}
		if w.Any&(motion.Ladder|motion.Water) != 0 && y < w.Rows {
			a.addHolds(y)
		}
	}
	return a
}

// maxBodyRows is the height of the tallest body, rounded up, and so of the blocks below the map.
const maxBodyRows = 9

// blocks returns the range of blocks that an area reaches into.
func (a *atlas) blocks(area motion.Box) (left, top, right, bottom int) {
	left = max(0, motion.CellOf(area.Left)) >> blockBits
	right = min(a.blocksAcross-1, motion.CellOf(area.Right)>>blockBits)
	top = max(0, motion.CellOf(area.Top))
	bottom = min(a.w.Rows+maxBodyRows-1, motion.CellOf(area.Bottom))
	return left, top, right, bottom
}

func (a *atlas) add(p place) {
	left, top, right, bottom := a.blocks(p.Box)
	for y := top; y <= bottom; y++ {
		for block := y*a.blocksAcross + left; block <= y*a.blocksAcross+right; block++ {
			a.listings = append(a.listings, listing{int32(len(a.places)), a.latest[block]})
			a.latest[block] = int32(len(a.listings))
		}
	}
	a.places = append(a.places, p)
}

// each calls visit with every place that has a position in an area, perhaps more than once.
func (a *atlas) each(area motion.Box, visit func(id int32, p *place)) {
	left, top, right, bottom := a.blocks(area)
	for y := top; y <= bottom; y++ {
		for block := y*a.blocksAcross + left; block <= y*a.blocksAcross+right; block++ {
			for i := a.latest[block]; i > 0; i = a.listings[i-1].earlier {
				id := a.listings[i-1].place
				if p := &a.places[id]; p.Grown(1, 1).Overlaps(area) {
					visit(id, p)
				}
			}
		}
	}
}

const nowhere int32 = -1

// placeOf returns the place that a body rests in, or nowhere.
func (a *atlas) placeOf(b *motion.Body) int32 {
	found := nowhere
	a.each(motion.Box{Left: b.X, Top: b.Y, Right: b.X, Bottom: b.Y}, func(id int32, p *place) {
		if p.holds(b) && (found == nowhere || p.isFloor()) {
			found = id
		}
	})
	return found
}

// over returns the positions at which the body and a box share some columns.
func (a *atlas) over(box motion.Box) span { return span{box.Left - a.w.Width + 1, box.Right - 1} }

// inside returns the positions between the side walls.
func (a *atlas) inside() span { return span{0, motion.Units(a.w.Columns) - a.w.Width} }

func (a *atlas) row(y int) motion.Box {
	return motion.Box{Top: motion.Units(y), Right: motion.Units(a.w.Columns), Bottom: motion.Units(y + 1)}
}

// addFloors adds the level floors whose surface lies in a row.
func (a *atlas) addFloors(y int) {
	var heights []int64
	a.w.Each(a.row(y), motion.Solid|motion.Platform, 0, func(p motion.Piece) {
		if !p.Sloped() && !slices.Contains(heights, p.TopLeft) {
			heights = append(heights, p.TopLeft)
		}
	})
	for _, feet := range heights {
		floors, cuts := a.floorsAt(feet)
		for _, floor := range floors {
			for ; len(cuts) > 0 && cuts[0] <= floor.to; cuts = cuts[1:] {
				if cuts[0] > floor.from {
					a.addFloor(span{floor.from, cuts[0] - 1}, feet)
					floor.from = cuts[0]
				}
			}
			a.addFloor(floor, feet)
		}
	}
}

func (a *atlas) addFloor(s span, feet int64) {
	a.add(place{
		corners: [2]bool{a.isCorner(s.from-1+a.w.Width, feet, -1), a.isCorner(s.to+1, feet, 1)},
		Box:     motion.Box{Left: s.from, Top: feet, Right: s.to, Bottom: feet},
		stance:  motion.Grounded, rest: motion.Point{X: (s.from + s.to) / 2, Y: feet}, hasRest: true,
	})
}

// isCorner reports whether a point is the top corner of a whole solid cell that has nothing on one side.
func (a *atlas) isCorner(x, y int64, side int) bool {
	const holding = motion.Solid | motion.Platform | motion.Shaped | motion.Locked
	column, row := motion.CellOf(x), motion.CellOf(y)
	inner, outer := column-max(side, 0), column+min(side, 0)
	return x%tile == 0 && y%tile == 0 && a.w.At(inner, row)&holding == motion.Solid && a.w.At(outer, row)&holding == 0
}

// unrestful is the flags of the cells that a body cannot stay in touch with.
const unrestful = motion.Deadly | motion.Final | motion.Spring

// floorsAt returns where the body can stand with its feet at some height, if every lock may be open
// or shut. It also returns, in order, where a floor must be cut because a key or a lock begins or ends.
func (a *atlas) floorsAt(feet int64) (floors spans, cuts []int64) {
	var held, barred spans
	body := motion.Box{Top: feet - a.w.Height, Right: motion.Units(a.w.Columns), Bottom: feet}
	area := body
	area.Bottom++
	a.w.Each(area, motion.Solid|motion.Platform|motion.Marked|unrestful, 0, func(p motion.Piece) {
		box := p.Box()
		overlaps := box.Overlaps(body)
		holds := p.Flags&(motion.Solid|motion.Platform) != 0 && box.Top == feet && !p.Sloped()
		if !overlaps && !holds {
			return
		}
		over := a.over(box)
		switch {
		case p.Flags&unrestful != 0 && (overlaps || p.Flags&(motion.Solid|motion.Deadly) != 0):
			barred = barred.add(over)
		case overlaps && p.Flags&(motion.Solid|motion.Locked) == motion.Solid:
			barred = barred.add(over)
		case holds:
			held = held.add(over.within(a.inside()))
		}
		if p.Flags&motion.Locked != 0 || p.Flags&motion.Marked != 0 && p.Detail.Gives != 0 {
			cuts = append(cuts, over.from, over.to+1)
		}
	})
	slices.Sort(cuts)
	return held.minus(nil, barred), cuts
}

// addSlopes adds a place for each slope in a row.
func (a *atlas) addSlopes(y int) {
	a.w.Each(a.row(y), motion.Sloped, 0, func(p motion.Piece) {
		if !p.Sloped() || p.Flags&motion.Deadly != 0 {
			return
		}
		over := a.over(p.Box()).within(a.inside())
		x := (p.Left + p.Right) / 2
		if p.TopRight < p.TopLeft {
			x -= a.w.Width
		}
		x = min(max(x, over.from), over.to)
		slope := place{stance: motion.Grounded, sloped: true, rest: motion.Point{X: x, Y: p.TopUnder(x, x+a.w.Width)}}
		slope.Box = motion.Box{Left: over.from, Top: p.Box().Top, Right: over.to, Bottom: max(p.TopLeft, p.TopRight)}
		slope.hasRest = a.fits(slope.rest)
		a.add(slope)
	})
}

func (a *atlas) fits(at motion.Point) bool {
	return a.w.Fits(&motion.Body{X: at.X, Y: at.Y, Has: ^motion.Inventory(0)})
}

// addHolds adds a place for each cell of a row in which the feet can be while the body is on a
// ladder, and for each in which its middle can be while it swims.
func (a *atlas) addHolds(y int) {
	w := a.w
	for x := range w.Columns {
		here := w.At(x, y)
		if here&(motion.Solid|motion.Shaped|motion.Locked) == motion.Solid {
			continue
		}
		cell := motion.Box{Left: motion.Units(x) - w.Width/2, Top: motion.Units(y)}
		cell.Right = cell.Left + tile - 1
		cell.Bottom = cell.Top + tile - 1
		middle := cell.Left + tile/2
		if w.OnLadder(middle, cell.Top+1) || here&motion.Ladder != 0 {
			a.addHold(cell, 1, motion.Climbing)
		}
		if here&motion.Water != 0 {
			a.addHold(cell, w.Height/2, motion.Swimming)
		}
	}
}

// addHold adds the place whose feet are some way below a cell. It rests as near its middle as it fits.
func (a *atlas) addHold(box motion.Box, below int64, stance motion.Stance) {
	box.Top += below
	box.Bottom += below
	hold := place{Box: box, stance: stance}
	for _, down := range []int64{4, 2, 6, 1, 7} {
		for _, across := range []int64{4, 2, 6, 1, 7} {
			at := motion.Point{X: box.Left + across*tile/8, Y: box.Top + down*tile/8}
			if !hold.hasRest && a.fits(at) && (stance == motion.Swimming || a.w.OnLadder(at.X, at.Y)) {
				hold.rest = at
				hold.hasRest = true
			}
		}
	}
	a.add(hold)
}

// CellOf returns the cell that stands for a body's position: the one that holds the middle of its feet.
func CellOf(w *motion.World, at motion.Point) tilemap.Cell {
	return tilemap.Cell{X: motion.CellOf(at.X + w.Width/2), Y: motion.CellOf(at.Y - min(w.Height, tile)/2)}
}

// cellsOf returns the cells of a place, from left to right. A floor's are those above it.
func (a *atlas) cellsOf(p *place) []tilemap.Cell {
	if !p.isFloor() {
		return []tilemap.Cell{CellOf(a.w, motion.Point{X: (p.Left + p.Right) / 2, Y: (p.Top + p.Bottom) / 2})}
	}
	middle := CellOf(a.w, p.rest)
	first := min(middle.X, motion.CellOf(p.Left+a.w.Width-1))
	last := max(middle.X, motion.CellOf(p.Right))
	cells := make([]tilemap.Cell, 0, last-first+1)
	for x := first; x <= last; x++ {
		cells = append(cells, tilemap.Cell{X: x, Y: middle.Y})
	}
	return cells
}
