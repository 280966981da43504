package levels

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/rules/terrain"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file points each exit object at the level that it now leads to. The legend says where a game keeps that, in a
// tag such as teleport:{map},{x},{y}. Which text each part comes from is found by changing it and asking the legend again.

const tagTeleport = "teleport"

// pointWarps points the exits along each linked side of a room, and brings its objects' tags up to date.
// It changes the objects of the room's map, and the IDs of those of its neighbours that are referred to.
func pointWarps(r *room) {
	m := r.level.Map
	for _, l := range r.links {
		for _, i := range r.warps[l.side] {
			point(&m.Objects()[i], m.Legend(), l)
		}
	}
	copy(m.Objects(), retagged(m))
}

// warpsOn returns the places, among a map's objects, of the exits and teleports that touch one of its sides.
func warpsOn(m *tilemap.Map, s side) (found []int) {
	onSide := func(c tilemap.Cell) bool { return !m.Contains(plus(c, s.step())) }
	for i, o := range m.Objects() {
		leads := marks.Values(o.Tags, tilemap.Exit) != nil || marks.Values(o.Tags, tagTeleport) != nil
		if leads && !slices.Contains(o.Tags, tilemap.Start) && slices.ContainsFunc(o.Cells, onSide) {
			found = append(found, i)
		}
	}
	return found
}

// point makes an object lead across a link. If the legend gives it no teleport, only the fields that seem to name a map are set.
func point(o *tilemap.Object, legend *tilemap.Legend, l link) {
	o.Properties = slices.Clone(o.Properties)
	partner := partnerOf(o, l)
	fields := destinationOf(*o, legend)
	var values []string
	switch {
	case len(fields) == 0:
		for i, p := range o.Properties {
			if format.NamesMap(p) {
				o.Properties[i].Value = l.to.level.Name + extensionOf(p.Value)
			}
		}
	case len(fields) >= 3:
		at := landing(o, l)
		values = []string{l.to.level.Name + extensionOf(fields[0]), strconv.Itoa(at.X), strconv.Itoa(at.Y)}
	case len(fields) == 2 && partner != nil:
		values = []string{l.to.level.Name + extensionOf(fields[0]), partner.Name}
	case len(fields) == 1:
		values = []string{l.to.level.Name + extensionOf(fields[0])}
	}
	if partner != nil && pointReferences(o, partner, l.to) {
		return
	}
	for i, value := range values {
		setField(o, legend, i, value)
	}
}

// pointReferences makes an object's references name its partner, if its example's led out of the map. The partner gets an
// ID that is the world's only one. It reports whether there was such a reference.
func pointReferences(o, partner *tilemap.Object, to *room) (found bool) {
	if !slices.ContainsFunc(o.Properties, func(p tilemap.Property) bool { return p.Type == format.LevelType }) {
		return false
	}
	if !strings.Contains(partner.ID, "@") {
		rename(to.level.Map, partner.ID, to.level.Name+"@"+partner.ID)
	}
	for i, p := range o.Properties {
		switch p.Type {
		case format.ReferenceType:
			o.Properties[i].Value = partner.ID
		case format.LevelType:
			o.Properties[i].Value = to.level.Name
		}
	}
	return true
}

// rename gives one of a map's objects another ID, and the references to it too.
func rename(m *tilemap.Map, old, id string) {
	for i := range m.Objects() {
		o := &m.Objects()[i]
		if o.ID == old {
			o.ID = id
		}
		o.Properties = slices.Clone(o.Properties)
		for j, p := range o.Properties {
			if p.Type == format.ReferenceType && p.Value == old {
				o.Properties[j].Value = id
			}
		}
	}
}

// extensionOf returns the extension of a map's file name, or "" for a bare name.
func extensionOf(name string) string {
	if extension := path.Ext(name); slices.Contains([]string{".tmx", ".tmj", ".json"}, strings.ToLower(extension)) {
		return extension
	}
	return ""
}

// partnerOf returns the warp that leads back across a link, and of several the one most nearly opposite an object.
// It is nil if there is none.
func partnerOf(o *tilemap.Object, l link) *tilemap.Object {
	warps, objects := l.to.warps[l.side.opposite()], l.to.level.Map.Objects()
	if warps == nil {
		return nil
	}
	distance := func(i int) int { return tilemap.Square4.Distance(o.At, objects[i].At) }
	return &objects[slices.MinFunc(warps, func(a, b int) int { return distance(a) - distance(b) })]
}

// landing returns where a player who crosses a link from an object is put down: in the open cell that is in no teleport,
// is the fewest steps from the door on the other side, and is the most nearly opposite the object.
func landing(o *tilemap.Object, l link) tilemap.Cell {
	m := l.to.level.Map
	ground := terrain.New(m)
	teleports := marks.Mask(m, tagTeleport)
	queue := slices.Clone(l.to.doors[l.side.opposite()])
	distance := func(c tilemap.Cell) int { return tilemap.Square4.Distance(o.At, c) }
	slices.SortStableFunc(queue, func(a, b tilemap.Cell) int { return distance(a) - distance(b) })
	for i := 0; i < len(queue); i++ { // the queue grows
		c := queue[i]
		if ground.Open[ground.Index(c)] && !teleports[c.Y*m.Width()+c.X] {
			return c
		}
		for _, next := range ground.Moves(nil, ground.Index(c)) {
			if !slices.Contains(queue, ground.Cell(next)) {
				queue = append(queue, ground.Cell(next))
			}
		}
	}
	return queue[0]
}

// destinationOf returns the parts of the teleport that the legend gives an object, or nil.
func destinationOf(o tilemap.Object, legend *tilemap.Legend) []string {
	tags, _ := legend.ObjectTags(o)
	values := marks.Values(tags, tagTeleport)
	if values == nil {
		return nil
	}
	return strings.Split(values[0], ",")
}

// setField changes the text, in one of an object's properties, that some part of its teleport comes from. It tries each
// place where that part's value occurs, with a number that no game would use.
func setField(o *tilemap.Object, legend *tilemap.Legend, field int, value string) {
	const probe = "987654321"
	before := destinationOf(*o, legend)
	if field >= len(before) || before[field] == "" {
		return
	}
	want := slices.Clone(before)
	want[field] = probe
	for i, p := range o.Properties {
		for start := range len(p.Value) - len(before[field]) + 1 {
			head, tail := p.Value[:start], p.Value[start+len(before[field]):]
			if !strings.EqualFold(p.Value, head+before[field]+tail) {
				continue
			}
			o.Properties[i].Value = head + probe + tail
			if after := destinationOf(*o, legend); len(after) >= len(want) && slices.Equal(after[:len(want)], want) {
				o.Properties[i].Value = head + value + tail
				return
			}
			o.Properties[i].Value = p.Value
		}
	}
}
