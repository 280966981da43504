package selector

import (
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/stack"
)

// An Entry is a key of a legend's tiles, as it was written and as it was parsed.
type Entry struct {
	*Tiles
	Key string
}

// An Index finds the keys that may stand for a tile. A legend can have thousands of keys for one id
// each, so those are not searched.
type Index struct {
	byID   map[int][]Entry
	others []Entry
}

// NewIndex parses some keys. It leaves out plain names and keys that cannot be parsed.
func NewIndex(keys []string) Index {
	x := Index{byID: map[int][]Entry{}}
	for _, key := range keys {
		t, err := ParseTiles(key)
		switch {
		case err != nil || t == nil:
		case t.IsSingle():
			x.byID[t.ranges[0][0]] = append(x.byID[t.ranges[0][0]], Entry{t, key})
		default:
			x.others = append(x.others, Entry{t, key})
		}
	}
	return x
}

func (x Index) filter(id int, keep func(Entry) bool) (found []Entry) {
	for _, list := range [][]Entry{x.byID[id], x.others} {
		for _, e := range list {
			if keep(e) {
				found = append(found, e)
			}
		}
	}
	return found
}

// ForPart returns the entries that stand for a part of a stack, whether or not their conditions hold.
func (x Index) ForPart(p stack.Part) []Entry {
	return x.filter(p.ID, func(e Entry) bool { return e.MatchesPart(p) })
}

// ForNumber returns the entries that stand for a tile whose name is a number.
func (x Index) ForNumber(name string) []Entry {
	id, err := strconv.Atoi(name)
	if err != nil {
		return nil
	}
	return x.filter(id, func(e Entry) bool { return !e.hasLayer && !e.hasTileset && e.properties == nil && e.hasID(id) })
}

// ForLayer returns the entries that stand for all that is on a layer.
func (x Index) ForLayer(layer string) []Entry {
	return slices.DeleteFunc(slices.Clone(x.others), func(e Entry) bool { return !e.IsLayer() || !e.MatchesLayer(layer) })
}
