package api

import (
	"math"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// Variants change the rules of a chase.
type Variants struct {
	Exit          []tilemap.Cell `json:"exit,omitempty"`
	Exits         bool           `json:"exits,omitempty"` // the cells tagged exit or goal are exits too
	Exclusive     bool           `json:"exclusive,omitempty"`
	Lazy          bool           `json:"lazy,omitempty"`
	CaptureRadius int            `json:"capture_radius,omitempty"`
}

// NoRow is the Y of a cell that was written as one number, which is right only on a graph.
const NoRow = math.MinInt32

// ExitsOn returns the exits of a map, or of a graph if m is nil.
func (v Variants) ExitsOn(m *tilemap.Map) ([]tilemap.Cell, error) {
	exits, err := cellsOn(m, "--exit", v.Exit)
	if err != nil || !v.Exits {
		return exits, err
	}
	if m == nil {
		return nil, badMatch("name each with --exit", "a graph has no tags to mark its exits")
	}
	tagged := chase.TaggedExits(m)
	if len(tagged) == 0 {
		return nil, badMatch("tag one in the legend, or name each with --exit", "no open cell is tagged exit or goal")
	}
	return append(exits, tagged...), nil
}

// cellsOn returns the cells that a flag gave, as a board takes them. The map is nil for a graph.
func cellsOn(m *tilemap.Map, flag string, given []tilemap.Cell) ([]tilemap.Cell, error) {
	cells := slices.Clone(given)
	for i, c := range cells {
		if c.Y != NoRow {
			continue
		}
		if m != nil {
			return nil, badMatch("write it as X,Y", "%s gives one number, and a cell of a map takes two", flag)
		}
		cells[i].Y = 0
	}
	return cells, nil
}
