package tilemap

import (
	"fmt"
	"maps"
	"slices"

	"github.com/quarry-maps/quarry/internal/selector"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/internal/textio"
)

// This file matches the keys of a version 2 legend with tiles and objects.

type objectKey struct {
	*selector.Selector
	key string
}

// parseTileKeys indexes the keys of the tiles, and returns the first fault in one.
func (f *legendFile) parseTileKeys(text []byte) *textio.Fault {
	if f.Version < 2 {
		return nil
	}
	keys := slices.Sorted(maps.Keys(f.Tiles))
	f.tileKeys = selector.NewIndex(keys)
	for _, key := range keys {
		if _, err := selector.ParseTiles(key); err != nil {
			return faultAt(text, fmt.Sprintf("the key %q cannot be read: %v", key, err),
				`write it like "walls:26..77" or "*[solid=true]"`, "tiles", key)
		}
	}
	return nil
}

func (f *legendFile) parseObjectKeys(text []byte) *textio.Fault {
	f.objectKeys = map[string][]objectKey{}
	for _, key := range f.objectNames() {
		parsed, err := selector.Parse(key)
		if err != nil {
			return faultAt(text, fmt.Sprintf("the key %q cannot be read: %v", key, err),
				`write it like "door", "door#main" or "door[locked=true]"`, "objects", key)
		}
		f.objectKeys[parsed.Bucket()] = append(f.objectKeys[parsed.Bucket()], objectKey{parsed, key})
	}
	return nil
}

// A selection gathers the tags of the entries that match one tile, each tag once.
type selection struct {
	*legendFile
	tags   []string
	listed bool
}

// add takes an entry's tags as they are on a tile with some flags.
func (s *selection) add(key string, flags uint8) {
	entry, found := s.Tiles[key]
	s.listed = s.listed || found
	for _, tag := range entry {
		tag = tags.Flipped(tag, flags)
		if !slices.Contains(s.tags, tag) {
			s.tags = append(s.tags, tag)
		}
	}
}

func (s *selection) addEntries(entries []selector.Entry, flags uint8) {
	for _, e := range entries {
		if !e.NeedsProperties() { // the map's reader has made plain entries of the others
			s.add(e.Key, flags)
		}
	}
}

func (s *selection) addPart(p stack.Part) {
	unflipped := p
	unflipped.Flags = 0
	s.add(p.Key(), p.Flags)
	s.add(unflipped.String(), p.Flags)
	if p.Flags != 0 {
		s.add(p.String(), 0)
	}
	if p.Role == "" {
		s.add(stack.LayerKey(p.Layer), p.Flags)
	}
	s.addEntries(s.tileKeys.ForPart(p), p.Flags)
}

// selectTags returns the tags of every entry that matches a tile or a layer's key.
func (f *legendFile) selectTags(name string) (found []string, listed bool) {
	s := selection{legendFile: f}
	s.add(name, 0)
	parts, _ := stack.Parse(name)
	if len(parts) > 1 && s.listed {
		return s.tags, true
	}
	if part, isKey := stack.ParseKey(name); isKey {
		parts = []stack.Part{part}
	}
	for _, p := range parts {
		s.addPart(p)
	}
	if layer, isLayer := stack.ParseLayerKey(name); isLayer {
		s.addEntries(f.tileKeys.ForLayer(layer), 0)
	}
	if parts == nil {
		s.addEntries(f.tileKeys.ForNumber(name), 0)
	}
	return s.tags, s.listed
}

func (f *legendFile) objectNames() []string { return slices.Sorted(maps.Keys(f.Objects)) }

// ObjectKeys returns the keys of the legend's "objects", sorted.
func (l *Legend) ObjectKeys() []string { return l.file().objectNames() }

// ObjectTags returns the tags that the legend gives an object, and whether any key matches it. Only
// the most specific keys count, so "door#main" is not also a "door".
func (l *Legend) ObjectTags(o Object) (objectTags []string, listed bool) {
	f := l.file()
	if len(f.objectKeys) == 0 {
		return nil, false
	}
	thing := selector.NewThing(o.ID, o.Layer, o.Class, o.Name, o.Properties)
	best := -1
	for _, k := range slices.Concat(f.objectKeys[""], f.objectKeys[thing.Bucket()]) {
		if k.Specificity() < best {
			continue
		}
		match := k.Match(thing)
		if match == nil {
			continue
		}
		if k.Specificity() > best {
			best = k.Specificity()
			objectTags = nil
		}
		objectTags = match.AppendTags(objectTags, f.Objects[k.key])
	}
	return objectTags, best >= 0
}
