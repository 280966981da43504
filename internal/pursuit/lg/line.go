package lg

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/pursuit/game"
)

// lineAfter appends the positions that the last search expects after one of its choices, beginning with that.
func (p *Player) lineAfter(line []int32, s game.Side, next []int32) []int32 {
	if !p.grown || p.decision.Reason >= Holding {
		return append(line, next...)
	}
	return p.grower.Line(line, s, next)
}

// Paths appends to a list for each piece of the side that has just chosen its move the cells that
// it plans to pass. They are those of the line that the search expects. A pursuer's go on along its
// negation trajectory: to the exit that it holds, or else to where the line leaves the evader.
func (p *Player) Paths(paths [][]int32, s game.Side, at []int32) {
	p.line = p.lineAfter(p.line[:0], s, p.decision.Choices[0].Next)
	evader := at[p.K]
	if s == game.Evaders {
		paths[p.K] = append(paths[p.K], p.Move(s, at, p.line)...)
	}
	for position := range slices.Chunk(p.line, p.Size) {
		for i, c := range position {
			moves := (i == p.K) == (s == game.Evaders)
			if moves && c >= 0 && (len(paths[i]) == 0 || c != paths[i][len(paths[i])-1]) {
				paths[i] = append(paths[i], c)
			}
		}
		if position[p.K] >= 0 {
			evader = position[p.K]
		}
	}
	for i := 0; i < p.K && s == game.Pursuers; i++ {
		paths[i] = p.goOn(paths[i], i, evader)
		if met := slices.Index(paths[i], at[p.K]); met >= 0 { // From there on it only follows the evader.
			paths[i] = paths[i][:met+1]
		}
	}
}

// mostPathCells bounds a planned path that comes from a flood of the whole board.
const mostPathCells = 256

// goOn appends the rest of pursuer i's path.
func (p *Player) goOn(path []int32, i int, evader int32) []int32 {
	reach := p.Pieces[game.Pursuers][i].Reach
	from := path[len(path)-1]
	switch {
	case p.decision.Reason == Guarding:
		return p.cordon.pathOf(path, i)
	case p.decision.Reason == HeadingOff:
		return descend(path, reach, p.shared.flood.Dist)
	case p.decision.Reason == Holding && len(p.lines.exits.near) > 0:
		distances := p.lines.exits.pursuers[i]
		exit := slices.MinFunc(p.lines.exits.near, func(a, b int32) int { return int(distances.From(a)[from] - distances.From(b)[from]) })
		return descend(path, reach, distances.From(exit))
	case p.lines.place[from] < 0 && p.flooded == reach:
		return descend(path, reach, p.shared.flood.Dist)
	case p.lines.place[from] < 0 || p.lines.place[evader] < 0:
		return path
	}
	lengths := p.lines.pursuers[i].chart(evader).length
	for left := lengths[p.lines.place[from]]; left > 0 && left < unreached; left-- {
		steps := reach.From(from)
		from = steps[slices.IndexFunc(steps, func(c int32) bool { return p.lines.allows(c) && lengths[p.lines.place[c]] < left })]
		path = append(path, from)
	}
	return path
}

// descend goes on from the end of a path to where a row of distances is 0.
func descend(path []int32, reach *game.Reach, row []int32) []int32 {
	for c := path[len(path)-1]; row[c] > 0 && row[c] < game.Far && len(path) < mostPathCells; {
		c = game.Nearer(reach, c, row)
		path = append(path, c)
	}
	return path
}

// pathOf appends to a pursuer's next cell the rest of the path that it guards, if it is on one.
func (c *cordon) pathOf(path []int32, pursuer int) []int32 {
	for _, g := range c.guards {
		if here := slices.Index(g.path, path[0]); g.pursuer == pursuer && here >= 0 {
			return append(path, g.path[here+1:]...)
		}
	}
	return path
}
