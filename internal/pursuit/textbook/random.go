package textbook

import (
	"github.com/quarry-maps/quarry/internal/pursuit/game"
	"github.com/quarry-maps/quarry/internal/rng"
)

// RandomRules returns any mixture of the variants that a game has room for.
func RandomRules(r *rng.Stream, g *game.Game) game.Rules {
	rules := game.Rules{
		Exclusive: r.Intn(2) == 0 && len(g.Pieces[game.Pursuers]) <= len(g.Cells),
		Lazy:      r.Intn(4) == 0,
		Radius:    max(0, r.Intn(8)-5),
	}
	for range r.Intn(2) * (1 + r.Intn(3)) {
		rules.Exits = append(rules.Exits, int32(r.Intn(len(g.Cells))))
	}
	return rules
}
