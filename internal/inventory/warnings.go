package inventory

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// maxNamed is how many tiles or keys a warning names.
const maxNamed = 12

// maxWarnings is how many of one map's warnings are given in full.
const maxWarnings = 50

// Warnings returns the doubts about a map that was just read: what looks like a wall or a hazard and
// was not used, what was guessed to be a start, and tiles and objects that no rule can take into account.
func Warnings(m *tilemap.Map) []tilemap.Warning {
	w := &warner{Inventory: Of(m), m: m}
	w.unusedObstacles()
	w.emptyQuotes()
	w.guessedStarts()
	w.objectsOffTheMap()
	w.unknownTiles()
	if w.leftOut > 0 {
		w.list = append(w.list, tilemap.Warning{
			Cause: fmt.Sprintf("there are %d more warnings like these", w.leftOut),
			Mend:  "have " + advice.LegendLister + " list all that the map holds",
		})
	}
	return w.list
}

type warner struct {
	*Inventory
	m       *tilemap.Map
	list    []tilemap.Warning
	leftOut int
}

// warn adds a warning, unless one with the same mend is there already.
func (w *warner) warn(mend, cause string, args ...any) {
	switch {
	case slices.ContainsFunc(w.list, func(other tilemap.Warning) bool { return other.Mend == mend }):
	case len(w.list) == maxWarnings:
		w.leftOut++
	default:
		w.list = append(w.list, tilemap.Warning{Cause: fmt.Sprintf(cause, args...), Mend: mend})
	}
}

func (w *warner) unusedObstacles() {
	for _, s := range Suggest(w.m) {
		if what := obstacles[tags.Name(s.Tag)]; what != "" {
			w.warn(AddLine(s.Section, s.Key, []string{s.Tag}, w.Legend), "%s looks like %s, and is not taken as one", s.Subject, what)
		}
	}
}

// guessedStarts names what was taken for a start by a word such as "spawn".
func (w *warner) guessedStarts() {
	starts := map[string][]Object{}
	for _, o := range w.Objects {
		if o.Role == tilemap.Start {
			starts[o.Key()] = append(starts[o.Key()], o)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(starts)) {
		w.guessedStart(key, starts[key])
	}
	for _, t := range w.Tiles {
		isGuess := t.Class != "" && !isStart(t.Class) && !w.Lists(t.Kind)
		if isGuess && w.m.Legend().Has(t.Part.Key(), tilemap.Start) {
			mend := AddLine(TilesSection, t.Part.Key(), []string{tilemap.Start}, w.Legend)
			w.warn(mend, "the tile %q is taken for a start, by its class %q", t.Part.Key(), t.Class)
		}
	}
}

func isStart(name string) bool { return strings.EqualFold(name, tilemap.Start) }

// guessedStart warns of the starts of one class. If there are several, or one is in a wall, they are
// more likely where monsters appear.
func (w *warner) guessedStart(key string, starts []Object) {
	inWall := slices.IndexFunc(starts, func(o Object) bool { return !w.m.Legend().Open(w.m.At(o.At)) })
	o := starts[max(0, inWall)]
	if isStart(o.Class) || isStart(o.Name) {
		return
	}
	cause := fmt.Sprintf("the object %q", cmp.Or(o.Name, o.Class))
	if o.Name != "" && o.Class != "" {
		cause += fmt.Sprintf(" of the class %q", o.Class)
	}
	cause += fmt.Sprintf(" at %v is taken for a start", o.At)
	if len(starts) > 1 {
		cause += fmt.Sprintf(", with %d more like it", len(starts)-1)
	}
	if inWall >= 0 {
		cause += ", and is inside a wall"
	}
	likely := []string{tilemap.Start}
	if inWall >= 0 || len(starts) > 1 {
		likely = nil
	}
	w.warn(AddLine(ObjectsSection, key, likely, w.Legend), "%s", cause)
}

func (w *warner) objectsOffTheMap() {
	isRead := func(tag string) bool { return tags.IsRead(tag, 2) && tag != tilemap.Moving && obstacles[tag] == "" }
	for _, o := range w.Objects {
		if len(o.Cells) == 0 && slices.ContainsFunc(o.Tags, isRead) {
			name := cmp.Or(o.Name, o.Class)
			w.warn(fmt.Sprintf("move %q onto the map", name), "the object %q is off the map, at %v, so no rule sees it", name, o.At)
		}
	}
}

// unknownTiles names the tiles that are passable only because nothing is known of them. On a map with
// layers, a legend of version 2 need list only what matters.
func (w *warner) unknownTiles() {
	isGuessed := w.Legend == nil
	if isGuessed && w.m.Origin().Format != "txt" || len(w.Layers) > 0 && w.Legend.Version() >= 2 {
		return
	}
	names, legend := w.m.Names(), w.m.Legend()
	var unknown []string
	for _, name := range slices.Sorted(slices.Values(names)) {
		if _, listed := legend.Tags(name); !listed && name != stack.Empty {
			unknown = append(unknown, strconv.Quote(name))
		}
	}
	hasWall := slices.ContainsFunc(names, func(name string) bool { return !legend.Open(name) })
	list := words.Some(unknown, maxNamed, " ")
	switch {
	case len(unknown) == 0:
	case !isGuessed:
		w.warn("", "the legend lacks these tiles, so they are passable: %s", list)
	case len(unknown) > 1 || !hasWall && !slices.Contains(names, "."): // more than walls and one kind of floor
		w.warn("", `with no legend only "#" is solid, so these tiles are passable: %s`, list)
	}
}
