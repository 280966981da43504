package ldtk

import (
	"bytes"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

type reader struct {
	*format.Reading
	*index
	level
	file        string // that holds the level
	line, world int
	kept        object // the level as its file has it
	takenIDs    map[string]bool
}

// Parse reads one level of a project, from the project's file or from its own.
func Parse(from format.Source) (tilemap.Spec, error) {
	x, err := indexOf(from.File, from.Data)
	if err != nil {
		return tilemap.Spec{}, err
	}
	r := &reader{Reading: format.NewReading(from), index: x, file: from.File, takenIDs: map[string]bool{}}
	for _, step := range []func() error{r.findLevel, r.explain, r.chooseGrid, r.readLayers} {
		if err := step(); err != nil {
			return tilemap.Spec{}, err
		}
	}
	r.keepDetails()
	return r.Finish()
}

func (r *reader) fail(mend, cause string, args ...any) error {
	return format.Fail(r.file, r.line, mend, "the level %q %s", r.Identifier, fmt.Sprintf(cause, args...))
}

func (r *reader) findLevel() error {
	i := slices.Index(r.names, r.Level)
	switch {
	case r.Level == "" && len(r.names) == 1:
		i = 0
	case len(r.names) == 0:
		return format.Fail(r.File, 1, "draw one", "the project has no level")
	case i < 0:
		mend := fmt.Sprintf("name one as %s#%s", filepath.Base(r.File), r.names[0])
		return format.Fail(r.File, 0, mend, "the project has the levels %s", format.Some(r.names))
	}
	r.world = r.entries[i].world
	r.line = textio.LineAt(r.text, max(0, bytes.Index(r.text, r.entries[i].raw)))
	if err := r.decodeLevel(r.entries[i].raw); err != nil || r.ExternalRelPath == "" {
		return err
	}
	path := textio.Resolve(filepath.Dir(r.File), r.ExternalRelPath)
	data, err := r.Open(path)
	if err != nil {
		return r.fail("put it where the project says", "is in %q, which cannot be opened: %v", r.ExternalRelPath, err)
	}
	r.file = path
	r.line = 1
	text, fault := textio.Decode(data)
	if fault != nil {
		return format.Fault(r.file, fault)
	}
	return r.decodeLevel(text)
}

func (r *reader) decodeLevel(text []byte) error {
	if fault := textio.UnmarshalJSON(text, &r.level); fault != nil {
		fault.Line += r.line - 1
		return format.Fault(r.file, fault)
	}
	r.ChosenGrid = 0
	r.kept = decodeObject(text)
	return r.Context.Err()
}

// explain lists the layers, and adds what the project says of their values and tiles.
func (r *reader) explain() error {
	for _, l := range r.LayerInstances {
		if l.learned() || l.Type == "Entities" {
			r.Inventory.Layers = append(r.Inventory.Layers, inventory.Layer{Name: l.Name, HoldsObjects: !l.learned()})
		}
		for _, v := range r.layerDef(l.LayerDefUID).IntGridValues {
			part := stack.Part{Layer: l.Name, ID: v.Value}
			r.Inventory.Kinds[part.Key()] = inventory.Kind{Part: part, Class: v.Identifier}
			r.Guess(part.Key(), "the name of an IntGrid value", format.Tag(v.Identifier))
		}
		set := r.tileset(l.TilesetUID)
		if set == nil && len(l.GridTiles) > 0 {
			return r.fail("give the layer its tileset in LDtk", "has tiles on the layer %q, which has no tileset", l.Name)
		}
		if set != nil && !slices.Contains(r.Inventory.Tilesets, set.Identifier) {
			r.explainTileset(set)
		}
	}
	return nil
}

// explainTileset gives each tile a property for each of its tags. A missing image is only a warning,
// since nothing but a picture needs it.
func (r *reader) explainTileset(set *tileset) {
	r.Inventory.Tilesets = append(r.Inventory.Tilesets, set.Identifier)
	if set.RelPath != "" {
		if _, err := r.Open(textio.Resolve(filepath.Dir(r.File), set.RelPath)); err != nil {
			r.Warn(fmt.Sprintf("to draw the tileset %q, put it where the project says, or mend the path", set.Identifier),
				"the image %q of the tileset %q cannot be opened: %v", set.RelPath, set.Identifier, err)
		}
	}
	for _, tag := range set.EnumTags {
		for _, id := range tag.TileIDs {
			part := stack.Part{Tileset: set.Identifier, ID: id}
			kind := r.Inventory.Kinds[part.Key()]
			kind.Part = part
			kind.Properties = append(kind.Properties, tilemap.Property{Name: tag.EnumValueID, Value: "true", Type: "Bool"})
			r.Inventory.Kinds[part.Key()] = kind
			r.Guess(part.Key(), "a tileset's tags", format.Tag(tag.EnumValueID))
		}
	}
}

// chooseGrid gives the map the cells of the finest IntGrid layer that matters to a rule. If none
// does, or if a layer of tiles that matters has the usual cells, those stay.
func (r *reader) chooseGrid() error {
	usual := r.grid()
	if usual == nil || !isGridSize(usual.GridSize) {
		return r.fail("draw it on an IntGrid or a Tiles layer", "has no grid to learn from")
	}
	finest := 0
	for _, l := range r.LayerInstances {
		eligible := l.Type == "IntGrid" || l.learned() && l.GridSize == usual.GridSize
		if eligible && isGridSize(l.GridSize) && (finest == 0 || l.GridSize < finest) && r.matters(&l) {
			finest = l.GridSize
		}
	}
	if finest != usual.GridSize {
		r.ChosenGrid = finest
	}
	r.Inventory.CellSize = image.Pt(r.grid().GridSize, r.grid().GridSize)
	r.Inventory.Pitch = r.Inventory.CellSize.Mul(2)
	return r.Begin(r.line, r.grid().Width, r.grid().Height, 0)
}

func isGridSize(pixels int) bool { return pixels >= 1 && pixels <= art.MaxSide }

// matters reports whether a rule reads any tag that a layer's values or tiles may have. It goes by
// what the project defines, so that all its levels have cells of one size.
func (r *reader) matters(l *layer) bool {
	var kinds []inventory.Kind
	set := r.tileset(l.TilesetUID)
	for _, kind := range r.Inventory.Kinds {
		isValue := l.Type == "IntGrid" && kind.Part.Tileset == "" && kind.Part.Layer == l.Name
		isTile := l.Type == "Tiles" && set != nil && kind.Part.Tileset == set.Identifier
		if isValue || isTile {
			kind.Part.Layer = l.Name
			kinds = append(kinds, kind)
		}
	}
	return r.Matters(inventory.Layer{Name: l.Name}, kinds)
}

func (r *reader) readLayers() error {
	for i := range r.LayerInstances {
		l := &r.LayerInstances[i]
		var err error
		switch l.Type {
		case "IntGrid":
			err = r.readValues(l)
		case "Tiles":
			r.readTiles(l)
		default:
			err = r.readEntities(l, i)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readValues reads an IntGrid layer. Where its cells are larger than the map's, each value is put in
// every cell that it overlaps. Where they are smaller, a cell of the map takes the first value in it.
func (r *reader) readValues(l *layer) error {
	grid := r.grid()
	width, height := l.Width, l.Height
	if l.GridSize == grid.GridSize {
		width, height = grid.Width, grid.Height
	} else if len(l.IntGridCsv) == 0 {
		return nil
	}
	if width < 1 || height < 1 || int64(len(l.IntGridCsv)) != int64(width)*int64(height) || !isGridSize(l.GridSize) {
		return r.fail("save it again from LDtk",
			"has %d values on the layer %q, where its size needs %d", len(l.IntGridCsv), l.Name, width*height)
	}
	var shift image.Point
	if l.GridSize != grid.GridSize {
		shift = image.Pt(l.OffsetX-grid.OffsetX, l.OffsetY-grid.OffsetY)
	}
	numbers := map[int]format.PartNumber{}
	last := make([]int, r.Spec.Width*r.Spec.Height) // the value that each cell was last given
	for i, value := range l.IntGridCsv {
		if i%width == 0 && r.Context.Err() != nil {
			return r.Context.Err()
		}
		if value <= 0 {
			continue
		}
		if _, known := numbers[value]; !known {
			numbers[value] = r.Number(stack.Part{Layer: l.Name, ID: value})
		}
		corner := image.Pt(i%width, i/width).Mul(l.GridSize).Add(shift)
		box := r.cellsUnder(image.Rectangle{corner, corner.Add(image.Pt(l.GridSize, l.GridSize))})
		for j := range box.Dx() * box.Dy() {
			cell := (box.Min.Y+j/box.Dx())*r.Spec.Width + box.Min.X + j%box.Dx()
			if last[cell] == 0 || last[cell] != value && l.GridSize > grid.GridSize {
				last[cell] = value
				r.PutNumber(cell, numbers[value])
			}
		}
	}
	return nil
}

// cellsUnder returns the cells of the map that some pixels overlap.
func (r *reader) cellsUnder(pixels image.Rectangle) image.Rectangle {
	size := r.Inventory.CellSize.X
	pixels = pixels.Intersect(image.Rect(0, 0, r.Spec.Width*size, r.Spec.Height*size))
	return image.Rectangle{pixels.Min.Div(size), pixels.Max.Add(image.Pt(size-1, size-1)).Div(size)}
}

func (r *reader) readTiles(l *layer) {
	if l.GridSize != r.grid().GridSize {
		r.Spec.Origin.Lost = append(r.Spec.Origin.Lost, fmt.Sprintf("the layer %q, whose cells are of another size", l.Name))
		if len(l.GridTiles) > 0 && r.matters(l) {
			r.Warn(fmt.Sprintf("mark what %q means on an IntGrid layer", l.Name),
				"the tiles on the layer %q are not judged, since its cells are of another size than the map's", l.Name)
		}
		return
	}
	for _, t := range l.GridTiles {
		if t.ID < 0 {
			continue
		}
		part := stack.Part{Layer: l.Name, Tileset: r.tileset(l.TilesetUID).Identifier, ID: t.ID}
		if t.Flips&1 != 0 {
			part.Flags |= stack.Horizontal
		}
		if t.Flips&2 != 0 {
			part.Flags |= stack.Vertical
		}
		r.put(image.Pt(t.Px[0], t.Px[1]).Div(l.GridSize), part)
	}
}

// put adds a part to a cell, and reports whether that is on the map.
func (r *reader) put(at image.Point, p stack.Part) bool {
	inside := at.In(image.Rect(0, 0, r.Spec.Width, r.Spec.Height))
	if inside {
		r.Put(at.Y*r.Spec.Width+at.X, p)
	}
	return inside
}

// keepDetails stores the project without its levels, and the level without its cells.
func (r *reader) keepDetails() {
	r.kept[worldKey] = r.world
	delete(r.kept, gridKey)
	if r.ChosenGrid != 0 {
		r.kept[gridKey] = r.ChosenGrid
	}
	for _, l := range objects(r.kept["layerInstances"]) {
		for _, key := range []string{"intGridCsv", "gridTiles", "autoLayerTiles"} {
			l[key] = []any{}
		}
	}
	dir := format.Dir(r.File)
	r.Spec.Origin.Details = detail.Wrap(
		detail.Detail{Kind: Kind, Dir: dir, Data: r.bare},
		detail.Detail{Kind: levelKind, Dir: dir, Data: string(encode(r.kept))},
	)
}
