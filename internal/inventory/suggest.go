package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/selector"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// The sections of a legend.
const (
	TilesSection   = "tiles"
	ObjectsSection = "objects"
)

// A Suggestion is an entry that a map's legend probably lacks.
type Suggestion struct {
	Section, Key, Tag string
	Subject           string // what suggests it, as in `the layer "Walls"`
}

// A suggester finds the suggestions for one map.
type suggester struct {
	*Inventory
	m    *tilemap.Map
	list []Suggestion

	suggested map[[2]string]bool // by section and key
	tagOfName map[string]string  // a cache of suggestedTag
	tagsOfMap [][]string         // of each of the map's tiles; nil until needed
	holders   map[stack.Part][]int
}

// Suggest returns an entry for each layer, class and property whose name suggests a meaning that it
// was not given. What the legend lists is left alone, even if it has no tags.
func Suggest(m *tilemap.Map) []Suggestion {
	s := &suggester{Inventory: Of(m), m: m, suggested: map[[2]string]bool{}, tagOfName: map[string]string{}}
	for _, l := range s.Layers {
		if l.HoldsObjects {
			s.suggestForObjects(l)
		} else {
			s.suggestForTiles(l)
		}
	}
	return s.list
}

func (s *suggester) tagOf(name string) string {
	tag, known := s.tagOfName[name]
	if !known {
		tag = suggestedTag(name)
		s.tagOfName[name] = tag
	}
	return tag
}

func (s *suggester) add(section, key, tag, subject string, args ...any) {
	if !s.suggested[[2]string{section, key}] {
		s.suggested[[2]string{section, key}] = true
		s.list = append(s.list, Suggestion{section, key, tag, fmt.Sprintf(subject, args...)})
	}
}

// A clue is a name or a property that suggests a tag.
type clue struct {
	tag       string
	condition string // that selects the things with the property, in square brackets
	subject   string
}

// cluesIn returns what some properties suggest, by their names or else by their values.
func (s *suggester) cluesIn(properties []tilemap.Property) (clues []clue) {
	for _, property := range properties {
		p := selector.Property(property)
		name := selector.Escape(p.BaseName())
		c := clue{tag: s.tagOf(p.BaseName()), condition: "[" + name + "]", subject: fmt.Sprintf("the property %q", p.BaseName())}
		isText := isWord(p.Value)
		switch {
		case slices.Contains([]string{"object", "level", "file", "FilePath"}, p.Type):
			continue
		case c.tag == enter || c.tag == leave:
			c.condition = "[" + name + "=*]"
			c.tag += ":{" + p.BaseName() + "}"
		case !p.IsSet():
			continue
		case c.tag == tilemap.Lock && isText:
			c.tag += ":{" + p.BaseName() + "}"
		case c.tag == "" || c.tag == tilemap.Key:
			c = s.clueInValue(p)
		}
		if c.tag != "" {
			clues = append(clues, c)
		}
	}
	return clues
}

// kindNames are the properties whose value says what sort of thing has them.
var kindNames = []string{"type", "kind", "class", "tag", "tags", "group", "material", "terrain", "surface"}

// clueInValue reads a value that names a sort of thing, as in type=lava, or a command that teleports.
func (s *suggester) clueInValue(p selector.Property) clue {
	first, _, isCommand := strings.Cut(strings.TrimSpace(p.Value), " ")
	if !isWord(first) {
		return clue{}
	}
	c := clue{tag: s.tagOf(first), subject: fmt.Sprintf("the property %q, whose value is %q,", p.BaseName(), p.Value)}
	_, isWholeWord := ranks[strings.ToLower(first)]
	switch {
	case isCommand && c.tag == tilemap.Exit:
		c.condition = fmt.Sprintf("[%s=%s *]", PropertyPattern(p), selector.Escape(first))
	case !isCommand && (slices.Contains(kindNames, strings.ToLower(p.BaseName())) || isWholeWord && obstacles[c.tag] != ""):
		c.condition = fmt.Sprintf("[%s=%s]", selector.Escape(p.BaseName()), selector.Escape(first))
	default:
		return clue{}
	}
	if c.tag == tilemap.Key {
		c.tag += ":{" + p.BaseName() + "}"
	}
	return c
}

// PropertyPattern returns how a selector names a property, and the others of its series.
func PropertyPattern(p selector.Property) string { return series(p.BaseName()) }

// isWord reports whether a value is a name, and not a number, a yes, a path or a sentence.
func isWord(value string) bool {
	_, notNumber := strconv.ParseFloat(value, 64)
	isYes := strings.EqualFold(value, "true") || strings.EqualFold(value, "yes")
	return notNumber != nil && !isYes && !strings.ContainsAny(value, " ./\n")
}

// fulfils reports whether some tags already do what a suggested one would, or say that it is not wanted.
func fulfils(have []string, suggested string) bool {
	has := func(names ...string) bool {
		return slices.ContainsFunc(have, func(tag string) bool { return slices.Contains(names, tags.Name(tag)) })
	}
	switch name := tags.Name(suggested); name {
	case tilemap.Deadly:
		return has(tilemap.Deadly) || has(tilemap.Hazard) && !has(tilemap.Solid)
	case tilemap.Solid:
		return has(tilemap.Solid, tilemap.Deadly, tilemap.Hazard)
	case tilemap.SolidTop, enter, leave:
		return has(name, tilemap.Solid)
	default:
		return has(name)
	}
}

