package tiled

import (
	"bytes"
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

// A patch is a rectangle of a layer's cells, as global ids with their flags.
type patch struct {
	image.Rectangle
	gids []uint32
	line int
}

// maxLayerCells bounds all the layers of a map together, and so what is decompressed.
const maxLayerCells = 1 << 27

func tooManyCells(file string) error {
	return &tilemap.LimitError{Cause: fmt.Sprintf("%s: the layers together are past the limit of %d cells", file, maxLayerCells), Mend: "use fewer layers, or a smaller map"}
}

// checkLayers refuses a map whose tile layers, empty or not, are too many for its cells.
func checkLayers(file string, root *element, cells int) error {
	if len(slices.DeleteFunc(layersOf(root), func(l layer) bool { return l.Name != "layer" })) > maxLayerCells/cells {
		return tooManyCells(file)
	}
	return nil
}

// eachPatch decodes a layer's data, a chunk at a time. Left is how many cells may yet be decoded.
func eachPatch(file string, l layer, size image.Point, left *int, visit func(patch) error) error {
	data := l.Child("data")
	holders := children(data, "chunk")
	if len(holders) == 0 && data != nil && (data.Text != "" || len(data.Children) > 0) {
		holders = []*element{data}
	}
	for _, holder := range holders {
		p := patch{Rectangle: image.Rectangle{Max: size}, line: max(holder.Line, l.Line)}
		if holder != data {
			p.Min = image.Pt(whole(holder, "x"), whole(holder, "y"))
			p.Max = p.Min.Add(image.Pt(whole(holder, "width"), whole(holder, "height")))
		} else if l.Attr("width") != "" {
			p.Max = image.Pt(whole(l.element, "width"), whole(l.element, "height"))
		}
		if err := format.CheckSize(file, p.line, p.Dx(), p.Dy()); err != nil {
			return err
		}
		if *left -= p.Dx() * p.Dy(); *left < 0 {
			return tooManyCells(file)
		}
		var err error
		if p.gids, err = decode(data, holder, p.Dx()*p.Dy()); err != nil {
			return format.Fail(file, p.line, "save the map again from Tiled", "the data of layer %q is damaged: %v", l.key, err)
		} else if len(p.gids) != p.Dx()*p.Dy() {
			return format.Fail(file, p.line, "make the data and the size agree", "layer %q has %s tiles, where its size of %dx%d needs %d",
				l.key, map[bool]string{true: "too many", false: strconv.Itoa(len(p.gids))}[len(p.gids) > p.Dx()*p.Dy()], p.Dx(), p.Dy(), p.Dx()*p.Dy())
		}
		if err := visit(p); err != nil {
			return err
		}
	}
	return nil
}

// decode returns the ids that an element holds, up to one more than it should.
func decode(data, holder *element, want int) (gids []uint32, err error) {
	add := func(text string) {
		gid, wrong := strconv.ParseUint(text, 10, 32)
		if gids = append(gids, uint32(gid)); wrong != nil && err == nil {
			err = fmt.Errorf("%.20q is not a tile's number", text)
		}
	}
	switch encoding := data.Attr("encoding"); encoding {
	case "base64":
		raw, err := inflate(holder.Text, data.Attr("compression"), 4*want+4)
		for ; len(raw) >= 4; raw = raw[4:] {
			gids = append(gids, binary.LittleEndian.Uint32(raw))
		}
		return gids, err
	case "csv", "":
		for _, tile := range children(holder, "tile") {
			add("0" + tile.Attr("gid"))
		}
		for field := range strings.FieldsFuncSeq(holder.Text, func(r rune) bool { return r == ',' || r <= ' ' }) {
			if add(field); len(gids) > want {
				break
			}
		}
		return gids, err
	default:
		return nil, fmt.Errorf("there is no encoding %.20q", encoding)
	}
}

// inflate returns up to some bytes of what is in base64, and perhaps compressed.
func inflate(text, compression string, most int) ([]byte, error) {
	raw, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, err
	}
	var r io.Reader = bytes.NewReader(raw)
	switch compression {
	case "":
	case "gzip":
		r, err = gzip.NewReader(r)
	case "zlib":
		r, err = zlib.NewReader(r)
	case "zstd":
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<27)); err == nil {
			defer decoder.Close()
			r = decoder
		}
	default:
		err = fmt.Errorf("there is no compression %.20q", compression)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, int64(most)))
}

// csv writes the ids in a rectangle, and reports whether any is not empty.
func csv(r image.Rectangle, gid func(x, y int) uint32) (text string, used bool) {
	out := make([]byte, 0, 3*r.Dx()*r.Dy())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			id := gid(x, y)
			out, used = append(strconv.AppendUint(out, uint64(id), 10), ','), used || id != 0
		}
		out = append(out, '\n')
	}
	return string(out[:len(out)-2]), used
}
