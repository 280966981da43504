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
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// A map from text, CSV or PNG has no art. It is written on one layer, with a tileset of plain colours.
const (
	plainLayer   = "Tiles"
	plainTileset = inventory.PlainTileset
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
	w.addTileset(entry, tilesetDetail{Key: plainTileset, Span: slices.Max(ids) + 1})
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

// plainTileset returns a tileset whose tiles have their names and their tags as properties. Its image is a
// file beside the map if the target can save one. Otherwise each tile's is within the map, since Tiled reads
// embedded images only in that form.
func (w *writer) plainTileset(ids []int) (*element, error) {
	count := max(1, slices.Max(ids)+1)
	columns := min(count, plainColumns)
	rows := (count + columns - 1) / columns
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*plainSide, rows*plainSide))
	entry := newElement("tileset", "firstgid", 1, "name", plainTileset, "tilewidth", plainSide, "tileheight", plainSide)
	for t, color := range pixels.Colors(w.Map) {
		if ids[t] < 0 {
			continue
		}
		box := image.Rect(0, 0, plainSide, plainSide).Add(image.Pt(ids[t]%columns, ids[t]/columns).Mul(plainSide))
		for i := range plainSide * plainSide {
			if at := image.Pt(i%plainSide, i/plainSide); w.isInCell(at) {
				sheet.SetNRGBA(box.Min.X+at.X, box.Min.Y+at.Y, color)
			}
		}
		tile := w.plainTile(w.Names()[t], ids[t])
		if w.Save == nil {
			tile.Children = append(tile.Children, embeddedImage(sheet.SubImage(box)))
		}
		entry.Children = append(entry.Children, tile)
	}
	slices.SortFunc(entry.Children, func(a, b *element) int { return cmp.Compare(whole(a, "id"), whole(b, "id")) })
	if w.Save == nil {
		return entry, nil
	}
	name := fmt.Sprintf("tileset-%08x.png", crc32.ChecksumIEEE(sheet.Pix)) // maps with the same tiles share it
	picture := newElement("image", "source", name, "width", sheet.Rect.Dx(), "height", sheet.Rect.Dy())
	entry.Children = slices.Insert(entry.Children, 0, picture)
	return entry, w.Save(filepath.Join(filepath.Dir(w.File), name), asPNG(sheet))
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
	setProperty(tile, tilemap.Property{Name: "name", Value: name})
	tags, _ := w.Legend().Tags(name)
	for _, tag := range tags {
		setProperty(tile, tilemap.Property{Name: tag, Type: "bool", Value: "true"})
	}
	return tile
}

func asPNG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // the picture is not empty, and a buffer takes any write
	return file.Bytes()
}

func embeddedImage(picture image.Image) *element {
	data := newElement("data", "encoding", "base64")
	data.Text = base64.StdEncoding.EncodeToString(asPNG(picture))
	e := newElement("image", "format", "png", "width", picture.Bounds().Dx(), "height", picture.Bounds().Dy())
	e.Children = []*element{data}
	return e
}
