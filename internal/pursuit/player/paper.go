package player

import (
	"cmp"
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
)

// Paper returns a player who follows just the rules of Allahyari and Masehian. Pieces
// move at random while no opponent is in sight. Pursuers go in pairs, first with second
// and so on, and each pair keeps to one evader for as long as that is seen. Each evader
// flees the pursuers that are seen, of whom the engine takes up to most.
func Paper(maker Maker, most func(*game.Game) int, r *rng.Stream) Player {
	p := &paper{engines: engines{maker: maker}, most: most, atlas: game.Atlas{}, targets: map[int]int{}}
	wander := Random(r)
	return func(ctx context.Context, v *game.View) ([]int32, error) {
		to, err := wander(ctx, v)
		if seen := inSight(v); len(seen) > 0 && v.Side == game.Pursuers {
			err = p.pursue(ctx, v, seen, to)
		} else if len(seen) > 0 {
			err = p.evade(ctx, v, seen, to)
		}
		return to, err
	}
}

type paper struct {
	engines
	most    func(*game.Game) int
	atlas   game.Atlas
	targets map[int]int // by the first of each pair
}

// inSight returns the opponents that are seen, without those whose cells are only deduced.
func inSight(v *game.View) (seen []int) {
	var visible []int32
	for _, c := range v.Own() {
		if c != game.Captured && !v.SeesAll() {
			visible = v.Visible(visible, c, game.NewFlood(len(v.Cells)))
		}
	}
	for i, c := range v.Foes() {
		if c >= 0 && (v.SeesAll() || slices.Contains(visible, c)) {
			seen = append(seen, i)
		}
	}
	return seen
}

func (p *paper) pursue(ctx context.Context, v *game.View, seen []int, to []int32) error {
	taken := make([]int, len(v.Foes()))
	for _, e := range p.targets {
		taken[e]++
	}
	for pair := range slices.Chunk(upTo(len(to)), 2) {
		target, has := p.targets[pair[0]]
		if !has || !slices.Contains(seen, target) {
			row, evaders := p.atlas.Of(v.Pieces[game.Pursuers][pair[0]].Reach).From(v.Own()[pair[0]]), v.Pieces[game.Evaders]
			target = slices.MinFunc(seen, func(a, b int) int {
				return cmp.Or(cmp.Compare(evaders[b].Value, evaders[a].Value), cmp.Compare(taken[a], taken[b]), cmp.Compare(row[v.Foes()[a]], row[v.Foes()[b]]))
			})
			p.targets[pair[0]] = target
			taken[target]++
		}
		move, err := p.move(ctx, v, v.At, pair, target)
		if err != nil {
			return err
		}
		copy(to[pair[0]:], move)
	}
	return nil
}

func (p *paper) evade(ctx context.Context, v *game.View, seen []int, to []int32) error {
	for e, c := range v.Own() {
		if c != game.Captured {
			move, err := p.move(ctx, v, v.At, closest(v.Game, p.atlas, seen, v.Foes(), c, p.most(v.Game)), e)
			if err != nil {
				return err
			}
			to[e] = move[0]
		}
	}
	return nil
}
