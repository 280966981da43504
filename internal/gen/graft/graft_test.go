package graft

import (
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// terraces returns a random sheet in which neighbours differ by at most 1, and the seams that allow just that.
func terraces(random *rng.Stream, grid tilemap.Grid) (*Sheet, *Seams) {
	const side, tiles = 16, 5
	c := canvas.New(side, side, 0)
	for range 6 {
		peak := tilemap.Cell{X: random.Intn(side), Y: random.Intn(side)}
		for x, y := range c.Bounds().Cells() {
			height := tiles - 1 - grid.Distance(peak, tilemap.Cell{X: x, Y: y})
			c.Set(x, y, tilemap.Tile(max(height, int(c.At(x, y)))))
		}
	}
	seams := &Seams{Grid: grid, Cuts: canvas.NewPairs(grid, tiles), Joins: make([][6]Mark, 1)}
	for a := range tilemap.Tile(tiles) {
		seams.Looks = append(seams.Looks, []uint16{uint16(a)})
		for d := range seams.Cuts.Directions {
			for b := max(a, 1) - 1; b < min(a+2, tiles); b++ {
				seams.Cuts.Add(a, b, d)
			}
		}
	}
	return NewSheet(c), seams
}

func steepest(s *Sheet, grid tilemap.Grid) (most int) {
	for x, y := range s.Bounds().Cells() {
		for _, next := range grid.Neighbors(tilemap.Cell{X: x, Y: y}) {
			if s.Bounds().Has(next.X, next.Y) {
				most = max(most, int(s.At(x, y))-int(s.At(next.X, next.Y)))
			}
		}
	}
	return most
}

func TestAPatchLeavesNoSeamOrChangesNothing(t *testing.T) {
	for _, grid := range []tilemap.Grid{tilemap.Square4, tilemap.HexOddR, tilemap.HexEvenQ} {
		random := rng.New(1, "patches", 0)
		from, _ := terraces(random, grid)
		sheet, seams := terraces(random, grid)
		first := slices.Clone(sheet.Cells)
		g := New(seams, sheet)
		grown := 0
		for i := range 2000 {
			p := Patch{From: from, Limit: sheet.Bounds(), Most: random.Intn(40), Exact: i%2 == 0}
			p.Seed = canvas.Around(tilemap.Cell{X: random.Intn(16), Y: random.Intn(16)})
			p.Shift = tilemap.Cell{X: 2*random.Intn(7) - 6, Y: 2*random.Intn(7) - 6}
			before := slices.Clone(sheet.Cells)
			start := len(sheet.Journal)
			copied := g.Copy(p)
			changed := len(sheet.Journal) - start
			switch {
			case !copied && !slices.Equal(before, sheet.Cells):
				t.Fatalf("%s: patch %d failed, and changed the sheet", grid, i)
			case copied && sheet.At(p.Seed.X0, p.Seed.Y0) != from.At(p.Seed.X0+p.Shift.X, p.Seed.Y0+p.Shift.Y):
				t.Fatalf("%s: patch %d lacks its seed", grid, i)
			case steepest(sheet, grid) > 1 || changed > 1+p.Most:
				t.Fatalf("%s: patch %d left a seam, or grew too large", grid, i)
			case changed > 1:
				grown++
			}
		}
		sheet.Undo(0)
		if grown < 50 || !slices.Equal(first, sheet.Cells) {
			t.Errorf("%s: only %d patches grew, or undoing them did not bring the sheet back", grid, grown)
		}
	}
}

func TestAnObjectComesAndGoesWhole(t *testing.T) {
	_, seams := terraces(rng.New(1, "object", 0), tilemap.Square4)
	seams.Joins = [][6]Mark{{}, {0: 2}, {0: 3, 2: 1}, {2: 2}} // three cells in a row
	bare := NewSheet(canvas.New(7, 3, 0))
	from := bare.Crop(bare.Bounds())
	copy(from.Marks[from.Index(1, 1):], []Mark{1, 2, 3})
	sheet := bare.Crop(bare.Bounds())
	g := New(seams, sheet)
	p := Patch{From: from, Shift: tilemap.Cell{X: -2}, Seed: canvas.Around(tilemap.Cell{X: 3, Y: 1}), Limit: sheet.Bounds(), Most: 1}
	if g.Copy(p) {
		t.Error("three cells were copied where only two may be")
	}
	p.Most = 2
	if !g.Copy(p) || !slices.Equal(sheet.Marks[sheet.Index(2, 1):][:5], []Mark{0, 1, 2, 3, 0}) {
		t.Error("the object did not come whole")
	}
	p.From = bare
	if !g.Copy(p) || slices.Max(sheet.Marks) != 0 {
		t.Error("a part of the object was left")
	}
}
