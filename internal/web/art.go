package web

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"image/draw"
	"slices"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/tilemap"
)

// An artRequest asks for the art of a map that an atlas cannot hold: objects, backdrops and LDtk's auto-layers.
type artRequest struct {
	Project project
	Map     grid
	Cell    int      // the width of a cell in the page's atlas
	Have    []string // the images that the page has
}

// A mapArt is sprites, in the pixels of the atlas and from the box of the first cell.
type mapArt struct {
	Under  []sprite          `json:"under"`
	Over   []sprite          `json:"over"`
	Whole  bool              `json:"whole"`  // they show the tiles too
	Images map[string][]byte `json:"images"` // those that the page lacks
}

type sprite struct {
	Image   string  `json:"image"`
	Box     [4]int  `json:"box"` // left, top, width and height
	Opacity float64 `json:"opacity"`
}

// mostSprites bounds the art of one map. Past it the page makes do with the atlas.
const mostSprites = 1 << 18

func (s *Server) art(ctx context.Context, r artRequest) (*mapArt, error) {
	b, err := s.bench(r.Project)
	if err != nil {
		return nil, err
	}
	m, err := b.asRead(r.Map)
	if err != nil {
		return nil, err
	}
	out := &mapArt{Under: []sprite{}, Over: []sprite{}, Images: map[string][]byte{}}
	if drawsByRules(b) && len(m.Tiles()) > mostSprites/4 {
		return out, nil
	}
	studio := s.studio(b)
	studio.Lock()
	defer studio.Unlock()
	scene, err := studio.Whole(ctx, m)
	if scene == nil {
		return out, err
	}
	out.Whole = drawsByRules(b)
	corner := scene.Scale(scene.Box(tilemap.Cell{}), r.Cell).Min
	for i, layer := range scene.Layers {
		list, sprites := &out.Over, layer.Loose
		if out.Whole {
			list, sprites = &out.Under, append(tileSprites(scene, layer, m), layer.Loose...)
		} else if liesUnder(scene, i, m) {
			list = &out.Under
		}
		for _, one := range sprites[:min(len(sprites), mostSprites-len(*list))] {
			box := scene.Scale(one.At, r.Cell).Sub(corner)
			id := studio.idOf(one.Image)
			*list = append(*list, sprite{id, [4]int{box.Min.X, box.Min.Y, box.Dx(), box.Dy()}, layer.Opacity})
			if out.Images[id] != nil || slices.Contains(r.Have, id) {
				continue
			}
			if out.Images[id], err = encodePNG(one.Image); err != nil {
				return nil, err
			}
		}
	}
	return out, nil
}

// asRead returns a map with only the names that it uses. If it is an example as its file has it, it is that
// one, which has more: pictures that do not repeat, and LDtk's own tiles for its auto-layers.
func (b *bench) asRead(g grid) (*tilemap.Map, error) {
	if b.isAsInFile(g) {
		return b.fileNamed(g.Name), nil
	}
	m, err := b.mapOf(g)
	if err != nil {
		return nil, err
	}
	return withNames(m, nil)
}

// isAsInFile reports whether a map is an example that has not been changed.
func (b *bench) isAsInFile(g grid) bool {
	m := b.fileNamed(g.Name)
	if m == nil {
		return false
	}
	own, err := b.gridOf(m)
	return err == nil && own.Width == g.Width && slices.Equal(own.Tiles, g.Tiles) && samePlaces(own.Objects, g.Objects)
}

func samePlaces(a, b []object) bool {
	return slices.EqualFunc(a, b, func(a, b object) bool { return a.ID == b.ID && a.At == b.At && a.Class == b.Class })
}

// idOf names an image by its pixels, so that the name outlasts the server.
func (s *studio) idOf(picture image.Image) string {
	if s.ids[picture] == "" {
		pixels := image.NewNRGBA(picture.Bounds())
		draw.Draw(pixels, pixels.Rect, picture, pixels.Rect.Min, draw.Src)
		s.ids[picture] = fmt.Sprintf("%x-%.6x", pixels.Stride, sha256.Sum256(pixels.Pix))
	}
	return s.ids[picture]
}

// tileSprites returns what a layer shows for each cell.
func tileSprites(scene *art.Scene, layer art.Layer, m *tilemap.Map) (sprites []art.Sprite) {
	for i := 0; i < len(m.Tiles()) && layer.Sprites != nil; i++ {
		corner := scene.Box(tilemap.Cell{X: i % m.Width(), Y: i / m.Width()}).Min
		for _, one := range layer.Sprites[m.Tiles()[i]] {
			sprites = append(sprites, art.Sprite{Image: one.Image, At: one.At.Add(corner)})
		}
	}
	return sprites
}

// liesUnder reports whether a layer of loose sprites is to be drawn before the tiles, which the page draws all at
// once. One that lies between layers of tiles goes over them, unless it would hide much of the map.
func liesUnder(scene *art.Scene, layer int, m *tilemap.Map) bool {
	hasTiles := func(l art.Layer) bool { return l.Sprites != nil }
	if !slices.ContainsFunc(scene.Layers[layer:], hasTiles) {
		return false
	}
	covered := 0.0
	for _, one := range scene.Layers[layer].Loose {
		covered += float64(one.At.Dx()) * float64(one.At.Dy())
	}
	whole := float64(len(m.Tiles())) * float64(scene.Cell.X*scene.Cell.Y)
	return !slices.ContainsFunc(scene.Layers[:layer], hasTiles) || 2*covered > whole
}
