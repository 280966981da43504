package tiled

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"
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

// writerInPlace returns a map's writer for the folder of its first example.
func writerInPlace(m *tilemap.Map, open format.Opener) (*writer, error) {
	name := filepath.Base(cmp.Or(m.Origin().File, "map.tmx"))
	return newWriter(format.Target{File: filepath.Join(detail.First(m.Origin().Details).Dir, name), Open: open}, m)
}

// FindArt opens a map's tilesets and their images.
func FindArt(m *tilemap.Map, open format.Opener) error {
	w, err := writerInPlace(m, open)
	if err != nil {
		return err
	}
	sets, err := loadTilesets(w.File, w.root, open)
	if err != nil {
		return err
	}
	for _, s := range sets {
		if sheet := s.Child("image"); sheet != nil {
			if _, err := s.imageData(sheet, open); err != nil {
				return err
			}
		}
	}
	return nil
}

// A painter makes the sprites of a map.
type painter struct {
	*writer
	cuts     *art.Cutter
	tilesets []*tileset
}

// Scene returns how Tiled draws a map's tiles, its tile objects and its image layers.
func Scene(ctx context.Context, m *tilemap.Map, open format.Opener, cuts *art.Cutter, view art.View) (*art.Scene, error) {
	w, err := writerInPlace(m, open)
	if err == nil && view == art.Whole {
		err = w.arrange(ctx)
	}
	if err == nil && view == art.Whole {
		err = w.detachTemplates()
	}
	if err != nil {
		return nil, err
	}
	p := &painter{writer: w, cuts: cuts}
	if p.tilesets, err = loadTilesets(w.File, w.root, open); err != nil {
		return nil, err
	}
	scene := &art.Scene{Geometry: w.geometry, Background: art.Color(w.root.Attr("backgroundcolor"))}
	scene.Stagger = shifted(scene.Stagger, w.origin)
	for _, l := range layersOf(w.root) {
		look := lookOf(l)
		if view == art.Bare {
			look = layerLook{opacity: 1, tint: look.tint}
		}
		if look.opacity <= 0 || l.Name != "layer" && view != art.Whole {
			continue
		}
		drawn, err := p.layer(l, look)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		scene.Layers = append(scene.Layers, drawn)
	}
	return scene, nil
}

// A layerLook is how a layer is drawn, with all that it takes from its groups.
type layerLook struct {
	opacity float64
	tint    color.NRGBA
	offset  image.Point
}

func lookOf(l layer) layerLook {
	x, y := l.offset()
	look := layerLook{opacity: 1, tint: color.NRGBA{255, 255, 255, 255}, offset: image.Pt(int(x), int(y))}
	for _, e := range append(slices.Clip(l.groups), l.element) {
		look.opacity *= opacityOf(e)
		if tint := art.Color(e.Attr("tintcolor")); tint != (color.NRGBA{}) {
			look.tint = art.Multiply(look.tint, tint)
		}
	}
	if look.tint.A == 0 {
		look.opacity = 0
	}
	return look
}

func opacityOf(e *element) float64 {
	switch {
	case e.Attr("visible") == "0":
		return 0
	case e.Attr("opacity") == "":
		return 1
	}
	return number(e, "opacity")
}

func (p *painter) layer(l layer, look layerLook) (drawn art.Layer, err error) {
	drawn.Opacity = look.opacity
	if order := p.root.Attr("renderorder"); p.root.Attr("orientation") == "orthogonal" {
		drawn.Leftward = strings.HasPrefix(order, "left")
		drawn.Upwards = strings.HasSuffix(order, "up")
	}
	switch l.Name {
	case "layer":
		drawn.Sprites, err = p.tileSprites(l, look)
	case "objectgroup":
		drawn.Loose, err = p.objectSprites(l, look)
	default:
		drawn.Loose, err = p.imageSprites(l, look)
	}
	return drawn, err
}

