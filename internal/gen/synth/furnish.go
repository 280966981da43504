package synth

import (
	"context"
	"slices"

	"github.com/quarry-maps/quarry/internal/gen/anatomy"
	"github.com/quarry-maps/quarry/internal/gen/canvas"
	"github.com/quarry-maps/quarry/internal/gen/graft"
)

// With many tiles, a map is drafted from the examples' skeletons, which have no props. They are far
// easier to cut, and have room for things to move. The roads are then laid afresh, and the props
// are planted again, the largest first.

// furnish turns a draft that was spliced from skeletons into a whole one, unless a road cannot be laid.
func (s *search) furnish(ctx context.Context) bool {
	s.exact = true
	s.gentle = false
	s.loosen(ctx)
	s.placeExits(ctx)
	props := s.Props[s.style.lead]
	laid := make([]bool, len(s.Networks))
	for i := 1; i < len(s.Networks); i++ {
		wasCleared := func(p anatomy.Prop) bool {
			return p.Network == i && 2*p.Cells > s.Networks[i].Layout[s.style.lead].Largest
		}
		laid[i] = slices.ContainsFunc(props, wasCleared)
		if laid[i] && !s.layRoad(ctx, i) {
			return false
		}
		s.sheet.Commit()
		s.recountAll()
	}
	for _, prop := range props {
		mainRoad := laid[prop.Network] && 2*prop.Cells > s.Networks[prop.Network].Layout[s.style.lead].Largest
		if !mainRoad {
			s.replant(ctx, prop)
		}
	}
	return true
}

// loosen slides the parts of a skeleton about. What is left of the roads keeps its size.
func (s *search) loosen(ctx context.Context) {
	std := standard{heat: firstHeat, roads: true, helps: func(start int) bool {
		resized := func(road anatomy.Network) bool { return s.gain(start, road.Member, canvas.Rect{}) != 0 }
		return !slices.ContainsFunc(s.Networks[1:], resized)
	}}
	for step := 0; step < s.area.Area()/2 && ctx.Err() == nil; step++ {
		s.sheet.Commit()
		s.try(std, func() bool { return s.slide(s.around(s.excessCell(), 2<<s.rand.Intn(3))) })
	}
}

// placeExits tries for the exits that were asked for, so that the roads can then be laid to them.
func (s *search) placeExits(ctx context.Context) {
	for stall := 0; stall < lastResort && len(s.Exits) > 0; stall++ {
		var j judgement
		s.judgeExits(&j)
		for _, f := range j.faults {
			s.mend(ctx, f, stall)
		}
	}
	s.sheet.Commit()
	s.exact = true
	s.desperate = false
}

// replant plants a prop as often as the map's size calls for, wherever it has room.
func (s *search) replant(ctx context.Context, prop anatomy.Prop) {
	std := standard{heat: firstHeat, helps: func(start int) bool {
		whole := 4*len(s.sheet.Journal) >= 3*prop.Cells
		return whole && (!prop.Faces || s.FacesRoad(s.sheet.Canvas, s.sheet.Changed(start)))
	}}
	area := s.Samples[prop.Site.Sample].Bounds().Area()
	for range (s.area.Area() + s.rand.Intn(area)) / area {
		s.sheet.Commit()
		s.repeat(ctx, 200*min(prop.Cells, 20), std, func() bool { return s.plantProp(prop) })
	}
}

func (s *search) plantProp(prop anatomy.Prop) bool {
	from := s.Samples[prop.Site.Sample]
	at := s.cellIn(s.area)
	if s.Model.Horizontal() {
		at.Y = int(prop.Site.Y) + s.Height - from.Height + s.rand.Intn(9) - 4
	}
	shift := minus(prop.Site.Cell(), at)
	if shift.X%s.Period.X != 0 || shift.Y%s.Period.Y != 0 {
		return false
	}
	p := graft.Patch{From: from, Shift: shift, Seed: canvas.Around(at), Limit: s.reach(), Most: prop.Cells*3/2 + 4}
	p.Exact = true
	return s.grafter.Copy(p)
}
