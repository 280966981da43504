package ldtk

import (
	"context"
	"image"
	"image/color"
	"slices"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// FindArt opens the images of a level's layers.
func FindArt(m *tilemap.Map, open format.Opener) error {
	d, err := newDraft(m)
	if err != nil {
		return err
	}
	for _, l := range d.LayerInstances {
		if set := d.tileset(l.TilesetUID); set != nil {
			if err := set.find("", d.dir(), open); err != nil {
				return err
			}
		}
	}
	return nil
}

// find opens the image of a tileset, if it has one. The project is a file in a folder.
func (t *tileset) find(file, dir string, open format.Opener) error {
	if t.RelPath == "" {
		return nil
	}
	if _, err := open(textio.Resolve(dir, t.RelPath)); err != nil {
		const mend = advice.PutForProject + ", or mend the path"
		return format.Fail(file, 0, mend, "the image %q of the tileset %q cannot be opened: %v", t.RelPath, t.Identifier, err)
	}
	return nil
}

// A painter makes the sprites of a level.
type painter struct {
	*draft
	open format.Opener
	cuts *art.Cutter
}

// Scene returns how LDtk draws a level.
func Scene(ctx context.Context, m *tilemap.Map, open format.Opener, cuts *art.Cutter, view art.View) (*art.Scene, error) {
	d, err := newDraft(m)
	if err != nil {
		return nil, err
	}
	if err := d.fill(ctx, &budget{}); err != nil {
		return nil, err
	}
	p := &painter{draft: d, open: open, cuts: cuts}
	scene := &art.Scene{Geometry: art.Geometry{Cell: image.Pt(d.gridSize, d.gridSize)}, Background: art.Color(d.Background)}
	var objects []tilemap.Object
	if view == art.Whole {
		objects = d.objects()
		scene.Layers = append(scene.Layers, art.Layer{Opacity: 1, Loose: p.backdrop()})
	}
	for _, l := range slices.Backward(d.LayerInstances) {
		if view == art.Bare {
			l.Opacity = 1
		} else if !l.Visible {
			continue
		}
		drawn := art.Layer{Opacity: l.Opacity}
		switch set := d.tileset(l.TilesetUID); {
		case l.Type == "Entities":
			drawn.Loose, err = p.entities(&l, objects)
		case set.hasImage():
			drawn.Loose, err = p.tiles(&l, set)
		default:
			drawn.Sprites = p.colors(&l)
		}
		if err != nil {
			return nil, err
		}
		scene.Layers = append(scene.Layers, drawn)
	}
	return scene, nil
}

func (t *tileset) hasImage() bool {
	return t != nil && t.RelPath != "" && t.TileGridSize > 0 && t.TileGridSize <= art.MaxSide
}

func (p *painter) image(path string) (image.Image, error) {
	return p.cuts.Image(path, func() (image.Image, error) {
		data, err := p.open(path)
		if err != nil {
			return nil, err
		}
		return art.Decode(data)
	})
}

// offsetOf returns where a layer's corner is from that of the map's first cell.
func (p *painter) offsetOf(l *layer) image.Point {
	return image.Pt(l.OffsetX-p.grid().OffsetX, l.OffsetY-p.grid().OffsetY)
}

// backdrop returns the level's background image, or nothing if that cannot be read.
func (p *painter) backdrop() []art.Sprite {
	b, has := p.background()
	if !has {
		return nil
	}
	picture, err := p.image(b.path)
	if err != nil || picture.Bounds().Empty() {
		return nil
	}
	level := image.Rect(0, 0, p.PxWid, p.PxHei).Add(p.offsetOf(&layer{}))
	if b.fit == "Repeat" {
		return art.Repeat(picture, level, b.pivot)
	}
	placed := b.place(picture.Bounds().Size(), level.Size())
	crop := placed.CropRect
	from := image.Rect(round(crop[0]), round(crop[1]), round(crop[0]+crop[2]), round(crop[1]+crop[3]))
	to := image.Rect(0, 0, round(crop[2]*placed.Scale[0]), round(crop[3]*placed.Scale[1]))
	return []art.Sprite{{Image: art.Part(picture, from), At: to.Add(level.Min).Add(image.Pt(placed.TopLeftPx[0], placed.TopLeftPx[1]))}}
}

// tiles returns the tiles that were painted on a layer, and those that its rules placed.
func (p *painter) tiles(l *layer, set *tileset) ([]art.Sprite, error) {
	path := textio.Resolve(p.dir(), set.RelPath)
	picture, err := p.image(path)
	if err != nil {
		return nil, art.Undrawable(err, path, 0, "the tileset", set.Identifier)
	}
	def := p.layerDef(l.LayerDefUID)
	square := image.Rect(0, 0, set.TileGridSize, set.TileGridSize)
	room := l.GridSize // the pivot is at this share of a cell for a rule's tile, and of what is left of one for a painted tile
	if l.Type == "Tiles" {
		room -= set.TileGridSize
	}
	corner := p.offsetOf(l).Add(image.Pt(round(def.TilePivotX*float64(room)), round(def.TilePivotY*float64(room))))
	var sprites []art.Sprite
	for _, t := range slices.Concat(l.GridTiles, l.AutoLayerTiles) {
		cut := art.Cut{From: square.Add(image.Pt(t.Src[0], t.Src[1])), Tint: faded(color.NRGBA{255, 255, 255, 255}, t.Alpha)}
		at := corner.Add(image.Pt(t.Px[0], t.Px[1]))
		if t.Flips&flipX != 0 {
			cut.Flags |= stack.Horizontal
			at.X += l.GridSize - set.TileGridSize
		}
		if t.Flips&flipY != 0 {
			cut.Flags |= stack.Vertical
			at.Y += l.GridSize - set.TileGridSize
		}
		own, err := p.cuts.Tile(picture, cut)
		if err != nil {
			return nil, err
		}
		if cut.Tint.A > 0 {
			sprites = append(sprites, art.Sprite{Image: own, At: square.Add(at)})
		}
	}
	return sprites, nil
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * min(1, max(0, opacity)))
	return c
}

// colors returns, for each tile, its IntGrid value's colour on a layer.
func (p *painter) colors(l *layer) [][]art.Sprite {
	all := make([][]art.Sprite, len(p.parts))
	for _, v := range p.layerDef(l.LayerDefUID).IntGridValues {
		cell := art.Sprite{Image: art.Dot(art.Color(v.Color)), At: image.Rect(0, 0, p.gridSize, p.gridSize)}
		for t, parts := range p.parts {
			if slices.Contains(parts, stack.Part{Layer: l.Name, ID: v.Value}) {
				all[t] = []art.Sprite{cell}
			}
		}
	}
	return all
}
