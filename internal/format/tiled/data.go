package tiled

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// maxLayerCells bounds all the layers of a map together, and so what is decompressed.
const maxLayerCells = 1 << 27

func tooManyCells(file string) error {
	cause := fmt.Sprintf("%s: the layers together are past the limit of %d cells", file, maxLayerCells)
	return &tilemap.LimitError{Cause: cause, Mend: "use fewer layers, or a smaller map"}
}

// checkLayers refuses a map whose tile layers, empty or not, are too many for its cells.
func checkLayers(file string, root *element, cells int) error {
	tileLayers := slices.DeleteFunc(layersOf(root), func(l layer) bool { return l.Name != "layer" })
	if len(tileLayers) > maxLayerCells/cells {
		return tooManyCells(file)
	}
	return nil
}

// A row is a run of a layer's cells, as global ids with their flags.
type row struct {
	start image.Point
	gids  []uint32
	line  int
}

func isEmpty(gid uint32) bool { return gid&idMask == 0 }

// eachRow decodes the data of all layers, a row at a time.
func (r *reader) eachRow(visit func(layer, row) error) error {
	left := maxLayerCells
	for _, l := range r.layers {
		data := l.Child("data")
		holders := children(data, "chunk")
		if len(holders) == 0 && data != nil && (data.Text != "" || len(data.Children) > 0) {
			holders = []*element{data}
		}
		for _, holder := range holders {
			area := r.areaOf(l, holder)
			if err := format.CheckSize(r.File, max(holder.Line, l.Line), area.Dx(), area.Dy()); err != nil {
				return err
			}
			left -= area.Dx() * area.Dy()
			if left < 0 {
				return tooManyCells(r.File)
			}
			if err := r.readRows(l, holder, area, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

// areaOf returns the cells that a chunk, or all of a layer's data, stands for.
func (r *reader) areaOf(l layer, holder *element) image.Rectangle {
	sizeOf := func(e *element) image.Rectangle {
		return image.Rectangle{Max: image.Pt(whole(e, "width"), whole(e, "height"))}
	}
	switch {
	case holder.Name == "chunk":
		return sizeOf(holder).Add(image.Pt(whole(holder, "x"), whole(holder, "y")))
	case l.Attr("width") != "":
		return sizeOf(l.element)
	}
	return sizeOf(r.root)
}

func (r *reader) readRows(l layer, holder *element, area image.Rectangle, visit func(layer, row) error) error {
	current := row{gids: make([]uint32, area.Dx()), line: max(holder.Line, l.Line)}
	damaged := func(err error) error {
		return format.Fail(r.File, current.line, "save the map again from Tiled", "the data of layer %q is damaged: %v", l.key, err)
	}
	miscounted := func(count any) error {
		return format.Fail(r.File, current.line, "make the data and the size agree",
			"layer %q has %v tiles, where its size of %dx%d needs %d", l.key, count, area.Dx(), area.Dy(), area.Dx()*area.Dy())
	}
	read, done, err := openIDs(l.Child("data"), holder)
	if err != nil {
		return damaged(err)
	}
	defer done()
	for y := range area.Dy() {
		n, err := read(current.gids)
		if err != nil {
			return damaged(err)
		}
		if n < area.Dx() {
			return miscounted(y*area.Dx() + n)
		}
		current.start = area.Min.Add(image.Pt(0, y))
		if err := r.Context.Err(); err != nil {
			return err
		}
		if err := visit(l, current); err != nil {
			return err
		}
	}
	n, err := read(current.gids[:1])
	if err != nil {
		return damaged(err)
	}
	if n > 0 {
		return miscounted("too many")
	}
	return nil
}

// An idReader fills a slice with the next global ids, and returns fewer only at the end.
type idReader func(gids []uint32) (int, error)

// openIDs returns a reader of the ids that an element holds, and a function to call when done with it.
func openIDs(data, holder *element) (idReader, func(), error) {
	switch encoding := keyword(data, "encoding"); encoding {
	case "base64":
		stream, err := openBase64(holder.Text, keyword(data, "compression"))
		if err != nil {
			return nil, nil, err
		}
		return binaryIDs(stream), func() { _ = stream.Close() }, nil // only read
	case "csv", "":
		return textIDs(children(holder, "tile"), holder.Text), func() {}, nil
	default:
		return nil, nil, fmt.Errorf("there is no encoding %.20q", encoding)
	}
}

func binaryIDs(stream io.Reader) idReader {
	var raw bytes.Buffer
	return func(gids []uint32) (int, error) {
		raw.Reset()
		_, err := raw.ReadFrom(io.LimitReader(stream, 4*int64(len(gids))))
		n := raw.Len() / 4
		for i := range n {
			gids[i] = binary.LittleEndian.Uint32(raw.Bytes()[4*i:])
		}
		return n, err
	}
}

// textIDs reads the ids of some tile elements, and then those in a text with commas between them.
func textIDs(tiles []*element, text string) idReader {
	isSeparator := func(c byte) bool { return c == ',' || c <= ' ' }
	next := func() string {
		if len(tiles) > 0 {
			field := cmp.Or(tiles[0].Attr("gid"), "0")
			tiles = tiles[1:]
			return field
		}
		start := 0
		for start < len(text) && isSeparator(text[start]) {
			start++
		}
		end := start
		for end < len(text) && !isSeparator(text[end]) {
			end++
		}
		field := text[start:end]
		text = text[end:]
		return field
	}
	return func(gids []uint32) (int, error) {
		for i := range gids {
			field := next()
			if field == "" {
				return i, nil
			}
			gid, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return i, fmt.Errorf("%.20q is not a tile's number", field)
			}
			gids[i] = uint32(gid)
		}
		return len(gids), nil
	}
}

// openBase64 returns a reader of what is in base64, and perhaps compressed.
func openBase64(text, compression string) (io.ReadCloser, error) {
	raw, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, err
	}
	r := bytes.NewReader(raw)
	switch compression {
	case "":
		return io.NopCloser(r), nil
	case "gzip":
		return gzip.NewReader(r)
	case "zlib":
		return zlib.NewReader(r)
	case "zstd":
		decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<27))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("there is no compression %.20q", compression)
}

// inflate returns up to some bytes of what is in base64, and perhaps compressed.
func inflate(text, compression string, most int) ([]byte, error) {
	stream, err := openBase64(text, compression)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }() // only read
	return io.ReadAll(io.LimitReader(stream, int64(most)))
}
