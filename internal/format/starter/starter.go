// Package starter writes a legend for a designer to correct, from what some maps hold.
package starter

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/selector"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Legend is a starter legend. It has the entries of the legend that the maps were read with, what
// their files state, and a guess for each name that suggests a meaning.
type Legend struct {
	Tiles []Tile // each distinct one, in the order of their lines

	first   *tilemap.Map
	objects section
	groups  section // the keys of "tiles" that stand for many
	singles section
}

// A section is a set of entries.
type section map[string][]string

// add makes sure of an entry, and gives it some tags.
func (s section) add(key string, tags ...string) {
	list := s[key]
	for _, tag := range tags {
		if !slices.Contains(list, tag) {
			list = append(list, tag)
		}
	}
	s[key] = list
}

// A Tile is one tile, or one part of a stack, with a map that has it.
type Tile struct {
	Key, Name string
	Part      stack.Part // zero unless the map has layers
	Map       *tilemap.Map
}

// New returns the starter legend of some maps, of which there must be at least one.
func New(all []*tilemap.Map) *Legend {
	l := &Legend{Tiles: tilesOf(all), first: all[0], objects: section{}, groups: section{}, singles: section{}}
	for _, t := range l.Tiles {
		l.addTile(t)
	}
	l.addObjects(all)
	for _, m := range all {
		l.addLayers(m)
		for _, s := range inventory.Suggest(m) {
			l.addSuggestion(s)
		}
	}
	l.keepGiven()
	return l
}

func tilesOf(all []*tilemap.Map) (list []Tile) {
	seen := map[string]bool{}
	add := func(t Tile) {
		if !seen[t.Key] {
			seen[t.Key] = true
			list = append(list, t)
		}
	}
	for _, m := range all {
		for _, name := range m.Names() {
			parts, _ := stack.Parse(name)
			if parts == nil {
				add(Tile{Key: name, Name: name, Map: m})
			}
			for _, p := range parts {
				p.Flags = 0
				if p.Role == "" {
					add(Tile{p.Key(), p.String(), p, m})
				}
			}
		}
	}
	slices.SortFunc(list, func(a, b Tile) int {
		return cmp.Or(cmp.Compare(a.Part.Tileset, b.Part.Tileset), a.Part.ID-b.Part.ID, len(a.Key)-len(b.Key), cmp.Compare(a.Key, b.Key))
	})
	return list
}

// addTile gives a tile a line, unless the given legend already speaks of it.
func (l *Legend) addTile(t Tile) {
	v := inventory.Of(t.Map)
	kind := v.Kinds[t.Key]
	kind.Part = t.Part
	if t.Part.Layer != "" && v.Legend.Version() >= 2 && v.Lists(kind) {
		return
	}
	tags, _ := t.Map.Legend().Tags(t.Key)
	l.singles.add(t.Key, tags...)
}

func (l *Legend) addLayers(m *tilemap.Map) {
	v := inventory.Of(m)
	for _, layer := range v.Layers {
		key := stack.LayerKey(layer.Name)
		tags, _ := m.Legend().Tags(key)
		hasArt := slices.ContainsFunc(v.Tiles, func(t inventory.Tile) bool { return t.Part.Layer == layer.Name && t.Part.Tileset != "" })
		if hasArt || len(tags) > 0 {
			l.groups.add(key, tags...)
		}
	}
}

// addSuggestion adds a guess. One for some values of an IntGrid goes on their own lines.
func (l *Legend) addSuggestion(s inventory.Suggestion) {
	if s.Section == inventory.ObjectsSection {
		class, _, _ := strings.Cut(s.Key, "[")
		l.objects.add(s.Key, l.objects[class]...) // a narrower key replaces the class's own
		l.objects.add(s.Key, s.Tag)
		return
	}
	placed := false
	if key, _ := selector.ParseTiles(s.Key); key != nil && !key.IsLayer() && !key.NeedsProperties() {
		for _, t := range l.Tiles {
			if t.Part.Tileset == "" && t.Part.Layer != "" && key.MatchesPart(t.Part) {
				l.singles.add(t.Key, s.Tag)
				placed = true
			}
		}
	}
	if !placed {
		l.groups.add(s.Key, s.Tag)
	}
}

