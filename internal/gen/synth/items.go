package synth

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/gen/constraint"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// An item is a tile or an object.
type item struct {
	tags    []string
	meaning int   // the same for items with the same tags
	kind    int   // the same for items that are much alike, such as the objects of a class
	weight  int64 // how many cells one of it counts for in the likeness
}

const objectWeight = 6

var errands = []string{tilemap.Start, tilemap.Goal, tilemap.Collectable, tilemap.Key, tilemap.Lock, tilemap.Pursuer, tilemap.Evader}

func (t *task) listItems() {
	meanings := map[string]int{}
	kinds := map[string]int{}
	number := func(numbers map[string]int, key string) int {
		if _, known := numbers[key]; !known {
			numbers[key] = len(numbers)
		}
		return numbers[key]
	}
	add := func(tags []string, kind string, weight int64) {
		t.items = append(t.items, item{tags, number(meanings, strings.Join(tags, " ")), number(kinds, kind), weight})
	}
	for tile, name := range t.Names {
		tags := marks.TileTags(t.Model.Legend, name)
		slices.Sort(tags)
		tags = slices.Compact(tags)
		rarity := bits.Len(uint(t.Counts[tile])) / 2
		add(tags, fmt.Sprint(tags, len(t.Parts(tilemap.Tile(tile))), rarity), 1)
		t.marker = append(t.marker, slices.Contains(tags, tilemap.Start) || slices.Contains(tags, tilemap.Goal))
		t.errand = append(t.errand, slices.ContainsFunc(errands, func(tag string) bool { return marks.Values(tags, tag) != nil }))
	}
	for _, o := range t.Objects {
		add(o.Tags, "class "+ClassOf(o.Object), objectWeight)
	}
	t.kindCount = len(kinds)
	t.kindsOfMeaning = len(meanings)
}

// ClassOf returns the name by which an object is counted: its class, or else its name or its layer.
func ClassOf(o tilemap.Object) string {
	for _, name := range []string{o.Class, o.Name} {
		if name != "" {
			return name
		}
	}
	return o.Layer
}

// tagged returns the items that have a tag. An object is left out if its tile has the tag too,
// since the two are one thing.
func (t *task) tagged(tag string) []int {
	has := func(i int) bool { return marks.Values(t.items[i].tags, tag) != nil }
	var found []int
	for i := range t.items {
		if !has(i) {
			continue
		}
		if i >= len(t.Names) {
			o := t.Objects[i-len(t.Names)]
			onTile := func(c tilemap.Cell) bool { return has(int(t.Samples[o.Site.Sample].At(c.X, c.Y))) }
			if slices.ContainsFunc(o.Cells, onTile) {
				continue
			}
		}
		found = append(found, i)
	}
	return found
}

// A Bound limits how many there are of some items together.
type Bound struct {
	Name     string
	Items    []int
	Min, Max int

	implicit bool           // it comes from the examples, and not from the request
	spots    []tilemap.Cell // for a start or a goal, where each example has it, out of spotScale

	tiles, others *constraint.Group // the tiles among the items, and the rest
}

const spotScale = 1 << 10

func (b *Bound) String() string {
	switch {
	case b.implicit && b.Max == 1:
		return "one " + b.Name
	case b.implicit && b.Min == 1:
		return "a " + b.Name
	case b.implicit:
		return fmt.Sprintf("%d or more of %s", b.Min, b.Name)
	case b.Min == b.Max:
		return fmt.Sprintf("a count of %d for %s", b.Min, b.Name)
	}
	return fmt.Sprintf("a count of %d..%d for %s", b.Min, b.Max, b.Name)
}

// origin says where a bound comes from, to begin a sentence.
func (b *Bound) origin() string {
	if b.implicit {
		return fmt.Sprintf("every map gets %v, like the examples", b)
	}
	return fmt.Sprintf("%v is asked for", b)
}

func (b *Bound) count(counts []int) (n int) {
	for _, i := range b.Items {
		n += counts[i]
	}
	return n
}

// miss returns by how many the counts are outside the bound.
func (b *Bound) miss(counts []int) int {
	n := b.count(counts)
	return max(0, b.Min-n, n-b.Max)
}

func missOfAll(bounds []Bound, counts []int) (sum int) {
	for i := range bounds {
		sum += bounds[i].miss(counts)
	}
	return sum
}

func (t *task) withGroups(b Bound) Bound {
	b.tiles = &constraint.Group{Has: make([]bool, len(t.Names))}
	for _, i := range b.Items {
		if i < len(t.Names) {
			b.tiles.Has[i] = true
		}
	}
	b.others = complement(b.tiles.Has)
	return b
}

// completeBounds adds the bounds that the examples imply, and makes a factor of 0 and a bound of
// 0 say the same.
func (t *task) completeBounds() {
	own := t.Bounds
	t.Bounds = nil
	for _, b := range own {
		t.Bounds = append(t.Bounds, t.withGroups(b))
		for _, i := range b.Items {
			if b.Max == 0 && i < len(t.Names) {
				t.Factors[i] = 0
			}
		}
	}
	for _, tag := range []string{tilemap.Start, tilemap.Goal, tilemap.Exit} {
		b, ok := t.markerBound(tag)
		if t.Kept != nil {
			b, ok = t.keptBound(tag)
		}
		if t.Wrap != "" { // the examples may have it only on a border, which the map lacks
			ok = ok && slices.ContainsFunc(b.Items, t.hasInlandSite)
		}
		if t.Restart { // the chain draws no objects
			b.Items = slices.DeleteFunc(b.Items, func(i int) bool { return i >= len(t.Names) })
			ok = ok && len(b.Items) > 0
		}
		overruled := slices.ContainsFunc(own, func(other Bound) bool { return slices.ContainsFunc(other.Items, b.has) })
		if ok && !overruled && (tag != tilemap.Exit || len(t.Exits) == 0 && t.Wrap == "") {
			t.Bounds = append(t.Bounds, t.withGroups(b))
		}
	}
}

func (b *Bound) has(item int) bool { return slices.Contains(b.Items, item) }

// markerBound asks for one start or goal if no example has more and some have one, or else for at
// least one if every example has some. It asks for two exits if those examples that have any
// have two, and otherwise for one.
func (t *task) markerBound(tag string) (b Bound, ok bool) {
	b = Bound{Name: tag, Items: t.tagged(tag), Min: 1, Max: 1, implicit: true}
	counts := make([]int, len(t.Model.Examples))
	firsts := make([]tilemap.Cell, len(counts))
	for _, i := range b.Items {
		ok = ok || i >= len(t.Names) || t.Factors[i] > 0
		for _, site := range t.Sites[i] {
			if int(site.Sample) < len(counts) {
				counts[site.Sample]++
				firsts[site.Sample] = site.Cell()
			}
		}
	}
	for i, at := range firsts {
		if e := t.Samples[i]; counts[i] > 0 {
			x := int64(2*at.X+1) * spotScale / 2 / int64(e.Width)
			y := int64(2*at.Y+1) * spotScale / 2 / int64(e.Height)
			b.spots = append(b.spots, tilemap.Cell{X: int(x), Y: int(y)})
		}
	}
	if tag == tilemap.Exit && !slices.Contains(counts, 1) {
		b.Min = 2
	}
	if tag == tilemap.Exit || slices.Max(counts) > 1 {
		b.Max = max(t.Width*t.Height, 2)
	}
	return b, ok && len(b.spots) > 0 && (b.Max == 1 || tag == tilemap.Exit || len(b.spots) == len(counts))
}
