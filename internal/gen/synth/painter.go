package synth

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A painter draws maps in one style, one at a time. Nothing in it but memory and
// caches outlives a map.
type painter struct {
	*Plan
	style   *style
	canvas  *canvas.Canvas
	window  *constraint.Window
	sampler *markov.Sampler
	rand    *rng.Stream
	ledger  *ledger
	sights  *sights

	counts  []int // of each tile, once the draft is done
	example int   // whose start and goal the draft follows
	lenient bool  // the start and goal may go anywhere, since half the budget is gone
	work    int64 // cells drawn again, each by its cost
	drafted struct {
		drift int64
		open  int
		work  int64
	} // before any repair
	journal []stroke
	saved   []tilemap.Tile // what the journal's strokes covered
	best    []tilemap.Tile

	byChain, byOld constraint.Chooser
	complements    map[*constraint.Group]*constraint.Group
}

// A stroke is a rectangle that was drawn over.
type stroke struct {
	rect  canvas.Rect
	saved int // where its old tiles begin
}

// backtracks is how many choices one drawing of a window may take back.
const backtracks = 30

func (p *Plan) newPainter(s *style, base *constraint.Base) *painter {
	k := &painter{Plan: p, style: s, canvas: canvas.New(p.Width, p.Height, canvas.Blank), window: base.NewWindow()}
	k.sampler, k.counts = p.model.Sampler(k.canvas), make([]int, len(p.model.Names))
	if k.ledger = p.newLedger(s.rules); p.steers() {
		k.sights = p.newSights(s.rules.Span + 2)
	}
	k.complements = map[*constraint.Group]*constraint.Group{}
	k.byChain = func(x, y int, options []uint64) tilemap.Tile {
		tiles, weights := k.sampler.Choices(x, y, options)
		if len(tiles) == 0 {
			return constraint.First(options)
		}
		if len(tiles) > 1 && p.affinity != nil && s.rules.Span == 1 {
			p.affinity.weigh(k, x, y, tiles, weights)
		}
		if len(tiles) > 1 && k.ledger.on {
			for i, t := range tiles {
				weights[i] = k.ledger.steered(weights[i], k.window.State(x, y, t))
			}
		}
		return tiles[k.rand.Pick(weights)]
	}
	k.byOld = func(x, y int, options []uint64) tilemap.Tile {
		last := k.journal[len(k.journal)-1]
		if old := k.saved[last.saved+(y-last.rect.Y0)*(last.rect.X1-last.rect.X0)+x-last.rect.X0]; constraint.Offers(options, old) {
			return old
		}
		return k.byChain(x, y, options)
	}
	return k
}

// resetFactors gives the sampler the request's factors. Starts and goals are
// left out of the drawing if they are placed apart.
func (k *painter) resetFactors() {
	copy(k.sampler.Factors, k.Factors)
	for _, b := range k.Bounds {
		for t, has := range b.Tiles.Has {
			if has && b.implicit() && b.Max == 1 {
				k.sampler.Factors[t] = 0
			}
		}
	}
}

func (k *painter) tally(r canvas.Rect, counts []int, sign int) {
	for y := r.Y0; y < r.Y1; y++ {
		for _, t := range k.canvas.Row(r, y) {
			counts[t] += sign
		}
	}
}

// redraw draws r of a finished draft again, with any demands that ask makes of
// the window. If it cannot, nothing changes. If it can, the journal can undo it.
func (k *painter) redraw(r canvas.Rect, choose constraint.Chooser, ask func()) bool {
	k.window.Open(k.canvas, r)
	ask()
	k.work += int64(r.Grow(1).Area()) * k.cellCost()
	k.journal = append(k.journal, stroke{r, len(k.saved)})
	k.saved = k.canvas.Read(k.saved, r)
	k.tally(r, k.counts, -1)
	solved := k.window.Solve(k.canvas, choose, constraint.Effort{Backtracks: backtracks, Lazy: k.inColumns() || k.rich()}) == constraint.Solved
	if k.tally(r, k.counts, 1); !solved {
		k.undo(len(k.journal) - 1)
	}
	return solved
}

// cellCost returns the work of drawing one cell. Optional blocks are charged in
// full, by their number, so that they soon give way; blocks that were asked for are not.
func (k *painter) cellCost() int64 {
	if rules := k.style.rules; rules.Span > 1 && k.optional() {
		return 1 + int64(rules.States)/12
	}
	return int64(k.style.rules.Span)
}

// undo takes back strokes until the journal has n.
func (k *painter) undo(n int) {
	for _, s := range slices.Backward(k.journal[n:]) {
		k.tally(s.rect, k.counts, -1)
		k.canvas.Write(s.rect, k.saved[s.saved:])
		k.tally(s.rect, k.counts, 1)
		k.saved = k.saved[:s.saved]
	}
	k.journal = k.journal[:n]
}

// commit empties the journal.
func (k *painter) commit() { k.journal, k.saved = k.journal[:0], k.saved[:0] }

// holdMarkers keeps the starts and goals in r where they are.
func (k *painter) holdMarkers(r canvas.Rect) {
	for x, y := range r.Cells() {
		if t := k.canvas.At(x, y); k.marker[t] {
			k.window.Fix(x, y, t)
		}
	}
}

func (k *painter) randomCell() tilemap.Cell {
	return tilemap.Cell{X: k.rand.Intn(k.Width), Y: k.rand.Intn(k.Height)}
}

// shallow is the height up to which a side view is drawn in whole columns.
const shallow = 40

func (k *painter) inColumns() bool { return k.model.Horizontal() && k.Height <= shallow }

// reach returns r grown by a margin, and in a low side view to whole columns,
// since all that stands on a changed floor must change with it.
func (k *painter) reach(r canvas.Rect, margin int) canvas.Rect {
	if r = r.Grow(margin); k.inColumns() {
		r.Y0, r.Y1 = 0, k.Height
	}
	return r.Clip(k.canvas.Bounds())
}
