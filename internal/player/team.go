package player

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/game"
)

// Pursuers returns pursuers who all go for the most valuable evader.
func Pursuers(maker Maker, most func(*game.Game) int) Player {
	all, atlas, shortest := engines{maker: maker}, game.Atlas{}, Shortest()
	return func(ctx context.Context, v *game.View) ([]int32, error) {
		to, _ := shortest(ctx, v)
		target := -1
		for e, c := range v.Foes() {
			if c >= 0 && (target < 0 || v.Pieces[game.Evaders][e].Value > v.Pieces[game.Evaders][target].Value) {
				target = e
			}
		}
		if target < 0 {
			return to, nil
		}
		team := closest(v.Game, atlas, upTo(len(to)), slices.Clone(v.Own()), v.Foes()[target], most(v.Game))
		move, err := all.move(ctx, v, v.At, team, target)
		for j, c := range move {
			to[team[j]] = c
		}
		return to, err
	}
}
