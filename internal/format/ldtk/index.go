package ldtk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/textio"
)

func parseProject(file string, data []byte) (p *project, text []byte, err error) {
	p = &project{}
	text, fault := textio.Decode(data)
	if fault == nil {
		fault = textio.UnmarshalJSON(text, p)
	}
	if fault == nil && (p.JSONVersion < "1" || p.Defs.Layers == nil) {
		const mend = "name the .ldtk file, and save it from a recent LDtk"
		fault = &textio.Fault{Line: 1, Cause: "this is not a project of LDtk 1.0 or later", Mend: mend}
	}
	return p, text, format.Fault(file, fault)
}

// An index is a project's file, split into levels. It does not change once made.
type index struct {
	*project
	data, text []byte // as it was given, and decoded
	bare       string // the project without its levels
	entries    []entry
	names      []string // of the entries, each different
	labels     labels
}

// labels are the parts of a project's definitions that only say what values and tiles mean.
type labels struct {
	Defs struct {
		Layers   []layerLabels
		Tilesets []tilesetLabels
	}
}

type layerLabels struct {
	UID                 int
	IntGridValuesGroups []valueGroup
}

type valueGroup struct {
	UID        int
	Identifier string
}

type tilesetLabels struct {
	UID        int
	CustomData []struct {
		TileID int
		Data   string
	}
}

// groupName returns the name of a group of one layer's values, or "".
func (x *index) groupName(layerUID, groupUID int) string {
	l := find(x.labels.Defs.Layers, func(l layerLabels) bool { return l.UID == layerUID })
	if l == nil {
		return ""
	}
	if group := find(l.IntGridValuesGroups, func(g valueGroup) bool { return g.UID == groupUID }); group != nil {
		return group.Identifier
	}
	return ""
}

type entry struct {
	levelHead
	raw   []byte
	world int
}

// A levelHead is what a project holds of a level even if the rest is in a file of its own.
type levelHead struct {
	Identifier, IID            string
	WorldX, WorldY, WorldDepth int
}

// latest spares splitting a file again for each of its levels.
var latest atomic.Pointer[index]

func indexOf(file string, data []byte) (x *index, err error) {
	x = latest.Load()
	if x != nil && bytes.Equal(x.data, data) {
		return x, nil
	}
	const copies = 12 // of the file, in its several decoded forms
	if err := (headroom.Need{Bytes: copies * float64(len(data))}).Check(file, "save its levels to separate files"); err != nil {
		return nil, err
	}
	x = &index{data: slices.Clone(data)}
	x.project, x.text, err = parseProject(file, x.data)
	if err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	x.add(x.Levels, 0, taken)
	for i, w := range x.Worlds {
		x.add(w.Levels, i, taken)
	}
	whole := decodeObject(x.text)
	for _, holder := range append(objects(whole["worlds"]), whole) {
		holder["levels"] = []any{}
	}
	x.bare = string(encode(whole))
	_ = json.Unmarshal([]byte(x.bare), &x.labels) // a label of the wrong type is no label
	if len(x.entries) > 1 {
		latest.Store(x)
	}
	return x, nil
}

func (x *index) add(levels []json.RawMessage, world int, taken map[string]bool) {
	for _, raw := range levels {
		e := entry{raw: raw, world: world}
		_ = json.Unmarshal(raw, &e.levelHead) // reading the level reports any fault
		x.entries = append(x.entries, e)
		x.names = append(x.names, unique(taken, e.Identifier))
	}
}

// unique returns a level's name, with a number if it has come up before.
func unique(taken map[string]bool, identifier string) string {
	name := cmp.Or(identifier, "Level")
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(cmp.Or(identifier, "Level"), "_", n)
	}
	taken[name] = true
	return name
}

// Levels returns the names of a project's levels. A name that has come up before gets a number.
func Levels(file string, data []byte) ([]string, error) {
	x, err := indexOf(file, data)
	if err != nil {
		return nil, err
	}
	return slices.Clone(x.names), nil
}

// Places returns where each of a project's levels lies, in the order of [Levels].
func Places(file string, data []byte) ([]format.Place, error) {
	x, err := indexOf(file, data)
	if err != nil {
		return nil, err
	}
	places := make([]format.Place, len(x.entries))
	depths := map[[2]int]int{} // levels of different worlds never touch, so each world has depths of its own
	for i, e := range x.entries {
		layout := x.WorldLayout
		if e.world < len(x.Worlds) {
			layout = x.Worlds[e.world].WorldLayout
		}
		depth := e.WorldDepth
		if len(x.Worlds) > 1 {
			key := [2]int{e.world, e.WorldDepth}
			if _, known := depths[key]; !known {
				depths[key] = len(depths)
			}
			depth = depths[key]
		}
		places[i] = format.Place{
			Name:   x.names[i],
			Path:   file + "#" + x.names[i],
			Placed: !strings.HasPrefix(strings.ToLower(layout), "linear"),
			Pixels: image.Pt(e.WorldX, e.WorldY),
			Depth:  depth,
		}
	}
	return places, nil
}