// tileSprites returns, for each of the map's tiles, what it shows on a layer. A tile stands on the bottom left of its cell.
func (p *painter) tileSprites(l layer, look layerLook) ([][]art.Sprite, error) {
	sprites := make([][]art.Sprite, len(p.parts))
	cell := p.geometry.Cell
	for t, parts := range p.parts {
		for _, part := range parts {
			i := slices.IndexFunc(p.tilesets, func(s *tileset) bool { return s.key == part.Tileset })
			if i < 0 || part.Layer != l.key {
				continue
			}
			s := p.tilesets[i]
			cut := art.Cut{Flags: part.Flags, Hex: p.root.Attr("orientation") == "hexagonal", Tint: look.tint}
			picture, err := p.tile(s, part.ID, cut)
			if err != nil {
				return nil, err
			}
			size := picture.Bounds().Size()
			if s.Attr("tilerendersize") == "grid" {
				size = cell
			}
			at := image.Rect(0, cell.Y-size.Y, size.X, cell.Y)
			sprites[t] = []art.Sprite{{Image: picture, At: at.Add(tileOffset(s)).Add(look.offset)}}
		}
	}
	return sprites, nil
}

func tileOffset(s *tileset) image.Point {
	return image.Pt(whole(s.Child("tileoffset"), "x"), whole(s.Child("tileoffset"), "y"))
}

// objectSprites returns the tile objects on a layer. Shapes, points and text are only the editor's aids, and are left out.
func (p *painter) objectSprites(l layer, look layerLook) ([]art.Sprite, error) {
	objects := slices.DeleteFunc(children(l.element, "object"), func(e *element) bool { return gidOf(e) == 0 })
	if l.Attr("draworder") != "index" {
		slices.SortStableFunc(objects, func(a, b *element) int { return cmp.Compare(number(a, "y"), number(b, "y")) })
	}
	var sprites []art.Sprite
	for _, object := range objects {
		s, part := find(p.tilesets, gidOf(object))
		tint := look.tint
		tint.A = uint8(float64(tint.A) * min(1, max(0, opacityOf(object))))
		if s == nil || tint.A == 0 {
			continue
		}
		picture, err := p.tile(s, part.ID, art.Cut{Flags: part.Flags & (stack.Horizontal | stack.Vertical), Tint: tint})
		if err != nil {
			return nil, err
		}
		anchor := p.onScreen(number(object, "x"), number(object, "y")).Add(look.offset)
		sprite := art.Sprite{Image: picture, At: p.boxOf(object, s, picture.Bounds().Size()).Add(anchor)}
		if degrees := number(object, "rotation"); degrees != 0 {
			if sprite, err = p.cuts.Turn(sprite, anchor, degrees); err != nil {
				return nil, err
			}
		}
		sprites = append(sprites, sprite)
	}
	return sprites, nil
}

func round(v float64) int { return int(math.Round(v)) }

// onScreen returns where a point among the objects is in the scene.
func (p *painter) onScreen(x, y float64) image.Point {
	g := p.geometry
	width, height := float64(g.Cell.X), float64(g.Cell.Y)
	if g.Isometric {
		column := x/height - float64(p.origin.X)
		row := y/height - float64(p.origin.Y)
		return image.Pt(round((column-row+float64(g.Rows))*width/2), round((column+row)*height/2))
	}
	at := image.Pt(round(x+y*float64(g.Skew.X)/height), round(y+x*float64(g.Skew.Y)/width))
	first := g.Box(tilemap.Cell(p.origin)).Min
	g.Stagger = shifted(g.Stagger, p.origin)
	return at.Sub(first).Add(g.Box(tilemap.Cell{}).Min)
}

