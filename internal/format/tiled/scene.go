package tiled

import (
	"cmp"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// inPlace returns a map's writer for the folder of its first example, and its tilesets.
func inPlace(m *tilemap.Map, open format.Opener) (*writer, []*tileset, error) {
	w, err := newWriter(filepath.Join(detail.First(m.Origin().Details).Dir, filepath.Base(cmp.Or(m.Origin().File, "map.tmx"))), m)
	if err != nil {
		return nil, nil, err
	}
	sets, err := loadTilesets(w.file, w.root, open)
	return w, sets, err
}

// FindArt opens a map's tilesets and their images.
func FindArt(m *tilemap.Map, open format.Opener) error {
	_, _, err := inPlace(m, open)
	return err
}

// Scene returns how Tiled draws a map's tile layers. If it is to be bare, even hidden
// layers are drawn, in full and in place.
func Scene(m *tilemap.Map, open format.Opener, cuts *art.Cutter, bare bool) (*art.Scene, error) {
	w, sets, err := inPlace(m, open)
	if err != nil {
		return nil, err
	}
	scene := &art.Scene{Geometry: w.geometry, Background: art.Color(w.root.Attr("backgroundcolor"))}
	scene.Stagger = shifted(scene.Stagger, w.origin)
	c := &cutter{cuts, open}
	for _, l := range layersOf(w.root) {
		drawn, tint := look(l, w.root)
		x, y := l.offset()
		if bare {
			drawn.Opacity, x, y = 1, 0, 0
		}
		if l.Name != "layer" || drawn.Opacity <= 0 {
			continue
		}
		drawn.Sprites = make([][]art.Sprite, len(w.parts))
		for t, parts := range w.parts {
			for _, p := range parts {
				if i := slices.IndexFunc(sets, func(s *tileset) bool { return s.key == p.Tileset }); i >= 0 && p.Layer == l.key {
					sprite, err := c.sprite(sets[i], p, art.Cut{Flags: p.Flags, Hex: w.root.Attr("orientation") == "hexagonal", Tint: art.Color(tint)}, scene.Cell)
					if err != nil {
						return nil, err
					}
					drawn.Sprites[t] = []art.Sprite{{Image: sprite.Image, At: sprite.At.Add(image.Pt(int(x), int(y)))}}
				}
			}
		}
		scene.Layers = append(scene.Layers, drawn)
	}
	return scene, nil
}

// look returns a layer's opacity and order, and its tint.
func look(l layer, root *element) (drawn art.Layer, tint string) {
	drawn.Opacity = 1
	for _, e := range append(slices.Clip(l.groups), l.element) {
		if tint = cmp.Or(e.Attr("tintcolor"), tint); e.Attr("visible") == "0" {
			drawn.Opacity = 0
		} else if e.Attr("opacity") != "" {
			drawn.Opacity *= number(e, "opacity")
		}
	}
	if order := root.Attr("renderorder"); root.Attr("orientation") == "orthogonal" {
		drawn.Leftward, drawn.Upwards = strings.HasPrefix(order, "left"), strings.HasSuffix(order, "up")
	}
	return drawn, tint
}

// A cutter takes tiles from tilesets.
type cutter struct {
	*art.Cutter
	open format.Opener
}

// picture returns one of a tileset's images. Tiles that name the same file share it.
func (c *cutter) picture(s *tileset, source *element) (image.Image, error) {
	name := textio.Resolve(filepath.Dir(s.file), source.Attr("source"))
	if source.Attr("source") == "" && source.Child("data") != nil {
		name = source.Child("data").Text
	}
	return c.Image(name, func() (image.Image, error) {
		data, err := s.imageData(source, c.open)
		if err != nil {
			return nil, err
		}
		picture, err := art.Decode(data)
		if err != nil {
			return nil, format.Fail(s.file, source.Line, "use PNG, JPEG, GIF, BMP or WebP", "the image %q cannot be drawn: %v", source.Attr("source"), err)
		}
		return picture, nil
	})
}

// sprite returns a tile, which stands on the bottom left of its cell.
func (c *cutter) sprite(s *tileset, p stack.Part, cut art.Cut, cell image.Point) (art.Sprite, error) {
	tile, size := s.tiles[p.ID], s.tileSize()
	source := cmp.Or(tile.Child("image"), s.Child("image"))
	if source == nil {
		return art.Sprite{Image: image.NewNRGBA(image.Rect(0, 0, 1, 1))}, nil
	}
	picture, err := c.picture(s, source)
	if err != nil {
		return art.Sprite{}, err
	}
	if all := picture.Bounds(); source == s.Child("image") {
		margin, pitch := whole(s.element, "margin"), size.Add(image.Pt(1, 1).Mul(whole(s.element, "spacing")))
		cut.From = image.Rectangle{Max: size}.Add(image.Pt(margin+p.ID%s.columns*pitch.X, margin+p.ID/s.columns*pitch.Y))
	} else {
		cut.From = image.Rect(0, 0, cmp.Or(whole(tile, "width"), all.Dx()), cmp.Or(whole(tile, "height"), all.Dy())).Add(image.Pt(whole(tile, "x"), whole(tile, "y"))).Intersect(all)
	}
	cut.Clear = art.Color(source.Attr("trans"))
	if picture, err = c.Tile(picture, cut); err != nil {
		return art.Sprite{}, err
	}
	if size = picture.Bounds().Size(); s.Attr("tilerendersize") == "grid" {
		size = cell
	}
	offset := image.Pt(whole(s.Child("tileoffset"), "x"), whole(s.Child("tileoffset"), "y")+cell.Y-size.Y)
	return art.Sprite{Image: picture, At: image.Rectangle{Max: size}.Add(offset)}, nil
}
