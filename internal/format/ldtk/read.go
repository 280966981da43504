package ldtk

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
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
		return r.fail(advice.PutForProject, "is in %q, which cannot be opened: %v", r.ExternalRelPath, err)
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
			r.explainValue(&l, v)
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

// explainValue gives an IntGrid value its name as a class, and the name of its group as a property.
func (r *reader) explainValue(l *layer, v intValue) {
	kind := inventory.Kind{Part: stack.Part{Layer: l.Name, ID: v.Value}, Class: v.Identifier}
	group := r.groupName(l.LayerDefUID, v.GroupUID)
	if group != "" {
		kind.Properties = []tilemap.Property{{Name: "group", Value: group, Type: "String"}}
	}
	r.Inventory.Kinds[kind.Part.Key()] = kind
	r.Guess(kind.Part.Key(), "the name of an IntGrid value", cmp.Or(format.Tag(v.Identifier), format.Tag(group)))
}

// explainTileset gives each tile its tags and its custom data as properties. A missing image is only a warning,
// since nothing but a picture needs it.
func (r *reader) explainTileset(set *tileset) {
	r.Inventory.Tilesets = append(r.Inventory.Tilesets, set.Identifier)
	if set.RelPath != "" {
		if _, err := r.Open(textio.Resolve(filepath.Dir(r.File), set.RelPath)); err != nil {
			r.Warn(fmt.Sprintf("to draw the tileset %q, "+advice.PutForProject+", or mend the path", set.Identifier),
				"the image %q of the tileset %q cannot be opened: %v", set.RelPath, set.Identifier, err)
		}
	}
	for _, tag := range set.EnumTags {
		for _, id := range tag.TileIDs {
			part := stack.Part{Tileset: set.Identifier, ID: id}
			r.addProperty(part, tilemap.Property{Name: tag.EnumValueID, Value: "true", Type: "Bool"})
			r.Guess(part.Key(), "a tileset's tags", format.Tag(tag.EnumValueID))
		}
	}
	if own := find(r.labels.Defs.Tilesets, func(t tilesetLabels) bool { return t.UID == set.UID }); own != nil {
		for _, custom := range own.CustomData {
			part := stack.Part{Tileset: set.Identifier, ID: custom.TileID}
			r.addProperty(part, tilemap.Property{Name: "customData", Value: custom.Data, Type: "String"})
		}
	}
}

func (r *reader) addProperty(tile stack.Part, p tilemap.Property) {
	kind := r.Inventory.Kinds[tile.Key()]
	kind.Part = tile
	kind.Properties = append(kind.Properties, p)
	r.Inventory.Kinds[tile.Key()] = kind
}

// chooseGrid gives the map the cells of the finest layer that matters to a rule, or of the coarsest
// if the source asks for that. If none matters, they are the first layer's.
func (r *reader) chooseGrid() error {
	usual := r.grid()
	if usual == nil || !isGridSize(usual.GridSize) {
		return r.fail("draw it on an IntGrid or a Tiles layer", "has no grid to learn from")
	}
	var sizes []int
	for _, l := range r.LayerInstances {
		eligible := l.Type == "IntGrid" || l.learned() && l.GridSize == usual.GridSize
		if eligible && isGridSize(l.GridSize) && r.matters(&l) {
			sizes = append(sizes, l.GridSize)
		}
	}
	chosen := usual.GridSize
	if sizes != nil && r.CoarseGrid {
		chosen = slices.Max(sizes)
	} else if sizes != nil {
		chosen = slices.Min(sizes)
	}
	if chosen != usual.GridSize {
		r.ChosenGrid = chosen
	}
	r.Inventory.CellSize = image.Pt(r.grid().GridSize, r.grid().GridSize)
	r.Inventory.Pitch = r.Inventory.CellSize.Mul(2)
	const bytesPerCell = 4 // to read one layer
	return r.Begin(r.line, r.grid().Width, r.grid().Height, bytesPerCell)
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

// An intGridValue is a value of one layer, ready to be put in cells.
type intGridValue struct {
	part format.PartNumber
	rank int // how much it matters that a cell has it
}

func (r *reader) valueOf(l *layer, value int) intGridValue {
	part := stack.Part{Layer: l.Name, ID: value}
	kind := r.Inventory.Kinds[part.Key()]
	kind.Part = part
	tags := r.TagsOf(kind)
	v := intGridValue{part: r.Number(part)}
	switch {
	case slices.Contains(tags, tilemap.Deadly) || slices.Contains(tags, tilemap.Hazard):
		v.rank = 3
	case slices.Contains(tags, tilemap.Solid):
		v.rank = 2
	case len(tags) > 0:
		v.rank = 1
	}
	return v
}

// readValues reads an IntGrid layer, whose cells may be of any size. Of the values that overlap one
// of the map's cells it takes a hazard, or else a wall, or else one with other tags, or else the first.
func (r *reader) readValues(l *layer) error {
	grid := r.grid()
	width, height := grid.Width, grid.Height
	var shift image.Point
	if l.GridSize != grid.GridSize {
		if len(l.IntGridCsv) == 0 {
			return nil
		}
		width, height = l.Width, l.Height
		shift = image.Pt(l.OffsetX-grid.OffsetX, l.OffsetY-grid.OffsetY)
	}
	if width < 1 || len(l.IntGridCsv)%width != 0 || len(l.IntGridCsv)/width != height || !isGridSize(l.GridSize) {
		const cause = "has %d values on the layer %q, where its size needs %d"
		return r.fail("save it again from LDtk", cause, len(l.IntGridCsv), l.Name, width*height)
	}
	values := []intGridValue{{rank: -1}} // the first stands for none
	indices := map[int]int32{}
	chosen := make([]int32, r.Spec.Width*r.Spec.Height)
	for i, value := range l.IntGridCsv {
		if value <= 0 {
			continue
		}
		if indices[value] == 0 {
			indices[value] = int32(len(values))
			values = append(values, r.valueOf(l, value))
		}
		index := indices[value]
		corner := image.Pt(i%width, i/width).Mul(l.GridSize).Add(shift)
		box := r.cellsUnder(image.Rectangle{corner, corner.Add(image.Pt(l.GridSize, l.GridSize))})
		for j := range box.Dx() * box.Dy() {
			cell := (box.Min.Y+j/box.Dx())*r.Spec.Width + box.Min.X + j%box.Dx()
			if values[index].rank > values[chosen[cell]].rank {
				chosen[cell] = index
			}
		}
	}
	for cell, index := range chosen {
		if index > 0 {
			r.PutNumber(cell, values[index].part)
		}
	}
	return r.Context.Err()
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
