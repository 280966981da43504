package selector

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/stack"
)

// Tiles is a key that stands for many tiles. It is written LAYER/TILESET:IDS for the tiles of a
// tileset, LAYER/IDS for the values of an IntGrid, or IDS for the numbers of a CSV file. IDS is * or
// a list of numbers and ranges, as in "3,26..77". Conditions in square brackets may follow.
type Tiles struct {
	layer, tileset *pattern
	hasTileset     bool
	hasLayer       bool
	ranges         [][2]int // nil for any id
	properties     *Selector
}

const idList = `\*|-?\d+(?: *\.\. *-?\d+)?(?: *, *-?\d+(?: *\.\. *-?\d+)?)*`

var tilesKey = regexp.MustCompile(`(?s)^(?:([^/\[]*)(/))?(?:([^/:\[]*)(:))? *(` + idList + `) *(\[.+)?$`)

// ParseTiles reads a key of a legend's tiles. It returns nil for one that can only be the name of one tile.
func ParseTiles(key string) (*Tiles, error) {
	groups := tilesKey.FindStringSubmatch(strings.TrimSpace(key))
	if groups == nil || key == "*" {
		return nil, nil //nolint:nilnil // a plain name is no fault
	}
	t := &Tiles{
		layer: optionalPattern(groups[1]), hasLayer: groups[2] != "",
		tileset: optionalPattern(groups[3]), hasTileset: groups[4] != "",
	}
	ids, conditions := groups[5], groups[6]
	if !t.hasLayer && !t.hasTileset && conditions == "" && !strings.ContainsAny(ids, ".,") {
		return nil, nil //nolint:nilnil // as above
	}
	var err error
	if t.ranges, err = parseRanges(ids); err != nil {
		return nil, err
	}
	if conditions != "" {
		t.properties, err = Parse(conditions)
	}
	return t, err
}

func parseRanges(ids string) ([][2]int, error) {
	if ids == "*" {
		return nil, nil
	}
	var ranges [][2]int
	for text := range strings.SplitSeq(strings.ReplaceAll(ids, " ", ""), ",") {
		var ends []int
		for end := range strings.SplitSeq(text, "..") {
			n, err := strconv.ParseInt(end, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("the id %.20s is too large", end)
			}
			ends = append(ends, int(n))
		}
		first, last := ends[0], ends[len(ends)-1]
		if first > last {
			return nil, fmt.Errorf("the range %s runs backwards", text)
		}
		ranges = append(ranges, [2]int{first, last})
	}
	return ranges, nil
}

// NeedsProperties reports whether the key has conditions, which only the reader of a map can test.
func (t *Tiles) NeedsProperties() bool { return t.properties != nil }

// IsLayer reports whether the key stands for all that is on a layer.
func (t *Tiles) IsLayer() bool {
	return t.hasLayer && !t.hasTileset && t.ranges == nil && t.properties == nil
}

// IsSingle reports whether the key names one id, whatever its properties.
func (t *Tiles) IsSingle() bool {
	return len(t.ranges) == 1 && t.ranges[0][0] == t.ranges[0][1] && t.properties == nil
}

// MatchesLayer reports whether the key allows a layer.
func (t *Tiles) MatchesLayer(layer string) bool { return t.layer.match(layer, &Match{}) }

func (t *Tiles) hasID(id int) bool {
	return t.ranges == nil || slices.ContainsFunc(t.ranges, func(r [2]int) bool { return r[0] <= id && id <= r[1] })
}

// MatchesPart reports whether the key stands for a part of a stack, leaving its conditions aside.
func (t *Tiles) MatchesPart(p stack.Part) bool {
	isTile := p.Tileset != ""
	switch {
	case p.Role != "" || !t.hasID(p.ID):
		return false
	case t.hasTileset && !isTile:
		return false
	case !t.hasTileset && t.ranges != nil && (isTile || !t.hasLayer):
		return false
	}
	return t.MatchesLayer(p.Layer) && t.tileset.match(p.Tileset, &Match{})
}

// Match tests a part and the key's conditions. The tile is the part with its properties.
func (t *Tiles) Match(p stack.Part, tile Thing) *Match {
	if !t.MatchesPart(p) {
		return nil
	}
	if t.properties == nil {
		return &Match{thing: tile}
	}
	return t.properties.Match(tile)
}

// Names reports whether the key's layer and tileset are among some, so that it could stand for one of their tiles.
func (t *Tiles) Names(layers, tilesets []string) bool {
	isTileset := func(name string) bool { return t.tileset.match(name, &Match{}) }
	if t.hasTileset && !slices.ContainsFunc(tilesets, isTileset) {
		return false
	}
	return (t.hasLayer || t.hasTileset) && slices.ContainsFunc(layers, t.MatchesLayer)
}

// AnyLayer returns the key without its layer.
func (t *Tiles) AnyLayer() *Tiles {
	loose := *t
	loose.layer = nil
	return &loose
}
