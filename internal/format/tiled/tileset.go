package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/quarry-maps/quarry/internal/advice"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/inventory"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A tileset is one of a map's, embedded or not.
type tileset struct {
	*element
	key, file      string // its name, made unique; and the file that defines it
	first          uint32
	count, columns int              // 0 in a collection of images
	tiles          map[int]*element // those that say something of themselves
	art            uint32           // a checksum of what the tiles look like
	missing        error            // why the first image that cannot be opened cannot be
}

// A global id has a tile's flags in its top bits.
const (
	flagShift = 28
	idMask    = 1<<flagShift - 1
)

// loadTilesets reads the tilesets of the map in a file, and fails if an image of theirs is missing.
func loadTilesets(file string, root *element, open format.Opener) ([]*tileset, error) {
	sets, err := readTilesets(file, root, open)
	for _, s := range sets {
		err = cmp.Or(err, s.missing)
	}
	return sets, err
}

// loadTilesets reads the tilesets of a map or a template. A missing image is only a warning, since
// nothing but a picture needs it.
func (r *reader) loadTilesets(file string, root *element) ([]*tileset, error) {
	sets, err := readTilesets(file, root, r.Open)
	for _, s := range sets {
		var missing *tilemap.InputError
		if errors.As(s.missing, &missing) {
			r.Warn(fmt.Sprintf("to draw the tileset %q, %s", s.key, missing.Mend), "%s", missing.Cause)
		}
	}
	return sets, err
}

// readTilesets returns the tilesets that an element lists, in order of their first ids.
func readTilesets(file string, root *element, open format.Opener) (sets []*tileset, err error) {
	taken := map[string]int{}
	for _, entry := range children(root, "tileset") {
		s, err := openTileset(file, entry, open)
		if err != nil {
			return nil, err
		}
		s.key = unique(taken, cmp.Or(s.Attr("name"), "tileset"))
		s.listTiles(open)
		if err := s.measure(open); err != nil {
			return nil, err
		}
		sets = append(sets, s)
	}
	slices.SortStableFunc(sets, func(a, b *tileset) int { return cmp.Compare(a.first, b.first) })
	return sets, nil
}

func openTileset(file string, entry *element, open format.Opener) (*tileset, error) {
	s := &tileset{element: entry, file: file, first: uint32(max(0, whole(entry, "firstgid"))), tiles: map[int]*element{}}
	if source := entry.Attr("source"); source != "" {
		s.file = textio.Resolve(filepath.Dir(file), source)
		data, err := open(s.file)
		if err != nil {
			const mend = advice.PutForMap + ", or mend the path"
			return nil, format.Fail(file, entry.Line, mend, "the tileset %q cannot be opened: %v", source, err)
		}
		s.element, err = parse(s.file, data, "tileset")
		if err != nil {
			return nil, err
		}
	}
	if s.first == 0 || s.first > idMask {
		return nil, format.Fail(file, entry.Line, "give a whole number from 1", "a tileset has the firstgid %q", entry.Attr("firstgid"))
	}
	return s, nil
}

// listTiles finds the tiles that say something of themselves, and notes their own images.
func (s *tileset) listTiles(open format.Opener) {
	sums := map[string]uint32{} // many tiles may be cut from one image
	for _, tile := range children(s.element, "tile") {
		s.tiles[whole(tile, "id")] = tile
		own := tile.Child("image")
		if own == nil {
			continue
		}
		path := own.Attr("source")
		if _, known := sums[path]; !known || path == "" {
			data, err := s.imageData(own, open)
			s.missing = cmp.Or(s.missing, err)
			sums[path] = crc32.ChecksumIEEE(data)
		}
		s.note(sums[path], tile, "id", "x", "y")
	}
}

// measure counts the tiles that are cut from a tileset's one image, if it has one.
func (s *tileset) measure(open format.Opener) error {
	picture := s.Child("image")
	if picture == nil {
		return nil
	}
	data, missing := s.imageData(picture, open)
	s.missing = cmp.Or(s.missing, missing)
	s.note(crc32.ChecksumIEEE(data), s.element, "tilewidth", "tileheight", "margin", "spacing")
	tile := s.tileSize()
	spacing, margin := whole(s.element, "spacing"), whole(s.element, "margin")
	if min(tile.X, tile.Y) < 1 || max(tile.X, tile.Y) > art.MaxSide || min(spacing, margin) < 0 {
		return format.Fail(s.file, s.Line, "give sides from 1 to "+strconv.Itoa(art.MaxSide),
			"the tiles of %q cannot be %dx%d with that spacing", s.key, tile.X, tile.Y)
	}
	size, err := art.Size(data)
	if err != nil { // Tiled knows more formats, and the image is needed only for pictures
		size = image.Pt(whole(picture, "width"), whole(picture, "height"))
	}
	fit := func(length, side int) int { return max(0, length-margin+spacing) / (side + spacing) }
	s.columns = max(1, fit(size.X, tile.X))
	s.count = max(whole(s.element, "tilecount"), s.columns*min(fit(size.Y, tile.Y), 1<<flagShift/s.columns))
	if s.count == 0 {
		return missing // only the image could say which tiles there are
	}
	return nil
}

