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

// partial reports whether m is a generator's pinned cells, with the rest undecided.
func partial(m *tilemap.Map) bool { return slices.Contains(m.Names(), tilemap.Undecided) }

// mayHave reports whether some tile that m has a name for has the tag.
func mayHave(m *tilemap.Map, tag string) bool {
	return slices.ContainsFunc(m.Names(), func(name string) bool { return m.Legend().Has(name, tag) })
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