// isMissed reports whether a part is in some cell whose tags do not fulfil a suggested one.
func (s *suggester) isMissed(p stack.Part, suggested string) bool {
	if s.holders == nil {
		s.holders = map[stack.Part][]int{}
		s.tagsOfMap = make([][]string, len(s.m.Names()))
		for t, name := range s.m.Names() {
			parts, _ := stack.Parse(name)
			for _, part := range parts {
				part.Flags = 0
				s.holders[part] = append(s.holders[part], t)
			}
		}
	}
	return slices.ContainsFunc(s.holders[p], func(t int) bool {
		if s.tagsOfMap[t] == nil {
			s.tagsOfMap[t] = append(marks.TileTags(s.m.Legend(), s.m.Names()[t]), "")
		}
		return !fulfils(s.tagsOfMap[t], suggested)
	})
}

// layerClue returns what a layer's name, class, groups or properties suggest for all that is on it.
func (s *suggester) layerClue(l Layer) clue {
	c := clue{subject: fmt.Sprintf("the layer %q", l.Name)}
	if _, listed := s.LayerTags(l); listed || slices.ContainsFunc(l.Properties, deniesWall) {
		return c
	}
	c.tag = cmp.Or(s.tagOf(l.Name), s.tagOf(l.Class))
	for _, group := range l.Groups {
		c.tag = cmp.Or(c.tag, s.tagOf(group+" "+l.Name))
	}
	for _, other := range s.cluesIn(l.Properties) {
		if !strings.Contains(other.tag, "{") {
			c.tag = cmp.Or(c.tag, other.tag)
		}
	}
	return c
}

// deniesWall reports whether a property says that its owner is no wall, as solid=false does.
func deniesWall(p tilemap.Property) bool {
	return p.Value != "" && !selector.Property(p).IsSet() && suggestedTag(p.Name) == tilemap.Solid
}

func (s *suggester) suggestForTiles(l Layer) {
	whole := s.layerClue(l)
	var missed []stack.Part
	explained := false // whether some of the layer's tiles have a meaning of their own
	for _, t := range s.Tiles {
		if t.Part.Layer != l.Name {
			continue
		}
		if s.Lists(t.Kind) {
			explained = true
			continue
		}
		hasClue := s.suggestForTile(t.Kind)
		if whole.tag == "" {
			continue
		}
		own, _ := s.m.Legend().Tags(t.Part.Key())
		switch {
		case hasClue || len(own) > 0:
			explained = true
		case s.isMissed(t.Part, whole.tag):
			missed = append(missed, t.Part)
		}
	}
	if len(missed) == 0 {
		return
	}
	if !explained && missed[0].Tileset != "" {
		s.add(TilesSection, stack.LayerKey(l.Name), whole.tag, "%s", whole.subject)
		return
	}
	for _, key := range RangeKeys(missed) {
		if !strings.Contains(key, "/") {
			key = strings.TrimSuffix(stack.LayerKey(l.Name), "*") + key
		}
		s.add(TilesSection, key, whole.tag, "some of %s", whole.subject)
	}
}

// suggestForTile reports whether a tile's own class or properties suggest anything.
func (s *suggester) suggestForTile(k Kind) bool {
	clues := s.cluesIn(k.Properties)
	if tag := s.tagOf(k.Class); tag != "" {
		clues = append(clues, clue{tag, "[class=" + selector.Escape(k.Class) + "]", fmt.Sprintf("the class %q", k.Class)})
	}
	own, _ := s.m.Legend().Tags(k.Part.Key())
	for _, c := range clues {
		switch {
		case c.tag == tilemap.Solid && len(own) > 0, c.tag == tilemap.Exit && slices.Contains(own, tilemap.Goal):
		case !s.isMissed(k.Part, c.tag):
		case k.Part.Tileset == "":
			s.add(TilesSection, k.Part.Key(), c.tag, "the value %q of the layer %q", k.Class, k.Part.Layer)
		default:
			s.add(TilesSection, "*"+c.condition, c.tag, "a tile with %s", c.subject)
		}
	}
	return len(clues) > 0
}

func (s *suggester) suggestForObjects(l Layer) {
	if _, listed := s.LayerTags(l); listed {
		return
	}
	whole := s.layerClue(l)
	for _, o := range s.Objects {
		if o.Layer == l.Name && !o.Listed && o.Role == "" {
			s.suggestForObject(o, whole)
		}
	}
}

func (s *suggester) suggestForObject(o Object, layerClue clue) {
	name := cmp.Or(o.Class, o.Name)
	subject := fmt.Sprintf("the object %q", name)
	if name == "" {
		subject = fmt.Sprintf("an object on the layer %q", o.Layer)
	}
	clues := []clue{{tag: cmp.Or(s.tagOf(name), s.tileClue(o), layerClue.tag), subject: subject}}
	for _, c := range s.cluesIn(o.Properties) {
		if c.tag != clues[0].tag && (c.tag != tilemap.Solid || clues[0].tag == "") {
			c.subject = subject + " with " + c.subject
			clues = append(clues, c)
		}
	}
	denied := slices.ContainsFunc(o.Properties, deniesWall)
	for _, c := range clues {
		if c.tag != "" && !fulfils(o.Tags, c.tag) && (c.tag != tilemap.Solid || !denied && len(o.Tags) == 0) {
			s.add(ObjectsSection, o.Key()+c.condition, c.tag, "%s", c.subject)
		}
	}
}

// tileClue returns "solid" for an object whose tile would be that on a layer of tiles.
func (s *suggester) tileClue(o Object) string {
	if o.Tile != "" && s.m.Legend().Has(o.Tile, tilemap.Solid) {
		return tilemap.Solid
	}
	return ""
}
