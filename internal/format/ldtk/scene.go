package ldtk

import (
	"image"
	"image/color"
	"slices"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// FindArt opens the images of a level's layers.
func FindArt(m *tilemap.Map, open format.Opener) error {
	d, err := newDraft(m)
	for i := 0; err == nil && i < len(d.LayerInstances); i++ {
		if set := d.tileset(d.LayerInstances[i].TilesetUID); set != nil {
			err = set.find("", detail.First(m.Origin().Details).Dir, open)
		}
	}
	return err
}

// find opens the image of a tileset, if it has one. The project is a file in a folder.
func (t *tileset) find(file, dir string, open format.Opener) error {
	if t.RelPath == "" {
		return nil
	} else if _, err := open(textio.Resolve(dir, t.RelPath)); err != nil {
		return format.Fail(file, 0, "put it where the project says, or mend the path", "the image %q of the tileset %q cannot be opened: %v", t.RelPath, t.Identifier, err)
	}
	return nil
}

// Scene returns how LDtk draws a level, without its entities. If it is to be bare, even
// hidden layers are drawn, and in full.
func Scene(m *tilemap.Map, open format.Opener, cuts *art.Cutter, bare bool) (*art.Scene, error) {
	d, err := newDraft(m)
	if err != nil {
		return nil, err
	}
	scene := &art.Scene{Geometry: art.Geometry{Cell: image.Pt(d.gridSize, d.gridSize)}, Background: art.Color(d.Background)}
	for _, l := range slices.Backward(d.LayerInstances) {
		if bare {
			l.Opacity = 1
		} else if !l.Visible {
			continue
		}
		drawn := art.Layer{Opacity: l.Opacity}
		if set := d.tileset(l.TilesetUID); set != nil && set.RelPath != "" && set.TileGridSize > 0 && set.TileGridSize <= art.MaxSide {
			drawn.Loose, err = sprites(cuts, &l, set, textio.Resolve(detail.First(m.Origin().Details).Dir, set.RelPath), open)
		} else {
			drawn.Sprites = d.colors(&l)
		}
		if err != nil {
			return nil, err
		}
		scene.Layers = append(scene.Layers, drawn)
	}
	return scene, nil
}

func sprites(c *art.Cutter, l *layer, set *tileset, path string, open format.Opener) (list []art.Sprite, err error) {
	picture, err := c.Image(path, func() (picture image.Image, err error) {
		data, err := open(path)
		if err == nil {
			picture, err = art.Decode(data)
		}
		if err != nil {
			return nil, format.Fail(path, 0, "use PNG, JPEG, GIF, BMP or WebP", "the tileset %q cannot be drawn: %v", set.Identifier, err)
		}
		return picture, nil
	})
	if err != nil {
		return nil, err
	}
	square := image.Rect(0, 0, set.TileGridSize, set.TileGridSize)
	for _, t := range slices.Concat(l.GridTiles, l.AutoLayerTiles) {
		cut := art.Cut{From: square.Add(image.Pt(t.Src[0], t.Src[1])), Flags: t.Flips&1*stack.Horizontal | t.Flips>>1&1*stack.Vertical, Tint: color.NRGBA{255, 255, 255, uint8(255 * t.Alpha)}}
		own, err := c.Tile(picture, cut)
		if err != nil {
			return nil, err
		}
		list = append(list, art.Sprite{Image: own, At: square.Add(image.Pt(t.Px[0]+l.OffsetX, t.Px[1]+l.OffsetY))})
	}
	return list, nil
}

// colors returns, for each tile, its IntGrid value's colour on a layer.
func (d *draft) colors(l *layer) [][]art.Sprite {
	all := make([][]art.Sprite, len(d.parts))
	for _, v := range d.layerDef(l.LayerDefUID).IntGridValues {
		dot := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		dot.SetNRGBA(0, 0, art.Color(v.Color))
		for t, parts := range d.parts {
			if slices.Contains(parts, stack.Part{Layer: l.Name, ID: v.Value}) {
				all[t] = []art.Sprite{{Image: dot, At: image.Rect(0, 0, d.gridSize, d.gridSize)}}
			}
		}
	}
	return all
}
