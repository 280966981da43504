package playable

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/platformer"
	"github.com/quarry-maps/quarry/internal/rules/prover"
	"github.com/quarry-maps/quarry/internal/rules/verdict"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// An Edge is a side of a map.
type Edge string

// The four edges.
const (
	Right  Edge = "right"
	Left   Edge = "left"
	Top    Edge = "top"
	Bottom Edge = "bottom"
)

func (e Edge) check() error {
	if !slices.Contains([]Edge{"", Right, Left, Top, Bottom}, e) {
		return &tilemap.InputError{Cause: fmt.Sprintf("there is no edge %q", e), Mend: "use right, left, top or bottom"}
	}
	return nil
}

// PlatformerOptions adjust the [Platformer] rule.
type PlatformerOptions struct {
	_ [0]func() // so that fields of any type can be added

	// Goal is the edge to reach on a map with no goal or exit; the default is
	// Right. With no start, the player starts at the opposite edge.
	Goal Edge

	// NoTraps fails a level that can be finished but has traps.
	NoTraps bool

	// Jumps bounds the fewest that get from the first start to the goal. If it is set,
	// the verdict's figure is that number.
	Jumps *Range

	// Collect asks that one run touch every collectable before it ends.
	Collect bool

	// Slack bounds the frames in which the level's hardest necessary jump can be pressed,
	// which are counted up to 30. A Min above 0 or a Max below 30 needs a legend with a movement.
	Slack *Range

	// Quick suits a generator. A level that a coarse search does not finish fails at once, with
	// every obstacle as a problem. Such a no proves nothing, but a yes is as certain as ever.
	Quick bool
}

// Platformer returns the rule that a body with gravity can get from the start to the
// goal. Of several goal tiles any one will do; of several starts each must work. On a
// map with exits, each exit and goal must be reached. A legend that knows of no ground
// gives a [*tilemap.InputError].
//
// If the legend has a [tilemap.Movement], the body moves by it, frame by frame. A yes
// then has a list of buttons, and a no rests on a bound that errs on the player's side.
// Between them lies an unknown answer, for which the rule returns a failing verdict
// together with a [*tilemap.LimitError].
//
// Otherwise the body fits in one cell and has the legend's jump in tiles. A yes has been
// played in the physics. A no means that none of some 250 manoeuvres, with a run-up of
// one tile, gets through. A player who cannot jump moves from cell to cell, and may dig.
//
// The rule keeps what it has found out about the parts of recent maps, so use one rule
// for many maps that are alike. That never changes a verdict.
func Platformer(o PlatformerOptions) tilemap.Rule {
	cache := new(prover.Cache)
	return func(ctx context.Context, m *tilemap.Map) (tilemap.Verdict, error) {
		r, err := o.examine(ctx, m, cache)
		if err != nil {
			return tilemap.Verdict{}, err
		}
		if r.Unknown {
			err = &tilemap.LimitError{Cause: "the answer is unknown: " + r.Problems[0].Cause}
		}
		return r.Verdict, err
	}
}

// A PlatformerReport is the verdict of [Platformer], with all its evidence.
// Positions are those of the middle of the feet, in the game's pixels.
type PlatformerReport struct {
	_ [0]func() // so that fields of any type can be added

	tilemap.Verdict

	// Finishes says that the player can finish, even if the level fails for its traps or its figures.
	Finishes bool

	// Unknown says that no way was found, and none is ruled out.
	Unknown bool

	// Runs are given with a movement. A yes has one from each start to each goal or exit that must be
	// reached; the first is the verdict's path. Any other answer has one that gets as far as any does.
	Runs []Run

	Slack int            // if the options bound it, the player finishes, and the legend has a movement; otherwise 0
	Reach []tilemap.Cell // if the player does not finish, all that it may get to
	Miss  [][2]float64   // and the flight that comes nearest to getting further, if there is a movement
	Digs  []tilemap.Cell // what a player who cannot jump digs along the path, in order
}

// A Run is a list of buttons that a game can replay.
type Run struct {
	_ [0]func() // so that fields of any type can be added

	To     string // the goal or exit that it reaches, in words, or ""
	Inputs []Input
	Track  [][2]float64 // the position at the start, and after each frame
}

// An Input is some buttons that are held for some frames. The buttons are L, R, U and D for the four
// directions, J to jump and X to dash.
type Input struct {
	Frames  int
	Buttons string
}

// ExaminePlatformer judges a map as [Platformer] does, and returns the evidence too. An unknown answer is no error.
func ExaminePlatformer(ctx context.Context, m *tilemap.Map, o PlatformerOptions) (*PlatformerReport, error) {
	return o.examine(ctx, m, nil)
}

