package walk

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

const (
	longestTunnel = 24 // of the straight ones that are looked for
	tunnelChoices = 12
	smallRegion   = 64 // cells; one up to this size may be filled in
)

// waysOut suggests how to join the cells of a room to another room: by the shortest straight
// tunnels, or failing those by one that bends, or else by filling it in. Only a generator reads
// the suggestions, so a world gets none.
func (g *graph) waysOut(cells []tilemap.Cell) []tilemap.Edit {
	if g.isWorld {
		return nil
	}
	edits := g.straightTunnels(cells)
	if len(edits) == 0 {
		if tunnel := g.bentTunnel(cells); tunnel != nil {
			edits = append(edits, tilemap.Edit{Cells: tunnel})
		}
	}
	if len(cells) <= smallRegion {
		at := slices.IndexFunc(edits, func(e tilemap.Edit) bool { return len(e.Cells) >= len(cells) })
		if at < 0 {
			at = len(edits)
		}
		edits = slices.Insert(edits, at, tilemap.Edit{Cells: cells, Close: true})
	}
	return edits
}

// A ray is a straight line of closed cells from beside an open one.
type ray struct{ from, direction, length int }

func (g *graph) straightTunnels(cells []tilemap.Cell) []tilemap.Edit {
	own := g.at(g.ground.Index(cells[0]))
	var rays []ray
	limit := longestTunnel
	for _, c := range cells {
		from := g.ground.Index(c)
		for direction := range g.ground.Edges(from) {
			end, length := g.cast(from, direction, limit)
			if length > 0 && g.ground.Open[end] && g.at(end) != own {
				rays = append(rays, ray{from, direction, length})
			}
		}
		if len(rays) > 4*tunnelChoices {
			rays = shortestRays(rays)
			limit = rays[len(rays)-1].length - 1
		}
	}
	var edits []tilemap.Edit
	for _, r := range shortestRays(rays) {
		edits = append(edits, tilemap.Edit{Cells: g.cellsOfRay(r)})
	}
	return edits
}

func (g *graph) cellsOfRay(r ray) []tilemap.Cell {
	cells := make([]tilemap.Cell, r.length)
	at := r.from
	for i := range cells {
		at = g.ground.Next(at, g.ground.Edges(at)[r.direction])
		cells[i] = g.ground.Cell(at)
	}
	return cells
}

// cast returns where a ray ends, and how many closed cells it crosses on the way.
func (g *graph) cast(from, direction, limit int) (end, length int) {
	t := g.ground
	end = t.Next(from, t.Edges(from)[direction])
	for !t.Open[end] && length < limit && t.Inside(end) {
		end = t.Next(end, t.Edges(end)[direction])
		length++
	}
	return end, length
}

func shortestRays(rays []ray) []ray {
	slices.SortStableFunc(rays, func(a, b ray) int { return a.length - b.length })
	return rays[:min(len(rays), tunnelChoices)]
}

// widestSearch bounds the closed cells that the search for one bent tunnel looks at.
const widestSearch = 1 << 18

// bentTunnel returns the fewest closed cells that join the cells of a room to another room, or nil.
func (g *graph) bentTunnel(cells []tilemap.Cell) []tilemap.Cell {
	t := g.ground
	own := g.at(t.Index(cells[0]))
	const none = -1
	parent := map[int]int{}
	var queue []int
	for _, c := range cells[:min(len(cells), widestSearch)] {
		parent[t.Index(c)] = none
		queue = append(queue, t.Index(c))
	}
	for ; len(queue) > 0 && len(parent) < 2*widestSearch; queue = queue[1:] {
		at := queue[0]
		for _, step := range t.Edges(at) {
			next := t.Next(at, step)
			if _, seen := parent[next]; seen || !t.Inside(next) {
				continue
			}
			if !t.Open[next] {
				parent[next] = at
				queue = append(queue, next)
			} else if parent[at] != none && g.at(next) != own {
				var tunnel []tilemap.Cell
				for i := at; parent[i] != none; i = parent[i] {
					tunnel = append(tunnel, t.Cell(i))
				}
				return tunnel
			}
		}
	}
	return nil
}
