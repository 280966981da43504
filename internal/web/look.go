package web

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"sync"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A look is a picture of each of a project's tiles.
type look struct {
	key        string
	atlas      *render.Atlas
	image      []byte
	background string // of its maps, as #rrggbbaa
}

// A studio holds the decoded art of one set, for one goroutine at a time.
type studio struct {
	sync.Mutex
	scenery.Catalog
	ids map[image.Image]string // by which the page knows the images
}

func (s *Server) studio(b *bench) *studio {
	own, _ := s.studios.get(keyOf(b.Set, b.stamp), func() (*studio, error) { // it cannot fail
		return &studio{Catalog: scenery.Catalog{Open: b.open}, ids: map[image.Image]string{}}, nil
	})
	return own
}

func encodePNG(picture image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return file.Bytes(), err
}

// lookOf draws the project's tiles. Those without art of their own look as the legend describes them.
func (s *Server) lookOf(b *bench, side bool) (*look, error) {
	key := keyOf(b.Set, b.stamp, b.Chosen, b.spec.Names, b.spec.Grid)
	if b.spec.Origin.Details == nil || !slices.ContainsFunc(b.common.Names, stack.HasArt) {
		key = keyOf(key, b.spec.Legend, side)
	}
	return s.looks.get(key, func() (*look, error) {
		studio := s.studio(b)
		studio.Lock()
		defer studio.Unlock()
		l := &look{key: key}
		err := l.draw(b, &studio.Catalog, side)
		if err == nil {
			l.image, err = encodePNG(l.atlas.Image)
			l.atlas.Image = nil
		}
		return l, err
	})
}

func (l *look) draw(b *bench, catalog *scenery.Catalog, side bool) error {
	spec := b.spec
	spec.Width, spec.Height, spec.Tiles = 1, 1, []tilemap.Tile{tilemap.Tile(slices.Index(spec.Names, b.common.Names[0]))}
	all, err := tilemap.New(spec)
	if err != nil {
		return err
	}
	drawable, err := withNames(all, b.canWrite())
	if err != nil {
		return err
	}
	whole, err := catalog.Of(drawable)
	if err != nil {
		return err
	}
	if whole != nil {
		l.background = hexOf(whole.Background)
	}
	places := map[string]int{}
	for t, name := range drawable.Names() {
		places[name] = t
	}
	l.atlas, err = render.NewAtlas(all, side, whole, func(one *tilemap.Map) (*art.Scene, error) {
		t, known := places[one.Names()[0]]
		switch {
		case !known:
			return nil, nil
		case drawsByRules(b):
			return catalog.Of(one)
		}
		return sceneOfTile(whole, t), nil
	})
	return err
}

func hexOf(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

// drawsByRules reports whether a cell's art may depend on its neighbours, as on LDtk's auto-layers.
func drawsByRules(b *bench) bool { return b.spec.Origin.Format == "ldtk" }

// sceneOfTile returns the scene of a map whose only tile is one of another scene's. It has no background.
func sceneOfTile(whole *art.Scene, tile int) *art.Scene {
	one := &art.Scene{Geometry: whole.Geometry}
	for _, layer := range whole.Layers {
		if layer.Sprites != nil && layer.Sprites[tile] != nil {
			one.Layers = append(one.Layers, art.Layer{Sprites: layer.Sprites[tile : tile+1], Opacity: layer.Opacity})
		}
	}
	return one
}

// canWrite returns a function that reports whether the examples have a tile's layers and tilesets.
func (b *bench) canWrite() func(name string) bool {
	layers, tilesets := b.layersAndTilesets()
	return func(name string) bool {
		parts, _ := stack.Parse(name)
		return !slices.ContainsFunc(parts, func(p stack.Part) bool {
			return !slices.Contains(layers, p.Layer) || p.Tileset != "" && !slices.Contains(tilesets, p.Tileset)
		})
	}
}

// layersAndTilesets returns the sorted names of those that the examples have.
func (b *bench) layersAndTilesets() (layers, tilesets []string) {
	for _, m := range b.examples {
		v := inventory.Of(m)
		tilesets = append(tilesets, v.Tilesets...)
		for _, l := range v.Layers {
			layers = append(layers, l.Name)
		}
	}
	slices.Sort(layers)
	slices.Sort(tilesets)
	return slices.Compact(layers), slices.Compact(tilesets)
}
