package ldtk

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"slices"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A draft is a map's cells on the layers of its first example.
type draft struct {
	*tilemap.Map
	*project
	level
	examples []detail.Detail // the levels
	parts    [][]stack.Part
	gridSize int
	resized  bool // it has another size in pixels than the example
}

// newDraft returns a map's level, with its layers sized but empty.
func newDraft(m *tilemap.Map) (*draft, error) {
	details := detail.List(m.Origin().Details)
	if len(details) < 2 || details[0].Kind != Kind {
		const mend = "use an LDtk project as the example, or write another format"
		return nil, format.Fail(m.Origin().File, 0, mend, "these tiles come from no LDtk project")
	}
	parts, err := format.PartsOf(m, "LDtk")
	if err != nil {
		return nil, err
	}
	d := &draft{Map: m, parts: parts}
	if !d.load(details) {
		return nil, format.Fail("", 0, "learn the model again", "what was kept of the LDtk project is damaged")
	}
	for _, step := range []func() error{d.resize, d.checkProjects, d.checkLayers} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// load reads the project and the first example, and reports whether they are sound.
func (d *draft) load(details []detail.Detail) bool {
	d.examples = slices.DeleteFunc(slices.Clone(details), func(one detail.Detail) bool { return one.Kind != levelKind })
	var err error
	d.project, _, err = parseProject("", []byte(details[0].Data))
	if err != nil || len(d.examples) == 0 {
		return false
	}
	if json.Unmarshal([]byte(d.examples[0].Data), &d.level) != nil || d.grid() == nil {
		return false
	}
	d.gridSize = d.grid().GridSize
	return d.gridSize >= 1 && d.gridSize <= art.MaxSide
}

// wasRead reports whether the map is a level of the project, and not one that was generated.
func (d *draft) wasRead() bool { return d.Origin().File != "" }

// grown returns how many pixels the level has gained on its left and top since it was read.
func (d *draft) grown() image.Point {
	return image.Pt(d.examples[0].Grown[0], d.examples[0].Grown[1]).Mul(d.gridSize)
}

// dir returns the folder of the project.
func (d *draft) dir() string { return detail.First(d.Origin().Details).Dir }

const (
	maxLayerCells = 1 << 27 // of the IntGrid layers and auto-layers of a level together
	maxLevelSide  = 1 << 30 // in pixels
)

// resize gives the level and its layers their sizes. LDtk works out a layer's columns from the level's
// width and the layer's offset, so these must agree with the map. Where the example's do not, the map's
// own layer loses its offset, and the others move with it.
func (d *draft) resize() error {
	grid := *d.grid()
	if int64(max(d.Width(), d.Height()))*int64(d.gridSize) > maxLevelSide {
		cause := fmt.Sprintf("a side of the level is past the limit of %d pixels", maxLevelSide)
		return &tilemap.LimitError{Cause: cause, Mend: "use a smaller map"}
	}
	if width, height := d.cellsOf(&grid); width != int64(d.Width()) || height != int64(d.Height()) {
		d.resized = true
		d.PxWid = d.Width() * d.gridSize
		d.PxHei = d.Height() * d.gridSize
		for i := range d.LayerInstances {
			d.LayerInstances[i].shift(-grid.PxOffsetX, -grid.PxOffsetY)
		}
	}
	var cells float64
	for i := range d.LayerInstances {
		l := &d.LayerInstances[i]
		width, height := d.cellsOf(l)
		if l.Type != "Entities" && l.Type != "Tiles" {
			cells += float64(width) * float64(height)
		}
		if cells > maxLayerCells {
			cause := fmt.Sprintf("the IntGrid layers and auto-layers together are past the limit of %d cells", maxLayerCells)
			return &tilemap.LimitError{Cause: cause, Mend: "use fewer layers, larger cells or a smaller map"}
		}
		l.Width = int(width)
		l.Height = int(height)
	}
	return nil
}

func (l *layer) shift(x, y int) {
	l.PxOffsetX += x
	l.PxOffsetY += y
	l.OffsetX += x
	l.OffsetY += y
}

// cellsOf returns how many columns and rows a layer needs to cover the level.
func (d *draft) cellsOf(l *layer) (width, height int64) {
	size := int64(min(max(1, l.GridSize), maxLevelSide))
	cover := func(length, offset int) int64 {
		pixels := min(max(0, int64(length)-int64(offset)), maxLevelSide)
		return (pixels + size - 1) / size
	}
	return cover(d.PxWid, l.PxOffsetX), cover(d.PxHei, l.PxOffsetY)
}

// checkProjects refuses examples from a further project, if a tileset of the first's has other art there.
func (d *draft) checkProjects() error {
	for _, one := range detail.List(d.Origin().Details)[1:] {
		if one.Kind != Kind {
			continue
		}
		other, _, err := parseProject("", []byte(one.Data))
		if err != nil {
			return err
		}
		for _, theirs := range other.Defs.Tilesets {
			ours := find(d.Defs.Tilesets, func(t tileset) bool { return t.Identifier == theirs.Identifier })
			if ours == nil || ours.RelPath == "" {
				continue
			}
			isCopy := d.IID == other.IID && ours.RelPath == theirs.RelPath
			if !isCopy && textio.Resolve(d.dir(), ours.RelPath) != textio.Resolve(one.Dir, theirs.RelPath) {
				const cause = "two projects have different tilesets that are both called %q"
				return format.Fail("", 0, "learn from levels of one project", cause, theirs.Identifier)
			}
		}
	}
	return nil
}

// checkLayers makes sure that each part of each tile has a layer to go on.
func (d *draft) checkLayers() error {
	for _, p := range slices.Concat(d.parts...) {
		if !slices.ContainsFunc(d.LayerInstances, func(l layer) bool { return d.canHold(&l, p) }) {
			const mend = "learn from levels of one project, whose layers each keep to one tileset"
			return format.Fail(d.Origin().File, 0, mend, "the first example has no layer that can hold %q", p)
		}
	}
	return nil
}

func (d *draft) canHold(l *layer, p stack.Part) bool {
	switch {
	case l.Name != p.Layer:
		return false
	case p.Role != "":
		return l.Type == "Entities"
	case p.Tileset == "":
		return l.Type == "IntGrid"
	case l.GridSize != d.gridSize:
		return false
	}
	set := d.tileset(l.TilesetUID)
	return l.Type == "Tiles" && set != nil && set.Identifier == p.Tileset
}

// fill puts the map's cells on the layers, and runs the rules of the auto-layers.
func (d *draft) fill(ctx context.Context, b *budget) error {
	for i := range d.LayerInstances {
		if err := d.fillLayer(ctx, &d.LayerInstances[i], b); err != nil {
			return err
		}
	}
	return d.runRules(ctx, b)
}

func (d *draft) fillLayer(ctx context.Context, l *layer, b *budget) error {
	l.IntGridCsv = nil
	l.GridTiles = nil
	if l.Type != "IntGrid" && (l.Type != "Tiles" || l.GridSize != d.gridSize) {
		return nil
	}
	if l.Type == "IntGrid" {
		if err := b.add(bytesPerValue * float64(l.Width*l.Height)); err != nil {
			return err
		}
		l.IntGridCsv = make([]int, l.Width*l.Height)
	}
	own := d.partsOn(l)
	set := d.tileset(l.TilesetUID)
	filled := l.bounds()
	if l.Type == "Tiles" {
		filled = filled.Intersect(image.Rect(0, 0, d.Width(), d.Height())) // its offset can make it any size
	}
	for i := range filled.Dx() * filled.Dy() {
		if i%cellsBetweenChecks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		at := image.Pt(i%filled.Dx(), i/filled.Dx())
		for _, p := range d.partsUnder(l, at, own) {
			if l.Type == "IntGrid" {
				l.IntGridCsv[i] = p.ID
				continue
			}
			if err := b.addTiles(1); err != nil {
				return err
			}
			l.GridTiles = append(l.GridTiles, gridTile(l, set, p, at))
		}
	}
	return nil
}

// partsOn returns, for each tile, its parts on a layer.
func (d *draft) partsOn(l *layer) [][]stack.Part {
	own := make([][]stack.Part, len(d.parts))
	for t, parts := range d.parts {
		own[t] = slices.DeleteFunc(slices.Clone(parts), func(p stack.Part) bool { return !d.canHold(l, p) })
	}
	return own
}

// partsUnder returns, of the parts of each tile, those in the map's cell under the middle of a layer's cell.
func (d *draft) partsUnder(l *layer, at image.Point, parts [][]stack.Part) []stack.Part {
	corner := at.Mul(l.GridSize).Div(d.gridSize)
	if !d.Contains(tilemap.Cell(corner)) {
		return nil
	}
	middle := at.Mul(l.GridSize).Add(image.Pt(l.GridSize/2, l.GridSize/2)).Div(d.gridSize)
	return parts[d.Tiles()[min(middle.Y, d.Height()-1)*d.Width()+min(middle.X, d.Width()-1)]]
}

func gridTile(l *layer, set *tileset, p stack.Part, at image.Point) tile {
	t := tile{ID: p.ID, Src: set.source(p.ID), Alpha: 1}
	t.Px = [2]int{at.X * l.GridSize, at.Y * l.GridSize}
	t.D = []int{at.Y*l.Width + at.X}
	if p.Flags&stack.Horizontal != 0 {
		t.Flips |= flipX
	}
	if p.Flags&stack.Vertical != 0 {
		t.Flips |= flipY
	}
	return t
}

// What a value and a tile take at the peak, in memory and as text in a buffer that has just grown.
const (
	bytesPerValue = 16
	bytesPerTile  = 400
)

// A budget counts the memory that the levels of a project take. How many tiles the rules place
// is known only by running them.
type budget struct{ bytes, checked float64 }

func (b *budget) addTiles(n int) error { return b.add(bytesPerTile * float64(n)) }

func (b *budget) add(bytes float64) error {
	const step = 1 << 20
	b.bytes += bytes
	if b.bytes < b.checked+step {
		return nil
	}
	b.checked = b.bytes
	return headroom.Need{Bytes: b.bytes}.Check("an LDtk project with so many tiles", "use smaller maps, or fewer in one project")
}
