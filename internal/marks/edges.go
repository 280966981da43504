package marks

import (
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

var sides = []string{"left", "top", "right", "bottom"}

// WithoutExitEdges returns a legend in which no edge of a map is an exit.
func WithoutExitEdges(legend *tilemap.Legend) (*tilemap.Legend, error) {
	edges := map[string]string{}
	for _, side := range sides {
		edges[side] = legend.Edge(side)
	}
	if !slices.Contains(slices.Collect(maps.Values(edges)), "exit") {
		return legend, nil
	}
	maps.DeleteFunc(edges, func(_, kind string) bool { return kind == "" || kind == "exit" })
	return WithField(legend, "edges", edges)
}

// IsPlayedByExits reports whether maps like some are played from exit to exit, and so have no goal in an edge.
func IsPlayedByExits(levels ...*tilemap.Map) bool {
	return slices.ContainsFunc(levels, func(m *tilemap.Map) bool {
		isExit := func(edge string) bool { return m.Legend().Edge(edge) == "exit" }
		return Find(m, tilemap.Exit) != nil || slices.ContainsFunc(sides, isExit)
	})
}
