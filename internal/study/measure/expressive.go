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

// fromSide measures how nearly the places to stand lie on a line, and the share of the columns
// that have such a place and no hazard.
func fromSide(m *tilemap.Map) (linearity, leniency float64) {
	solid := tagged(m, tilemap.Solid)
	footing := tagged(m, tilemap.Solid, tilemap.SolidTop)
	hazard := tagged(m, tilemap.Hazard)
	var line lineFit
	for x := range m.Width() {
		stands, deadly := false, false
		for y := range m.Height() {
			t := m.Tiles()[y*m.Width()+x]
			deadly = deadly || hazard[t]
			if y > 0 && footing[t] && !solid[m.Tiles()[(y-1)*m.Width()+x]] {
				stands = true
				line.add(float64(x), float64(y))
			}
		}
		if stands && !deadly {
			leniency++
		}
	}
	if line.n == 0 {
		return 0, 0
	}
	return max(0, 1-2*line.deviation()/float64(m.Height())), leniency / float64(m.Width())
}

// A lineFit holds the sums for a least-squares line through some points.
type lineFit struct{ n, x, y, xx, xy, yy float64 }

func (f *lineFit) add(x, y float64) {
	f.n++
	f.x += x
	f.y += y
	f.xx += x * x
	f.xy += x * y
	f.yy += y * y
}

// deviation returns the root mean square of the points' heights above or below the line.
func (f *lineFit) deviation() float64 {
	residual := f.yy - f.y*f.y/f.n
	if spread := f.xx - f.x*f.x/f.n; spread > 0 {
		covariance := f.xy - f.x*f.y/f.n
		residual -= covariance * covariance / spread
	}
	return math.Sqrt(max(0, residual) / f.n)
}

// fromAbove measures how straight the way across the largest region is, and the share of the open
// cells that are roomy and safe.
func fromAbove(m *tilemap.Map) (linearity, leniency float64) {
	ground := terrain.New(m)
	hazard := tagged(m, tilemap.Hazard)
	open := 0.0
	for i := range m.Tiles() {
		c := tilemap.Cell{X: i % m.Width(), Y: i / m.Width()}
		if !ground.Open[ground.Index(c)] {
			continue
		}
		open++
		if roomyAndSafe(m, ground, hazard, c) {
			leniency++
		}
	}
	if open == 0 {
		return 0, 0
	}
	regions := ground.Regions()
	largest := slices.Index(regions.Sizes, slices.Max(regions.Sizes))
	region := regions.Cells(func(r int) bool { return r == largest })[largest]
	from := region[0]
	to := region[len(region)-1]
	if from == to {
		return 1, leniency / open
	}
	return float64(m.Grid().Distance(from, to)) / float64(len(ground.Path(from, to))-1), leniency / open
}

// roomyAndSafe reports whether most of a cell's neighbours are open, and none is a hazard.
func roomyAndSafe(m *tilemap.Map, ground *terrain.Terrain, hazard []bool, c tilemap.Cell) bool {
	near := m.Grid().Neighbors(c)
	free := 0
	for _, at := range near {
		if !m.Contains(at) {
			continue
		}
		if hazard[m.Tiles()[at.Y*m.Width()+at.X]] {
			return false
		}
		if ground.Open[ground.Index(at)] {
			free++
		}
	}
	return 2*free > len(near)
}
