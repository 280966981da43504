package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/selector"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Survey lists what some maps hold that a legend can speak of, with what it is now taken to mean.
type Survey struct {
	Layers  []Group `json:"layers"`
	Objects []Group `json:"objects"` // their classes, and the legend's narrower keys
	Guesses []Guess `json:"guesses"`
}

// A Group is the tiles or objects that a key of a legend stands for.
type Group struct {
	Key   string   `json:"key"`
	Name  string   `json:"name"`
	Count int      `json:"count"`
	Tags  []string `json:"tags"` // that all of them have
}

// A Guess is an entry that the legend probably lacks.
type Guess struct {
	Section string `json:"section"`
	Key     string `json:"key"`
	Tag     string `json:"tag"`
	Subject string `json:"subject"` // what suggests it, as in `the layer "Walls"`
	Off     bool   `json:"off"`     // it has been taken to have the tag, and probably has not
}

// SurveyOf surveys maps that were read with one legend. Layers are in the order of their files, and objects by key.
func SurveyOf(all []*tilemap.Map) *Survey {
	s := &Survey{Layers: []Group{}, Objects: []Group{}, Guesses: []Guess{}}
	for _, m := range all {
		s.addLayers(m)
		s.addObjects(inventory.Of(m))
		s.guessStarts(inventory.Of(m))
		for _, one := range inventory.Suggest(m) {
			s.guess(Guess{Section: one.Section, Key: one.Key, Tag: one.Tag, Subject: one.Subject})
		}
	}
	slices.SortFunc(s.Objects, func(a, b Group) int { return cmp.Compare(a.Key, b.Key) })
	return s
}

// guess returns the guess for a key, which it adds if there is none.
func (s *Survey) guess(g Guess) *Guess {
	i := slices.IndexFunc(s.Guesses, func(other Guess) bool { return other.Section == g.Section && other.Key == g.Key })
	if i < 0 {
		i = len(s.Guesses)
		s.Guesses = append(s.Guesses, g)
	}
	return &s.Guesses[i]
}

// guessStarts asks about the objects that are taken for a start by a name such as "spawn". Several in one map
// are more likely where monsters appear.
func (s *Survey) guessStarts(v *inventory.Inventory) {
	seen := map[string]bool{}
	for _, o := range v.Objects {
		if o.Role != tilemap.Start || strings.EqualFold(cmp.Or(o.Class, o.Name), tilemap.Start) {
			continue
		}
		g := s.guess(Guess{Section: inventory.ObjectsSection, Key: o.Key(), Tag: o.Role, Subject: fmt.Sprintf("the object %q", o.Key())})
		g.Off = g.Off || seen[o.Key()]
		seen[o.Key()] = true
	}
}

// addTo adds some things to the group with their key.
func addTo(groups *[]Group, more Group) {
	i := slices.IndexFunc(*groups, func(g Group) bool { return g.Key == more.Key })
	if i < 0 {
		more.Tags = notNil(more.Tags)
		*groups = append(*groups, more)
		return
	}
	g := &(*groups)[i]
	g.Count += more.Count
	g.Tags = slices.DeleteFunc(g.Tags, func(tag string) bool { return !slices.Contains(more.Tags, tag) })
}

func (s *Survey) addLayers(m *tilemap.Map) {
	v := inventory.Of(m)
	counts := map[string]int{}
	for _, t := range v.Tiles {
		counts[t.Part.Layer] += t.Count
	}
	for _, o := range v.Objects {
		counts[o.Layer]++
	}
	for _, l := range v.Layers {
		key := stack.LayerKey(l.Name)
		tags, _ := m.Legend().Tags(key)
		if counts[l.Name] > 0 {
			addTo(&s.Layers, Group{Key: key, Name: l.Name, Count: counts[l.Name], Tags: tags})
		}
	}
}

func (s *Survey) addObjects(v *inventory.Inventory) {
	written := writtenEntries(v.Legend, inventory.ObjectsSection)
	keyOf := ObjectKeys(v.Legend)
	for _, o := range v.Objects {
		key := keyOf(o.Object)
		tags := o.Tags
		if o.Role != "" {
			tags = []string{o.Role}
		}
		if listed, has := written[key]; has {
			tags = listed // with what they quote left as it is written
		}
		addTo(&s.Objects, Group{Key: key, Name: key, Count: 1, Tags: tags})
	}
}

// ObjectKeys returns a function that gives the key under which an object's tags are changed: the legend's
// most specific one that matches it, or else one for its class.
func ObjectKeys(legend *tilemap.Legend) func(tilemap.Object) string {
	keys := legend.ObjectKeys()
	selectors := make([]*selector.Selector, len(keys))
	for i, key := range keys {
		selectors[i], _ = selector.Parse(key) // the legend has parsed it
	}
	return func(o tilemap.Object) string {
		object := inventory.Object{Object: o}
		thing := object.Thing()
		key, best := object.Key(), -1
		for i, s := range selectors {
			if s.Specificity() > best && s.Match(thing) != nil {
				key, best = keys[i], s.Specificity()
			}
		}
		return key
	}
}

// writtenEntries returns one section of a legend as its file has it.
func writtenEntries(legend *tilemap.Legend, section string) entries {
	var file LegendChanges
	text, _ := legend.MarshalJSON() // a legend can always be written
	_ = json.Unmarshal(text, &file) // and read again
	return file.entries(section)
}
