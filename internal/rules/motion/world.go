package motion

// Flags say what a cell is to the body.
type Flags uint32

// A cell with no flag is open.
const (
	Solid    Flags = 1 << iota
	Platform       // holds the body up from above, and lets it through otherwise
	NoDrop         // a platform that cannot be dropped through
	Deadly
	Ladder
	Water
	Spring
	Shaped // solid, a platform or deadly only in its Detail's parts
	Marked // its Detail gives something, or is a target
	Locked // solid only until the body has its Detail's lock bit
	Final  // a goal that ends the run

	// The rest are worked out by [World.Prepare].

	Sloped
	faceLeft // A face is a side that does not lie against another whole solid cell.
	faceRight
	faceTop
	faceBottom
	platformBeside // Arcade takes away a face that lies against a platform on the same layer.
	platformAbove
	platformBelow
)

// A Part is a piece of a cell. Its top runs straight from one side to the other.
type Part struct {
	Left, Right       int64
	TopLeft, TopRight int64
	Bottom            int64
}

// Sloped reports whether the part's top is not level.
func (p Part) Sloped() bool { return p.TopLeft != p.TopRight }

// Box returns the smallest box round the part.
func (p Part) Box() Box { return Box{p.Left, min(p.TopLeft, p.TopRight), p.Right, p.Bottom} }

// TopUnder returns the highest point of the part's top between two x coordinates.
func (p Part) TopUnder(left, right int64) int64 {
	if !p.Sloped() {
		return p.TopLeft
	}
	x := max(left, p.Left)
	if p.TopRight < p.TopLeft {
		x = min(right, p.Right)
	}
	if x == p.Right {
		return p.TopRight
	}
	const shift = 4 // keeps the product within 63 bits
	return p.TopLeft + (p.TopRight-p.TopLeft)*((x-p.Left)>>shift)/((p.Right-p.Left)>>shift)
}

// A Detail is what some cells have besides their flags.
type Detail struct {
	Parts   []Part // measured from the cell's top left corner
	Spring  int64  // the speed that it gives
	Gives   Inventory
	Lock    Inventory
	Targets []int32 // the goals, exits and collectables that it belongs to
}

// A Roof says what lies above a map.
type Roof uint8

// The roofs.
const (
	RisingWalls Roof = iota // a solid cell in the top row goes on upwards for ever
	Ceiling
	OpenSky
)

// A World is a level and the body that moves in it. Walls close its sides, and below it is death unless that row is solid.
// Once prepared it does not change, so goroutines may share it.
type World struct {
	Tuning
	Columns, Rows int

	// Cells and DetailOf have an entry for each cell at its [World.Index], with a row above the
	// map and one below it. Details[0] is empty.
	Cells    []Flags
	DetailOf []int32
	Details  []Detail

	// Keys and Locks are the bits of the counted keys and locks, of which any key opens any lock.
	Keys, Locks Inventory

	Any      Flags // all the flags that any cell has
	Steepest int64 // of the slopes, rounded up
}

// NewWorld returns an empty world. Fill its cells, and then call [World.Prepare].
func NewWorld(t Tuning, columns, rows int) *World {
	cells := columns * (rows + 2)
	return &World{
		Tuning: t, Columns: columns, Rows: rows,
		Cells: make([]Flags, cells), DetailOf: make([]int32, cells), Details: []Detail{{}},
	}
}

// Index returns where a cell is kept. All rows above the map share one row, and so do all below it.
func (w *World) Index(x, y int) int { return (min(max(y, -1), w.Rows)+1)*w.Columns + x }

// At returns the flags of any cell.
func (w *World) At(x, y int) Flags {
	if x < 0 || x >= w.Columns {
		return Solid
	}
	return w.Cells[w.Index(x, y)]
}

// Prepare adds the roof, and works out what follows from each cell's neighbours.
func (w *World) Prepare(roof Roof) {
	for x := range w.Columns {
		above := w.Index(x, -1)
		top := w.Index(x, 0)
		if roof == Ceiling {
			w.Cells[above] = Solid
		} else if roof == RisingWalls && w.Cells[top]&(Solid|Shaped) == Solid {
			w.Cells[above] = w.Cells[top] & (Solid | Locked)
			w.DetailOf[above] = w.DetailOf[top]
		}
	}
	for y := -1; y <= w.Rows; y++ {
		for x := range w.Columns {
			if i := w.Index(x, y); w.Cells[i] != 0 {
				w.Cells[i] |= w.facesOf(x, y) | w.slopeOf(i)
				w.Any |= w.Cells[i]
			}
		}
	}
}

