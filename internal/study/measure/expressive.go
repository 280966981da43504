package measure

import (
	"math"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
)

// Expressive returns a map's linearity and leniency, each from 0 to 1, as the manual defines them.
func Expressive(m *tilemap.Map, side bool) (linearity, leniency float64) {
	if side {
		return fromSide(m)
	}
	return fromAbove(m)
}

// tagged returns, for each of a map's tiles, whether it has one of some tags.
func tagged(m *tilemap.Map, tags ...string) []bool {
	has := make([]bool, len(m.Names()))
	for t, name := range m.Names() {
		has[t] = slices.ContainsFunc(tags, func(tag string) bool { return m.Legend().Has(name, tag) })
	}
	return has
}

func fromSide(m *tilemap.Map) (linearity, leniency float64) {
	solid, footing, hazard := tagged(m, tilemap.Solid), tagged(m, tilemap.Solid, tilemap.SolidTop), tagged(m, tilemap.Hazard)
	var n, sx, sy, sxx, sxy, syy float64
	for x := range m.Width() {
		stands, deadly := false, false
		for y := range m.Height() {
			t := m.Tiles()[y*m.Width()+x]
			if deadly = deadly || hazard[t]; y > 0 && footing[t] && !solid[m.Tiles()[(y-1)*m.Width()+x]] {
				fx, fy := float64(x), float64(y)
				stands, n, sx, sy, sxx, sxy, syy = true, n+1, sx+fx, sy+fy, sxx+fx*fx, sxy+fx*fy, syy+fy*fy
			}
		}
		if stands && !deadly {
			leniency++
		}
	}
	if n == 0 {
		return 0, 0
	}
	residual := syy - sy*sy/n
	if spread := sxx - sx*sx/n; spread > 0 {
		residual -= (sxy - sx*sy/n) * (sxy - sx*sy/n) / spread
	}
	return max(0, 1-2*math.Sqrt(max(0, residual)/n)/float64(m.Height())), leniency / float64(m.Width())
}

func fromAbove(m *tilemap.Map) (linearity, leniency float64) {
	ground, hazard, cells := terrain.New(m), tagged(m, tilemap.Hazard), 0.0
	for i := range m.Tiles() {
		c := tilemap.Cell{X: i % m.Width(), Y: i / m.Width()}
		if !ground.Open[ground.Index(c)] {
			continue
		}
		near, free, deadly := m.Grid().Neighbors(c), 0, false
		for _, at := range near {
			if m.Contains(at) {
				if deadly = deadly || hazard[m.Tiles()[at.Y*m.Width()+at.X]]; ground.Open[ground.Index(at)] {
					free++
				}
			}
		}
		if cells++; 2*free > len(near) && !deadly {
			leniency++
		}
	}
	if cells == 0 {
		return 0, 0
	}
	regions := ground.Regions()
	largest := slices.Index(regions.Sizes, slices.Max(regions.Sizes))
	region := regions.Cells(func(r int) bool { return r == largest })[largest]
	from, to := region[0], region[len(region)-1]
	if linearity = 1; from != to {
		linearity = float64(m.Grid().Distance(from, to)) / float64(len(ground.Path(from, to))-1)
	}
	return linearity, leniency / cells
}
