package tilemap

import (
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/stack"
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
	Exit        = "exit"   // a way in and out
	Deadly      = "deadly" // kills on touch, even if also Solid
	Key         = "key"    // used up by a Lock; "key:NAME" is kept, and opens every "lock:NAME"
	Lock        = "lock"
)

// A Legend says what tiles mean. It does not change once made. The nil Legend
// is valid and says nothing.
type Legend struct{ f legendFile }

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
}

// A Jump says what a platformer's player can do, in tiles. A zero field stands
// for the default, which is 4 high and 7 across.
type Jump struct {
	Height int `json:"height,omitempty"` // the highest wall that it gets on top of, up to 12
	Gap    int `json:"gap,omitempty"`    // the widest level gap that it clears, up to 20
}

const maxJumpHeight, maxJumpGap = 12, 20

// NewLegend makes a legend from each tile's tags. [ParseLegend] can set more.
func NewLegend(tags map[string][]string) *Legend {
	tiles := make(map[string][]string, len(tags))
	for name, list := range tags {
		tiles[name] = append([]string{}, list...)
	}
	return &Legend{legendFile{Version: legendVersion, Tiles: tiles}}
}

var emptyLegend = legendFile{Version: legendVersion, Tiles: map[string][]string{}}

func (l *Legend) file() *legendFile {
	if l == nil || l.f.Tiles == nil {
		return &emptyLegend
	}
	return &l.f
}

// Names returns the tiles that the legend lists, sorted.
func (l *Legend) Names() []string { return slices.Sorted(maps.Keys(l.file().Tiles)) }

// With returns the legend with some more tiles. Those that it lists already stay as they are.
func (l *Legend) With(tags map[string][]string) *Legend {
	more := &Legend{*l.file()}
	more.f.Tiles = NewLegend(tags).f.Tiles
	maps.Copy(more.f.Tiles, l.file().Tiles)
	return more
}

// Tags returns the tags of the named tile, and whether the legend lists it. A stack of
// layers that is not listed whole has the tags of its parts.
func (l *Legend) Tags(name string) (tags []string, listed bool) {
	tags, listed = l.tags(name)
	return slices.Clone(tags), listed
}

func (l *Legend) tags(name string) (tags []string, listed bool) {
	if tags, listed = l.file().Tiles[name]; listed {
		return tags, true
	}
	for _, key := range stack.Keys(name) {
		own, found := l.file().Tiles[key]
		tags, listed = append(tags, own...), listed || found
	}
	return slices.Compact(tags), listed
}

// Has reports whether the named tile has the tag.
func (l *Legend) Has(name, tag string) bool {
	tags, _ := l.tags(name)
	return slices.Contains(tags, tag)
}

// Open reports whether a player can be in the named tile: it is neither solid
// nor deadly. A tile that the legend lacks is open.
func (l *Legend) Open(name string) bool {
	return !l.Has(name, Solid) && (!l.Has(name, Hazard) || l.Has(name, Moving))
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
