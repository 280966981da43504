package generate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/gen/synth"
	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Strategy is a way to find a map that meets a request.
type Strategy string

// The strategies.
const (
	// StrategyRepair, the default, keeps a map seamless at every step and changes it only round a fault.
	StrategyRepair Strategy = "repair"
	// StrategyRestart is the paper's loop: sample the chain, test the map, start again. It places no objects.
	StrategyRestart Strategy = "restart"
	// StrategyRaw is StrategyRestart with no test but the rules, so its maps may have seams. It
	// takes no pins, bounds or window.
	StrategyRaw Strategy = "raw"
)

// A Request says what maps to make. The zero Request asks for seamless maps of
// the first example's size.
type Request struct {
	_ [0]func() // so that fields of any type can be added

	Width, Height int // 0: the pins' or the mask's, or else the first example's
	Seed          uint64
	Rules         []tilemap.Rule // all must pass; put the cheapest first

	// Wishes are rules that [StrategyRepair] tries briefly to meet as well. A map
	// that fails one is still returned.
	Wishes []tilemap.Rule

	// Pins fixes every cell whose tile is not Wildcard, which is by default "*". A stack of
	// layers that no example has stands for the commonest that has all its parts.
	Pins     *tilemap.Map
	Wildcard string

	// Mask gives the map a shape: the cells that have Wildcard or, in a map from an editor, any
	// tile. The other cells get the tile that lies round the examples, unless they are pinned.
	Mask *tilemap.Map

	// Wrap makes a map that tiles with itself along one axis or both, and whose rules cross those edges. Props
	// may lie across such an edge, but objects do not. The map need not have the examples' exits.
	Wrap tilemap.Wrap

	// Grow extends a map, and sets the size. Bounds then count what it had together with what is new.
	Grow *Growth

	Bounds  []Bound
	Tags    []TagBound
	Objects []ObjectBound
	Runs    []Run

	// Exits are the places at which the player can leave the map. If there are any, the border
	// has no other exit tile or object.
	Exits []Exit

	// Sealed leaves the border open only at the Exits, if there are any, and each of those only in one place.
	Sealed bool

	// Weights multiplies the odds of tiles, by name, by 0.001 to 1000. A weight of
	// 0 rules a tile out, except where it is pinned.
	Weights map[string]float64

	// Mix lets one map take from all the examples. By default it keeps to those of one style.
	Mix bool

	// WholeStacks draws all the layers together, and lets two stacks share an edge only if they do in an
	// example. By default a map with many stacks is held to that a layer at a time, which gives more variety.
	WholeStacks bool

	// Window is 3 if every 3×3 block must occur in an example. The default is 2,
	// which asks that of pairs of neighbours.
	Window int

	Strategy Strategy

	// Budget is how many tries one map may take: drafts, rounds of repair, and each
	// map's worth of cells drawn again. The default is 5,000, and less for maps past
	// 65,536 cells, down to 200.
	Budget int
}

// A Bound limits how many cells of a map have a tile. Both ends are allowed.
type Bound struct {
	Tile     string
	Min, Max float64
	Percent  bool // Min and Max are percentages of the cells, and not counts; if equal, they are rounded to a count
}

// An ObjectBound limits how many objects of a class a map has. Both ends are allowed.
type ObjectBound struct {
	// Class is CLASS or CLASS#NAME, in any letter case. An object without a class goes by its name,
	// and one with neither by its layer.
	Class    string
	Min, Max int
}

// A Run limits how many cells in a line may have a tile.
type Run struct {
	Tile         string
	Across, Down int // the most in a row, and in a column; 0 for no limit
}

// An Exit is a place where open ground leads out of the map. If the examples have tiles or objects
// with the tag "exit", one of those is put there.
type Exit struct {
	Side string       // "left", "right", "top" or "bottom", for anywhere along that side
	At   tilemap.Cell // the cell, if Side is ""

	// Size, if it is not zero, is the width and height of an exit whose top left cell is At. It takes in all those cells.
	Size tilemap.Cell
}

// A Generator makes the maps of one request.
type Generator struct {
	plan      *synth.Plan
	collision *anatomy.Collision
	points    points
	seed      uint64
	growth    *growth // nil unless a map is extended

	width, height int
}

// A translation puts a request in the terms of a model's planes.
type translation struct {
	*Model
	from Request
	to   synth.Request
	*study
	growth *growth // may be nil
}

// Generator checks a request and does the work that all its maps share.
func (m *Model) Generator(ctx context.Context, r Request) (*Generator, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	if r.Grow != nil {
		return m.grower(ctx, r)
	}
	return m.generator(ctx, r, nil)
}

