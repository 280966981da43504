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

type tileKey struct {
	*selector.Tiles
	key string
}

type objectKey struct {
	*selector.Selector
	key string
}

// parseTileKeys finds the keys that may stand for many tiles. It returns the first fault, and parses the rest.
func (f *legendFile) parseTileKeys(text []byte) (fault *textio.Fault) {
	if f.Version < 2 {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(f.Tiles)) {
		parsed, err := selector.ParseTiles(key)
		switch {
		case err != nil && fault == nil:
			fault = faultAt(text, fmt.Sprintf("the key %q cannot be read: %v", key, err),
				`write it like "walls:26..77" or "*[solid=true]"`, "tiles", key)
		case err == nil && parsed != nil && !parsed.NeedsProperties(): // the map's reader resolves the others
			f.tileKeys = append(f.tileKeys, tileKey{parsed, key})
		}
	}
	return fault
}

func (f *legendFile) parseObjectKeys(text []byte) *textio.Fault {
	for _, key := range f.objectNames() {
		parsed, err := selector.Parse(key)
		if err != nil {
			return faultAt(text, fmt.Sprintf("the key %q cannot be read: %v", key, err),
				`write it like "door", "door#main" or "door[locked=true]"`, "objects", key)
		}
		f.objectKeys = append(f.objectKeys, objectKey{parsed, key})
	}
	return nil
}

// selectTags returns the tags of every entry that matches a tile, each once.
func (f *legendFile) selectTags(name string) (found []string, listed bool) {
	add := func(key string, flags uint8) {
		own, has := f.Tiles[key]
		listed = listed || has
		for _, tag := range own {
			if tag = tags.Flipped(tag, flags); !slices.Contains(found, tag) {
				found = append(found, tag)
			}
		}
	}
	parts, _ := stack.Parse(name)
	if _, exact := f.Tiles[name]; exact || parts == nil {
		add(name, 0)
	}
	if len(parts) > 1 && listed {
		return found, true
	}
	if part, isKey := stack.ParseKey(name); isKey {
		parts = []stack.Part{part}
	}
	for _, p := range parts {
		plain := p
		plain.Flags = 0
		add(p.Key(), p.Flags)
		add(plain.String(), p.Flags)
		add(p.String(), 0)
		if p.Role == "" {
			add(stack.LayerKey(p.Layer), 0)
		}
	}
	for _, k := range f.tileKeys {
		if k.MatchesNumber(name) {
			add(k.key, 0)
		}
		for _, p := range parts {
			if k.MatchesPart(p) {
				add(k.key, p.Flags)
			}
		}
	}
	return found, listed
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
	thing := selector.Thing{ID: o.ID, Layer: o.Layer, Class: o.Class, Name: o.Name}
	for _, p := range o.Properties {
		thing.Properties = append(thing.Properties, selector.Property(p))
	}
	best := -1
	for _, k := range f.objectKeys {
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
