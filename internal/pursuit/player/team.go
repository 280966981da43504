package player

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
)

// Pursuers returns a player who shares the pursuers out in teams, of up to most, among
// the evaders that are seen or were just now. Those left over sweep for the rest.
func Pursuers(maker Maker, most func(*game.Game) int, r *rng.Stream) Player {
	c := &captain{engines: engines{maker: maker}, most: most, atlas: game.Atlas{}, random: r}
	return c.move
}

type captain struct {
	engines
	most    func(*game.Game) int
	atlas   game.Atlas
	random  *rng.Stream
	quarry  []*quarry
	sweeper *sweeper
}

// A quarry is what the pursuers keep in mind about one evader.
type quarry struct {
	index  int
	cell   int32 // where it is, or is likeliest to be; negative once captured or lost
	team   []int
	chased int // turns for which a team has been after it
	scent  scent
}

func (c *captain) move(ctx context.Context, v *game.View) ([]int32, error) {
	at, targets := v.At.Clone(), c.track(v)
	idle := c.assign(v, targets)
	to := slices.Clone(v.Own())
	for _, q := range targets {
		if len(q.team) == 0 {
			continue
		}
		at[game.Evaders][q.index] = q.cell
		move, err := c.engines.move(ctx, v, at, q.team, q.index)
		if err != nil {
			return nil, err
		}
		for j, i := range q.team {
			to[i] = move[j]
		}
		q.chased++
	}
	if c.sweeper != nil {
		idle = c.sweeper.sweep(v, c.quarry, idle, to)
	}
	for _, i := range idle {
		if j := slices.IndexFunc(targets, func(q *quarry) bool { return c.gap(v, i, q) < game.Far }); j >= 0 {
			reach := v.Pieces[game.Pursuers][i].Reach
			to[i] = game.Nearer(reach, to[i], c.atlas.Of(reach).From(targets[j].cell))
		}
	}
	return to, nil
}

// track follows each evader, and returns those that can be chased: the most valuable
// first, then those that have a team, then the nearest. One that has been chased for so
// long that it may never be caught gives way to the others.
func (c *captain) track(v *game.View) (targets []*quarry) {
	for e := len(c.quarry); e < len(v.Foes()); e++ {
		c.quarry = append(c.quarry, &quarry{index: e})
	}
	if c.sweeper == nil && !v.SeesAll() {
		c.sweeper = newSweeper(v.Game, c.random)
	}
	if c.sweeper != nil {
		c.sweeper.follow(v, c.quarry)
	}
	ranks := make([][4]int, len(c.quarry))
	for e, q := range c.quarry {
		if v.Foes()[e] != game.Hidden {
			q.cell = v.Foes()[e]
		}
		if q.cell < 0 {
			q.team = nil
			continue
		}
		nearest := game.Far
		for i := range v.Own() {
			nearest = min(nearest, c.gap(v, i, q))
		}
		ranks[e] = [4]int{q.chased / (2*len(v.Cells) + 1), -v.Pieces[game.Evaders][e].Value, -min(1, len(q.team)), int(nearest)}
		targets = append(targets, q)
	}
	slices.SortStableFunc(targets, func(a, b *quarry) int { return slices.Compare(ranks[a.index][:], ranks[b.index][:]) })
	return targets
}

func (c *captain) gap(v *game.View, pursuer int, q *quarry) int32 {
	return c.atlas.Of(v.Pieces[game.Pursuers][pursuer].Reach).From(q.cell)[v.Own()[pursuer]]
}

// assign gives each target its team, and returns the pursuers that are in none. A team
// is a pair, and gains a member for each crossing of the board that the chase has lasted.
// Whoever is then left joins a team that has room.
func (c *captain) assign(v *game.View, targets []*quarry) (idle []int) {
	idle, most, before := upTo(len(v.Own())), c.most(v.Game), make([][]int, len(c.quarry))
	enlist := func(q *quarry, size int) {
		able := slices.DeleteFunc(slices.Clone(idle), func(i int) bool { return c.gap(v, i, q) == game.Far })
		slices.SortStableFunc(able, func(a, b int) int {
			return cmp.Compare(c.cost(v, a, q, before[q.index]), c.cost(v, b, q, before[q.index]))
		})
		able = able[:min(len(able), max(0, min(size, most)-len(q.team)))]
		q.team = slices.Sorted(slices.Values(append(q.team, able...)))
		idle = slices.DeleteFunc(idle, func(i int) bool { return slices.Contains(able, i) })
	}
	for _, q := range targets {
		before[q.index], q.team = q.team, nil
	}
	for i, q := range targets {
		if size := 2 + q.chased/crossing(v.Game); v.Pieces[game.Evaders][q.index].Value > v.Pieces[game.Evaders][targets[len(targets)-1].index].Value {
			enlist(q, most)
		} else if len(idle) >= 2 || i == 0 {
			enlist(q, size)
		}
	}
	for size := 1; size <= most && len(idle) > 0; size++ {
		for _, q := range targets {
			if len(q.team) > 0 || size == most {
				enlist(q, size)
			}
		}
	}
	return idle
}

// cost ranks a pursuer for a team. The members stay, so that a long plan can be carried out.
func (c *captain) cost(v *game.View, pursuer int, q *quarry, members []int) int32 {
	if slices.Contains(members, pursuer) {
		return c.gap(v, pursuer, q) - game.Far
	}
	return c.gap(v, pursuer, q)
}

// crossing returns about how many turns it takes to cross a board and come back.
func crossing(g *game.Game) int {
	side := 1
	for side*side < len(g.Cells) {
		side++
	}
	return 2 * side
}
