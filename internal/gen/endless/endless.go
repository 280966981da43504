// Package endless makes worlds without end, any part of which can be read without the rest.
//
// A world begins as a plain pattern that repeats and is known to be sound. A fixed number of passes
// then redraw it in blocks. Each block has a random stream of its own, sees only the passes before
// its own, and keeps a change only if the world stays sound. So a cell depends on a few blocks near
// it, and nothing can fail once the pattern has been found. This is Boris the Brave's "infinite
// modifying in blocks", with the rules added to what every change must keep.
//
// A world is a plane (lattice.go) or a strip (strip.go). The items of a plane of layers are its
// tiles and then its objects.
package endless

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Heading is the way in which a strip is played. A plane has none.
type Heading string

// The headings.
const (
	Right  Heading = "right"
	Left   Heading = "left"
	Top    Heading = "top"
	Bottom Heading = "bottom"
)

// Vertical reports whether a strip runs up or down.
func (h Heading) Vertical() bool { return h == Top || h == Bottom }

// A Request says what world to make. Its items are those of the first plane of layers.
type Request struct {
	Width, Height int // of a chunk
	Seed          uint64
	Mix           bool // take from all the examples, and not just from one style
	Blocks        bool // every 3×3 block must occur in the examples
	Joined        bool // all open cells of a plane must be joined

	Heading  Heading
	Crossing tilemap.Rule // must hold from each seam of a strip to the next; may be nil
	Wishes   []tilemap.Rule

	Factors []uint64 // for each item, out of markov.Unit; may be nil
	Zones   []Zone
	Places  []*Place

	Collision *anatomy.Collision // may be nil
	Cache     int                // how many chunks' worth of work is kept
}

// A World is a request made ready. Goroutines may share it.
type World struct {
	Request
	Variety int // how many different lines a span of a strip has, or tiles a block of a plane

	stock  *stock   // of the first plane
	names  []string // of its tiles, and then of those that only the places have
	legend *tilemap.Legend
	layers []layer // for each plane
	planes []*anatomy.Plane
	ids    numbering
}

// A layer is one plane of a world's layers.
type layer interface {
	// read fills a sheet with the cells from some corner on.
	read(ctx context.Context, corner Point, into *graft.Sheet) error
}

// New makes a world, or says why the examples allow none. It tries each style in turn, and for a strip
// then all together, until one gives a world that is not dull. Failing that it takes the least dull.
func New(ctx context.Context, planes []*anatomy.Plane, r Request) (best *World, err error) {
	var tried []int
	attempt := func(r Request, lead int) {
		w, failure := newInStyle(ctx, planes, r, lead)
		err = cmp.Or(err, failure)
		if failure == nil && (best == nil || w.Variety > best.Variety) {
			best = w
		}
		tried = append(tried, lead)
	}
	isDone := func() bool { return ctx.Err() != nil || best != nil && !best.Dull() }
	for _, lead := range leads(planes[0], r) {
		isKin := func(other int) bool { return slices.Contains(kinOf(planes[0], other, r.Mix), lead) }
		if !isDone() && len(tried) < mostStyles && !slices.ContainsFunc(tried, isKin) {
			attempt(r, lead)
		}
	}
	if !isDone() && len(tried) > 1 && r.Heading != "" {
		r.Mix = true
		attempt(r, tried[0])
	}
	if ctx.Err() != nil || best == nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return best, nil
}

const (
	mostStyles    = 6 // that are tried
	enoughVariety = 24
)

// Dull reports whether the world repeats only a few things.
func (w *World) Dull() bool { return w.Variety < enoughVariety }

// leads returns the examples in the order in which they are tried as the one that sets the style.
// A larger one is likelier to come early, since it has more to give.
func leads(p *anatomy.Plane, r Request) (order []int) {
	random := rng.New(r.Seed, "lead", 0)
	var left []int
	var weights []uint64
	for i, e := range p.Model.Examples {
		left = append(left, i)
		weights = append(weights, uint64(e.Bounds().Area()))
	}
	for len(left) > 0 {
		i := random.Pick(weights)
		order = append(order, left[i])
		left = slices.Delete(left, i, i+1)
		weights = slices.Delete(weights, i, i+1)
	}
	return order
}

func newInStyle(ctx context.Context, planes []*anatomy.Plane, r Request, lead int) (*World, error) {
	w := &World{Request: r, planes: planes, stock: newStock(planes[0], r, lead)}
	w.ids = w.newNumbering()
	if err := w.adoptPlaces(); err != nil {
		return nil, err
	}
	if r.Heading == "" {
		l, err := newLattice(ctx, w)
		if err != nil {
			return nil, err
		}
		w.layers = []layer{l}
		w.Variety, err = l.variety(ctx)
		return w, err
	}
	for i, p := range planes {
		own := w
		if i > 0 {
			backdrop := Request{Width: r.Width, Height: r.Height, Seed: r.Seed + uint64(i), Heading: r.Heading, Cache: r.Cache}
			own = &World{Request: backdrop, stock: newStock(p, backdrop, lead)}
			own.stock.kin = w.stock.kin
		}
		s, err := newStrip(ctx, own)
		if err != nil {
			return nil, err
		}
		w.layers = append(w.layers, s)
		if i == 0 {
			w.Variety = s.variety()
		}
	}
	return w, nil
}

// Chunk returns the chunk at some coordinates. Its only error is the context's.
func (w *World) Chunk(ctx context.Context, x, y int32) (*tilemap.Map, error) {
	m, err := w.Area(ctx, Point{int64(x) * int64(w.Width), int64(y) * int64(w.Height)}, w.Width, w.Height)
	if err != nil {
		return nil, err
	}
	spec := m.Spec()
	w.ids.renumber(&spec, x, y)
	return tilemap.New(spec)
}

// Area returns a rectangle of the world as a map, with its objects numbered from 1.
func (w *World) Area(ctx context.Context, corner Point, width, height int) (*tilemap.Map, error) {
	var sheets []*graft.Sheet
	for _, l := range w.layers {
		sheet := graft.NewSheet(canvas.New(width, height, canvas.Blank))
		if err := l.read(ctx, corner, sheet); err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	spec := w.spec(corner, sheets[0])
	if len(sheets) > 1 {
		w.addBackdrops(&spec, sheets)
	}
	m, err := tilemap.New(spec)
	if err != nil {
		return nil, err
	}
	return w.Collision.Unfold(m)
}

// Grid returns the world's grid.
func (w *World) Grid() tilemap.Grid { return w.stock.Model.Grid }
