// Package synth turns a model and a request into maps.
//
// A map is drafted block by block: the chain chooses each tile from those that
// the constraints leave open, and is nudged towards the examples' tile shares.
// Then its tile counts are settled, and what its rules find fault with is drawn
// again until they pass it. Every step keeps the map seamless.
package synth

import (
	"context"
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Request says what maps to make, in the model's terms.
type Request struct {
	Width, Height int
	Pins          *canvas.Canvas // blank where free; may be nil
	Factors       []uint64       // for each tile, out of markov.Unit
	Bounds        []Bound
	Rules, Wishes []tilemap.Rule
	Blocks        bool // every 3×3 block must occur in the examples
	Restart       bool // sample, test and start again, with no repair
	Raw           bool // Restart, with no test but the rules
	Budget        int  // tries for one map
}

// A Plan is a request made ready. Goroutines may share it.
type Plan struct {
	Request
	model  *markov.Model
	pairs  *constraint.Rules
	strict *constraint.Rules // what every map must keep to: pairs, or blocks
	styles []*style          // the most demanding first
	shares []int64           // of each tile to aim for, out of whole

	affinity *affinity // may be nil, as may windows
	windows  *measure.Windows

	open, closed *constraint.Group
	marker       []bool // for each tile, whether it is a start or a goal
}

// A style is one set of constraints to draw under. Those that demand more than
// the request does give way to the next if they cannot be met.
type style struct {
	rules   *constraint.Rules
	borders bool
	painter sync.Pool

	mu    sync.Mutex
	ready bool
	base  *constraint.Base // nil if it is impossible
	plain *plainMap
}

const whole = 1 << 20

// NewPlan checks a request, and proves it impossible if that is quickly done.
func NewPlan(ctx context.Context, m *markov.Model, r Request) (*Plan, error) {
	p := &Plan{Request: r, model: m}
	p.open, p.closed = p.group(m.Legend.Open), p.group(func(name string) bool { return !m.Legend.Open(name) })
	p.marker = p.group(func(name string) bool { return m.Legend.Has(name, tilemap.Start) || m.Legend.Has(name, tilemap.Goal) }).Has
	if r.Raw {
		return p, nil
	}
	p.Factors = slices.Clone(r.Factors)
	p.Bounds = append(slices.Clone(r.Bounds), p.markerBounds()...)
	for _, b := range p.Bounds {
		for t, has := range b.Tiles.Has {
			if has && b.Max == 0 {
				p.Factors[t] = 0
			}
		}
	}
	if err := p.chooseStyles(); err != nil {
		return nil, err
	}
	if err := p.prove(ctx); err != nil {
		return nil, err
	}
	p.shares, p.affinity, p.windows = p.aim(), p.newAffinity(), p.newWindows()
	return p, nil
}

func (p *Plan) group(has func(name string) bool) *constraint.Group {
	g := &constraint.Group{Has: make([]bool, len(p.model.Names))}
	for t, name := range p.model.Names {
		g.Has[t] = has(name)
	}
	return g
}

// Where tiles are few, pairs say little about shapes, so blocks are kept to
// unasked, provided that the examples show most of them more than once.
const (
	fewTiles    = 3
	manyTiles   = 16 // past so many, pairs say enough, and blocks would only copy
	styleBlocks = 1500
	styleRare   = 120 // thousandths
)

func (p *Plan) chooseStyles() error {
	m := p.model
	var samples []*canvas.Canvas
	for _, e := range m.Samples {
		samples = append(samples, e.Canvas)
	}
	p.pairs = constraint.Pairs(samples, m.Grid, len(m.Names))
	p.strict = p.pairs
	add := func(rules *constraint.Rules) {
		p.styles = append(p.styles, &style{rules: rules, borders: true}, &style{rules: rules})
	}
	switch {
	case p.Width < 3 || p.Height < 3:
	case p.Blocks:
		if p.strict = constraint.Blocks(samples, m.Grid, len(m.Names), constraint.MaxBlocks); p.strict == nil {
			return tooManyBlocks()
		}
	case !m.Paper && !m.Side && !p.Restart:
		blocks := constraint.Blocks(samples, m.Grid, len(m.Names), styleBlocks)
		if blocks != nil && blocks.States > 0 && (blocks.Rare <= styleRare && len(m.Names) <= manyTiles || len(m.Names) <= fewTiles && !m.Grid.Hex()) {
			add(blocks)
		}
	}
	add(p.strict)
	return nil
}

func (p *Plan) frame(borders bool) constraint.Frame {
	f := constraint.Frame{Width: p.Width, Height: p.Height, Pins: p.Pins, Borders: borders}
	if slices.Contains(p.Factors, 0) {
		f.Allowed = &constraint.Group{Has: make([]bool, len(p.Factors))}
		for t, factor := range p.Factors {
			f.Allowed.Has[t] = factor > 0
		}
	}
	return f
}

// baseOf returns a style's base, or nil if the style cannot meet the request.
func (p *Plan) baseOf(ctx context.Context, s *style) *constraint.Base {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.ready {
		s.base, _ = constraint.NewBase(ctx, s.rules, p.frame(s.borders))
		if s.base != nil && p.crowded(s.base) != nil {
			s.base = nil
		}
		s.ready = ctx.Err() == nil
	}
	return s.base
}

// aim returns the tile shares to steer by: the examples', times the factors, and
// then moved inside the bounds.
func (p *Plan) aim() []int64 {
	shares := make([]int64, len(p.model.Counts))
	for t, n := range p.model.Counts {
		if !p.marker[t] {
			shares[t] = int64(n) * int64(p.Factors[t])
		}
	}
	scale(shares, nil, whole)
	cells := int64(p.Width * p.Height)
	held := make([]bool, len(shares))
	left := int64(whole)
	for _, b := range p.Bounds {
		t := slices.Index(b.Tiles.Has, true)
		if b.implicit() || held[t] {
			continue
		}
		low, high := int64(b.Min)*whole/cells, int64(b.Max)*whole/cells
		slack := min((high-low)/4, whole/50)
		if inside := min(max(shares[t], low+slack), high-slack); shares[t] < low || shares[t] > high {
			shares[t], held[t], left = inside, true, left-inside
		}
	}
	scale(shares, held, max(left, 0))
	return shares
}

// scale makes the values that are not held add up to about total.
func scale(values []int64, held []bool, total int64) {
	var sum int64
	for i, v := range values {
		if held == nil || !held[i] {
			sum += v
		}
	}
	shift := 0
	for ; sum>>shift >= 1<<40; shift++ {
	}
	for i, v := range values {
		if (held == nil || !held[i]) && sum > 0 {
			values[i] = (v >> shift) * total / (sum >> shift)
		}
	}
}
