package tilemap

import (
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/selector"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/tags"
)

// The tags that rules read. A legend may hold any others.
const (
	Solid       = "solid"
	SolidTop    = "solidtop" // a one-way platform
	Climbable   = "climbable"
	Hazard      = "hazard" // deadly, unless also Solid or Moving
	Moving      = "moving"
	Start       = "start"
	Goal        = "goal"
	Collectable = "collectable"
	Pursuer     = "pursuer"
	Evader      = "evader"
)

// The tags that rules read only in a legend of version 2.
const (
	Exit   = "exit"   // a way in and out
	Deadly = "deadly" // kills on touch, even if also Solid
	Key    = "key"    // used up by a Lock; "key:NAME" is kept, and opens every "lock:NAME"
	Lock   = "lock"
)

// A Legend says what tiles and objects mean. It does not change once made. The nil Legend
// is valid and says nothing.
type Legend struct {
	f     legendFile
	cache *tagCache
}

// legendFile is a legend as it is stored.
type legendFile struct {
	Version int                 `json:"version"`
	Tiles   map[string][]string `json:"tiles"`
	Grid    Grid                `json:"grid,omitempty"`
	View    string              `json:"view,omitempty"`
	Jump    Jump                `json:"jump,omitzero"`
	Merge   map[string][]string `json:"merge,omitempty"`
	Mirror  map[string]string   `json:"mirror,omitempty"`
	Turn    map[string]string   `json:"turn,omitempty"`
	Colors  map[string]string   `json:"colors,omitempty"`
	version2

	tileKeys   selector.Index         // the parsed keys of Tiles that may stand for many
	objectKeys map[string][]objectKey // by their buckets
	warnings   []Warning
}

// version2 holds the keys that version 1 left to other programs.
type version2 struct {
	Objects map[string][]string `json:"objects,omitempty"`
	movementPart
}

// A Jump says what a platformer's player can do, in tiles. A zero field stands
// for the default, which is 4 high and 7 across. See also [Legend.CanJump].
type Jump struct {
	Height int `json:"height,omitempty"` // the highest wall that it gets on top of, up to 12
	Gap    int `json:"gap,omitempty"`    // the widest level gap that it clears, up to 20
}

const maxJumpHeight, maxJumpGap = 12, 20

// NewLegend makes a legend from each tile's tags. It has version 2 if it uses a tag of that
// version, and otherwise version 1. [ParseLegend] can set more.
func NewLegend(tileTags map[string][]string) *Legend {
	l := &Legend{legendFile{Version: 1, Tiles: cloneEntries(tileTags)}, new(tagCache)}
	for _, list := range tileTags {
		if slices.ContainsFunc(list, tags.AsksForVersion2) {
			l.f.Version = 2
		}
	}
	_ = l.f.parseTileKeys(nil) // a key that cannot be parsed is a plain name
	return l
}

func cloneEntries(entries map[string][]string) map[string][]string {
	clone := make(map[string][]string, len(entries))
	for key, list := range entries {
		clone[key] = append([]string{}, list...)
	}
	return clone
}

var emptyLegend = legendFile{Version: 1, Tiles: map[string][]string{}}

func (l *Legend) file() *legendFile {
	if l == nil || l.f.Tiles == nil {
		return &emptyLegend
	}
	return &l.f
}

// Version returns 1 or 2. Only version 2 has objects, ranges of tiles and tags such as [Exit].
func (l *Legend) Version() int { return l.file().Version }

// Warnings returns what looks like a slip in the legend's file.
func (l *Legend) Warnings() []Warning { return slices.Clone(l.file().warnings) }

// Names returns the tiles that the legend lists, sorted.
func (l *Legend) Names() []string { return slices.Sorted(maps.Keys(l.file().Tiles)) }

// With returns the legend with some more tiles, each named exactly. Those that it lists already stay as they are.
func (l *Legend) With(tileTags map[string][]string) *Legend {
	if l.file() == &emptyLegend {
		return NewLegend(tileTags)
	}
	more := &Legend{l.f, new(tagCache)}
	more.f.Tiles = cloneEntries(tileTags)
	maps.Copy(more.f.Tiles, l.f.Tiles)
	return more
}

// Tags returns the tags of the named tile, and whether the legend lists it. A stack of
// layers that is not listed whole has the tags of its parts.
func (l *Legend) Tags(name string) (tags []string, listed bool) {
	tags, listed = l.tags(name)
	return slices.Clone(tags), listed
}

func (l *Legend) tags(name string) (found []string, listed bool) {
	if l == nil || l.cache == nil || len(name) == 1 {
		return l.file().findTags(name)
	}
	return l.cache.get(name, l.f.findTags)
}

func (f *legendFile) findTags(name string) (found []string, listed bool) {
	if f.Version >= 2 {
		return f.selectTags(name)
	}
	if own, has := f.Tiles[name]; has {
		return own, true
	}
	for _, key := range stack.Keys(name) {
		if own, has := f.Tiles[key]; has {
			found = append(found, own...)
			listed = true
		}
	}
	return slices.Compact(found), listed
}

// Has reports whether the named tile has the tag.
func (l *Legend) Has(name, tag string) bool {
	found, _ := l.tags(name)
	return slices.Contains(found, tag)
}

// Open reports whether a player can be in the named tile: it is neither solid
// nor deadly. A tile that the legend lacks is open.
func (l *Legend) Open(name string) bool {
	found, _ := l.tags(name)
	has := func(tag string) bool { return slices.Contains(found, tag) }
	if has(Solid) || has(Deadly) && l.Version() >= 2 {
		return false
	}
	return !has(Hazard) || has(Moving)
}

// Grid returns the legend's grid, which may be unset.
func (l *Legend) Grid() Grid { return l.file().Grid }

// Jump returns the legend's jump.
func (l *Legend) Jump() Jump { return l.file().Jump }

// View returns "side" or "top" if the legend says how maps are seen, or else "".
func (l *Legend) View() string { return l.file().View }

// Color returns the named tile's colour in pictures as "#rrggbb", or "".
func (l *Legend) Color(name string) string { return l.file().Colors[name] }

// Merged returns the tile that the named one is merged into, or name itself.
func (l *Legend) Merged(name string) string {
	for into, members := range l.file().Merge {
		if slices.Contains(members, name) { // true of one group at most
			return into
		}
	}
	return name
}

// Mirrored returns what the named tile becomes when left and right are swapped.
func (l *Legend) Mirrored(name string) string { return imageOf(name, l.file().Mirror, stack.Mirrored) }

// Turned returns what the named tile becomes when the map is turned one step
// clockwise: a quarter of the way round, or a sixth on a hex grid.
func (l *Legend) Turned(name string) string { return imageOf(name, l.file().Turn, stack.Rotated) }

func imageOf(name string, images map[string]string, usual func(string) string) string {
	if image, ok := images[name]; ok {
		return image
	}
	return usual(name)
}
