package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/bands"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file cuts the examples to the map's size.

func (t *task) cutter() bands.Cutter {
	return bands.Cutter{Seams: &t.seams, Period: t.Period, Loose: t.Model.Side && !t.backdrop, Strict: t.ByLayer}
}

// A stock is the samples that drafts are spliced from, whole or without their props.
type stock struct {
	sheets []*graft.Sheet
	fitted []lazy[fitted]
	lifted []lazy[[]bands.Source]
}

// A fitted is a sample that is cut to the map's size with as few cuts as will do.
type fitted struct {
	high  *graft.Sheet // in a side-scroller, cut only to the height; otherwise as it was
	full  spliced      // with no sheet if that cannot be done
	spare tilemap.Cell // by how much it was made larger than the map, or lower
}

func newStock(sheets []*graft.Sheet) *stock {
	return &stock{sheets, make([]lazy[fitted], len(sheets)), make([]lazy[[]bands.Source], len(sheets))}
}

// fit returns a fitted sample, which is the same for every seed.
func (t *task) fit(ctx context.Context, from *stock, sample int) fitted {
	return from.fitted[sample].get(ctx, func() (f fitted) {
		random := rng.New(0, "fit", sample)
		f.high = from.sheets[sample]
		switch {
		case t.Model.Horizontal() && t.rich() && f.high.Height < t.Height:
			f.spare.Y = f.high.Height - t.Height // the solver adds sky, where a cut would make the cliffs too high
		case t.Model.Horizontal():
			f.high = t.toHeight(ctx, random, f.high)
		}
		if f.high == nil {
			return f
		}
		own := []bands.Source{{Sheet: f.high, Sample: sample}}
		f.full = t.splice(ctx, random, own, tilemap.Cell{}, f.spare)
		if f.full.Sheet == nil && t.mayCrop() {
			f.spare = tilemap.Cell{X: t.spareFor(ctx, random, false, own, t.Width), Y: t.spareFor(ctx, random, true, own, t.Height)}
			f.full = t.splice(ctx, random, own, tilemap.Cell{}, f.spare)
		}
		return f
	})
}

// mayCrop reports whether a draft may be cut larger than the map. A ring of trees that are two cells wide has only even
// sizes, and half a tree along one side is better than no ring.
func (t *task) mayCrop() bool {
	return !t.Model.Side && !t.Periodic() && len(t.seams.Shapes) == 0 && !t.Model.Grid.Layout().Hex()
}

// spareFor returns the fewest lines beyond some length to which a source can be cut, if that is only a few.
func (t *task) spareFor(ctx context.Context, random *rng.Stream, down bool, own []bands.Source, length int) int {
	for spare := range 4 {
		if t.cutter().Splice(ctx, random, down, own, length+spare, 0).Sheet != nil {
			return spare
		}
	}
	return 0
}

// cropped returns as much of a sheet as the map has, or a low one under blank rows. An object that would be cut moves in, if it has room.
func (t *task) cropped(sheet *graft.Sheet) *graft.Sheet {
	if sheet == nil || sheet.Bounds() == t.bounds() {
		return sheet
	}
	if sheet.Height < t.Height {
		return sheet.Under(t.Height - sheet.Height)
	}
	inside := sheet.Clone()
	for x, y := range sheet.Bounds().Cells() {
		if t.bounds().Has(x, y) || inside.Marks[inside.Index(x, y)] == 0 {
			continue
		}
		cells := t.tiedTo(inside, tilemap.Cell{X: x, Y: y})
		box := canvas.Around(cells...)
		shift := tilemap.Cell{X: min(0, t.Width-box.X1), Y: min(0, t.Height-box.Y1)}
		t.removeObjects(inside, x, y)
		taken := func(at tilemap.Cell) bool { return inside.Marks[inside.Index(at.X+shift.X, at.Y+shift.Y)] != 0 }
		if t.bounds().Holds(box.Shift(shift)) && !slices.ContainsFunc(cells, taken) {
			copyMarks(inside, sheet, cells, shift)
		}
	}
	return inside.Crop(t.bounds())
}

