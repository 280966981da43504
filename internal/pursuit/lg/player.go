package lg

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/pursuit/search"
)

// A Driver is the search that drives the language of searches.
type Driver string

// The drivers.
const (
	BestFirst    Driver = "best-first"
	AlphaBeta    Driver = "alphabeta"
	Minimax      Driver = "minimax"
	DepthFirst   Driver = "depth-first"   // seeks a proof, and failing that climbs
	HillClimbing Driver = "hill-climbing" // takes the move with the best score
	BruteForce   Driver = "brute-force"   // minimax over the trajectories of every degree: that is, every move
)

// Drivers lists them, with the default first.
var Drivers = []Driver{BestFirst, AlphaBeta, Minimax, DepthFirst, HillClimbing, BruteForce}

// A Maker makes the players of the duels on one board, which share their trajectories.
type Maker struct {
	Driver  Driver
	Horizon int // the longest trajectory; 0 for any
	Counts  *search.Counts

	charts map[*game.Reach]*charts
}

func (m *Maker) horizon() int32 {
	if m.Horizon == 0 {
		return game.Far - 1
	}
	return int32(min(m.Horizon, int(game.Far-1)))
}

// A Player plays either side of a game of one evader, in full view.
type Player struct {
	*search.Tree
	*Maker

	// Trace, if set, is as for a [search.Prover].
	Trace func(ply int, from, to []int32)

	lines   *Lines
	grower  *search.Grower
	planner *search.Planner
	atlas   game.Atlas
	hunts   map[search.Key]*hunt
}

// Player returns the player of a duel.
func (m *Maker) Player(g *game.Game) *Player {
	if m.charts == nil {
		m.charts = map[*game.Reach]*charts{}
	}
	p := &Player{Tree: search.NewTree(g), Maker: m, atlas: game.Atlas{}, hunts: map[search.Key]*hunt{}}
	p.lines = m.lines(p.Tree)
	p.grower = &search.Grower{Tree: p.Tree, Counts: m.Counts, Lines: p.lines}
	p.planner = &search.Planner{Tree: p.Tree, Counts: m.Counts, Lines: p.lines, Cuts: m.Driver == AlphaBeta}
	if m.Driver == BruteForce {
		p.planner.Lines = everyMove{p.lines}
	}
	return p
}

// everyMove is lines that leave nothing out.
type everyMove struct{ *Lines }

func (e everyMove) Moves(list []int32, s game.Side, at []int32) []int32 { return e.Every(list, s, at) }

// A Reason says what decided a move.
type Reason int

// The reasons.
const (
	Searched Reason = iota // it has the best value along the lines that were searched
	Proven                 // no move is better
	Pressing               // the search had stalled, so a far pursuer takes its shortest path
	Guarding               // the search had stalled, so the pursuers guard paths
	Closing                // a pursuer is beyond the horizon, and takes its shortest path
)

// A Decision is a move, and the others that were weighed.
type Decision struct {
	Reason  Reason
	Choices []search.Choice // the first is played
}

// large is the number of cells from which one position's moves can outlast a deadline.
const large = 4096

// Choose decides a side's move. It stops searching when it has spent the budget, or
// the context ends.
func (p *Player) Choose(ctx context.Context, s game.Side, at []int32, budget int64) (d Decision, err error) {
	p.lines.hurry = func(side game.Side) bool { return side == s && len(p.Cells) > large && ctx.Err() != nil }
	p.planner.Trace, p.grower.Trace = p.Trace, p.Trace
	switch p.Driver {
	case BruteForce, Minimax, AlphaBeta:
		if p.Driver == BruteForce && p.JointMoves(game.Pursuers) > search.MaxJointMoves {
			return d, search.ErrTooWide
		}
		d.Choices = []search.Choice{p.planner.Choose(ctx, s, at, budget)}
	case HillClimbing:
		d.Choices = p.grower.Choose(ctx, s, at, 0)
	case DepthFirst:
		d = p.prove(ctx, s, at, p.grower.Choose(ctx, s, at, 0), budget, p.Trace)
	default:
		before := p.Counts.Spent()
		if d.Choices = p.grower.Choose(ctx, s, at, budget*2/3); d.Choices[0].Value <= provable {
			d = p.prove(ctx, s, at, d.Choices, budget-(p.Counts.Spent()-before), nil)
		}
	}
	if d.Reason != Proven && p.Pieces[game.Evaders][0].Reach.Widest() > mostSteps {
		for i := range d.Choices {
			d.Choices[i].Sure = p.Over(d.Choices[i].Next)
		}
	}
	if s == game.Pursuers {
		p.closeIn(&d, at)
		p.keepOn(&d, at)
	}
	return d, nil
}

// closeIn sends the pursuers that no trajectory joins to the evader along shortest paths.
func (p *Player) closeIn(d *Decision, at []int32) {
	for i, charts := range p.lines.charts[:p.K] {
		if charts.from(at[i]).length[at[p.K]] == charts.beyond && !d.Choices[0].Sure {
			p.sendIn(i, Closing, d, at)
		}
	}
}

// sendIn changes a decision, so that one pursuer takes its shortest path.
func (p *Player) sendIn(i int, reason Reason, d *Decision, at []int32) {
	to, reach := slices.Clone(d.Choices[0].Next[:p.K]), p.Pieces[game.Pursuers][i].Reach
	to[i] = game.Nearer(reach, at[i], p.atlas.Of(reach).From(at[p.K]))
	d.put(reason, search.Choice{Next: p.Add(nil, game.Pursuers, at, to), Value: d.Choices[0].Value})
}

// put makes a move the one that is played.
func (d *Decision) put(reason Reason, c search.Choice) {
	others := slices.DeleteFunc(d.Choices, func(other search.Choice) bool { return slices.Equal(other.Next, c.Next) })
	d.Reason, d.Choices = reason, slices.Insert(others, 0, c)
}
