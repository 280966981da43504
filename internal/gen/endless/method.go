package endless

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file chooses how cores with few tiles are drawn. Every way is seamless, but one that asks too
// much of the examples leaves little but their commonest tile. So each is tried, the strictest first.

// chooseMethod sets the squares that erosion keeps to, and the tile that it leaves. Walls that all hang
// together, as in a maze, would erode to nothing; the solver draws those.
func (l *lattice) chooseMethod(ctx context.Context) error {
	if !l.solves() {
		return nil
	}
	l.listSites()
	commonest := l.grounds()[:min(2, len(l.Names))]
	if l.kinds != nil { // a dungeon that erodes to its floor is a ruin
		commonest = slices.DeleteFunc(l.grounds(), func(t tilemap.Tile) bool { return !l.usable.Has[t] || l.passable[t] })
	}
	if !l.Model.Grid.Layout().Hex() {
		l.junctions = l.listSquares(3)
	}
	for _, l.squares = range []*squares{l.listSquares(4), l.junctions} {
		for _, l.filler = range commonest {
			if l.junctions != nil && l.canErode() && l.keepsEnough(ctx) {
				return nil
			}
		}
	}
	l.squares = nil
	l.filler = commonest[0]
	if len(l.levels) > 1 && !l.keepsEnough(ctx) {
		l.levels = l.levels[1:]
	}
	return nil
}

func (l *lattice) canErode() bool {
	return l.squares != nil && l.usable.Has[l.filler] && l.squares.has[l.squares.whole&(lowBits*packed(l.kindOf(l.filler)))]
}

// keepsEnough reports whether some trials have at least half of what the examples have besides the filler.
func (l *lattice) keepsEnough(ctx context.Context) bool {
	const trials, side = 4, 3 * mostBrick
	d := l.newDrafter(side+2*gutter, side+2*gutter)
	d.sheet.Fill(d.sheet.Bounds(), l.filler)
	d.begin(Point{}, rng.New(0, "trials", 0))
	for i := range d.holds {
		if l.squares == nil {
			d.holds[i] = later
		}
	}
	kept, wanted := 0, 0
	for range trials {
		d.quilt(d.area)
		d.erode()
		if l.squares != nil {
			d.refill(d.area)
		} else if d.solve(ctx, l.levels[0], d.area, d.byGuide, nil) {
			copy(d.guide.Cells, d.sheet.Cells)
		} else {
			d.guide.Fill(d.area, canvas.Blank)
		}
		counts, want := d.tallyOf(d.area), d.aim(d.area.Area())
		for t := range counts {
			if t != int(l.kindOf(l.filler)) {
				kept += min(counts[t], 2*want[t])
				wanted += want[t]
			}
		}
	}
	return 2*kept >= wanted
}
