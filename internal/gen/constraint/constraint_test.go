package constraint_test

import (
	"context"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A puzzle is a random sample, its rules, and pins on a map that is small enough to fill in every way.
type puzzle struct {
	grid   tilemap.Grid
	used   []tilemap.Tile
	sample *canvas.Canvas
	rules  *constraint.Rules
	pins   *canvas.Canvas
	random *rng.Stream
}

// newPuzzle alternates between pairs and blocks, and between sets that fit in a word and sets that do not.
func newPuzzle(t *testing.T, seed int) puzzle {
	t.Helper()
	p := puzzle{grid: testkit.Grids[seed%6], random: rng.New(0, "puzzle", seed), pins: canvas.New(3, 2, canvas.Blank)}
	blocks := seed/6%2 == 1
	tiles := []int{3, 70, 200}[seed/12%3]
	side := 2 + seed%2
	p.used = []tilemap.Tile{0, tilemap.Tile(tiles - 1), 1}
	if blocks {
		p.used = p.used[:2]
		p.pins = canvas.New(4, 3, canvas.Blank)
		side = []int{5, 14}[seed/36%2]
	}
	p.sample = canvas.New(side, side, 0)
	for x, y := range p.sample.Bounds().Cells() {
		p.sample.Set(x, y, p.used[p.random.Intn(len(p.used))])
	}
	for x, y := range p.pins.Bounds().Cells() {
		if p.random.Intn(3) == 0 {
			p.pins.Set(x, y, p.used[p.random.Intn(len(p.used))])
		}
	}
	pairs := canvas.NewPairs(p.grid, tiles)
	eachPair(p.sample, p.grid, func(a, b tilemap.Tile, d int) { pairs.Add(a, b, d) })
	p.rules = constraint.Pairs([]*canvas.Canvas{p.sample}, p.grid, pairs)
	if blocks {
		p.rules = constraint.Blocks(t.Context(), []*canvas.Canvas{p.sample}, p.grid, tiles, constraint.MaxBlocks)
	}
	return p
}

func eachPair(c *canvas.Canvas, g tilemap.Grid, visit func(a, b tilemap.Tile, direction int)) {
	for x, y := range c.Bounds().Cells() {
		for d, near := range g.Neighbors(tilemap.Cell{X: x, Y: y})[:len(canvas.Edges(g)[0])] {
			if c.Bounds().Has(near.X, near.Y) {
				visit(c.At(x, y), c.At(near.X, near.Y), d)
			}
		}
	}
}

// pieces returns the pairs or the blocks of a canvas, as the definition has them.
func (p puzzle) pieces(c *canvas.Canvas) map[[10]int]bool {
	found := map[[10]int]bool{}
	if p.rules.Span == 1 {
		eachPair(c, p.grid, func(a, b tilemap.Tile, d int) { found[[10]int{int(a), int(b), d}] = true })
		return found
	}
	for x, y := range (canvas.Rect{X1: c.Width - 2, Y1: c.Height - 2}).Cells() {
		block := [10]int{9: canvas.OrderOf(p.grid).Parity(x, y)}
		for i := range 9 {
			block[i] = int(c.At(x+i%3, y+i/3))
		}
		found[block] = true
	}
	return found
}

func (p puzzle) solves(c *canvas.Canvas, known map[[10]int]bool) bool {
	for x, y := range c.Bounds().Cells() {
		if pin := p.pins.At(x, y); pin != canvas.Blank && pin != c.At(x, y) {
			return false
		}
	}
	for piece := range p.pieces(c) {
		if !known[piece] {
			return false
		}
	}
	return true
}

// countRange returns the least and the most cells with tile 0 in any solution. The most is -1 if there is none.
func (p puzzle) countRange(known map[[10]int]bool) (least, most int) {
	c := canvas.New(p.pins.Width, p.pins.Height, 0)
	fillings := 1
	for range c.Bounds().Area() {
		fillings *= len(p.used)
	}
	least = c.Bounds().Area()
	most = -1
	for code := range fillings {
		zeros := 0
		for x, y := range c.Bounds().Cells() {
			c.Set(x, y, p.used[code%len(p.used)])
			code /= len(p.used)
			zeros += 1 - min(int(c.At(x, y)), 1)
		}
		if p.solves(c, known) {
			least = min(least, zeros)
			most = max(most, zeros)
		}
	}
	return least, most
}

func (p puzzle) choose(_, _ int, options []uint64) tilemap.Tile {
	tiles := constraint.AppendTiles(nil, options)
	return tiles[p.random.Intn(len(tiles))]
}

func TestSolveAndSurveyAgreeWithBruteForce(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range testkit.Sweep(144, 2000) {
		p := newPuzzle(t, seed)
		known := p.pieces(p.sample)
		least, most := p.countRange(known)
		exists := most >= 0
		outcomes[exists]++
		frame := constraint.Frame{Width: p.pins.Width, Height: p.pins.Height, Pins: p.pins}
		base, conflict := constraint.NewBase(t.Context(), p.rules, frame)
		var rooms []constraint.Room
		if conflict == nil {
			zero := &constraint.Group{Has: make([]bool, 200)}
			zero.Has[0] = true
			rooms, conflict = base.Survey(t.Context(), []*constraint.Group{zero})
		}
		if exists && (conflict != nil || rooms[0].Must > least || rooms[0].May < most) {
			t.Fatalf("seed %d: solutions have %d to %d of a tile, but the survey gives %v, %v", seed, least, most, rooms, conflict)
		}
		for i := 0; i < 2 && base != nil; i++ {
			c := canvas.New(p.pins.Width, p.pins.Height, canvas.Blank)
			w := base.NewWindow()
			w.Open(c, c.Bounds())
			outcome := w.Solve(t.Context(), c, p.choose, constraint.Effort{Backtracks: 1 << 20, Lazy: i == 1})
			if exists && (outcome != constraint.Solved || !p.solves(c, known) || p.rules.Breach(c) != nil) {
				t.Fatalf("seed %d: there is a solution, but the outcome is %d, or a wrong one", seed, outcome)
			}
			if !exists && outcome != constraint.Unsolvable {
				t.Fatalf("seed %d: there is no solution, but the outcome is %d", seed, outcome)
			}
		}
	}
	if min(outcomes[true], outcomes[false]) < 20 {
		t.Errorf("too few puzzles are of one kind: %v", outcomes)
	}
}

// A window in a sample can always be drawn again, if only as it was.
func TestAWindowFitsWhatIsRoundIt(t *testing.T) {
	for seed := 42; seed < 48; seed++ {
		p := newPuzzle(t, seed)
		c := canvas.From(p.sample.Width, p.sample.Height, p.sample.Read(nil, p.sample.Bounds()))
		base, _ := constraint.NewBase(t.Context(), p.rules, constraint.Frame{Width: c.Width, Height: c.Height})
		w := base.NewWindow()
		w.Open(c, canvas.Rect{X0: 4, Y0: 4, X1: 9, Y1: 9})
		if w.Solve(t.Context(), c, p.choose, constraint.Effort{Backtracks: 1 << 20}) != constraint.Solved || p.rules.Breach(c) != nil {
			t.Errorf("seed %d: the window was not drawn seamlessly", seed)
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		if w.Solve(ended, c, p.choose, constraint.Effort{}) != constraint.GaveUp {
			t.Errorf("seed %d: a cancelled search did not give up", seed)
		}
	}
}
