package inventory

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/selector"
)

// emptyQuotes names each tag such as "lock:{color}" that came to nothing, since none of the things
// that its key matches has the property.
func (w *warner) emptyQuotes() {
	if w.Legend == nil || w.Legend.Version() < 2 {
		return
	}
	stored := entriesOf(w.Legend)
	w.checkQuotes(stored.Objects, func(key string) (matches []*selector.Match) {
		s, err := selector.Parse(key)
		for i := 0; err == nil && i < len(w.Objects); i++ {
			matches = append(matches, s.Match(w.Objects[i].Thing()))
		}
		return matches
	})
	w.checkQuotes(stored.Tiles, func(key string) (matches []*selector.Match) {
		t, _ := selector.ParseTiles(key) // the key may be a plain name
		for i := 0; t != nil && i < len(w.Tiles); i++ {
			matches = append(matches, t.Match(w.Tiles[i].Part, w.Tiles[i].Thing()))
		}
		return matches
	})
}

// checkQuotes looks at one section of the legend. A thing that a key does not match gives a nil match.
func (w *warner) checkQuotes(section map[string][]string, match func(key string) []*selector.Match) {
	for _, key := range slices.Sorted(maps.Keys(section)) {
		for _, tag := range section[key] {
			if !strings.Contains(tag, "{") {
				continue
			}
			matches := slices.DeleteFunc(match(key), func(m *selector.Match) bool { return m == nil })
			if len(matches) > 0 && !slices.ContainsFunc(matches, func(m *selector.Match) bool { return len(m.Expand(tag)) > 0 }) {
				mend := fmt.Sprintf("check the spelling in %q against the properties that "+advice.LegendLister+" lists", tag)
				w.warn(mend, "nothing that %q matches has what its tag %q quotes, so the tag is not used", key, tag)
			}
		}
	}
}
