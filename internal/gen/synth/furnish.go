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

// furnishedDrafts is how many drafts of a map are made in that way.
const furnishedDrafts = 4

// furnish turns a draft that was spliced from skeletons into a whole one, unless a road cannot be laid.
func (s *search) furnish(ctx context.Context) bool {
	s.width = s.widen(0)
	s.loosen(ctx)
	s.placeExits(ctx)
	props := s.Props[s.style.lead]
	laid := make([]bool, len(s.Networks))
	for i := 1; i < len(s.Networks); i++ {
		wasCleared := func(p anatomy.Prop) bool {
			return p.Network == i && 2*p.Cells > s.Networks[i].Layout[s.style.lead].Largest
		}
		laid[i] = slices.ContainsFunc(props, wasCleared)
		if laid[i] && !s.layRoad(ctx, i) && s.Kept == nil { // a map that is extended has its road already
			return false
		}
		s.sheet.Commit()
		s.recountAll()
	}
	s.paved = slices.Contains(laid, true)
	var houses []anatomy.Prop
	for _, prop := range props {
		mainRoad := laid[prop.Network] && 2*prop.Cells > s.Networks[prop.Network].Layout[s.style.lead].Largest
		if mainRoad {
			continue
		}
		if !prop.Faces() && houses != nil {
			s.fillFrontage(ctx, houses)
			houses = nil
		}
		area := s.Samples[prop.Site.Sample].Bounds().Area()
		for range (s.area.Area() + s.rand.Intn(area)) / area {
			s.replant(ctx, prop, firstHeat)
		}
		if prop.Faces() && s.paved && isTown(props) {
			houses = append(houses, prop)
		}
	}
	if !s.paved || !isTown(props) { // a town round new streets is new all over
		s.avoidDraft(s.area.Area())
	}
	return true
}

// isTown reports whether most of some props' cells are roads, or face one.
func isTown(props []anatomy.Prop) bool {
	balance := 0
	for _, prop := range props {
		if prop.Faces() || prop.Network > 0 {
			balance += prop.Cells
		} else {
			balance -= prop.Cells
		}
	}
	return balance > 0
}

// fillFrontage plants more houses, until the map has as many doors on its roads as the example or has no more room.
// Some of the example's could not be planted, since they were tied to its fences or its road.
func (s *search) fillFrontage(ctx context.Context, houses []anatomy.Prop) {
	lack := func() int64 { return s.wantedFacing() - s.facing() }
	for failures := 0; failures < len(houses) && lack() > 0 && ctx.Err() == nil; {
		before := lack()
		s.replant(ctx, houses[s.rand.Intn(len(houses))], 8*cellUnit)
		if lack() >= before {
			failures++
		}
	}
}

// facing counts, in sixteenths, the cells that must face a road.
func (s *search) facing() (n int64) {
	for tile, tether := range s.Tethers {
		n += int64(min(tether.Network, 1)*s.have.counts[tile]) * sixteenths
	}
	return n
}

func (s *search) wantedFacing() (n int64) {
	for tile, tether := range s.Tethers {
		n += int64(min(tether.Network, 1)) * s.have.want[tile]
	}
	return n
}

// loosen slides the parts of a skeleton about. What is left of the roads keeps its size.
func (s *search) loosen(ctx context.Context) {
	std := standard{heat: firstHeat, roads: true, helps: func(start int) bool {
		resized := func(road anatomy.Network) bool { return s.gain(start, road.Member, canvas.Rect{}) != 0 }
		return !slices.ContainsFunc(s.Networks[1:], resized)
	}}
	for step := 0; step < s.area.Area()/2 && ctx.Err() == nil; step++ {
		s.sheet.Commit()
		s.try(std, func() bool { return s.slide(s.around(s.excessCell(s.area), 2<<s.rand.Intn(3))) })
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
	s.width = s.widen(0)
}

// replant plants a prop where it has room. At first it must have as much company as in its example,
// and stand as far from the road; then it gets less and less particular. So trees make woods, and houses make rows.
func (s *search) replant(ctx context.Context, prop anatomy.Prop, heat int64) {
	s.sheet.Commit()
	tries := 200 * min(prop.Cells+4, 40)
	left := tries
	std := standard{heat: heat, roads: prop.OnRoad, plants: true, helps: func(start int) bool {
		whole := 4*len(s.sheet.Journal) >= 3*prop.Cells
		if !whole || !prop.Faces() {
			return whole
		}
		setback := s.Setback(s.sheet.Canvas, s.sheet.Changed(start))
		return setback == prop.Setback || setback > 0 && 3*left < tries
	}}
	s.repeat(ctx, tries, std, func() bool {
		left--
		return s.plantProp(prop, prop.Crowd*(3*left-tries)/(2*tries))
	})
}

func (s *search) plantProp(prop anatomy.Prop, crowd int) bool {
	site := prop.Site
	if s.rand.Intn(2) == 0 { // the prop may touch what it cannot be parted from, and a twin of it may not
		site, _ = s.siteOf(int(s.Samples[site.Sample].At(int(site.X), int(site.Y))), true)
	}
	from := s.Samples[site.Sample]
	at := s.cellIn(s.area)
	if s.Model.Horizontal() {
		at.Y = int(prop.Site.Y) + s.Height - from.Height + s.rand.Intn(9) - 4
	}
	shift := canvas.Minus(site.Cell(), at)
	if shift.X%s.Period.X != 0 || shift.Y%s.Period.Y != 0 {
		return false
	}
	if box := prop.Box.Shift(canvas.Minus(at, prop.Site.Cell())); !s.reach().Holds(box) || s.Crowd(s.sheet.Canvas, box) < crowd {
		return false
	}
	p := graft.Patch{From: from, Shift: shift, Seed: canvas.Around(at), Limit: s.reach(), Most: prop.Cells*3/2 + 4}
	p.Exact = true
	return s.grafter.Copy(p)
}