// boxOf returns where a tile object is drawn, from its own x and y, given the size of its tile.
func (p *painter) boxOf(object *element, s *tileset, tile image.Point) image.Rectangle {
	size := image.Pt(cmp.Or(round(number(object, "width")), tile.X), cmp.Or(round(number(object, "height")), tile.Y))
	alignment := s.Attr("objectalignment")
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
		if p.geometry.Isometric {
			alignment = "bottom"
		}
	}
	share := func(low, high string) float64 {
		return .5 + float64(strings.Count(alignment, high)-strings.Count(alignment, low))/2
	}
	box := art.Align(size, image.Rectangle{}, [2]float64{share("left", "right"), share("top", "bottom")})
	offset := tileOffset(s)
	return box.Add(image.Pt(offset.X*size.X/tile.X, offset.Y*size.Y/tile.Y))
}

// imageSprites returns the picture of an image layer, or nothing if that cannot be read.
func (p *painter) imageSprites(l layer, look layerLook) ([]art.Sprite, error) {
	source := l.Child("image")
	if source == nil {
		return nil, nil
	}
	picture, _ := p.picture(&tileset{element: l.element, file: p.File}, source)
	if picture == nil || picture.Bounds().Empty() {
		return nil, nil
	}
	picture, err := p.cuts.Tile(picture, art.Cut{From: picture.Bounds(), Clear: art.Color(source.Attr("trans")), Tint: look.tint})
	if err != nil {
		return nil, err
	}
	box := picture.Bounds().Add(look.offset).Sub(p.geometry.Box(tilemap.Cell(p.origin)).Min).Add(p.geometry.Box(tilemap.Cell{}).Min)
	all := (&art.Scene{Geometry: p.geometry}).Bounds(p.Width(), p.Height())
	start := all.Min.Sub(all.Min.Sub(box.Min).Mod(picture.Bounds()))
	if l.Attr("repeatx") == "1" {
		box.Min.X = start.X
		box.Max.X = all.Max.X
	}
	if l.Attr("repeaty") == "1" {
		box.Min.Y = start.Y
		box.Max.Y = all.Max.Y
	}
	return art.Repeat(picture, box, [2]float64{}), nil
}

// picture returns one of a tileset's images. Tiles that name the same file share it.
func (p *painter) picture(s *tileset, source *element) (image.Image, error) {
	name := textio.Resolve(filepath.Dir(s.file), source.Attr("source"))
	if source.Attr("source") == "" && source.Child("data") != nil {
		name = source.Child("data").Text
	}
	picture, err := p.cuts.Image(name, func() (image.Image, error) {
		data, err := s.imageData(source, p.Open)
		if err != nil {
			return nil, err
		}
		return art.Decode(data)
	})
	if err != nil {
		return nil, art.Undrawable(err, s.file, source.Line, "the image", source.Attr("source"))
	}
	return picture, nil
}

// tile returns the image of a tile, flipped and tinted as a cut says.
func (p *painter) tile(s *tileset, id int, cut art.Cut) (image.Image, error) {
	own := s.tiles[id]
	source := cmp.Or(own.Child("image"), s.Child("image"))
	if source == nil {
		return art.Dot(color.NRGBA{}), nil
	}
	picture, err := p.picture(s, source)
	if err != nil {
		return nil, err
	}
	all := picture.Bounds()
	if source == s.Child("image") {
		margin := whole(s.element, "margin")
		spacing := whole(s.element, "spacing")
		pitch := s.tileSize().Add(image.Pt(spacing, spacing))
		columns := max(1, s.columns)
		cut.From = image.Rectangle{Max: s.tileSize()}.Add(image.Pt(margin+id%columns*pitch.X, margin+id/columns*pitch.Y))
	} else {
		size := image.Pt(cmp.Or(whole(own, "width"), all.Dx()), cmp.Or(whole(own, "height"), all.Dy()))
		cut.From = image.Rectangle{Max: size}.Add(image.Pt(whole(own, "x"), whole(own, "y"))).Intersect(all)
	}
	cut.Clear = art.Color(source.Attr("trans"))
	return p.cuts.Tile(picture, cut)
}
