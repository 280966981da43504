package inventory

import (
	"cmp"
	"slices"

	"github.com/quarry-maps/quarry/tilemap"
)

// A Log gathers the warnings of a batch of maps that share a legend, without keeping the maps.
// The zero Log is ready for use.
type Log struct {
	// OnlyReading leaves out the doubts about what a map's tiles and objects mean, for a judge that knows that itself.
	OnlyReading bool

	seen map[string]bool
	keys keyCheck
}

// Add returns those warnings of a map and its legend that the log has not returned before. Two
// warnings of maps are the same if one change mends both.
func (l *Log) Add(m *tilemap.Map) []tilemap.Warning {
	l.keys.see(m)
	fresh := l.AddLegend(m.Legend())
	for _, w := range l.Of(m) {
		if l.isNew(cmp.Or(w.Mend, w.Cause)) {
			fresh = append(fresh, w)
		}
	}
	return fresh
}

// Of returns a map's own warnings, whether or not the log has returned them before.
func (l *Log) Of(m *tilemap.Map) []tilemap.Warning {
	all := m.Origin().Warnings
	if !l.OnlyReading || len(all) == 0 {
		return all
	}
	doubts := Warnings(m)
	return slices.DeleteFunc(slices.Clone(all), func(w tilemap.Warning) bool {
		return slices.ContainsFunc(doubts, func(doubt tilemap.Warning) bool { return doubt.Cause == w.Cause })
	})
}

// AddLegend returns those warnings of a legend that the log has not returned before.
func (l *Log) AddLegend(legend *tilemap.Legend) []tilemap.Warning {
	return slices.DeleteFunc(legend.Warnings(), func(w tilemap.Warning) bool { return !l.isNew(w.Cause) })
}

// UnusedKeys names the keys of the legend that have matched nothing in any of the maps, unless it has done so before.
func (l *Log) UnusedKeys() []tilemap.Warning {
	return slices.DeleteFunc(l.keys.warnings(), func(w tilemap.Warning) bool { return !l.isNew(w.Cause) })
}

func (l *Log) isNew(key string) bool {
	if l.seen[key] {
		return false
	}
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	l.seen[key] = true
	return true
}
