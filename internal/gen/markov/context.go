package markov

import (
	"context"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/fixed"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Feature is one thing that a cell's tile depends on: its place in the map, or
// the tile in a cell that is drawn before it. A cell off the map counts as a tile
// of its own, which is how borders are learned.
type Feature struct {
	Place Place           `json:"place,omitempty"`
	Steps [2]tilemap.Cell `json:"steps,omitzero"` // to that cell, from a cell of each parity
}

// A Place is something about where a cell lies.
type Place string

// The places, which matter in side views.
const (
	Height Place = "height" // above the bottom row
	Ends   Place = "ends"   // near the left end, near the right, or neither
)

// endOf returns the value of [Ends] for a column.
func endOf(x, width int) tilemap.Tile {
	switch near := min(12, width/8); {
	case x < near:
		return 1
	case x >= width-near:
		return 2
	}
	return 0
}

// paperContext is ns2. Along the first row and column one of its cells is off
// the map, which leaves ns1, and in the first cell both are, which leaves ns0.
var paperContext = []Feature{
	{Steps: [2]tilemap.Cell{{Y: 1}, {Y: 1}}},
	{Steps: [2]tilemap.Cell{{X: -1}, {X: -1}}},
}

const (
	maxFeatures = 14
	sideNear    = 5       // how many of a side view's features are its places and nearest cells
	maxTrials   = 50_000  // cells on which features are tried
	minGain     = 250     // a feature must save one part in this many of the bits
	certain     = 1 << 24 // a chance of 1
	doubt       = 8       // smoothing: a context's counts are mixed with this many cells from the narrower one
)

// candidates returns the cells near a cell that are drawn before it, nearest first.
func candidates(g tilemap.Grid) []Feature {
	if g == tilemap.Square8 {
		g = tilemap.Square4
	}
	var all []Feature
	const radius = canvas.Margin - 1
	for x, y := range (canvas.Rect{X1: 1, Y1: 1}).Grow(radius).Cells() {
		step := tilemap.Cell{X: x, Y: y}
		d := g.Distance(tilemap.Cell{}, step)
		if !canvas.OrderOf(g).Before(step, tilemap.Cell{}) || d > radius || d > 3 && (g.Hex() || min(x*x, y*y) > 1) {
			continue
		}
		a := g.Axial(step)
		odd := g.Axial(tilemap.Cell{X: 1, Y: 1})
		to := g.FromAxial(tilemap.Cell{X: odd.X + a.X, Y: odd.Y + a.Y})
		all = append(all, Feature{Steps: [2]tilemap.Cell{step, {X: to.X - 1, Y: to.Y - 1}}})
	}
	slices.SortStableFunc(all, func(a, b Feature) int {
		return g.Distance(tilemap.Cell{}, a.Steps[0]) - g.Distance(tilemap.Cell{}, b.Steps[0])
	})
	return all
}

// A site is a cell of a sample.
type site struct {
	sample int32
	x, y   int32
}

func (m *Model) sites(ctx context.Context) []site {
	cells := 0
	for _, e := range m.Samples {
		cells += e.Bounds().Area()
	}
	all := make([]site, 0, cells)
	for i, e := range m.Samples {
		for x, y := range e.Bounds().CellsUntil(ctx) {
			if e.At(x, y) != canvas.Outside {
				all = append(all, site{int32(i), int32(x), int32(y)})
			}
		}
	}
	return all
}

func (m *Model) tileAt(s site) tilemap.Tile { return m.Samples[s.sample].At(int(s.x), int(s.y)) }

func (m *Model) valueAt(s site, f Feature) tilemap.Tile {
	e := m.Samples[s.sample]
	x := int(s.x)
	y := int(s.y)
	switch f.Place {
	case Height:
		return tilemap.Tile(e.Height - 1 - y)
	case Ends:
		return endOf(x, e.Width)
	}
	step := f.Steps[canvas.OrderOf(m.Grid).Parity(x, y)]
	return e.At(x+step.X, y+step.Y)
}

// chooseContext adds features one at a time, each time the one that best
// predicts each cell's tile from all the other cells, until none helps. The
// neighbours across an edge come first, after the height in a side view.
func chooseContext(ctx context.Context, m *Model) []Feature {
	t := newTrial(ctx, m)
	var chosen []Feature
	pool := candidates(m.Grid.Layout())
	adjacent := len(canvas.Edges(m.Grid)[0]) / 2 // how many neighbours across an edge are not yet chosen
	for len(chosen) < maxFeatures && len(pool) > 0 && ctx.Err() == nil {
		if place := placeAfter[len(chosen)]; place != "" && m.Horizontal() {
			chosen = append(chosen, Feature{Place: place})
			t.split(Feature{Place: place}, true)
		}
		options := pool
		if adjacent > 0 {
			options = pool[:adjacent]
		} else if m.Horizontal() && len(chosen) < sideNear {
			options = pool[:5]
		}
		best, gain := t.best(ctx, options)
		adjacent--
		if adjacent < -1 && gain*minGain <= t.cost { // the neighbours and one more cell are always taken
			break
		}
		t.split(pool[best], true)
		chosen = append(chosen, pool[best])
		pool = slices.Delete(pool, best, best+1)
	}
	return chosen
}

// placeAfter gives the place that a side view's context gets once it has so many features.
var placeAfter = map[int]Place{0: Height, 3: Ends}

// best returns which of some features would save the most bits, and how many.
func (t *trial) best(ctx context.Context, options []Feature) (best int, gain int64) {
	gain = math.MinInt64 / minGain
	for i, f := range options {
		if ctx.Err() != nil {
			break
		}
		if own := t.split(f, false); own > gain {
			best = i
			gain = own
		}
	}
	return best, gain
}

// A trial scores features by leave-one-out cross-validation. It holds cells in groups that share
// a context, each with the chance that the rest of its group gives to its tile. A group is
// sorted by tile.
type trial struct {
	m      *Model
	groups [][]guess
	cost   int64   // of all the tiles, in fixed.Bit
	sizes  []int32 // scratch space: for each value of a feature, the cells of a group that have it
	alike  []int32 // the same, among the cells with one tile
}

type guess struct {
	site
	tile, value tilemap.Tile
	chance      uint32 // out of certain
}

func newTrial(ctx context.Context, m *Model) *trial {
	sites := m.sites(ctx)
	if len(sites) > maxTrials {
		random := rng.New(0, "context", 0)
		for i := len(sites) - 1; i > 0 && (i%4096 != 0 || ctx.Err() == nil); i-- {
			j := random.Intn(i + 1)
			sites[i], sites[j] = sites[j], sites[i]
		}
		sites = sites[:maxTrials]
	}
	counts := make([]uint64, len(m.Names))
	for _, s := range sites {
		counts[m.tileAt(s)]++
	}
	t := &trial{m: m, groups: make([][]guess, 1), sizes: make([]int32, 1<<16), alike: make([]int32, 1<<16)}
	slices.SortStableFunc(sites, func(a, b site) int { return int(m.tileAt(a)) - int(m.tileAt(b)) })
	for _, s := range sites {
		chance := certain * counts[m.tileAt(s)] / uint64(len(sites))
		t.groups[0] = append(t.groups[0], guess{site: s, tile: m.tileAt(s), chance: uint32(chance)})
		t.cost += int64(fixed.Log2(certain) - fixed.Log2(chance))
	}
	return t
}

// split returns the bits saved by adding f to the context, and adds it if keep.
func (t *trial) split(f Feature, keep bool) (gain int64) {
	var next [][]guess
	for _, group := range t.groups {
		own := t.refine(group, f, keep)
		if keep {
			gain += own
			next = appendMixed(next, group)
		} else {
			gain += max(own, 0) // a group that f misleads does not count against it, since it may help others
		}
	}
	if keep {
		t.groups = next
		t.cost -= gain
	}
	return gain
}

// appendMixed splits a group by value, and appends the parts that have more than one tile. No
// feature can tell more about the others.
func appendMixed(groups [][]guess, group []guess) [][]guess {
	slices.SortStableFunc(group, func(a, b guess) int { return int(a.value) - int(b.value) })
	for len(group) > 0 {
		n, mixed := 1, false
		for ; n < len(group) && group[n].value == group[0].value; n++ {
			mixed = mixed || group[n].tile != group[0].tile
		}
		if mixed {
			groups = append(groups, group[:n])
		}
		group = group[n:]
	}
	return groups
}

// refine returns the bits that f saves in one group. With keep, it updates the chances.
func (t *trial) refine(group []guess, f Feature, keep bool) (gain int64) {
	for i := range group {
		group[i].value = t.m.valueAt(group[i].site, f)
		t.sizes[group[i].value]++
	}
	varies := int(t.sizes[group[0].value]) < len(group)
	for rest := group; len(rest) > 0 && varies; {
		n := 1
		for n < len(rest) && rest[n].tile == rest[0].tile {
			n++
		}
		gain += t.refineTile(rest[:n], keep)
		rest = rest[n:]
	}
	for _, g := range group {
		t.sizes[g.value] = 0
	}
	return gain
}

// refineTile is refine for the cells of a group that have one tile.
func (t *trial) refineTile(cells []guess, keep bool) (gain int64) {
	for _, g := range cells {
		t.alike[g.value]++
	}
	for i, g := range cells {
		others := uint64(t.sizes[g.value] - 1)
		alike := uint64(t.alike[g.value] - 1)
		chance := max(1, (alike*certain+doubt*uint64(g.chance))/(others+doubt))
		gain += int64(fixed.Log2(chance) - fixed.Log2(uint64(g.chance)))
		if keep {
			cells[i].chance = uint32(chance)
		}
	}
	for _, g := range cells {
		t.alike[g.value] = 0
	}
	return gain
}
