package format

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/tags"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Reading is a map with layers while it is read. The reader of a format lists the layers, puts
// the tiles in Stacks, adds the objects and says what its file states. [Reading.Finish] then
// settles what everything means.
type Reading struct {
	Source
	*Stacks
	Spec      tilemap.Spec
	Inventory *inventory.Inventory

	guesses map[string][]string // tags by key, as in a legend
	reasons map[string][]string // the keys that are solid, by why

	objectCells int // that objects cover, together
}

// NewReading begins to read a source.
func NewReading(from Source) *Reading {
	return &Reading{
		Source:    from,
		Inventory: inventory.New(from.Legend),
		guesses:   map[string][]string{},
		reasons:   map[string][]string{},
	}
}

// Warn adds a warning to the map's origin, unless it is there already.
func (r *Reading) Warn(mend, cause string, args ...any) {
	w := tilemap.Warning{Cause: fmt.Sprintf(cause, args...), Mend: mend}
	if !slices.ContainsFunc(r.Spec.Origin.Warnings, func(other tilemap.Warning) bool { return other.Mend == w.Mend }) {
		r.Spec.Origin.Warnings = append(r.Spec.Origin.Warnings, w)
	}
}

// Guess gives a key some tags, of which "" is left out. The reason is for the user.
func (r *Reading) Guess(key, reason string, tags ...string) {
	for _, tag := range tags {
		if tag == "" || r.Guessed(key, tag) {
			continue
		}
		r.guesses[key] = append(r.guesses[key], tag)
		if tag == tilemap.Solid && reason != "" {
			r.reasons[reason] = append(r.reasons[reason], key)
		}
	}
}

// Guessed reports whether a key was given a tag.
func (r *Reading) Guessed(key, tag string) bool { return slices.Contains(r.guesses[key], tag) }

// isNamedSolid reports whether the source names a layer as solid, or a group that it is in.
func (r *Reading) isNamedSolid(l inventory.Layer) bool {
	return slices.ContainsFunc(r.SolidLayers, func(name string) bool { return r.isNamed(l, name) })
}

// isNamed reports whether a name stands for a layer. The exact name of a layer stands for no other.
func (r *Reading) isNamed(l inventory.Layer, name string) bool {
	if slices.ContainsFunc(r.Inventory.Layers, func(other inventory.Layer) bool { return other.Name == name }) {
		return l.Name == name
	}
	same := func(other string) bool { return strings.EqualFold(norm.NFC.String(other), norm.NFC.String(name)) }
	return same(l.Name) || slices.ContainsFunc(l.Groups, same)
}

// LayerTags returns the tags of all that is on a layer: those of the legend, or else those that its
// properties state and its being named as solid.
func (r *Reading) LayerTags(l inventory.Layer) []string {
	if tags, listed := r.Inventory.LayerTags(l); listed {
		return tags
	}
	tags := Stated(l.Properties)
	if r.isNamedSolid(l) {
		tags = append(tags, tilemap.Solid)
	}
	return tags
}

// Finish sets the map's tiles and its legend, in which the user's own entries come first.
func (r *Reading) Finish() (tilemap.Spec, error) {
	if err := r.checkSolidLayers(); err != nil {
		return r.Spec, err
	}
	if err := r.nameCells(r.Context, r.File, &r.Spec); err != nil {
		return r.Spec, err
	}
	r.Inventory.CountTiles(r.Spec.Names, r.Spec.Tiles)
	r.explainLayers()
	for _, o := range r.Inventory.Objects {
		r.Guess(stack.Part{Role: o.Role}.Key(), "", o.Role)
	}
	r.doubtShapes()
	r.guessDeadly()
	if r.Legend.Version() >= 2 {
		r.applySelectors()
	}
	for _, t := range r.Inventory.Tiles {
		if tags, listed := r.Inventory.PlainTags(t.Kind); listed {
			r.guesses[t.Part.Key()] = tags
			r.reasons = nil
		}
	}
	r.noteAssumptions()
	r.Spec.Legend = r.Legend.With(r.guesses)
	if r.Legend.Version() >= 2 {
		r.addShapeTags()
		r.Spec.Legend = r.Legend.With(r.guesses)
	}
	r.Spec.Origin.Inventory = r.Inventory
	return r.Spec, nil
}

func (r *Reading) checkSolidLayers() error {
	for _, name := range r.SolidLayers {
		if slices.ContainsFunc(r.Inventory.Layers, func(l inventory.Layer) bool { return r.isNamed(l, name) }) {
			continue
		}
		var names []string
		for _, l := range r.Inventory.Layers {
			names = append(names, l.Name)
		}
		return Fail(r.File, 0, "name one of "+Some(names), "there is no layer %q to be solid", name)
	}
	return nil
}

