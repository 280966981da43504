// Package physics moves a platformer's player whose jump is given in tiles, and works out where it
// can get. Package motion does the same for a game's own movement.
//
// [Tuning.Step] is the physics, a frame at a time and in integers. A fixed
// repertoire of manoeuvres is run through it once, and the cells that each one
// sweeps are kept in a tree of [Moves]. A level is then explored by testing
// cells against that tree, so every move found can be played back in the physics.
package physics

// Lengths are in units of which a tile has Tile. Speeds are per frame.
const (
	Tile      = 4096
	pixel     = Tile / 16
	halfWidth = 4 * pixel
	height    = 13 * pixel
	jumpPush  = 7 // frames after the first in which a held button still pushes
)

// Flags say what a cell is to the body.
type Flags uint8

// A cell with no flag is open.
const (
	Solid    Flags = 1 << iota
	Deadly         // to enter
	Platform       // holds the body up from above, and lets it through otherwise
	Ladder         // can be held on to; its top is a platform
	Goal
)

// A World says what is in each cell.
type World func(x, y int) Flags

func (f Flags) open() bool { return f&(Solid|Deadly) == 0 }

// holds reports whether a cell stops a body that falls on it from the one above.
func holds(cell, above Flags) bool {
	return cell&(Solid|Platform) != 0 || cell&Ladder != 0 && above&Ladder == 0
}

// A Tuning holds the strengths of a body.
type Tuning struct {
	run, push, gravity int
}

// mario is a running player in the Mario AI Framework: it rises 4.16 tiles.
var mario = Tuning{run: pixel * 12 / 10, push: pixel*19/10 + 1, gravity: 3 * pixel}

// Input is the buttons that are down in one frame.
type Input struct {
	Run   int // -1 for left, 1 for right
	Climb int // -1 for up, 1 for down
	Jump  bool

	// Grab, if set, says which cells of a ladder the player means to hold on to.
	// The foot of such a cell is a floor.
	Grab func(x, y int) bool
}

// A Body is the player. X is its middle and Y the soles of its feet.
type Body struct {
	X, Y, VX, VY int
	Resting      bool // on a floor or a ladder
	push         int  // frames for which the jump can still push
	jumpHeld     bool // the jump button was down in the last frame
}

// Stand returns a body at rest in the middle of a cell.
func Stand(x, y int) Body { return Body{X: x*Tile + Tile/2, Y: (y + 1) * Tile, Resting: true} }

func cellOf(units int) int { return units >> 12 }

// Cell returns the cell that holds the body's middle.
func (b Body) Cell() (x, y int) { return cellOf(b.X), cellOf(b.Y - height/2) }

// Columns returns the first and last column that the body overlaps.
func (b Body) Columns() (first, last int) {
	return cellOf(b.X - halfWidth), cellOf(b.X + halfWidth - 1)
}

// Rows returns the first and last row that the body overlaps.
func (b Body) Rows() (first, last int) { return cellOf(b.Y - height), cellOf(b.Y - 1) }

// Step returns the body one frame later. It moves sideways and then up or down,
// a cell at a time, so it never passes through a solid or between two that
// touch at a corner. Deadly cells do not stop it, so the caller must test for them.
func (t Tuning) Step(b Body, in Input, w World) Body {
	b.VX = t.accelerate(b.VX, in.Run)
	switch {
	case !in.Jump:
		b.push = 0
	case b.Resting && !b.jumpHeld:
		b.VY, b.push = -jumpPush*t.push, jumpPush
	case b.push > 0:
		b.VY = -b.push * t.push
		b.push--
	}
	b.jumpHeld = in.Jump
	b.slide(w)
	if b.Resting && b.VY == 0 && in.Climb != 0 && b.climb(in.Climb, w) {
		b.VX = drag(b.VX)
		return b
	}
	if b.VY < 0 {
		b.rise(w)
	} else {
		b.fall(w, in.Grab)
	}
	b.VX = drag(b.VX)
	if !b.Resting {
		b.VY = b.VY*85/100 + t.gravity
	}
	return b
}

func (t Tuning) accelerate(vx, run int) int {
	vx += run * t.run
	if max(vx, -vx) < t.run*5/12 {
		return 0
	}
	return vx
}

func drag(vx int) int { return vx * 89 / 100 }

func (b *Body) slide(w World) {
	top, bottom := b.Rows()
	left, right := b.Columns()
	wall := func(x int) bool { return (w(x, top)|w(x, bottom))&Solid != 0 }
	b.X += b.VX
	newLeft, newRight := b.Columns()
	for x := right + 1; x <= newRight; x++ {
		if wall(x) {
			b.X, b.VX = x*Tile-halfWidth, 0
			return
		}
	}
	for x := left - 1; x >= newLeft; x-- {
		if wall(x) {
			b.X, b.VX = (x+1)*Tile+halfWidth, 0
			return
		}
	}
}

func (b *Body) rise(w World) {
	left, right := b.Columns()
	top, _ := b.Rows()
	b.Y += b.VY
	b.Resting = false
	for y := top - 1; y >= cellOf(b.Y-height); y-- {
		if (w(left, y)|w(right, y))&Solid != 0 {
			b.Y = (y+1)*Tile + height
			b.VY = 0
			b.push = 0
			return
		}
	}
}

func (b *Body) fall(w World, grab func(x, y int) bool) {
	left, right := b.Columns()
	_, bottom := b.Rows()
	stops := func(x, y int) bool {
		here := w(x, y)
		return holds(w(x, y+1), here) || here&Ladder != 0 && grab != nil && grab(x, y)
	}
	b.Y += b.VY
	b.Resting = false
	for y := bottom; (y+1)*Tile <= b.Y; y++ {
		if stops(left, y) || stops(right, y) {
			b.Y = (y + 1) * Tile
			b.VY = 0
			b.Resting = true
			return
		}
	}
}

// climb moves a resting body one cell along a ladder, if it can go that way.
func (b *Body) climb(dy int, w World) bool {
	x, y := b.Cell()
	if !canClimb(w(x, y), w(x, y+dy), dy) {
		return false
	}
	b.X = x*Tile + Tile/2
	b.Y += dy * Tile
	b.VX = 0
	return true
}

// canClimb reports whether a ladder leads from one cell to the next above or below.
func canClimb(from, to Flags, dy int) bool {
	if dy < 0 {
		return from&Ladder != 0 && to.open()
	}
	return to&Ladder != 0 && to.open()
}
