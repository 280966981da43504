package ldtk

import (
	"bytes"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

type reader struct {
	format.Source
	*index
	level
	file        string // that holds the level
	line, world int
	stacks      *format.Stacks
	meanings    format.Meanings
	spec        tilemap.Spec
}

// Parse reads one level of a project, from the project's file or from its own.
func Parse(from format.Source) (s tilemap.Spec, err error) {
	r := &reader{Source: from, file: from.File}
	var raw []byte
	if r.index, err = indexOf(from.File, from.Data); err != nil {
		return s, err
	}
	if raw, err = r.findLevel(); err != nil {
		return s, err
	}
	grid := r.grid()
	if grid == nil || grid.GridSize < 1 || grid.GridSize > art.MaxSide {
		return s, r.fail("draw it on an IntGrid or a Tiles layer", "has no grid to learn from")
	}
	if err := format.CheckSize(r.file, r.line, grid.Width, grid.Height); err != nil {
		return s, err
	}
	r.spec.Width, r.spec.Height, r.stacks = grid.Width, grid.Height, format.NewStacks(grid.Width*grid.Height)
	var names []string
	for _, l := range r.LayerInstances {
		if l.learned() && l.GridSize != grid.GridSize {
			r.spec.Origin.Lost = append(r.spec.Origin.Lost, fmt.Sprintf("the layer %q, whose cells are of another size", l.Name))
		} else if err := r.readLayer(&l); err != nil {
			return s, err
		} else if l.learned() {
			names = append(names, l.Name)
		}
	}
	if err := r.stacks.Finish(r.file, &r.spec); err != nil {
		return s, err
	}
	r.keep(raw)
	err = r.meanings.Apply(&r.spec, from, names)
	return r.spec, err
}

func (r *reader) fail(mend, cause string, args ...any) error {
	return format.Fail(r.file, r.line, mend, "the level %q %s", r.Identifier, fmt.Sprintf(cause, args...))
}

func (r *reader) findLevel() (raw []byte, err error) {
	names := r.names
	i := slices.Index(names, r.Level)
	switch {
	case r.Level == "" && len(names) == 1:
		i = 0
	case len(names) == 0:
		return nil, format.Fail(r.File, 1, "draw one", "the project has no level")
	case i < 0:
		return nil, format.Fail(r.File, 0, fmt.Sprintf("name one as %s#%s", filepath.Base(r.File), names[0]), "the project has the levels %s", format.Some(names))
	}
	raw, r.world = r.entries[i].raw, r.entries[i].world
	r.line = textio.LineAt(r.text, max(0, bytes.Index(r.text, raw)))
	fault := textio.UnmarshalJSON(raw, &r.level)
	if fault == nil && r.ExternalRelPath != "" {
		path := textio.Resolve(filepath.Dir(r.File), r.ExternalRelPath)
		if raw, err = r.Open(path); err != nil {
			return nil, r.fail("put it where the project says", "is in %q, which cannot be opened: %v", r.ExternalRelPath, err)
		}
		r.file, r.line = path, 1
		if raw, fault = textio.Decode(raw); fault == nil {
			fault = textio.UnmarshalJSON(raw, &r.level)
		}
	}
	if fault != nil {
		fault.Line += r.line - 1
	}
	return raw, format.Fault(r.file, fault)
}

func (r *reader) readLayer(l *layer) error {
	if l.Type == "IntGrid" && len(l.IntGridCsv) != r.spec.Width*r.spec.Height {
		return r.fail("save it again from LDtk", "has %d values on the layer %q, where its size needs %d", len(l.IntGridCsv), l.Name, r.spec.Width*r.spec.Height)
	}
	for i, value := range l.IntGridCsv {
		if value > 0 && l.Type == "IntGrid" {
			r.stacks.Put(i, stack.Part{Layer: l.Name, ID: value})
		}
	}
	for _, v := range r.layerDef(l.LayerDefUID).IntGridValues {
		r.meanings.Add(stack.Part{Layer: l.Name, ID: v.Value}.Key(), format.Tag(v.Identifier), "the name of an IntGrid value")
	}
	r.readEntities(l)
	set := r.tileset(l.TilesetUID)
	if set == nil {
		if len(l.GridTiles) > 0 {
			return r.fail("give the layer its tileset in LDtk", "has tiles on the layer %q, which has no tileset", l.Name)
		}
		return nil
	}
	if err := set.find(r.File, filepath.Dir(r.File), r.Open); err != nil {
		return err
	}
	for _, t := range l.GridTiles {
		if l.Type == "Tiles" && t.ID >= 0 {
			r.put(image.Pt(t.Px[0], t.Px[1]).Div(l.GridSize), stack.Part{Layer: l.Name, Tileset: set.Identifier, ID: t.ID, Flags: t.Flips&1*stack.Horizontal | t.Flips>>1&1*stack.Vertical})
		}
	}
	for _, tag := range set.EnumTags {
		for _, id := range tag.TileIDs {
			r.meanings.Add(stack.Part{Tileset: set.Identifier, ID: id}.Key(), format.Tag(tag.EnumValueID), "a tileset's tags")
		}
	}
	return nil
}

func (r *reader) put(at image.Point, p stack.Part) bool {
	inside := at.In(image.Rect(0, 0, r.spec.Width, r.spec.Height))
	if inside {
		r.stacks.Put(at.Y*r.spec.Width+at.X, p)
	}
	return inside
}

func (r *reader) readEntities(l *layer) {
	var lost []string
	for _, e := range l.EntityInstances {
		if e.role() == "" || !r.put(e.cell(r.grid().GridSize), stack.Part{Layer: l.Name, Role: e.role()}) {
			lost = append(lost, strconv.Quote(e.Name))
		}
	}
	if lost != nil {
		r.spec.Origin.Lost = append(r.spec.Origin.Lost, fmt.Sprintf("the entities %s on %q", format.Some(lost), l.Name))
	}
}

// keep sets the details: the project without its levels, and the level without its cells.
func (r *reader) keep(raw []byte) {
	own := decodeObject(raw)
	own[worldKey] = r.world
	for _, l := range objects(own["layerInstances"]) {
		l["intGridCsv"], l["gridTiles"], l["autoLayerTiles"] = []any{}, []any{}, []any{}
	}
	r.spec.Origin.Details = detail.Wrap(detail.Detail{Kind: Kind, Dir: format.Dir(r.File), Data: r.bare}, detail.Detail{Kind: levelKind, Dir: format.Dir(r.File), Data: string(encode(own))})
}