func (o PlatformerOptions) examine(ctx context.Context, m *tilemap.Map, cache *prover.Cache) (*PlatformerReport, error) {
	if err := o.check(m); err != nil {
		return nil, err
	}
	if verdict.Partial(m) {
		return &PlatformerReport{Verdict: platformer.JudgePins(ctx, m, o.engine(cache))}, ctx.Err()
	}
	found, err := platformer.Judge(ctx, m, o.engine(cache))
	if err != nil {
		return nil, err
	}
	return o.complete(m, found), nil
}

func (o PlatformerOptions) engine(cache *prover.Cache) platformer.Options {
	options := platformer.Options{
		Goal: string(o.Goal), NoTraps: o.NoTraps, CountJumps: o.Jumps != nil, Collect: o.Collect,
		Quick: o.Quick, Slack: o.Slack != nil, Cache: cache,
	}
	if o.Slack != nil {
		options.LeastSlack = o.Slack.Min
	}
	return options
}

// complete holds what the engine has found on a map to the options' ranges.
func (o PlatformerOptions) complete(m *tilemap.Map, found *platformer.Report) *PlatformerReport {
	r := reportOf(found)
	r.Notes = append(verdict.Notes(m), r.Notes...)
	if o.Jumps == nil {
		r.Figure = 0
	}
	(*verdict.Range)(o.Jumps).Apply(&r.Verdict, "jump")
	if m.Legend().Movement() != nil {
		o.applySlack(r, found.Tight)
	}
	return r
}

func reportOf(found *platformer.Report) *PlatformerReport {
	r := &PlatformerReport{Verdict: found.Verdict, Unknown: found.Unknown, Reach: found.Reach, Miss: found.Miss, Digs: found.Digs}
	r.Playable = len(r.Problems) == 0
	r.Finishes = r.Playable || len(r.Traps) > 0
	r.Shortfall = len(r.Problems)
	if r.Finishes {
		r.Slack = found.Slack
	}
	for _, run := range found.Runs {
		inputs := make([]Input, len(run.Inputs))
		for i, in := range run.Inputs {
			inputs[i] = Input{in.Frames, in.Buttons.String()}
		}
		r.Runs = append(r.Runs, Run{To: run.To, Inputs: inputs, Track: run.Track})
	}
	return r
}

// applySlack fails a level whose slack is out of range. The jumps that are too tight are its problems.
func (o PlatformerOptions) applySlack(r *PlatformerReport, tight []tilemap.Problem) {
	wanted := (*verdict.Range)(o.Slack)
	miss := wanted.Miss(r.Slack)
	switch {
	case wanted == nil:
	case !r.Playable && !r.Problems[0].Steer:
		r.Shortfall = r.Shortfall%verdict.Unplayable + verdict.Unplayable
	case miss != 0:
		cause := fmt.Sprintf("its slack is %s, and %s is asked for", words.Count(r.Slack, "frame"), wanted.Words())
		for _, p := range tight {
			p.Cause += "; " + cause
			r.Problems = append(r.Problems, p)
		}
		if miss > 0 {
			r.Problems = append(r.Problems, tilemap.Problem{Cause: cause, Cells: r.Path, Steer: true})
		}
		r.Playable = false
		r.Shortfall += max(miss, -miss) + prover.MaxSlack*len(tight)
	}
}

func (o PlatformerOptions) check(m *tilemap.Map) error {
	jumps, slack := (*verdict.Range)(o.Jumps), (*verdict.Range)(o.Slack)
	if err := cmp.Or(valid.Maps(m), o.Goal.check()); err != nil {
		return err
	}
	wrong := func(cause, mend string) error {
		return &tilemap.InputError{File: m.Origin().File, Cause: cause, Mend: mend}
	}
	switch {
	case m.Grid().Layout().Hex():
		return wrong("the platformer rule needs a square grid", "use the rule walk on hex maps")
	case slack != nil && slack.Min > prover.MaxSlack:
		return wrong(fmt.Sprintf("slack is counted only up to %d frames", prover.MaxSlack), "ask for less")
	case slack != nil && (slack.Min > 0 || slack.Max < prover.MaxSlack) && m.Legend().Movement() == nil:
		return wrong("slack is measured in the game's own frames, and the legend has no movement", `give it a "movement"`)
	}
	return cmp.Or(verdict.NeedSolid(m, tilemap.SolidTop), verdict.NeedGround(m), jumps.Check(), slack.Check())
}

// MaxSlack is the most frames of slack that are counted.
const MaxSlack = prover.MaxSlack

// DescribeMovement says what a legend's movement amounts to in tiles, as in "clears a gap of 7 and a
// wall of 2". It returns "" if the legend has no movement.
func DescribeMovement(ctx context.Context, legend *tilemap.Legend) string {
	return platformer.Meaning(ctx, legend)
}