// explainLayers gives each layer the tags that the legend gives its group, or else those of its own properties.
func (r *Reading) explainLayers() {
	for _, l := range r.Inventory.Layers {
		key := stack.LayerKey(l.Name)
		tags, listed := r.Inventory.LayerTags(l)
		if listed {
			r.Guess(key, "", tags...)
		} else {
			r.Guess(key, "layer properties", Stated(l.Properties)...)
		}
		if !r.isNamedSolid(l) {
			continue
		}
		r.Guess(key, "", tilemap.Solid)
		if listed && !slices.Contains(tags, tilemap.Solid) {
			mend := fmt.Sprintf(`change the legend's entry to %q: ["solid"]`, key)
			r.Warn(mend, "the layer %q is named as solid, but the legend says otherwise", l.Name)
			r.guesses[key] = tags
		}
	}
}

// guessDeadly makes a tile deadly if its file says that it is both solid and a hazard, as spikes often
// are. A legend of version 1 has no such tag, so there it gets a warning.
func (r *Reading) guessDeadly() {
	if r.Legend != nil && r.Legend.Version() < 2 {
		return
	}
	var keys []string
	for _, t := range r.Inventory.Tiles {
		key := t.Part.Key()
		if r.Guessed(key, tilemap.Solid) && r.Guessed(key, tilemap.Hazard) && !r.Inventory.Lists(t.Kind) {
			r.Guess(key, "", tilemap.Deadly)
			keys = append(keys, key)
		}
	}
	if keys != nil {
		r.Spec.Origin.Assumed = append(r.Spec.Origin.Assumed, "deadly, since they are both solid and a hazard: "+Some(keys))
	}
}

// applySelectors drops the guesses for tiles that the legend lists. It also makes a plain entry for
// each tile that is selected by its properties, since a legend knows only the names of tiles.
func (r *Reading) applySelectors() {
	for _, t := range r.Inventory.Tiles {
		if r.Inventory.Lists(t.Kind) {
			delete(r.guesses, t.Part.Key())
		}
	}
	for _, t := range r.Inventory.Tiles {
		r.Guess(t.Part.String(), "", r.appendSelected(nil, t.Kind)...)
	}
}

// noteAssumptions says what was taken to be solid where the legend is silent.
func (r *Reading) noteAssumptions() {
	overruled := func(key string) bool {
		_, listed := r.Legend.Tags(key)
		return listed || !r.Guessed(key, tilemap.Solid)
	}
	for _, reason := range slices.Sorted(maps.Keys(r.reasons)) {
		if keys := slices.DeleteFunc(r.reasons[reason], overruled); len(keys) > 0 {
			r.Spec.Origin.Assumed = append(r.Spec.Origin.Assumed, fmt.Sprintf("solid by %s: %s", reason, Some(keys)))
		}
	}
	var kinds []string
	for _, o := range r.Inventory.Objects {
		if !o.Listed && slices.Contains(o.Tags, tilemap.Solid) && slices.Contains(Stated(o.Properties), tilemap.Solid) {
			kinds = append(kinds, o.Key())
		}
	}
	if kinds != nil {
		r.Spec.Origin.Assumed = append(r.Spec.Origin.Assumed, "solid by object properties: "+Some(kinds))
	}
}

// TagsOf returns the tags that a kind of tile will have on its layer, apart from those of the layer.
func (r *Reading) TagsOf(kind inventory.Kind) []string {
	list, _ := r.Legend.Tags(kind.Part.String())
	if !r.Inventory.Lists(kind) {
		list = append(list, r.guesses[kind.Part.Key()]...)
	}
	return r.appendSelected(list, kind)
}

// Matters reports whether a rule reads any tag of a layer, or of some kinds of tile that it may hold.
func (r *Reading) Matters(l inventory.Layer, kinds []inventory.Kind) bool {
	all := r.LayerTags(l)
	for _, kind := range kinds {
		all = append(all, r.TagsOf(kind)...)
	}
	return slices.ContainsFunc(all, func(tag string) bool { return tags.IsRead(tag, r.Legend.Version()) })
}

// appendSelected appends the tags of the legend's keys that select a tile by its properties.
func (r *Reading) appendSelected(list []string, kind inventory.Kind) []string {
	for _, e := range r.Inventory.Keys.ForPart(kind.Part) {
		if !e.NeedsProperties() {
			continue
		}
		if match := e.Match(kind.Part, kind.Thing()); match != nil {
			entry, _ := r.Legend.Tags(e.Key)
			list = match.AppendTags(list, entry)
		}
	}
	return list
}
