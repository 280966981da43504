package starter

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/selector"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// The kinds of finding, in the order in which they are listed.
var kinds = []string{"layer", "layer property", "object class", "object property", "tile class", "tile property", "collision shape"}

// A Finding is one layer, class or property of some maps.
type Finding struct {
	Kind  string `json:"kind"`
	Key   string `json:"key"`   // by which a legend selects it
	Count int    `json:"count"` // of the cells or objects that have it

	// Tags are those that the starter legend gives any of them. For a property they are those that it adds.
	Tags []string `json:"tags"`

	// Examples are the first few values of a property, or names in a class.
	Examples []string `json:"examples"`
}

const maxExamples = 3

// A tally counts findings by their kinds and keys.
type tally struct {
	legend   *tilemap.Legend
	starter  *Legend
	findings map[[2]string]*Finding

	ofObjects, ofTiles map[string][]condition
}

func (t tally) add(kind, key string, count int, example string, tags []string) {
	f := t.findings[[2]string{kind, key}]
	if f == nil {
		f = &Finding{Kind: kind, Key: key, Tags: []string{}, Examples: []string{}}
		t.findings[[2]string{kind, key}] = f
	}
	f.Count += count
	if example != "" && len(f.Examples) < maxExamples && !slices.Contains(f.Examples, example) {
		f.Examples = append(f.Examples, example)
	}
	for _, tag := range tags {
		if !slices.Contains(f.Tags, tag) {
			f.Tags = append(f.Tags, tag)
		}
	}
}

// Findings lists every layer, class and property of the maps that the legend was made from.
func (l *Legend) Findings(all []*tilemap.Map) ([]Finding, error) {
	legend, err := tilemap.ParseLegend("", l.Text())
	if err != nil {
		return nil, err
	}
	t := tally{legend, l, map[[2]string]*Finding{}, l.objects.conditions(), l.groups.conditions()}
	for _, m := range all {
		t.addLayers(inventory.Of(m))
		t.addObjects(inventory.Of(m))
		t.addTiles(inventory.Of(m))
	}
	list := []Finding{}
	for f := range maps.Values(t.findings) {
		list = append(list, *f)
	}
	slices.SortFunc(list, func(a, b Finding) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), cmp.Compare(a.Key, b.Key))
	})
	return list, nil
}

func (t tally) addLayers(v *inventory.Inventory) {
	counts := map[string]int{}
	for _, tile := range v.Tiles {
		counts[tile.Part.Layer] += tile.Count
	}
	for _, o := range v.Objects {
		counts[o.Layer]++
	}
	for _, l := range v.Layers {
		key := stack.LayerKey(l.Name)
		tags, _ := t.legend.Tags(key)
		t.add("layer", key, counts[l.Name], "", tags)
		t.addProperties("layer property", key, l.Properties, counts[l.Name], nil)
	}
}

// addProperties adds each of a thing's properties once. The conditions are those of its owner.
func (t tally) addProperties(kind, owner string, properties []tilemap.Property, count int, conditions []condition) {
	seen := map[string]bool{}
	for _, p := range properties {
		name := inventory.PropertyPattern(selector.Property(p))
		if p.Type == "level" {
			continue
		}
		more := count
		if seen[name] {
			more = 0
		}
		seen[name] = true
		t.add(kind, owner+"["+name+"]", more, p.Value, tagsFor(p, conditions))
	}
}

// A condition is the part of an entry's key that tests properties, with the entry's tags.
type condition struct {
	*selector.Selector
	tags []string
}

// conditions returns the section's entries that test properties, by the part of their keys before that.
func (s section) conditions() map[string][]condition {
	byOwner := map[string][]condition{}
	for _, key := range slices.Sorted(maps.Keys(s)) {
		owner, rest, _ := strings.Cut(key, "[")
		if parsed, err := selector.Parse("[" + rest); err == nil {
			byOwner[owner] = append(byOwner[owner], condition{parsed, s[key]})
		}
	}
	return byOwner
}

// tagsFor returns the tags that a property states, and those of the conditions that it meets.
func tagsFor(p tilemap.Property, conditions []condition) []string {
	tags := format.Stated([]tilemap.Property{p})
	thing := selector.NewThing("", "", "", "", []tilemap.Property{p})
	for _, c := range conditions {
		if c.Match(thing) != nil {
			tags = append(tags, c.tags...)
		}
	}
	return tags
}

func (t tally) addObjects(v *inventory.Inventory) {
	for _, o := range v.Objects {
		tags, listed := t.starter.objects[o.Key()]
		if !listed {
			tags = tagsOf(o)
		}
		name := o.Name
		if o.Class == "" {
			name = "" // it is in the key
		}
		t.add("object class", o.Key(), 1, name, tags)
		t.addProperties("object property", o.Key(), o.Properties, 1, t.ofObjects[o.Key()])
	}
}

func (t tally) addTiles(v *inventory.Inventory) {
	for _, tile := range v.Tiles {
		tags, _ := t.legend.Tags(tile.Part.Key())
		byClass := "*[class=" + selector.Escape(tile.Class) + "]"
		switch {
		case tile.Part.Tileset == "":
			t.add("tile class", tile.Part.Key(), tile.Count, tile.Class, tags)
		case tile.Class != "":
			t.add("tile class", byClass, tile.Count, "", slices.Concat(tags, t.starter.groups[byClass]))
		}
		if len(tile.Shapes) > 0 {
			anyTile := strings.TrimRight(tile.Part.Key(), "0123456789") + "*"
			t.add("collision shape", anyTile, tile.Count, tile.Part.Key(), tags)
		}
		t.addProperties("tile property", "*", tile.Properties, tile.Count, t.ofTiles["*"])
	}
}
