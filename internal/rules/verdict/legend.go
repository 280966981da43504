// Package verdict holds what the rules share: checks of the legend, notes, and ranges of figures.
package verdict

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/tilemap"
)

// Notes returns what every rule leaves out of account on m.
func Notes(m *tilemap.Map) []string {
	var moving []string
	for t, name := range m.Names() {
		if m.Legend().Has(name, tilemap.Moving) && slices.Contains(m.Tiles(), tilemap.Tile(t)) {
			moving = append(moving, name)
		}
	}
	for _, o := range m.Objects() {
		if slices.Contains(o.Tags, tilemap.Moving) {
			moving = append(moving, cmp.Or(o.Class, o.Name, o.Layer))
		}
	}
	if moving == nil {
		return nil
	}
	slices.Sort(moving)
	names := strings.Join(slices.Compact(moving), " ")
	return []string{fmt.Sprintf("enemies and other things that move are not simulated (%s)", names)}
}

// NeedSolid refuses a map on which nothing can be solid or have one of the tags that would do
// instead. Any verdict on it would be about the legend and not the map.
func NeedSolid(m *tilemap.Map, instead ...string) error {
	for _, tag := range append([]string{tilemap.Solid}, instead...) {
		listed := func(name string) bool { return m.Legend().Has(name, tag) }
		if MayHave(m, tag) || slices.ContainsFunc(m.Legend().Names(), listed) || givesObjects(m.Legend(), tag) {
			return nil
		}
	}
	return &tilemap.InputError{
		File:  m.Origin().File,
		Cause: "the legend has no solid tile, so the rule has nothing to judge by",
		Mend:  `tag the walls and the ground "solid", spelt just so, ` + advice.WriteSolids,
	}
}

// givesObjects reports whether a legend gives some objects a tag, even if a map has none of them.
func givesObjects(legend *tilemap.Legend, tag string) bool {
	var stored struct{ Objects map[string][]string }
	data, err := json.Marshal(legend)
	if err != nil || json.Unmarshal(data, &stored) != nil {
		return false
	}
	return slices.Contains(slices.Concat(slices.Collect(maps.Values(stored.Objects))...), tag)
}

// NeedGround refuses a side view of whose tiles and objects nothing at all is known.
func NeedGround(m *tilemap.Map) error {
	for _, name := range m.Names() {
		if _, listed := m.Legend().Tags(name); listed {
			return nil
		}
	}
	if MayHave(m, tilemap.Solid) || MayHave(m, tilemap.SolidTop) {
		return nil
	}
	return &tilemap.InputError{
		File:  m.Origin().File,
		Cause: "none of the map's tiles is known to be solid, so there is no ground",
		Mend:  `give a legend for these tiles; with none, only "#" is solid`,
	}
}

// Partial reports whether m is a generator's pinned cells, with the rest undecided.
func Partial(m *tilemap.Map) bool { return slices.Contains(m.Names(), tilemap.Undecided) }

// MayHave reports whether one of m's objects has the tag, or a tile that m has a name for, even
// if that tile is in no cell.
func MayHave(m *tilemap.Map, tag string) bool {
	tile := func(name string) bool { return m.Legend().Has(name, tag) }
	object := func(o tilemap.Object) bool { return slices.Contains(o.Tags, tag) }
	return slices.ContainsFunc(m.Names(), tile) || slices.ContainsFunc(m.Objects(), object)
}