// addObjects gives each class of object the tags that all its objects have. Those that have more
// get a narrower key.
func (l *Legend) addObjects(all []*tilemap.Map) {
	byKey := map[string][]inventory.Object{}
	crowds := map[string]bool{} // the keys of which one map has several starts
	for _, m := range all {
		starts := map[string]int{}
		for _, o := range inventory.Of(m).Objects {
			if o.Listed {
				continue
			}
			byKey[o.Key()] = append(byKey[o.Key()], o)
			if o.Role == tilemap.Start && !strings.EqualFold(cmp.Or(o.Class, o.Name), tilemap.Start) {
				starts[o.Key()]++
				crowds[o.Key()] = crowds[o.Key()] || starts[o.Key()] > 1
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		objects := byKey[key]
		switch {
		case crowds[key]:
			l.objects.add(key) // they are more likely where monsters appear
		case slices.ContainsFunc(objects, func(o inventory.Object) bool { return o.Role != tilemap.Solid }):
			l.addClass(key, objects)
		}
	}
}

func tagsOf(o inventory.Object) []string {
	if o.Role != "" {
		return []string{o.Role}
	}
	return o.Tags
}

func (l *Legend) addClass(key string, objects []inventory.Object) {
	shared := slices.Clone(tagsOf(objects[0]))
	for _, o := range objects {
		shared = slices.DeleteFunc(shared, func(tag string) bool { return !slices.Contains(tagsOf(o), tag) })
	}
	l.objects.add(key, shared...)
	for _, o := range objects {
		for _, tag := range tagsOf(o) {
			if !slices.Contains(shared, tag) {
				l.objects.add(narrowKey(o, tag), append(slices.Clip(shared), tag)...)
			}
		}
	}
}

// narrowKey returns a key for those objects of a class that have a tag for the same reason as one does.
func narrowKey(o inventory.Object, tag string) string {
	for i, p := range o.Properties {
		if slices.Contains(format.Stated(o.Properties[i:i+1]), tag) {
			return fmt.Sprintf("%s[%s=%s]", o.Key(), selector.Escape(p.Name), selector.Escape(p.Value))
		}
	}
	if o.Class != "" && format.Role(o.Name) == tag {
		return o.Key() + "#" + selector.Escape(o.Name)
	}
	if strings.Contains(o.Key(), "/") {
		return o.Key()
	}
	return selector.Escape(o.Layer) + "/" + o.Key()
}

// stored returns the keys of a legend's file.
func stored(legend *tilemap.Legend) (settings map[string]json.RawMessage, tiles, objects section) {
	text, _ := legend.MarshalJSON()     // a legend can always be written
	_ = json.Unmarshal(text, &settings) // and read again
	_ = json.Unmarshal(settings[inventory.TilesSection], &tiles)
	_ = json.Unmarshal(settings[inventory.ObjectsSection], &objects) // there may be none
	return settings, tiles, objects
}

// keepGiven puts in the entries of the legend that the maps were read with, as they are.
func (l *Legend) keepGiven() {
	_, tiles, objects := stored(inventory.Of(l.first).Legend)
	maps.Copy(l.objects, objects)
	for key, tags := range tiles {
		if slices.ContainsFunc(l.Tiles, func(t Tile) bool { return t.Key == key }) {
			l.singles[key] = tags
		} else {
			l.groups[key] = tags
		}
	}
}

// Text returns the legend's file. It has an entry on each line: first the objects, then the keys
// that stand for many tiles, and then the tiles in their order.
func (l *Legend) Text() []byte {
	settings, _, _ := stored(inventory.Of(l.first).Legend)
	if l.first.Origin().Details == nil {
		settings["grid"], _ = json.Marshal(l.first.Grid()) // text cannot fail
	}
	out := bytes.NewBufferString("{\n  \"version\": 2,\n")
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if key != "version" && key != inventory.TilesSection && key != inventory.ObjectsSection {
			fmt.Fprintf(out, "  %q: %s,\n", key, settings[key])
		}
	}
	if len(l.objects) > 0 {
		fmt.Fprintf(out, "  \"objects\": {\n    %s\n  },\n", strings.Join(l.objects.lines(), ",\n    "))
	}
	lines := l.groups.lines()
	for _, t := range l.Tiles {
		if tags, listed := l.singles[t.Key]; listed {
			lines = append(lines, inventory.Line(t.Key, tags))
		}
	}
	fmt.Fprintf(out, "  \"tiles\": {\n    %s\n  }\n}\n", strings.Join(lines, ",\n    "))
	return out.Bytes()
}

func (s section) lines() (lines []string) {
	for _, key := range slices.Sorted(maps.Keys(s)) {
		lines = append(lines, inventory.Line(key, s[key]))
	}
	return lines
}