func (m *Model) generator(ctx context.Context, r Request, g *growth) (*Generator, error) {
	t := &translation{Model: m, from: r, growth: g}
	analyse := func() (err error) {
		// Pins and bounds name the stacks as the examples have them.
		fold := r.layering() == anatomy.Planes && r.Pins == nil
		t.study, err = m.analyse(ctx, studyKind{r.layering(), fold, fold && g == nil && len(r.Objects) == 0})
		return err
	}
	steps := []func() error{
		t.setMethod, t.setSize, analyse, t.setWrap,
		t.setKept, t.setPins, t.setMask, t.setFactors, t.setBounds, t.setObjects, t.setTags, t.setRuns, t.setExits,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	plan, err := synth.NewPlan(ctx, t.planes, t.to)
	if err != nil {
		return nil, err
	}
	return &Generator{plan, t.collision, m.studied.points(), r.Seed, g, t.to.Width, t.to.Height}, nil
}

// layering returns how closely the request ties the layers together. If it says something of whole
// stacks, they must be drawn as one plane.
func (r Request) layering() anatomy.Layering {
	switch {
	case r.WholeStacks || r.Window == 3 || r.Strategy == StrategyRestart || r.Strategy == StrategyRaw:
		return anatomy.WholeStacks
	case len(r.Bounds)+len(r.Weights)+len(r.Runs) > 0:
		return anatomy.OnePlane
	}
	return anatomy.Planes
}

// Map returns the map with the given index, counted from 0. It depends on the
// seed and the index alone, not on which others were made.
func (g *Generator) Map(ctx context.Context, index int) (*tilemap.Map, error) {
	if g == nil || g.plan == nil {
		return nil, valid.Unmade("generator", "Model.Generator")
	}
	if err := checkMemory(g.width, g.height); err != nil { // other goroutines may have taken it since
		return nil, err
	}
	m, err := g.plan.Map(ctx, g.seed, index)
	if err != nil {
		return nil, err
	}
	var old []tilemap.Object
	if g.growth != nil {
		old = g.growth.objects
		m, err = g.growth.finish(m, g.collision)
	} else {
		m, err = g.collision.Unfold(m)
	}
	if err != nil {
		return nil, err
	}
	return g.points.fit(m, old)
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

func (t *translation) setMethod() error {
	r := t.from
	t.to = synth.Request{
		Rules:   slices.Clone(r.Rules),
		Wishes:  slices.Clone(r.Wishes),
		Mix:     r.Mix,
		Sealed:  r.Sealed && len(r.Exits) > 0,
		Blocks:  r.Window == 3,
		Restart: r.Strategy == StrategyRestart,
		Raw:     r.Strategy == StrategyRaw,
	}
	switch {
	case !slices.Contains([]Strategy{"", StrategyRepair, StrategyRestart, StrategyRaw}, r.Strategy):
		return badRequest("use repair, restart or raw", "there is no strategy %q", r.Strategy)
	case r.Window != 0 && r.Window != 2 && r.Window != 3:
		return badRequest("use 2 or 3", "the window cannot be %d", r.Window)
	case r.Budget < 0 || r.Budget > maxBudget:
		return badRequest(fmt.Sprintf("give from 1 to %d tries", maxBudget), "the budget cannot be %d", r.Budget)
	case t.to.Raw && (r.Pins != nil || r.Mask != nil || len(r.Bounds) > 0 || t.to.Blocks):
		return badRequest("leave those out, or use another strategy", "raw sampling cannot keep to pins, tile counts or a window")
	case (t.to.Raw || t.to.Restart) && len(r.Objects)+len(r.Runs)+len(r.Exits) > 0:
		return badRequest("leave those out, or "+advice.UseRepair, "the chain alone cannot keep to object counts, runs or exits")
	case slices.ContainsFunc(slices.Concat(r.Rules, r.Wishes), func(rule tilemap.Rule) bool { return rule == nil }):
		return badRequest("leave it out", "a rule is nil")
	}
	return nil
}

// bytesPerCell is about the most memory that the making of a map takes.
const bytesPerCell = 100

func (t *translation) setSize() error {
	t.to.Width = t.from.Width
	t.to.Height = t.from.Height
	if err := cmp.Or(t.takeSize(t.from.Pins, "the pins are"), t.takeSize(t.from.Mask, "the mask is")); err != nil {
		return err
	}
	first := t.chain.Examples[0]
	t.to.Width = cmp.Or(t.to.Width, first.Width)
	t.to.Height = cmp.Or(t.to.Height, first.Height)
	if err := tilemap.CheckSize(t.to.Width, t.to.Height); err != nil {
		return err
	}
	t.to.Budget = cmp.Or(t.from.Budget, markov.DefaultTries(t.to.Width*t.to.Height))
	return checkMemory(t.to.Width, t.to.Height)
}

func checkMemory(width, height int) error {
	need := headroom.Need{Bytes: bytesPerCell * float64(width+6) * float64(height+2)}
	return need.Check(fmt.Sprintf("a map of %dx%d cells", width, height), "ask for a smaller map")
}

// takeSize sets the size to that of a map, if there is one.
func (t *translation) takeSize(m *tilemap.Map, subject string) error {
	if m == nil {
		return nil
	}
	if err := valid.Maps(m); err != nil {
		return err
	}
	t.to.Width = cmp.Or(t.to.Width, m.Width())
	t.to.Height = cmp.Or(t.to.Height, m.Height())
	if t.to.Width == m.Width() && t.to.Height == m.Height() {
		return nil
	}
	return &tilemap.InputError{
		File:  m.Origin().File,
		Cause: fmt.Sprintf("%s %dx%d but the size asked for is %dx%d", subject, m.Width(), m.Height(), t.to.Width, t.to.Height),
		Mend:  "leave the size out, since the pins or the mask set it",
	}
}

func badRequest(mend, cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
}
