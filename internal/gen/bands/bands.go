// Package bands makes a map of any size from bands of the examples, each of which goes right across it.
// Bands are joined where a cut can run from side to side, so a border stays a border, and a river
// or a road that reaches the end of one band goes on in the next.
//
// [Cutter.Splice] shuffles the bands of several examples. [Cutter.Loop] and [Cutter.Extend] lay those of one between given ends.
package bands

import (
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Cutter knows where the examples may be cut.
type Cutter struct {
	Seams  *graft.Seams
	Period tilemap.Cell // by which a band may be shifted

	// Loose lets a cut end wherever the seams allow. Otherwise it is first tried as a [graft.Patch] that is exact.
	Loose bool
	// Strict allows only exact cuts where no cut is needed.
	Strict bool
}

// A Source is a sheet that bands are cut from. Those of one sample differ only in their height.
type Source struct {
	*graft.Sheet
	Sample int
}

// An axis is the direction in which bands follow each other.
type axis struct {
	down    bool // it is y
	breadth int  // of a band
	period  int
}

func (c Cutter) axis(down bool, of *graft.Sheet) axis {
	if down {
		return axis{true, of.Width, c.Period.Y}
	}
	return axis{false, of.Height, c.Period.X}
}

func (a axis) lengthOf(s *graft.Sheet) int {
	if a.down {
		return s.Height
	}
	return s.Width
}

// lines returns the cells from one place along the axis up to another.
func (a axis) lines(from, to int) canvas.Rect {
	if a.down {
		return canvas.Rect{X1: a.breadth, Y0: from, Y1: to}
	}
	return canvas.Rect{X0: from, X1: to, Y1: a.breadth}
}

// step returns a shift of some lines along the axis.
func (a axis) step(lines int) tilemap.Cell {
	if a.down {
		return tilemap.Cell{Y: lines}
	}
	return tilemap.Cell{X: lines}
}
