package tiled

import (
	"bytes"
	"context"
	"image"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/headroom"
	"github.com/quarry-maps/quarry/internal/stack"
)

// Nearly all of a large file is its layers' cells. So the rest is written first, with a gap for each
// layer, and the cells then go straight into a buffer of the right size.

// gap marks where a layer's cells go. Neither XML nor JSON can hold this character.
const gap = "\x00"

// emptyField is an empty cell in CSV.
const emptyField = "0,"

const chunkSide = 16

// A layerText writes the cells of one layer as CSV.
type layerText struct {
	*writer
	fields     []string // for each of the map's tiles, its global id on the layer and a comma
	breaksRows bool
}

// addData gives each tile layer its data: a gap, or on an infinite map its chunks. It returns the layers that have gaps.
func (w *writer) addData(ctx context.Context, asXML bool) ([]layerText, error) {
	if !isInfinite(w.root) {
		if err := checkLayers(w.File, w.root, len(w.Tiles())); err != nil {
			return nil, err
		}
	}
	var gaps []layerText
	for _, l := range layersOf(w.root) {
		if l.Name != "layer" {
			continue
		}
		text := layerText{writer: w, fields: w.fieldsOf(l), breaksRows: asXML}
		data := newElement("data", "encoding", "csv")
		l.Children = append(l.Children, data)
		if isInfinite(w.root) {
			data.Children = text.chunks(ctx)
			continue
		}
		set(l.element, "width", w.Width(), "height", w.Height())
		data.Text = gap
		gaps = append(gaps, text)
	}
	return gaps, ctx.Err()
}

func (w *writer) fieldsOf(l layer) []string {
	fields := make([]string, len(w.parts))
	for t, parts := range w.parts {
		fields[t] = emptyField
		if i := slices.IndexFunc(parts, func(p stack.Part) bool { return p.Layer == l.key }); i >= 0 {
			p := parts[i]
			gid := w.sets[w.setIndex(p.Tileset)].First + uint32(p.ID) | uint32(p.Flags)<<flagShift
			fields[t] = strconv.FormatUint(uint64(gid), 10) + ","
		}
	}
	return fields
}

// fillIn returns a file with the cells of some layers in its gaps.
func fillIn(ctx context.Context, outline []byte, layers []layerText) ([]byte, error) {
	size := float64(len(outline)) + textSize(layers)
	if err := (headroom.Need{Bytes: size}).Check("writing the map", "use a smaller map, or fewer layers"); err != nil {
		return nil, err
	}
	out := make([]byte, 0, int(size))
	for _, l := range layers {
		var before []byte
		before, outline, _ = bytes.Cut(outline, []byte(gap))
		out, _ = l.appendCSV(ctx, append(out, before...), l.bounds())
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return append(out, outline...), nil
}

// textSize returns how many bytes the cells of some layers of one map take at most.
func textSize(layers []layerText) float64 {
	if len(layers) == 0 {
		return 0
	}
	uses := make([]int, len(layers[0].parts))
	for _, t := range layers[0].Tiles() {
		uses[t]++
	}
	size := 0.0
	for _, l := range layers {
		size += float64(l.Height())
		for t, field := range l.fields {
			size += float64(uses[t]) * float64(len(field))
		}
	}
	return size
}

// bounds returns the map's cells, as the file counts them.
func (w *writer) bounds() image.Rectangle {
	return image.Rect(0, 0, w.Width(), w.Height()).Add(w.origin)
}

// chunks returns the chunks that have a tile. It stops early if it is cancelled.
func (t layerText) chunks(ctx context.Context) []*element {
	var chunks []*element
	bounds := t.bounds()
	for y := bounds.Min.Y &^ (chunkSide - 1); y < bounds.Max.Y && ctx.Err() == nil; y += chunkSide {
		for x := bounds.Min.X &^ (chunkSide - 1); x < bounds.Max.X; x += chunkSide {
			if text, used := t.appendCSV(ctx, nil, image.Rect(x, y, x+chunkSide, y+chunkSide)); used {
				chunk := newElement("chunk", "x", x, "y", y, "width", chunkSide, "height", chunkSide)
				chunk.Text = string(text)
				chunks = append(chunks, chunk)
			}
		}
	}
	return chunks
}

// appendCSV appends the ids in a rectangle of the file's cells, and reports whether any is not empty.
// It stops early if it is cancelled.
func (t layerText) appendCSV(ctx context.Context, out []byte, r image.Rectangle) (text []byte, used bool) {
	tiles := t.Tiles()
	inside := image.Rect(0, 0, t.Width(), t.Height())
	r = r.Sub(t.origin)
	for y := r.Min.Y; y < r.Max.Y && ctx.Err() == nil; y++ {
		if y > r.Min.Y && t.breaksRows {
			out = append(out, '\n')
		}
		for x := r.Min.X; x < r.Max.X; x++ {
			field := emptyField
			if image.Pt(x, y).In(inside) {
				field = t.fields[tiles[y*inside.Max.X+x]]
			}
			used = used || field != emptyField
			out = append(out, field...)
		}
	}
	return bytes.TrimSuffix(out, []byte(",")), used
}
