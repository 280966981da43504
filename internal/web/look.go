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
		l, err := s.studio(b).draw(b, b.spec.Names, side)
		l.key = key
		return l, err
	})
}

// draw makes an atlas of some tiles. Its sprites have the same size for any tiles of one project.
func (s *studio) draw(b *bench, names []string, side bool) (*look, error) {
	s.Lock()
	defer s.Unlock()
	l := new(look)
	sample := func(names []string) (*tilemap.Map, error) {
		spec := b.spec
		spec.Width = 1
		spec.Height = 1
		spec.Names = names
		spec.Tiles = []tilemap.Tile{0}
		return tilemap.New(spec)
	}
	wanted, err := sample(names)
	if err != nil {
		return l, err
	}
	inExamples, canWrite := b.isInExamples(), b.canWrite()
	others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return inExamples(name) || !canWrite(name) })
	drawable, err := sample(slices.Concat(b.common.Names, others))
	if err != nil {
		return l, err
	}
	whole, err := s.Of(drawable)
	if err != nil {
		return l, err
	}
	if whole != nil {
		l.background = hexOf(whole.Background)
	}
	places := map[string]int{}
	for t, name := range drawable.Names() {
		places[name] = t
	}
	l.atlas, err = render.NewAtlas(wanted, side, whole, func(one *tilemap.Map) (*art.Scene, error) {
		t, known := places[one.Names()[0]]
		switch {
		case !known:
			return nil, nil
		case drawsByRules(b):
			return s.Of(one)
		}
		return sceneOfTile(whole, t), nil
	})
	if err != nil {
		return l, err
	}
	l.image, err = encodePNG(l.atlas.Image)
	l.atlas.Image = nil
	return l, err
}

// moreTiles is what the page needs in order to add some tiles to those of an [opened].
type moreTiles struct {
	meanings
	Columns int    `json:"columns"`
	Image   []byte `json:"image"`
}

// learnTiles adds to the project the tiles of a map that it lacks, and returns those, or nil.
func (s *Server) learnTiles(b *bench, m *tilemap.Map) (*moreTiles, error) {
	used, err := withNames(m, nil)
	if err != nil {
		return nil, err
	}
	before := len(b.spec.Names)
	b.learnNames(used.Names())
	names := b.spec.Names[before:]
	if len(names) == 0 {
		return nil, nil
	}
	l, err := s.studio(b).draw(b, names, true)
	if err != nil {
		return nil, err
	}
	return &moreTiles{b.meaningsOf(names), l.atlas.Columns, l.image}, nil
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
