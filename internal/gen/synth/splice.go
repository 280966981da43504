package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file drafts a map from bands of the examples, each of which goes right across the map.
// Bands are joined where a cut can run from side to side, so a border stays a border, and a river
// or a road that reaches the end of one band goes on in the next.

// A stock is the samples that drafts are spliced from, whole or without their props.
type stock struct {
	sheets []*graft.Sheet
	fitted []lazy[fitted]
}

// A fitted is a sample that is cut to the map's size with as few cuts as will do.
type fitted struct {
	high *graft.Sheet // in a side-scroller, cut only to the height; otherwise as it was
	full spliced      // with no sheet if that cannot be done
}

func newStock(sheets []*graft.Sheet) *stock { return &stock{sheets, make([]lazy[fitted], len(sheets))} }

// fit returns a fitted sample, which is the same for every seed.
func (t *task) fit(ctx context.Context, from *stock, sample int) fitted {
	return from.fitted[sample].get(ctx, func() (f fitted) {
		random := rng.New(0, "fit", sample)
		f.high = from.sheets[sample]
		if t.Model.Horizontal() {
			f.high = t.toHeight(ctx, random, f.high)
		}
		if f.high != nil {
			f.full = t.splice(ctx, random, []*graft.Sheet{f.high}, tilemap.Cell{})
		}
		return f
	})
}

// toHeight cuts a side view to the map's height. If no cut is found, a tall one loses its top.
func (t *task) toHeight(ctx context.Context, random *rng.Stream, sheet *graft.Sheet) *graft.Sheet {
	cut := t.spliceAlong(ctx, random, true, []*graft.Sheet{sheet}, t.Height, 0).Sheet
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

// up is that direction on a square grid.
const up = 3

// splice returns a draft that begins as the first source does, or one with no sheet. With a piece
// of 0 it changes no more than the size needs. Otherwise its bands are of about that length.
func (t *task) splice(ctx context.Context, random *rng.Stream, sources []*graft.Sheet, piece tilemap.Cell) spliced {
	otherHeight := func(s *graft.Sheet) bool { return s.Height != sources[0].Height }
	wide := t.spliceAlong(ctx, random, false, slices.DeleteFunc(slices.Clone(sources), otherHeight), t.Width, piece.X)
	if wide.Sheet == nil {
		return wide
	}
	otherWidth := func(s *graft.Sheet) bool { return s.Width != t.Width || piece.Y == 0 }
	sources = append([]*graft.Sheet{wide.Sheet}, slices.DeleteFunc(slices.Clone(sources), otherWidth)...)
	full := t.spliceAlong(ctx, random, true, sources, t.Height, piece.Y)
	return spliced{full.Sheet, wide.unbroken * full.unbroken, wide.bands}
}

// A spliced is a draft, with the bands that it was laid from.
type spliced struct {
	*graft.Sheet
	unbroken int    // about how many cells lie in one piece of a source together with any one cell
	bands    []band // across the map
}

// A band is a run of lines from one source.
type band struct{ source, shift, end int }

// follow lays a backdrop from the same bands as the first plane. It changes to each as soon as it
// finds a cut, which may be a little later. It returns nil if it runs out of a source first.
func (t *task) follow(ctx context.Context, sources []*graft.Sheet, bands []band) *graft.Sheet {
	const reach = 8
	sp := splicer{period: 1, length: t.Width, used: map[line]int{}, state: state{from: sources[bands[0].source]}}
	sp.Grafter = graft.New(&t.seams, graft.NewSheet(canvas.New(t.Width, t.Height, canvas.Blank)))
	for _, b := range bands {
		for late := 0; sp.done < b.end && ctx.Err() == nil; late++ {
			sp.exact = late < 3*reach
			if !sp.lay(sources[b.source], b.shift, 1, reach) && !sp.lay(sp.from, sp.shift, 1, 0) {
				return nil
			}
		}
	}
	return sp.Sheet
}
