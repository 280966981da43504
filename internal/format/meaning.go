package format

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// The words that designers use for each tag.
var (
	roleWords = map[string]string{
		tilemap.Start:       "start spawn spawnpoint player playerstart playerspawn startpoint entrance",
		tilemap.Goal:        "goal exit finish end endpoint levelend levelexit",
		tilemap.Pursuer:     "pursuer",
		tilemap.Evader:      "evader",
		tilemap.Collectable: "collectable collectible",
	}
	tagWords = map[string]string{
		tilemap.Solid:     "solid solids collides collide collision collisions collidable wall walls blocked blocking obstacle",
		tilemap.SolidTop:  "solidtop oneway onewayplatform",
		tilemap.Climbable: "climbable ladder ladders",
		tilemap.Hazard:    "hazard deadly spikes",
		tilemap.Moving:    "moving",
		Passable:          "passable walkable",
	}
)

// Passable is the tag of a tile that its file says is not solid.
const Passable = "passable"

func lookUp(table map[string]string, word string) string {
	word = strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
	for tag, words := range table {
		if slices.Contains(strings.Fields(words), word) { // true of one at most
			return tag
		}
	}
	return ""
}

// Role returns the role, such as start, that the first of some words to name one names, or "".
func Role(words ...string) string {
	for _, word := range words {
		if role := lookUp(roleWords, word); role != "" {
			return role
		}
	}
	return ""
}

// Tag returns the tag that a word names, or "".
func Tag(word string) string { return lookUp(tagWords, word) + Role(word) }

// Meanings gathers what a file says of its tiles, by their keys in a legend.
type Meanings struct {
	tags    map[string][]string
	reasons map[string][]string // the keys that are solid, by why
}

// Add gives a key a tag, unless that is "". The reason is for the user.
func (m *Meanings) Add(key, tag, reason string) {
	if m.tags == nil {
		m.tags, m.reasons = map[string][]string{}, map[string][]string{}
	}
	if tag == "" || slices.Contains(m.tags[key], tag) {
		return
	}
	if m.tags[key] = append(m.tags[key], tag); tag == tilemap.Solid && reason != "" {
		m.reasons[reason] = append(m.reasons[reason], key)
	}
}

// Has reports whether a key has a tag.
func (m *Meanings) Has(key, tag string) bool { return slices.Contains(m.tags[key], tag) }

// Apply completes a map's legend, in which the user's own entries come first, and notes
// what it took to be solid. Layers lists those that the source may name as solid.
func (m *Meanings) Apply(s *tilemap.Spec, from Source, layers []string) error {
	for _, layer := range from.SolidLayers {
		if !slices.Contains(layers, layer) {
			return Fail(from.File, 0, "name one of "+Some(layers), "there is no layer %q to be solid", layer)
		}
		m.Add(stack.LayerKey(layer), tilemap.Solid, "")
	}
	for _, name := range s.Names {
		parts, _ := stack.Parse(name)
		for _, p := range parts {
			m.Add(p.Key(), p.Role, "")
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(m.reasons)) {
		keys := slices.DeleteFunc(m.reasons[reason], func(key string) bool { _, listed := from.Legend.Tags(key); return listed })
		if len(keys) > 0 {
			s.Origin.Assumed = append(s.Origin.Assumed, fmt.Sprintf("solid by %s: %s", reason, Some(keys)))
		}
	}
	s.Legend = from.Legend.With(m.tags)
	return nil
}
