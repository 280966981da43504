package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file judges whether a whole map is laid out as its examples are.

func (s *search) judgeLayout(j *judgement) {
	for i := range s.style.classes {
		s.addBound(j, layout, &s.style.classes[i])
	}
	if len(s.Networks) == 0 || s.Model.Paper || !slices.Contains(s.Open, false) {
		return
	}
	s.judgeOpenGround(j)
	s.judgeDoors(j)
	if s.paved { // new streets are for doors; no change mends this, so it has no fault
		lack := objectWeight*s.untethered(s.area) + int(max(0, s.wantedFacing()-2*s.facing()))
		j.cost[layout] += lack
		j.poor = j.poor || lack > 0
	}
	for _, road := range s.Networks[1:] {
		s.judgeRoad(j, road)
	}
}

// most returns the most that one of the style's samples has of some measure of a network, in
// proportion to the map's size by another measure.
func (s *search) most(n anatomy.Network, measure func(anatomy.Layout) int, size func(canvas.Rect) int) int {
	most := int64(0)
	for _, sample := range s.style.kin {
		theirs := int64(size(s.Samples[sample].Bounds()))
		most = max(most, (int64(measure(n.Layout[sample]))*int64(size(s.area))+theirs-1)/theirs)
	}
	return int(most)
}

func perimeter(r canvas.Rect) int { return r.Width() + r.Height() }

// judgeOpenGround asks that no more open ground be cut off or sealed in than in the examples, that
// the border be no more open, and that objects stand where the player can get to.
func (s *search) judgeOpenGround(j *judgement) {
	open := s.Networks[0]
	s.regions.Find(s.sheet.Canvas, s.Model.Grid, s.area, open.Member)
	own := anatomy.LayoutOf(&s.regions)
	main := s.regions.Largest()
	cutOff := own.CutOff() - s.most(open, anatomy.Layout.CutOff, canvas.Rect.Area)*5/4
	sealed := own.Sealed - s.most(open, func(l anatomy.Layout) int { return l.Sealed }, canvas.Rect.Area)
	j.cost[layout] += max(cutOff, 0) + max(sealed, 0)
	for i, r := range s.regions.List {
		if i != main && (cutOff > 0 || sealed > 0 && r.Rim == 0) {
			f := faultAt(redraw, "some open ground was cut off", s.cellsOf(i)...)
			f.Edits = s.waysOut(i, f.Cells)
			j.faults = append(j.faults, f)
		}
	}
	if !s.Model.Side && len(s.Exits) == 0 {
		s.judgeBorder(j, s.regions.Openings(main))
	}
	for at, o := range s.placed() {
		if s.Objects[o].Reached && !s.isKept(s.sheet.Index(at.X, at.Y)) && !s.Objects[o].Touches(&s.regions, main, at) {
			j.add(layout, objectWeight, faultAt(replace, "an object was out of reach", at))
		}
	}
}

// judgeBorder asks that the border be open in no more places, and no more cells, than the examples' is.
// The widest openings are taken for the ones that are meant.
func (s *search) judgeBorder(j *judgement, openings [][]tilemap.Cell) {
	open := s.Networks[0]
	slices.SortStableFunc(openings, func(a, b []tilemap.Cell) int { return len(b) - len(a) })
	meant := min(len(openings), s.most(open, func(l anatomy.Layout) int { return l.Openings }, perimeter))
	for _, hole := range openings[meant:] {
		f := faultAt(closeHole, "the border had a hole", hole...)
		j.poor = j.poor || s.spliced && s.rich()
		j.add(layout, objectWeight+len(hole), f)
	}
	f := faultAt(closeHole, "the border was too open", slices.Concat(openings[:meant]...)...)
	for range len(f.Cells) - s.most(open, func(l anatomy.Layout) int { return l.Rim }, perimeter) {
		j.add(layout, 1, f)
	}
}

