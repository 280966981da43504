package ldtk

import (
	"encoding/json"
	"image"
	"image/color"
	"math"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A look is the part of an entity's record that says how it is drawn.
type look struct {
	DefUID, Width, Height int
	Px                    [2]int
	Corner                [2]int    `json:"quarryCorner"`
	Tile                  *tileRect `json:"__tile"`
	Color                 string    `json:"__smartColor"`
}

func round(v float64) int { return int(math.Round(min(max(v, -maxLevelSide), maxLevelSide))) }

// entities returns the sprites of the objects on a layer: each one's art, or else its shape in its colour.
func (p *painter) entities(l *layer, objects []tilemap.Object) ([]art.Sprite, error) {
	var sprites []art.Sprite
	for _, o := range objects {
		record := detail.ObjectOf(o.Details)
		var e look
		if o.Layer != l.Name || record == nil || record.Kind != Kind || json.Unmarshal([]byte(record.Data), &e) != nil {
			continue
		}
		def := find(p.Defs.Entities, func(d entityDef) bool { return d.UID == e.DefUID })
		if def == nil || e.Width < 1 || e.Height < 1 {
			continue
		}
		pivot := [2]float64{def.PivotX, def.PivotY}
		at := image.Pt(e.Px[0]-e.Corner[0], e.Px[1]-e.Corner[1]).Add(image.Point(o.At).Mul(p.gridSize)).Add(p.offsetOf(l))
		box := art.Align(image.Pt(e.Width, e.Height), image.Rectangle{Min: at, Max: at}, pivot)
		tile, err := p.entityTile(e.Tile, def.TileOpacity)
		if err != nil {
			return nil, err
		}
		sprites = append(sprites, shapeOf(def, art.Color(e.Color), box, tile != nil)...)
		if tile != nil {
			sprites = append(sprites, fitTile(def, tile, box)...)
		}
	}
	return sprites, nil
}

// entityTile returns an entity's art. That is nil if it has none, or has one of the editor's own icons, or its image is missing.
func (p *painter) entityTile(rect *tileRect, opacity float64) (image.Image, error) {
	if rect == nil || !p.tileset(rect.TilesetUID).hasImage() {
		return nil, nil
	}
	picture, _ := p.image(textio.Resolve(p.dir(), p.tileset(rect.TilesetUID).RelPath))
	tint := faded(color.NRGBA{255, 255, 255, 255}, opacity)
	if picture == nil || tint.A == 0 {
		return nil, nil
	}
	from := image.Rect(0, 0, rect.W, rect.H).Add(image.Pt(rect.X, rect.Y))
	return p.cuts.Tile(picture, art.Cut{From: from.Intersect(picture.Bounds()), Tint: tint})
}

// shapeOf returns the coloured shape of an entity, which lies behind its art if it has any.
func shapeOf(def *entityDef, c color.NRGBA, box image.Rectangle, hasArt bool) []art.Sprite {
	fill := faded(c, def.FillOpacity)
	line := faded(c, def.LineOpacity)
	if def.Hollow {
		fill = color.NRGBA{}
	}
	switch {
	case !hasArt && def.RenderMode == "Ellipse":
		return []art.Sprite{art.Ellipse(box, fill, line)}
	case !hasArt && def.RenderMode == "Cross":
		return []art.Sprite{art.Cross(box, line)}
	case !hasArt && def.RenderMode == "Tile":
		line = c // so that an entity whose art is not to be had can still be seen
		fill = faded(c, max(def.FillOpacity, .3))
	}
	return art.Frame(box, fill, line)
}

// fitTile fits an entity's art to its box, in the way that its kind asks for.
func fitTile(def *entityDef, tile image.Image, box image.Rectangle) []art.Sprite {
	pivot := [2]float64{def.PivotX, def.PivotY}
	size := tile.Bounds().Size()
	across := float64(box.Dx()) / float64(size.X)
	down := float64(box.Dy()) / float64(size.Y)
	scaled := func(p image.Point, by float64) image.Point {
		return image.Pt(max(1, round(float64(p.X)*by)), max(1, round(float64(p.Y)*by)))
	}
	switch def.TileRenderMode {
	case "FitInside":
		box = art.Align(scaled(size, min(across, down)), box, pivot)
	case "Cover":
		tile = art.Part(tile, art.Align(scaled(box.Size(), 1/max(across, down)), tile.Bounds(), pivot))
	case "FullSizeCropped":
		shown := image.Pt(min(size.X, box.Dx()), min(size.Y, box.Dy()))
		tile = art.Part(tile, art.Align(shown, tile.Bounds(), pivot))
		box = art.Align(shown, box, pivot)
	case "FullSizeUncropped":
		box = art.Align(size, box, pivot)
	case "Repeat":
		return art.Repeat(tile, box, [2]float64{})
	case "NineSlice":
		if b := def.NineSliceBorders; len(b) == 4 {
			return art.NineSlice(tile, box, image.Pt(b[3], b[0]), image.Pt(b[1], b[2]))
		}
	}
	return []art.Sprite{{Image: tile, At: box}}
}