func (w *World) facesOf(x, y int) Flags {
	here := w.At(x, y)
	if here&(Solid|Platform) == 0 {
		return 0
	}
	left, right := w.At(x-1, y), w.At(x+1, y)
	above, below := w.At(x, y-1), w.At(x, y+1)
	var found Flags
	for i, beside := range [4]Flags{left, right, above, below} {
		if beside&(Solid|Shaped|Locked) != Solid || here&Shaped != 0 {
			found |= faceLeft << i
		}
	}
	if x == 0 { // To Arcade, the outside of the map is empty.
		found |= faceLeft
	}
	if x == w.Columns-1 {
		found |= faceRight
	}
	for i, beside := range [3]Flags{left | right, above, below} {
		if beside&(Platform|Ladder|Shaped) == Platform && !w.DropThrough {
			found |= platformBeside << i
		}
	}
	return found
}

func (w *World) slopeOf(i int) (found Flags) {
	if w.Cells[i]&Shaped == 0 || w.Cells[i]&(Solid|Platform) == 0 {
		return 0
	}
	for _, p := range w.Details[w.DetailOf[i]].Parts {
		if p.Sloped() {
			width := p.Right - p.Left
			w.Steepest = max(w.Steepest, (Abs(p.TopRight-p.TopLeft)+width-1)/width)
			found = Sloped
		}
	}
	return found
}

// A Piece is a whole cell, or one part of a shaped cell, where it lies in the world.
type Piece struct {
	Part
	Flags  Flags
	Detail *Detail
}

var wholeCell = []Part{{Right: Tile, Bottom: Tile}}

// Each calls visit with the pieces of every cell that an area overlaps and that has one of the
// flags in mask. It goes row by row, as Arcade does. A lock that the inventory opens is not solid.
func (w *World) Each(area Box, mask Flags, has Inventory, visit func(Piece)) {
	first := max(0, CellOf(area.Left))
	last := min(w.Columns-1, CellOf(area.Right-1))
	for y := CellOf(area.Top); y <= CellOf(area.Bottom-1); y++ {
		row := w.Index(0, y)
		for x := first; x <= last; x++ {
			flags := w.Cells[row+x]
			if flags&mask == 0 {
				continue
			}
			detail := &w.Details[w.DetailOf[row+x]]
			if flags&Locked != 0 && has&detail.Lock != 0 {
				flags &^= Solid
			}
			parts := wholeCell
			if flags&Shaped != 0 {
				parts = detail.Parts
			}
			left, top := Units(x), Units(y)
			for _, p := range parts {
				placed := Part{p.Left + left, p.Right + left, p.TopLeft + top, p.TopRight + top, p.Bottom + top}
				visit(Piece{placed, flags, detail})
			}
		}
	}
}

// flagsIn returns the flags of all the cells that a box within the side walls overlaps.
func (w *World) flagsIn(area Box) (found Flags) {
	first, last := CellOf(area.Left), CellOf(area.Right-1)
	for y := CellOf(area.Top); y <= CellOf(area.Bottom-1); y++ {
		row := w.Index(0, y)
		for i := row + first; i <= row+last; i++ {
			found |= w.Cells[i]
		}
	}
	return found
}

// boxAgainst returns the box that a part is to a body: its top is the highest point under the body.
func (p Part) boxAgainst(body Box) Box {
	return Box{p.Left, p.TopUnder(body.Left, body.Right), p.Right, p.Bottom}
}

// Fits reports whether a body is between the side walls and overlaps nothing solid.
func (w *World) Fits(b *Body) bool {
	box := w.BoxOf(b)
	fits := box.Left >= 0 && box.Right <= Units(w.Columns)
	if !fits || w.flagsIn(box)&Solid == 0 {
		return fits
	}
	w.Each(box, Solid, b.Has, func(p Piece) {
		if p.Flags&Solid != 0 && box.Overlaps(p.Box()) && box.Overlaps(p.boxAgainst(box)) {
			fits = false
		}
	})
	return fits
}
