package yardstick

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// Flaws counts shapes that a side-scroller should seldom have, for 1,000 columns.
type Flaws struct {
	Sealed    float64 // pockets of air that do not reach the edge of the level
	Floating  float64 // ground tiles with air on all four sides
	Overhangs float64 // ground tiles with ground above and air below
}

// FlawsOf measures some levels. Air is any tile that is not solid.
func FlawsOf(levels []*tilemap.Map, ground string) (f Flaws) {
	columns := 0.0
	for _, m := range levels {
		columns += float64(m.Width())
		air := func(x, y int) bool {
			c := tilemap.Cell{X: x, Y: y}
			return m.Contains(c) && !m.Legend().Has(m.At(c), tilemap.Solid)
		}
		for i := range m.Tiles() {
			x := i % m.Width()
			y := i / m.Width()
			if m.At(tilemap.Cell{X: x, Y: y}) != ground || !air(x, y+1) {
				continue
			}
			if m.At(tilemap.Cell{X: x, Y: y - 1}) == ground {
				f.Overhangs++
			}
			if air(x-1, y) && air(x+1, y) && air(x, y-1) {
				f.Floating++
			}
		}
		for _, region := range Regions(m, func(c tilemap.Cell) bool { return air(c.X, c.Y) }) {
			if !reachesEdge(m, region) {
				f.Sealed++
			}
		}
	}
	return Flaws{1000 * f.Sealed / columns, 1000 * f.Floating / columns, 1000 * f.Overhangs / columns}
}

func reachesEdge(m *tilemap.Map, region []tilemap.Cell) bool {
	for _, c := range region {
		if c.X == 0 || c.Y == 0 || c.X == m.Width()-1 || c.Y == m.Height()-1 {
			return true
		}
	}
	return false
}

// Regions returns the connected sets of the cells that pass a test.
func Regions(m *tilemap.Map, member func(tilemap.Cell) bool) (regions [][]tilemap.Cell) {
	seen := make([]bool, len(m.Tiles()))
	for i := range m.Tiles() {
		var region []tilemap.Cell
		for next := []tilemap.Cell{{X: i % m.Width(), Y: i / m.Width()}}; len(next) > 0; next = next[1:] {
			c := next[0]
			if m.Contains(c) && !seen[c.Y*m.Width()+c.X] && member(c) {
				seen[c.Y*m.Width()+c.X] = true
				region = append(region, c)
				next = append(next, m.Grid().Neighbors(c)...)
			}
		}
		if region != nil {
			regions = append(regions, region)
		}
	}
	return regions
}

// WholeRooms returns how many rooms of some size a dungeon has, and how many of those have their two
// outer rings all of wall but for doors, each of which faces a door of the next room.
func WholeRooms(m *tilemap.Map, width, height int, wall, door, void string) (whole, rooms int) {
	for i := range (m.Width() / width) * (m.Height() / height) {
		left := i % (m.Width() / width) * width
		top := i / (m.Width() / width) * height
		used, sound := false, true
		for j := range width * height {
			x, y := j%width, j/width
			tile := m.At(tilemap.Cell{X: left + x, Y: top + y})
			used = used || tile != void
			if min(x, y, width-1-x, height-1-y) > 1 || tile == wall {
				continue
			}
			facing := tilemap.Cell{X: left + x + across(x, width), Y: top + y + across(y, height)}
			sound = sound && tile == door && facing != tilemap.Cell{X: left + x, Y: top + y} && m.At(facing) == door
		}
		if used {
			rooms++
		}
		if used && sound {
			whole++
		}
	}
	return whole, rooms
}

// across returns the step from a place in a room's inner ring of wall to that of the next room.
func across(at, size int) int {
	switch at {
	case 1:
		return -3
	case size - 2:
		return 3
	}
	return 0
}

// Reached returns the share of a map's open cells that its largest open region has.
func Reached(m *tilemap.Map) float64 {
	closed := marks.Mask(m, tilemap.Solid)
	open := 0
	largest := 0
	for _, region := range Regions(m, func(c tilemap.Cell) bool { return !closed[c.Y*m.Width()+c.X] }) {
		open += len(region)
		largest = max(largest, len(region))
	}
	return float64(largest) / float64(max(open, 1))
}

// Detour returns the steps over open cells between the two furthest exits that they join, over the
// distance of those. It returns 0 if no two are joined.
func Detour(m *tilemap.Map) (detour float64) {
	closed := marks.Mask(m, tilemap.Solid)
	exits := marks.Mask(m, tilemap.Exit)
	furthest := 0
	for i, isExit := range exits {
		if !isExit {
			continue
		}
		first := tilemap.Cell{X: i % m.Width(), Y: i / m.Width()}
		steps := map[tilemap.Cell]int{first: 0}
		for queue := []tilemap.Cell{first}; len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			if distance := m.Grid().Distance(first, at); exits[at.Y*m.Width()+at.X] && distance > furthest {
				furthest = distance
				detour = float64(steps[at]) / float64(distance)
			}
			for _, next := range m.Grid().Neighbors(at) {
				if _, seen := steps[next]; !seen && m.Contains(next) && !closed[next.Y*m.Width()+next.X] {
					steps[next] = steps[at] + 1
					queue = append(queue, next)
				}
			}
		}
	}
	return detour
}

// Spread writes the median of some numbers, and their range.
func Spread(values []float64) string {
	if len(values) == 0 {
		return "none"
	}
	return fmt.Sprintf("%.2f (%.2f to %.2f)", Median(values), slices.Min(values), slices.Max(values))
}

// Median returns the middle of some numbers, or the greater of the two there.
func Median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
