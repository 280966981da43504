// Package synth turns a model and a request into maps.
//
// Each plane of a map is made by one local search. A draft is spliced from the examples, or solved cell by cell. It is
// stirred, so that it is no copy. Then whatever its cost finds fault with is changed, until nothing is left to mend.
// Every step keeps the map seamless.
//
// Five files hold the search, and are best read in this order:
//
//   - search.go has the loop,
//   - cost.go the ordered cost and its faults,
//   - mend.go the schedule by which changes widen, and the change for each kind of fault,
//   - try.go the test of whether to keep one change, and
//   - stir.go the stirring.
//
// Each of the others has one kind of draft, of fault or of change.
//
// The items of a plane are its tiles and then its objects. Counts and bounds are of items.
package synth

import (
	"context"
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Request says what maps to make. Its tiles and items are those of the first plane.
type Request struct {
	Width, Height int
	Wrap          tilemap.Wrap
	Pins          []*canvas.Canvas // for each plane, blank where free; may be nil
	Masked        bool             // the pins are the cells round a shape
	Kept          *Kept            // may be nil
	Factors       []uint64         // for each tile, out of markov.Unit; may be nil
	Bounds        []Bound
	Runs          []Run
	Exits         []Exit
	Sealed        bool // the border is open only at the exits
	Rules, Wishes []tilemap.Rule
	Mix           bool // a map may take from all the examples, and not just from one style
	Blocks        bool // every 3×3 block must occur in the examples
	Restart       bool // sample the chain, test and start again, with no repair
	Raw           bool // Restart, with no test but the rules
	Budget        int  // tries for one map
}

// A Plan is a request made ready. Goroutines may share it.
type Plan struct{ tasks []*task }

// A task is what a request asks of one plane.
type task struct {
	Request
	*anatomy.Plane

	backdrop  bool
	pins      *canvas.Canvas // may be nil
	pinned    int            // cells
	seams     graft.Seams
	items     []item
	kindCount int
	marker    []bool // for each tile, whether it is a start or a goal
	errand    []bool // or anything else that the player must get to

	kindsOfMeaning int
	exitItems      []int

	open, closed *constraint.Group
	pairs        *constraint.Rules
	strict       *constraint.Rules // what every map keeps to: pairs, or blocks
	levels       []*level          // of the solver, the most demanding first

	samples, skeletons *stock
	styles             []lazy[*style] // for each sample that leads a map
	searches           sync.Pool
}

// NewPlan checks a request, and proves it impossible if that is quickly done.
func NewPlan(ctx context.Context, planes []*anatomy.Plane, r Request) (*Plan, error) {
	p := &Plan{}
	for i, plane := range planes {
		t := &task{Request: r, Plane: plane, backdrop: i > 0}
		if i > 0 {
			t.Request = Request{Width: r.Width, Height: r.Height, Wrap: r.Wrap, Kept: r.Kept, Mix: r.Mix, Budget: r.Budget}
		}
		if r.Pins != nil {
			t.pins = r.Pins[i]
		}
		if t.pins != nil && r.Wrap != "" {
			t.pins = t.pins.Wrapped(r.Wrap)
		}
		if err := t.prepare(ctx); err != nil {
			return nil, err
		}
		p.tasks = append(p.tasks, t)
	}
	return p, nil
}

func (t *task) prepare(ctx context.Context) error {
	t.Factors = slices.Clone(t.Factors)
	if t.Factors == nil {
		t.Factors = slices.Repeat([]uint64{markov.Unit}, len(t.Names))
	}
	t.listItems()
	if t.Raw {
		return nil
	}
	t.open = &constraint.Group{Has: t.Open}
	t.closed = complement(t.Open)
	t.styles = make([]lazy[*style], len(t.Samples))
	for x, y := range t.bounds().Cells() {
		if t.pinAt(x, y) != canvas.Blank {
			t.pinned++
		}
	}
	t.samples = newStock(t.Samples)
	t.skeletons = newStock(t.Skeletons)
	t.exitItems = t.tagged(tilemap.Exit)
	if len(t.Exits) > 0 { // a legend may call the start an exit too, but it is no way out
		starts := t.tagged(tilemap.Start)
		t.exitItems = slices.DeleteFunc(t.exitItems, func(item int) bool { return slices.Contains(starts, item) })
	}
	t.completeBounds()
	if err := t.chooseLevels(ctx); err != nil {
		return err
	}
	return t.prove(ctx)
}

func complement(has []bool) *constraint.Group {
	rest := &constraint.Group{Has: make([]bool, len(has))}
	for t := range has {
		rest.Has[t] = !has[t]
	}
	return rest
}

func (t *task) bounds() canvas.Rect { return canvas.Rect{X1: t.Width, Y1: t.Height} }

// Map makes the map that the seed and index stand for.
func (p *Plan) Map(ctx context.Context, seed uint64, index int) (*tilemap.Map, error) {
	main := p.tasks[0]
	random := markov.Stream(seed, index)
	if main.Restart || main.Raw {
		return main.restart(ctx, random)
	}
	// Steps of the golden ratio spread the leads evenly, so that even a small batch has each style in its share.
	const golden = 0x9e3779b97f4a7c15
	l := lead{sample: main.chooseLead(rng.New(seed, "lead", 0).Uint64() + uint64(index)*golden)}
	var drawn []*tilemap.Map
	for _, t := range p.tasks {
		m, err := t.draw(ctx, random, &l)
		if err != nil {
			return nil, err
		}
		drawn = append(drawn, m)
	}
	return p.stack(drawn)
}

// A lazy is a value that is worked out when it is first needed. Goroutines may share it.
type lazy[T any] struct {
	mu    sync.Mutex
	ready bool
	value T
}

// get returns the value. One that was made while ctx ended is not kept.
func (l *lazy[T]) get(ctx context.Context, compute func() T) T {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.ready {
		l.value = compute()
		l.ready = ctx.Err() == nil
	}
	return l.value
}