// closeHole covers an open cell of the border with some of an example's border that is more closed. Gaps between
// props are often too narrow for another, so it may slide the props along instead.
func (s *search) closeHole(ctx context.Context, at tilemap.Cell, w width) {
	std := standard{heat: w.heat, free: true, roads: true, helps: func(start int) bool {
		return s.gain(start, s.Open, s.sheet.Inner()) <= 0 && !s.Open[s.sheet.At(at.X, at.Y)]
	}}
	s.repeat(ctx, 4*w.patches, std, func() bool { return s.coverOrSlide(at, w.reach) })
}

// judgeDoors asks that each door lie between two rooms, as it does in its example.
func (s *search) judgeDoors(j *judgement) {
	var cells []tilemap.Cell
	var boxes []canvas.Rect
	for at, o := range s.placed() {
		if s.Objects[o].Door {
			cells = append(cells, at)
			boxes = append(boxes, s.Objects[o].Box(at))
		}
	}
	for i, parts := range s.PartRooms(s.sheet.Canvas, boxes) {
		if at := cells[i]; !parts && !s.isKept(s.sheet.Index(at.X, at.Y)) {
			j.add(layout, objectWeight, faultAt(replace, "a door led nowhere, or had a way round it", at))
		}
	}
}

// cellsOf returns the cells of one of the regions that were last found.
func (s *search) cellsOf(region int) []tilemap.Cell {
	var cells []tilemap.Cell
	for x, y := range s.regions.List[region].Box.Cells() {
		if s.regions.At(x, y) == region {
			cells = append(cells, tilemap.Cell{X: x, Y: y})
		}
	}
	return cells
}

// waysOut returns a few short straight tunnels from one of the regions that were last found to another.
func (s *search) waysOut(region int, cells []tilemap.Cell) (edits []tilemap.Edit) {
	const longest, most = 6, 4
	for try := 0; try < 8*most && len(edits) < most; try++ {
		at := cells[s.rand.Intn(len(cells))]
		step := canvas.Edges(tilemap.Square4)[0][try%4]
		var tunnel []tilemap.Cell
		for len(tunnel) <= longest && s.area.Has(at.X, at.Y) && (s.regions.At(at.X, at.Y) == region || s.regions.At(at.X, at.Y) < 0) {
			if s.regions.At(at.X, at.Y) < 0 {
				tunnel = append(tunnel, at)
			}
			at = canvas.Plus(at, step)
		}
		if s.regions.At(at.X, at.Y) >= 0 && s.regions.At(at.X, at.Y) != region {
			edits = append(edits, tilemap.Edit{Cells: tunnel})
		}
	}
	slices.SortStableFunc(edits, func(a, b tilemap.Edit) int { return len(a.Cells) - len(b.Cells) })
	return edits
}

// judgeRoad asks that a road be in no more pieces than in the examples. The cost is the cells of
// the smallest pieces, so that it falls as they are worn away.
func (s *search) judgeRoad(j *judgement, road anatomy.Network) {
	s.regions.Find(s.sheet.Canvas, s.Model.Grid, s.area, road.Member)
	pieces := make([]int, len(s.regions.List))
	for i := range pieces {
		pieces[i] = i
	}
	slices.SortStableFunc(pieces, func(a, b int) int { return s.regions.List[b].Size - s.regions.List[a].Size })
	for _, i := range pieces[min(s.mostPieces(road), len(pieces)):] {
		f := faultAt(replace, "a road led nowhere", s.cellsOf(i)...)
		f.roads = true
		j.poor = j.poor || s.paved
		j.add(layout, objectWeight+s.regions.List[i].Size, f)
	}
}

func (s *search) mostPieces(road anatomy.Network) int {
	if s.Kept != nil { // the old road may have no end that a new one can be joined to
		return 2 + road.Layout[0].Pieces
	}
	return 1 + s.most(road, func(l anatomy.Layout) int { return l.Pieces - 1 }, canvas.Rect.Area)
}
