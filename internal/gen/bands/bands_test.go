package bands

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// cycle returns a row in which the tiles 1, 2 and 3 follow each other between two ends, 0 and 4.
func cycle() (Cutter, *graft.Sheet) {
	row := []tilemap.Tile{0, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 4}
	pairs := canvas.NewPairs(tilemap.Square4, 5)
	for i := 1; i < len(row); i++ {
		pairs.Add(row[i-1], row[i], 0)
		pairs.Add(row[i], row[i-1], 2)
	}
	seams := &graft.Seams{Grid: tilemap.Square4, Cuts: pairs}
	return Cutter{Seams: seams, Period: tilemap.Cell{X: 1, Y: 1}, Loose: true}, graft.NewSheet(canvas.From(len(row), 1, row))
}

// Whole turns of the cycle can be added or taken out, and nothing else.
func TestSplicingFindsJustTheLengthsThatExist(t *testing.T) {
	c, source := cycle()
	for length := 8; length < 40; length++ {
		got := c.Splice(t.Context(), rng.New(1, "test", length), false, []Source{{Sheet: source}}, length, 0).Sheet
		if (got != nil) != (length%3 == 2) {
			t.Fatalf("length %d: a sheet was made: %t", length, got != nil)
		}
		for x := 1; got != nil && x < length-1; x++ {
			if got.At(0, 0) != 0 || got.At(length-1, 0) != 4 || int(got.At(x, 0)) != (x-1)%3+1 {
				t.Fatalf("length %d: got %v", length, got.Read(nil, got.Bounds()))
			}
		}
	}
}

func TestALoopIsWholeTurns(t *testing.T) {
	c, source := cycle()
	for length := 9; length < 20; length++ {
		got := c.Loop(t.Context(), rng.New(1, "test", length), false, source, canvas.NewWrapped(length, 1, tilemap.WrapX, canvas.Blank))
		if (got != nil) != (length%3 == 0) {
			t.Fatalf("length %d: a loop was made: %t", length, got != nil)
		}
		for x := 0; got != nil && x < length; x++ {
			if got.At((x+1)%length, 0) != got.At(x, 0)%3+1 {
				t.Fatalf("length %d: got %v", length, got.Read(nil, got.Bounds()))
			}
		}
	}
}