// note adds to a tileset's checksum an image's, and the attributes that say how it is cut.
func (s *tileset) note(sum uint32, e *element, attrs ...string) {
	for _, name := range attrs {
		s.art = crc32.Update(s.art, crc32.IEEETable, fmt.Appendln(nil, sum, whole(e, name)))
	}
}

func (s *tileset) tileSize() image.Point {
	return image.Pt(whole(s.element, "tilewidth"), whole(s.element, "tileheight"))
}

func (s *tileset) imageData(e *element, open format.Opener) (data []byte, err error) {
	if e.Attr("source") == "" && e.Child("data") != nil {
		data, err = inflate(e.Child("data").Text, e.Child("data").Attr("compression"), textio.MaxFileSize)
	} else {
		data, err = open(textio.Resolve(filepath.Dir(s.file), e.Attr("source")))
	}
	if err != nil {
		return nil, format.Fail(s.file, max(e.Line, s.Line), advice.PutForTileset+", or mend the path",
			"the image %q of the tileset %q cannot be opened: %v", e.Attr("source"), s.key, err)
	}
	return data, nil
}

// span returns one more than the greatest id.
func (s *tileset) span() int {
	span := s.count
	for id := range s.tiles {
		span = max(span, id+1)
	}
	return span
}

// find returns the tileset and the part that a global id stands for. The tileset is nil if there is none.
func find(sets []*tileset, gid uint32) (*tileset, stack.Part) {
	for _, s := range slices.Backward(sets) {
		id := int(gid&idMask) - int(s.first)
		if id < 0 {
			continue
		}
		if id < s.count || s.tiles[id] != nil {
			return s, stack.Part{Tileset: s.key, ID: id, Flags: uint8(gid >> flagShift)}
		}
		break
	}
	return nil, stack.Part{}
}

// maxInheritingTiles bounds the tiles that inherit a tileset's properties without an element of their own.
const maxInheritingTiles = 1 << 16

// explain adds what a tileset says of its tiles: by properties, by class and by collision shapes.
func (r *reader) explain(s *tileset) {
	r.Inventory.Tilesets = append(r.Inventory.Tilesets, s.key)
	for _, tile := range children(s.element, "tile") {
		r.explainTile(s, whole(tile, "id"), tile)
	}
	if len(r.classes.propertiesOf(s.element)) == 0 {
		return
	}
	for id := range min(s.count, maxInheritingTiles) {
		if s.tiles[id] == nil {
			r.explainTile(s, id, nil)
		}
	}
}

func (r *reader) explainTile(s *tileset, id int, tile *element) {
	kind := inventory.Kind{
		Part:       stack.Part{Tileset: s.key, ID: id},
		Class:      classOf(tile),
		Properties: r.classes.propertiesOf(tile, s.element),
		Shapes:     r.shapesOf(s, tile),
	}
	key := kind.Part.Key()
	r.Inventory.Kinds[key] = kind
	r.Guess(key, "tile properties", format.Stated(kind.Properties)...)
	if !r.Guessed(key, format.Passable) {
		r.Guess(key, "tile class", format.Tag(kind.Class))
	}
	if len(kind.Shapes) > 0 {
		r.GuessByShape(key)
	}
}

// shapesOf returns a tile's collision shapes, in fractions of a cell. Tiled draws a tile up and to
// the right from the bottom left corner of its cell.
func (r *reader) shapesOf(s *tileset, tile *element) (shapes []inventory.Polygon) {
	objects := children(tile.Child("objectgroup"), "object")
	if len(objects) == 0 {
		return nil
	}
	cell := r.geometry.Cell
	height := cmp.Or(whole(tile, "height"), whole(tile.Child("image"), "height"), s.tileSize().Y)
	dx := number(s.Child("tileoffset"), "x")
	dy := number(s.Child("tileoffset"), "y") + float64(cell.Y-height)
	for _, object := range objects {
		corners := plane{}.placed(instance{element: object}, dx, dy).corners
		for i, c := range corners {
			corners[i] = [2]float64{c[0] / float64(cell.X), c[1] / float64(cell.Y)}
		}
		if len(corners) == ellipseCorners && object.Child("ellipse") != nil {
			corners = everyNth(corners, 4) // plenty for a shape within one cell
		}
		shapes = append(shapes, corners)
	}
	return shapes
}

func everyNth(corners inventory.Polygon, n int) (fewer inventory.Polygon) {
	for i := 0; i < len(corners); i += n {
		fewer = append(fewer, corners[i])
	}
	return fewer
}
