package playable

import (
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

const (
	longestTunnel = 24 // of the straight ones that are looked for
	tunnelChoices = 12
	smallRegion   = 64 // cells; one up to this size may be filled in
)

// waysOut suggests how to join a region to another: by the shortest straight
// tunnels, or failing those by one that bends, or else by filling it in.
func (w *walk) waysOut(region []tilemap.Cell) []tilemap.Edit {
	edits := w.straightTunnels(region)
	if len(edits) == 0 {
		if cells := w.bentTunnel(region); cells != nil {
			edits = append(edits, tilemap.Edit{Cells: cells})
		}
	}
	if len(region) <= smallRegion {
		fill := tilemap.Edit{Cells: region, Close: true}
		at := slices.IndexFunc(edits, func(e tilemap.Edit) bool { return len(e.Cells) >= len(region) })
		if at < 0 {
			at = len(edits)
		}
		edits = slices.Insert(edits, at, fill)
	}
	return edits
}

// A ray is a straight line of closed cells from beside an open one.
type ray struct{ from, direction, length int }

func (w *walk) straightTunnels(region []tilemap.Cell) []tilemap.Edit {
	g, own := w.ground, w.regionOf(region[0])
	var rays []ray
	limit := longestTunnel
	for _, c := range region {
		from := g.Index(c)
		for direction := range g.Edges(from) {
			end, length := w.cast(from, direction, limit)
			if length > 0 && g.Open[end] && w.regions.At(end) != own {
				rays = append(rays, ray{from, direction, length})
			}
		}
		if len(rays) > 4*tunnelChoices {
			rays = shortest(rays)
			limit = rays[len(rays)-1].length - 1
		}
	}
	var edits []tilemap.Edit
	for _, r := range shortest(rays) {
		cells := make([]tilemap.Cell, r.length)
		for k, i := 0, r.from; k < r.length; k++ {
			i += g.Edges(i)[r.direction]
			cells[k] = g.Cell(i)
		}
		edits = append(edits, tilemap.Edit{Cells: cells})
	}
	return edits
}

// cast returns where a ray ends, and how many closed cells it crosses on the way.
func (w *walk) cast(from, direction, limit int) (end, length int) {
	g := w.ground
	for end = from + g.Edges(from)[direction]; !g.Open[end] && length < limit && g.Inside(end); length++ {
		end += g.Edges(end)[direction]
	}
	return end, length
}

func shortest(rays []ray) []ray {
	slices.SortStableFunc(rays, func(a, b ray) int { return a.length - b.length })
	return rays[:min(len(rays), tunnelChoices)]
}

// bentTunnel returns the fewest closed cells that join a region to another, or nil.
func (w *walk) bentTunnel(region []tilemap.Cell) []tilemap.Cell {
	g := w.ground
	parent := map[int]int{}
	var queue []int
	for _, c := range region {
		parent[g.Index(c)] = -1
		queue = append(queue, g.Index(c))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, step := range g.Edges(queue[0]) {
			next := queue[0] + step
			if _, seen := parent[next]; seen || !g.Inside(next) {
				continue
			}
			if g.Open[next] {
				var cells []tilemap.Cell
				for i := queue[0]; parent[i] >= 0; i = parent[i] {
					cells = append(cells, g.Cell(i))
				}
				return cells
			}
			parent[next] = queue[0]
			queue = append(queue, next)
		}
	}
	return nil
}
