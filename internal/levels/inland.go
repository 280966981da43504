package levels

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// In some games no exit is on the border. A level then needs no opening, but just a warp for each link, anywhere in it.

// hasInlandWarps reports whether some examples have exits that teleport, and none of those on a border.
func hasInlandWarps(examples []*tilemap.Map) (found bool) {
	for _, m := range examples {
		for s := range top + 1 {
			if warpsOn(m, s) != nil {
				return false
			}
		}
		teleports := func(i int) bool { return marks.Values(m.Objects()[i].Tags, tagTeleport) != nil }
		found = found || slices.ContainsFunc(exitObjects(m), teleports)
	}
	return found
}

// exitObjects returns the places, among a map's objects, of the exits that are not starts.
func exitObjects(m *tilemap.Map) (found []int) {
	for i, o := range m.Objects() {
		if len(o.Cells) > 0 && marks.Values(o.Tags, tilemap.Exit) != nil && !slices.Contains(o.Tags, tilemap.Start) {
			found = append(found, i)
		}
	}
	return found
}

// shareOut gives each link one of a map's exit objects, so that together they lie as far towards their links' sides as can be.
// It returns them by side, and how far that is. There must be no fewer objects than links.
func shareOut(m *tilemap.Map, objects []int, links []link) (best [4][]int, most int) {
	if len(links) == 0 {
		return best, 0
	}
	for i, object := range objects {
		shared, sum := shareOut(m, slices.Delete(slices.Clone(objects), i, i+1), links[1:])
		at, step := m.Objects()[object].At, links[0].side.step()
		sum += at.X*step.X + at.Y*step.Y
		if i == 0 || sum > most {
			shared[links[0].side] = []int{object}
			best = shared
			most = sum
		}
	}
	return best, most
}

// warpsOf returns, for each side with a link, the places among a level's objects of the warps that lead across it.
func (v *visit) warpsOf(m *tilemap.Map) (warps [4][]int) {
	if !v.inland {
		for _, l := range v.links {
			warps[l.side] = warpsOn(m, l.side)
		}
	} else if objects := exitObjects(m); len(objects) == len(v.links) {
		warps, _ = shareOut(m, objects, v.links)
	}
	return warps
}