// toHeight cuts a side view to the map's height. If no cut is found, a tall one loses its top.
func (t *task) toHeight(ctx context.Context, random *rng.Stream, sheet *graft.Sheet) *graft.Sheet {
	cut := t.cutter().Splice(ctx, random, true, []bands.Source{{Sheet: sheet}}, t.Height, 0).Sheet
	if cut != nil || sheet.Height < t.Height || t.Period.Y > 1 {
		return cut
	}
	cut = sheet.Crop(canvas.Rect{Y0: sheet.Height - t.Height, X1: sheet.Width, Y1: sheet.Height})
	for x := range cut.Width {
		if mark := cut.Marks[cut.Index(x, 0)]; mark != 0 && t.seams.Joins[mark][up] != 0 {
			t.removeObjects(cut, x, 0)
		}
	}
	cut.Commit()
	return cut
}

// The directions of a square grid that matter in a side view.
const down, up = 1, 3

// lifts returns a side-scroller's sample, raised and lowered by up to a third of its height. Few places in one
// level have their ground at the same height, so without these its parts could only come in their old order.
func (t *task) lifts(ctx context.Context, from *stock, sample int) []bands.Source {
	sheet := t.fit(ctx, from, sample).high
	return from.lifted[sample].get(ctx, func() (lifts []bands.Source) {
		most := min(sheet.Height/3, 8)
		for rows := -most; rows <= most && ctx.Err() == nil; rows++ {
			if rows != 0 && rows%t.Period.Y == 0 {
				lifts = append(lifts, bands.Source{Sheet: t.lift(sheet, rows), Sample: sample})
			}
		}
		return lifts
	})
}

// lift raises a sheet by some rows. The row that it leaves behind is repeated. A cell that cannot be
// repeated is left outside the map, so that no band takes it.
func (t *task) lift(sheet *graft.Sheet, rows int) *graft.Sheet {
	lifted := graft.NewSheet(canvas.New(sheet.Width, sheet.Height, canvas.Outside))
	for x, y := range sheet.Bounds().Cells() {
		i := lifted.Index(x, y)
		from := min(max(y+rows, 0), sheet.Height-1)
		tile := sheet.At(x, from)
		if from == y+rows {
			lifted.Cells[i] = tile
			lifted.Marks[i] = sheet.Marks[sheet.Index(x, from)]
		} else if tile != canvas.Outside && t.seams.Cuts.Has(tile, tile, down) {
			lifted.Cells[i] = tile
		}
	}
	return lifted
}

// splice returns a draft that begins as the first source does, or one with no sheet. With a piece
// of 0 it changes no more than the size needs. Otherwise its bands are of about that length.
func (t *task) splice(ctx context.Context, random *rng.Stream, sources []bands.Source, piece, spare tilemap.Cell) spliced {
	otherHeight := func(s bands.Source) bool { return s.Height != sources[0].Height }
	wide := t.cutter().Splice(ctx, random, false, slices.DeleteFunc(slices.Clone(sources), otherHeight), t.Width+spare.X, piece.X)
	if wide.Sheet == nil {
		return spliced{}
	}
	otherWidth := func(s bands.Source) bool { return s.Width != wide.Width || piece.Y == 0 }
	sources = append([]bands.Source{{Sheet: wide.Sheet, Sample: -1}}, slices.DeleteFunc(slices.Clone(sources), otherWidth)...)
	full := t.cutter().Splice(ctx, random, true, sources, t.Height+spare.Y, piece.Y)
	return spliced{t.cropped(full.Sheet), wide.Unbroken * full.Unbroken}
}

// A spliced is a draft that was laid from bands.
type spliced struct {
	*graft.Sheet
	unbroken int // about how many cells lie in one piece of a source together with any one cell
}
