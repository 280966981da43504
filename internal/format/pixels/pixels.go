// Package pixels reads and writes maps as PNG images, with one pixel for each tile.
package pixels

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// Parse reads a map. A tile's name is its colour, as #rrggbb or #rrggbbaa, and a clear pixel is empty.
// A colour that needs 16 bits a channel is named with four digits for each.
func Parse(from format.Source) (tilemap.Spec, error) {
	picture, err := decode(from)
	if err != nil {
		return tilemap.Spec{}, err
	}
	size := picture.Bounds().Size()
	s := tilemap.Spec{Width: size.X, Height: size.Y, Tiles: make([]tilemap.Tile, size.X*size.Y)}
	var palette format.Palette
	known := map[color.NRGBA64]tilemap.Tile{}
	for i := range s.Tiles {
		c := exact(picture.At(i%s.Width, i/s.Width))
		t, seen := known[c]
		if !seen {
			if t, err = palette.Tile(from.File, nameOf(c)); err != nil {
				return s, err
			}
			known[c] = t
		}
		s.Tiles[i] = t
	}
	s.Names = palette.Names
	return s, nil
}

func decode(from format.Source) (image.Image, error) {
	unreadable := func(err error) error {
		return format.Fail(from.File, 0, "save it again as PNG", "the image cannot be read: %v", strings.TrimPrefix(err.Error(), "png: "))
	}
	size, err := png.DecodeConfig(bytes.NewReader(from.Data))
	if err != nil {
		return nil, unreadable(err)
	}
	if err := format.CheckSize(from.File, 0, size.Width, size.Height); err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(from.Data))
	if err != nil {
		return nil, unreadable(err)
	}
	return picture, nil
}

// widening turns a channel of 8 bits into one of 16.
const widening = 0x101

// exact returns a colour in 16 bits a channel. The image package would round one that is partly clear.
func exact(c color.Color) color.NRGBA64 {
	if c, is := c.(color.NRGBA); is {
		return color.NRGBA64{uint16(c.R) * widening, uint16(c.G) * widening, uint16(c.B) * widening, uint16(c.A) * widening}
	}
	return color.NRGBA64Model.Convert(c).(color.NRGBA64)
}

func needs16Bits(c color.NRGBA64) bool {
	return c.R%widening != 0 || c.G%widening != 0 || c.B%widening != 0 || c.A%widening != 0
}

func narrow(c color.NRGBA64) color.NRGBA {
	return color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
}

func nameOf(c color.NRGBA64) string {
	if c.A == 0 {
		return stack.Empty
	}
	channels := []uint16{c.R, c.G, c.B, c.A}
	if c.A == 0xffff {
		channels = channels[:3]
	}
	name := "#"
	for _, v := range channels {
		if needs16Bits(c) {
			name += fmt.Sprintf("%04x", v)
		} else {
			name += fmt.Sprintf("%02x", v>>8)
		}
	}
	return name
}

// colorNamed undoes [nameOf], and reports whether the name is a colour's.
func colorNamed(name string) (color.NRGBA64, bool) {
	digits, marked := strings.CutPrefix(name, "#")
	b, err := hex.DecodeString(digits)
	if !marked || err != nil {
		return color.NRGBA64{}, false
	}
	switch len(b) {
	case 3, 4:
		b = append(b, 0xff)
		return exact(color.NRGBA{b[0], b[1], b[2], b[3]}), true
	case 6, 8:
		b = append(b, 0xff, 0xff)
		channel := func(i int) uint16 { return binary.BigEndian.Uint16(b[2*i:]) }
		return color.NRGBA64{channel(0), channel(1), channel(2), channel(3)}, true
	}
	return color.NRGBA64{}, false
}

// exactColors returns a colour for each tile: the legend's, or the one that it is named after, or else
// one that follows from its name and is no earlier tile's.
func exactColors(m *tilemap.Map) []color.NRGBA64 {
	colors := make([]color.NRGBA64, len(m.Names()))
	taken := map[color.NRGBA64]bool{}
	for t, name := range m.Names() {
		c, found := colorNamed(cmp.Or(m.Legend().Color(name), name))
		hash := fnv.New32()
		for !found && name != stack.Empty {
			_, _ = hash.Write([]byte(name + "...")) // it cannot fail
			b := hash.Sum(nil)
			c = exact(color.NRGBA{b[1], b[2], b[3], 255})
			found = !taken[c]
		}
		colors[t] = c
		taken[c] = true
	}
	return colors
}

// Colors returns the colour that each tile is written in.
func Colors(m *tilemap.Map) []color.NRGBA {
	var colors []color.NRGBA
	for _, c := range exactColors(m) {
		colors = append(colors, narrow(c))
	}
	return colors
}

// Encode writes a map, with 16 bits a channel only if a tile needs them.
func Encode(ctx context.Context, _ format.Target, m *tilemap.Map) ([]byte, error) {
	colors := exactColors(m)
	bounds := image.Rect(0, 0, m.Width(), m.Height())
	var picture image.Image = image.NewNRGBA(bounds)
	if slices.ContainsFunc(colors, needs16Bits) {
		picture = image.NewNRGBA64(bounds)
	}
	for y := 0; y < bounds.Dy() && ctx.Err() == nil; y++ {
		for x, t := range m.Tiles()[y*bounds.Dx():][:bounds.Dx()] {
			switch picture := picture.(type) {
			case *image.NRGBA:
				picture.SetNRGBA(x, y, narrow(colors[t]))
			case *image.NRGBA64:
				picture.SetNRGBA64(x, y, colors[t])
			}
		}
	}
	out := &watchedBuffer{ctx: ctx}
	if err := png.Encode(out, picture); err != nil {
		return nil, err
	}
	return out.data, nil
}

// A watchedBuffer takes no more once its context is cancelled.
type watchedBuffer struct {
	ctx  context.Context
	data []byte
}

func (b *watchedBuffer) Write(p []byte) (int, error) {
	b.data = append(b.data, p...)
	return len(p), b.ctx.Err()
}
