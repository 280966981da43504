package physics

import "context"

// FewestJumps returns how many jumps it takes at least to get from a ledge to the goal,
// or -1 if no number does. Walking off an edge and climbing are free.
func (l *Level) FewestJumps(ctx context.Context, start int) int {
	reached := map[int32]bool{int32(start): true}
	links := []Link{}
	follow := func(t tree, from int32, ledges []int32) []int32 {
		if ctx.Err() != nil {
			return nil
		}
		links = l.linksBy(t, links[:0], int(from))
		for _, k := range links {
			if !reached[k.To] {
				reached[k.To] = true
				ledges = append(ledges, k.To)
			}
		}
		return ledges
	}
	for jumps, ledges := 0, []int32{int32(start)}; len(ledges) > 0; jumps++ {
		for i := 0; i < len(ledges) && !reached[Finish]; i++ {
			ledges = follow(l.moves.steps, ledges[i], ledges)
		}
		if reached[Finish] {
			return jumps
		}
		var next []int32
		for _, from := range ledges {
			next = follow(l.moves.all, from, next)
		}
		ledges = next
	}
	return -1
}
