// Package pixels reads and writes maps as PNG images, with one pixel for each tile.
package pixels

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"image"
	"image/color"
	"image/png"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// Parse reads a map. A tile's name is its colour, as #rrggbb or #rrggbbaa, and a clear pixel is empty.
func Parse(from format.Source) (s tilemap.Spec, err error) {
	var picture image.Image
	size, err := png.DecodeConfig(bytes.NewReader(from.Data))
	if err == nil {
		if err := format.CheckSize(from.File, 0, size.Width, size.Height); err != nil {
			return s, err
		}
		picture, err = png.Decode(bytes.NewReader(from.Data))
	}
	if err != nil {
		return s, format.Fail(from.File, 0, "save it again as PNG", "the image cannot be read: %v", strings.TrimPrefix(err.Error(), "png: "))
	}
	var palette format.Palette
	known := map[color.NRGBA]tilemap.Tile{}
	s = tilemap.Spec{Width: size.Width, Height: size.Height, Tiles: make([]tilemap.Tile, size.Width*size.Height)}
	for i := range s.Tiles {
		c := color.NRGBAModel.Convert(picture.At(i%s.Width, i/s.Width)).(color.NRGBA)
		if _, seen := known[c]; !seen {
			if known[c], err = palette.Tile(from.File, nameOf(c)); err != nil {
				return s, err
			}
		}
		s.Tiles[i] = known[c]
	}
	s.Names = palette.Names
	return s, nil
}

func nameOf(c color.NRGBA) string {
	switch c.A {
	case 0:
		return stack.Empty
	case 255:
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// Encode writes a map. A tile that is not a colour gets the legend's, or else one that
// follows from its name and is no other tile's.
func Encode(_ string, m *tilemap.Map) ([]byte, error) {
	colors, taken := make([]color.NRGBA, len(m.Names())), map[color.NRGBA]bool{}
	for t, name := range m.Names() {
		text, marked := strings.CutPrefix(cmp.Or(m.Legend().Color(name), name), "#")
		if b, err := hex.DecodeString(text + "ff"); marked && err == nil && (len(b) == 4 || len(b) == 5) {
			colors[t] = color.NRGBA{b[0], b[1], b[2], b[3]}
		} else if name != stack.Empty {
			for hash := fnv.New32(); colors[t].A == 0 || taken[colors[t]]; {
				_, _ = hash.Write([]byte(name + "...")) // it cannot fail
				b := hash.Sum(nil)
				colors[t] = color.NRGBA{b[1], b[2], b[3], 255}
			}
		}
		taken[colors[t]] = true
	}
	picture := image.NewNRGBA(image.Rect(0, 0, m.Width(), m.Height()))
	for i, t := range m.Tiles() {
		picture.SetNRGBA(i%m.Width(), i/m.Width(), colors[t])
	}
	var out bytes.Buffer
	err := png.Encode(&out, picture)
	return out.Bytes(), err
}
