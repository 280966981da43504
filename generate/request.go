package generate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/gen/synth"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Strategy is a way to find a map that meets a request.
type Strategy string

// The strategies.
const (
	// StrategyRepair, the default, rules out seams as it goes and draws again only round a fault.
	StrategyRepair Strategy = "repair"
	// StrategyRestart is the paper's loop: sample the chain, test the map, start again.
	StrategyRestart Strategy = "restart"
	// StrategyRaw is StrategyRestart with no test but the rules, so its maps may have seams. It
	// takes no pins, bounds or window.
	StrategyRaw Strategy = "raw"
)

// A Request says what maps to make. The zero Request asks for seamless maps of
// the first example's size.
type Request struct {
	_ [0]func() // so that fields of any type can be added

	Width, Height int // 0: the pins', or else the first example's
	Seed          uint64
	Rules         []tilemap.Rule // all must pass; put the cheapest first

	// Wishes are rules that [StrategyRepair] tries briefly to meet as well. A map
	// that fails one is still returned.
	Wishes []tilemap.Rule

	// Pins fixes every cell whose tile is not Wildcard, which is by default "*". A stack of
	// layers that no example has stands for the commonest that has all its parts.
	Pins     *tilemap.Map
	Wildcard string

	Bounds []Bound

	// Weights multiplies the odds of tiles, by name, by 0.001 to 1000. A weight of
	// 0 rules a tile out, except where it is pinned.
	Weights map[string]float64

	// Window is 3 if every 3×3 block must occur in an example. The default is 2,
	// which asks that of pairs of neighbours.
	Window int

	Strategy Strategy

	// Budget is how many tries one map may take: drafts, rounds of repair, and each
	// map's worth of cells drawn again to meet the bounds. The default is 5,000, and
	// less for maps past 65,536 cells, down to 200.
	Budget int
}

// A Bound limits how many cells of a map have a tile. Both ends are allowed.
type Bound struct {
	Tile     string
	Min, Max float64
	Percent  bool // Min and Max are percentages of the cells, and not counts; if equal, they are rounded to a count
}

// A Generator makes the maps of one request.
type Generator struct {
	plan *synth.Plan
	seed uint64
}

// Generator checks a request and does the work that all its maps share.
func (m *Model) Generator(ctx context.Context, r Request) (*Generator, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	var s synth.Request
	for _, step := range []func(Request, *synth.Request) error{m.setMethod, m.setSize, m.setPins, m.setFactors, m.setBounds} {
		if err := step(r, &s); err != nil {
			return nil, err
		}
	}
	s.Rules = slices.Clone(r.Rules)
	s.Wishes = slices.Clone(r.Wishes)
	s.Budget = cmp.Or(r.Budget, markov.DefaultTries(s.Width*s.Height))
	plan, err := synth.NewPlan(ctx, m.chain, s)
	if err != nil {
		return nil, err
	}
	return &Generator{plan, r.Seed}, nil
}

// Map returns the map with the given index, counted from 0. It depends on the
// seed and the index alone, not on which others were made.
func (g *Generator) Map(ctx context.Context, index int) (*tilemap.Map, error) {
	if g == nil || g.plan == nil {
		return nil, valid.Unmade("generator", "Model.Generator")
	}
	return g.plan.Map(ctx, g.seed, index)
}

// Generate returns the first map of a request.
func (m *Model) Generate(ctx context.Context, r Request) (*tilemap.Map, error) {
	g, err := m.Generator(ctx, r)
	if err != nil {
		return nil, err
	}
	return g.Map(ctx, 0)
}

const maxBudget = 100_000_000

func (m *Model) setMethod(r Request, s *synth.Request) error {
	s.Blocks = r.Window == 3
	s.Restart = r.Strategy == StrategyRestart
	s.Raw = r.Strategy == StrategyRaw
	switch {
	case !slices.Contains([]Strategy{"", StrategyRepair, StrategyRestart, StrategyRaw}, r.Strategy):
		return badRequest("use repair, restart or raw", "there is no strategy %q", r.Strategy)
	case r.Window != 0 && r.Window != 2 && r.Window != 3:
		return badRequest("use 2 or 3", "the window cannot be %d", r.Window)
	case r.Budget < 0 || r.Budget > maxBudget:
		return badRequest(fmt.Sprintf("give from 1 to %d tries", maxBudget), "the budget cannot be %d", r.Budget)
	case s.Raw && (r.Pins != nil || len(r.Bounds) > 0 || s.Blocks):
		return badRequest("leave those out, or use another strategy", "raw sampling cannot keep to pins, tile counts or a window")
	case slices.ContainsFunc(slices.Concat(r.Rules, r.Wishes), func(rule tilemap.Rule) bool { return rule == nil }):
		return badRequest("leave it out", "a rule is nil")
	}
	return nil
}

func (m *Model) setSize(r Request, s *synth.Request) error {
	first := m.chain.Examples[0]
	s.Width = cmp.Or(r.Width, first.Width)
	s.Height = cmp.Or(r.Height, first.Height)
	if r.Pins != nil {
		if err := valid.Maps(r.Pins); err != nil {
			return err
		}
		s.Width = cmp.Or(r.Width, r.Pins.Width())
		s.Height = cmp.Or(r.Height, r.Pins.Height())
		if s.Width != r.Pins.Width() || s.Height != r.Pins.Height() {
			return &tilemap.InputError{
				File:  r.Pins.Origin().File,
				Cause: fmt.Sprintf("the pins are %dx%d but the size asked for is %dx%d", r.Pins.Width(), r.Pins.Height(), s.Width, s.Height),
				Mend:  "leave the size out, since the pins set it",
			}
		}
	}
	return tilemap.CheckSize(s.Width, s.Height)
}

func badRequest(mend, cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
}
