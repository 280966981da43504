package playable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/tilemap"
)

// notesOn returns what every rule leaves out of account on m.
func notesOn(m *tilemap.Map) []string {
	var moving []string
	for t, name := range m.Names() {
		if m.Legend().Has(name, tilemap.Moving) && slices.Contains(m.Tiles(), tilemap.Tile(t)) {
			moving = append(moving, name)
		}
	}
	if moving == nil {
		return nil
	}
	slices.Sort(moving)
	return []string{fmt.Sprintf("enemies and other things that move are not simulated (%s)", strings.Join(moving, " "))}
}

// needSolid refuses a map whose legend has no solid tile, nor one with the tag that
// would do instead. Any verdict on it would be about the legend and not the map.
func needSolid(m *tilemap.Map, instead string) error {
	l := m.Legend()
	tagged := func(name string) bool { return l.Has(name, tilemap.Solid) || l.Has(name, instead) }
	if slices.ContainsFunc(m.Names(), tagged) || slices.ContainsFunc(l.Names(), tagged) {
		return nil
	}
	return &tilemap.InputError{
		File: m.Origin().File, Cause: "the legend has no solid tile, so the rule has nothing to judge by",
		Mend: `tag the walls and the ground "solid", spelt just so, in a legend such as quarry legend writes; or name a --solid-layer`,
	}
}

// needGround refuses a side view of whose tiles nothing at all is known.
func needGround(m *tilemap.Map) error {
	if slices.ContainsFunc(m.Names(), func(name string) bool { _, listed := m.Legend().Tags(name); return listed }) {
		return nil
	}
	return &tilemap.InputError{
		File: m.Origin().File, Cause: "none of the map's tiles is known to be solid, so there is no ground",
		Mend: `give a legend for these tiles; with none, only "#" is solid`,
	}
}

// partial reports whether m is a generator's pinned cells, with the rest undecided.
func partial(m *tilemap.Map) bool { return slices.Contains(m.Names(), tilemap.Undecided) }

// mayHave reports whether some tile that m has a name for has the tag.
func mayHave(m *tilemap.Map, tag string) bool {
	return slices.ContainsFunc(m.Names(), func(name string) bool { return m.Legend().Has(name, tag) })
}
