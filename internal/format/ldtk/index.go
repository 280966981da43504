package ldtk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
)

func parseProject(file string, data []byte) (p *project, text []byte, err error) {
	p = &project{}
	text, fault := textio.Decode(data)
	if fault == nil {
		fault = textio.UnmarshalJSON(text, p)
	}
	if fault == nil && (p.JSONVersion < "1" || p.Defs.Layers == nil) {
		fault = &textio.Fault{Line: 1, Cause: "this is not a project of LDtk 1.0 or later", Mend: "name the .ldtk file, and save it from a recent LDtk"}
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
}

type entry struct {
	raw   []byte
	world int
}

// latest spares splitting a file again for each of its levels.
var latest atomic.Pointer[index]

func indexOf(file string, data []byte) (x *index, err error) {
	if x = latest.Load(); x != nil && bytes.Equal(x.data, data) {
		return x, nil
	}
	x = &index{data: slices.Clone(data)}
	if x.project, x.text, err = parseProject(file, x.data); err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	add := func(levels []json.RawMessage, world int) {
		for _, raw := range levels {
			var head struct{ Identifier string }
			_ = json.Unmarshal(raw, &head) // reading the level reports any fault
			x.entries, x.names = append(x.entries, entry{raw, world}), append(x.names, unique(taken, head.Identifier))
		}
	}
	add(x.Levels, 0)
	for i, world := range x.Worlds {
		add(world.Levels, i)
	}
	whole := decodeObject(x.text)
	for _, holder := range append(objects(whole["worlds"]), whole) {
		holder["levels"] = []any{}
	}
	if x.bare = string(encode(whole)); len(x.entries) > 1 {
		latest.Store(x)
	}
	return x, nil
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
