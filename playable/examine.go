package playable

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/pursuit/retrograde"
	"github.com/quarry-maps/quarry/tilemap"
)

// A ChaseReport says whether a chase is fair, and why. The verdict's path is the evader's
// run with perfect play, or its loop.
type ChaseReport struct {
	tilemap.Verdict

	// Simulated says that the map was too large to solve. Then matches were played, and
	// the verdict is of the longest, and proves nothing.
	Simulated bool

	Pursuers int
	Capture  bool        // in the verdict's figure of turns
	Starts   chase.State // as given, or as they are best

	// Survival holds, for each cell row by row, how many turns an evader that starts there
	// lasts against the pursuers' starts: [Forever] if it escapes, and 0 in a wall.
	Survival []int

	// Edits are the cells that change the verdict if just that one is opened or closed.
	// Tried says how many were tried, from the evader's path outwards.
	Edits []WallEdit
	Tried int
}

// Forever is the survival of an evader that is never captured.
const Forever = -1

// A WallEdit is one cell opened or closed, and what the chase then comes to.
type WallEdit struct {
	Cell    tilemap.Cell `json:"cell"`
	Close   bool         `json:"close"`
	Capture bool         `json:"capture"`
	Turns   int          `json:"turns"`
}

// ExamineChase judges a map as [Chase] does, and says more. A start on an obstacle gives
// a [*tilemap.InputError].
func ExamineChase(ctx context.Context, m *tilemap.Map, o ChaseOptions) (*ChaseReport, error) {
	a, err := newArena(m, o)
	if err != nil {
		return nil, err
	}
	r := &ChaseReport{Pursuers: a.Pursuers}
	r.Verdict, err = a.judge(ctx)
	if limit := (*tilemap.LimitError)(nil); errors.As(err, &limit) {
		return a.simulate(ctx, limit)
	}
	if r.Capture, r.Starts = a.wins, a.Starts; err != nil || len(a.board.Cells) == 0 || a.PlaceStarts && !a.wins {
		return r, err
	}
	if err := a.illustrate(ctx, r); err != nil && !errors.As(err, new(*tilemap.LimitError)) {
		return nil, err
	}
	edits := o.Edits
	if edits < 0 {
		edits = int(2e9 / math.Pow(float64(len(a.board.Cells)), float64(a.Pursuers+1)))
	}
	return r, a.tryEdits(ctx, r, o, edits)
}

// illustrate adds the path and the survival times.
func (a *arena) illustrate(ctx context.Context, r *ChaseReport) error {
	o := a.options()
	o.Play = true
	s, err := a.solve(ctx, o)
	if err != nil {
		return err
	}
	if r.Starts, r.Path = s.Play[0], s.Loop; s.Capture {
		for _, state := range s.Play[:max(1, len(s.Play)-1)] {
			r.Path = append(r.Path, state.Evaders[0])
		}
		r.Path = slices.Compact(slices.DeleteFunc(r.Path, func(c tilemap.Cell) bool { return c == chase.Gone }))
	} else {
		r.Problems[0].Cells, r.Path = s.Loop, slices.Concat(s.Loop, s.Loop[:1])
	}
	r.Survival, err = a.survival(ctx, r.Starts.Pursuers)
	return err
}

func (a *arena) survival(ctx context.Context, pursuers []tilemap.Cell) ([]int, error) {
	var at []int32
	for _, c := range pursuers {
		at = append(at, a.board.At(c))
	}
	t, err := a.table(ctx, len(at), true, nil)
	if err != nil {
		return nil, err
	}
	survival := make([]int, len(a.m.Tiles()))
	for evader, c := range a.board.Cells {
		turns := &survival[c.Y*a.m.Width()+c.X]
		if *turns = t.Value(at, int32(evader)); *turns == retrograde.Escapes {
			*turns = Forever
		}
	}
	return survival, ctx.Err()
}

func (a *arena) tryEdits(ctx context.Context, r *ChaseReport, o ChaseOptions, most int) error {
	fixed, _ := newArena(a.m, o) // as before
	o = fixed.ChaseOptions
	spec := tilemap.Spec{Width: a.m.Width(), Height: a.m.Height(), Grid: a.m.Grid(), Names: []string{".", "#"}, Legend: tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}})}
	var cells []tilemap.Cell
	for i := range a.m.Tiles() {
		c := tilemap.Cell{X: i % spec.Width, Y: i / spec.Width}
		spec.Tiles = append(spec.Tiles, tilemap.Tile(-min(0, a.board.At(c))))
		touches := slices.ContainsFunc(spec.Grid.Neighbors(c), func(near tilemap.Cell) bool { return a.board.At(near) >= 0 })
		if most > 0 && touches && !slices.Contains(o.Starts.Pursuers, c) && !slices.Contains(o.Starts.Evaders, c) {
			cells = append(cells, c)
		}
	}
	gap := func(c tilemap.Cell) (least int) {
		least = math.MaxInt32
		for _, at := range r.Path {
			least = min(least, spec.Grid.Distance(at, c))
		}
		return least
	}
	slices.SortStableFunc(cells, func(a, b tilemap.Cell) int { return gap(a) - gap(b) })
	m, _ := tilemap.New(spec) // it is as large as a map that exists
	for _, c := range cells[:min(len(cells), most)] {
		tile := &spec.Tiles[c.Y*spec.Width+c.X]
		*tile ^= 1
		edited, _ := newArena(m, o) // as before
		v, err := edited.judge(ctx)
		if *tile ^= 1; errors.As(err, new(*tilemap.LimitError)) {
			continue
		} else if r.Tried++; err != nil {
			return err
		} else if v.Playable != r.Playable {
			r.Edits = append(r.Edits, WallEdit{c, *tile == 0, edited.wins, v.Figure})
		}
	}
	return nil
}
