package tiled

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format/pixels"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A map from text, CSV or PNG has no art. It is written on one layer, with a tileset of plain colours.
const (
	plainLayer   = "Tiles"
	plainTileset = "plain"
	plainSide    = 16 // of a tile, in pixels
	plainColumns = 16
)

// startPlain makes the elements for a map that came from no editor.
func (w *writer) startPlain() error {
	w.geometry = art.Geometry{Cell: image.Pt(plainSide, plainSide), Rows: w.Height()}
	w.root = newElement("map", "version", formatVersion, "tiledversion", formatVersion, "orientation", "orthogonal")
	set(w.root, "renderorder", "right-down", "width", w.Width(), "height", w.Height(), "tilewidth", plainSide, "tileheight", plainSide)
	if layout := w.Grid().Layout(); layout.Hex() {
		w.geometry.Stagger = layout
		set(w.root, "orientation", "staggered")
	}
	if w.Grid().Hex() {
		w.geometry.Side = plainSide / 2
		set(w.root, "orientation", "hexagonal", "hexsidelength", w.geometry.Side)
	}
	ids := plainIDs(w.Names())
	w.parts = make([][]stack.Part, len(ids))
	for t, id := range ids {
		if id >= 0 {
			w.parts[t] = []stack.Part{{Layer: plainLayer, Tileset: plainTileset, ID: id}}
		}
	}
	entry, err := w.plainTileset(ids)
	if err != nil {
		return err
	}
	w.addTileset(entry, tilesetDetail{Key: plainTileset, Span: whole(entry, "tilecount")})
	w.root.Children = append(w.root.Children, newElement("layer", "id", 1, "name", plainLayer))
	return nil
}

// plainIDs returns each tile's id in the tileset, or -1 for an empty cell. Numbers are their own ids, so
// that the game's image can replace the plain one. Other names are numbered in sorted order.
func plainIDs(names []string) []int {
	ids := make([]int, len(names))
	areNumbers := true
	for t, name := range names {
		id, err := strconv.Atoi(name)
		ids[t] = id
		areNumbers = areNumbers && err == nil && id >= -1 && id < tilemap.MaxTiles && name == strconv.Itoa(id)
	}
	if areNumbers {
		return ids
	}
	sorted := slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool { return name == stack.Empty })
	for t, name := range names {
		id, found := slices.BinarySearch(sorted, name)
		if !found {
			id = -1
		}
		ids[t] = id
	}
	return ids
}

// plainTileset returns a tileset whose tiles have their names and their tags as properties.
func (w *writer) plainTileset(ids []int) (*element, error) {
	count := max(1, slices.Max(ids)+1)
	columns := min(count, plainColumns)
	rows := (count + columns - 1) / columns
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*plainSide, rows*plainSide))
	var tiles []*element
	for t, color := range pixels.Colors(w.Map) {
		if ids[t] < 0 {
			continue
		}
		corner := image.Pt(ids[t]%columns, ids[t]/columns).Mul(plainSide)
		for i := range plainSide * plainSide {
			if at := image.Pt(i%plainSide, i/plainSide); w.isInCell(at) {
				sheet.SetNRGBA(corner.X+at.X, corner.Y+at.Y, color)
			}
		}
		tiles = append(tiles, w.plainTile(w.Names()[t], ids[t]))
	}
	slices.SortFunc(tiles, func(a, b *element) int { return cmp.Compare(whole(a, "id"), whole(b, "id")) })
	picture, err := w.plainImage(sheet)
	entry := newElement("tileset", "firstgid", 1, "name", plainTileset, "tilewidth", plainSide, "tileheight", plainSide)
	set(entry, "tilecount", columns*rows, "columns", columns)
	entry.Children = slices.Concat([]*element{picture}, tiles)
	return entry, err
}

// isInCell reports whether a pixel of a cell's box belongs to that cell, and not to a staggered neighbour.
func (w *writer) isInCell(pixel image.Point) bool {
	if w.geometry.Stagger == "" {
		return true
	}
	at := w.geometry.Box(tilemap.Cell{}).Min.Add(pixel)
	return w.geometry.At(float64(at.X)+.5, float64(at.Y)+.5) == tilemap.Cell{}
}

func (w *writer) plainTile(name string, id int) *element {
	tile := newElement("tile", "id", id)
	if quoted := strconv.QuoteToGraphic(name); name != "" && name[0] < ' ' {
		name = quoted // XML cannot hold a control character
	}
	setProperty(tile, tilemap.Property{Name: "name", Value: name})
	tags, _ := w.Legend().Tags(name)
	for _, tag := range tags {
		setProperty(tile, tilemap.Property{Name: tag, Type: "bool", Value: "true"})
	}
	return tile
}

// plainImage returns the element for the tileset's image. That is a file beside the map if the target can
// save one, and is otherwise within the map. The file is named by its content, so that maps share it.
func (w *writer) plainImage(sheet *image.NRGBA) (*element, error) {
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		return nil, err
	}
	picture := newElement("image", "width", sheet.Rect.Dx(), "height", sheet.Rect.Dy())
	if w.Save != nil {
		name := fmt.Sprintf("tileset-%08x.png", crc32.ChecksumIEEE(sheet.Pix))
		set(picture, "source", name)
		return picture, w.Save(filepath.Join(filepath.Dir(w.File), name), file.Bytes())
	}
	data := newElement("data", "encoding", "base64")
	data.Text = base64.StdEncoding.EncodeToString(file.Bytes())
	set(picture, "format", "png")
	picture.Children = []*element{data}
	return picture, nil
}
