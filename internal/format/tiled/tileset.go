package tiled

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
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
}

const flagShift = 28

// loadTilesets reads the tilesets of the map in a file, in order of their first ids.
func loadTilesets(file string, root *element, open format.Opener) (sets []*tileset, err error) {
	taken := map[string]int{}
	for _, entry := range children(root, "tileset") {
		s := &tileset{element: entry, file: file, first: uint32(max(0, whole(entry, "firstgid"))), tiles: map[int]*element{}}
		if source := entry.Attr("source"); source != "" {
			s.file = textio.Resolve(filepath.Dir(file), source)
			data, err := open(s.file)
			if err != nil {
				return nil, format.Fail(file, entry.Line, "put it where the map says, or mend the path", "the tileset %q cannot be opened: %v", source, err)
			}
			if s.element, err = parse(s.file, data, "tileset"); err != nil {
				return nil, err
			}
		}
		if s.first == 0 || s.first >= 1<<flagShift {
			return nil, format.Fail(file, entry.Line, "give a whole number from 1", "a tileset has the firstgid %q", entry.Attr("firstgid"))
		}
		s.key, sets = unique(taken, cmp.Or(s.Attr("name"), "tileset")), append(sets, s)
		if err := s.measure(open); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(sets, func(a, b *tileset) int { return cmp.Compare(a.first, b.first) })
	return sets, nil
}

// measure finds a tileset's tiles, and makes sure of its images.
func (s *tileset) measure(open format.Opener) error {
	sums := map[string]uint32{} // many tiles may be cut from one image
	for _, tile := range children(s.element, "tile") {
		own := tile.Child("image")
		if s.tiles[whole(tile, "id")] = tile; own == nil {
			continue
		}
		path := own.Attr("source")
		if _, known := sums[path]; !known || path == "" {
			data, err := s.imageData(own, open)
			if err != nil {
				return err
			}
			sums[path] = crc32.ChecksumIEEE(data)
		}
		s.note(sums[path], tile, "id", "x", "y")
	}
	picture := s.Child("image")
	if picture == nil {
		return nil
	}
	data, err := s.imageData(picture, open)
	if err != nil {
		return err
	}
	s.note(crc32.ChecksumIEEE(data), s.element, "tilewidth", "tileheight", "margin", "spacing")
	tile := s.tileSize()
	if min(tile.X, tile.Y) < 1 || max(tile.X, tile.Y) > art.MaxSide || min(whole(s.element, "spacing"), whole(s.element, "margin")) < 0 {
		return format.Fail(s.file, s.Line, "give sides from 1 to "+strconv.Itoa(art.MaxSide), "the tiles of %q cannot be %dx%d with that spacing", s.key, tile.X, tile.Y)
	}
	size, err := art.Size(data)
	if err != nil { // Tiled knows more formats, and the image is needed only for pictures
		size = image.Pt(whole(picture, "width"), whole(picture, "height"))
	}
	fit := func(length, side int) int {
		return max(0, length-whole(s.element, "margin")+whole(s.element, "spacing")) / (side + whole(s.element, "spacing"))
	}
	s.columns = max(1, fit(size.X, tile.X))
	s.count = max(whole(s.element, "tilecount"), s.columns*min(fit(size.Y, tile.Y), 1<<flagShift/s.columns))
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
		return nil, format.Fail(s.file, max(e.Line, s.Line), "put it where the tileset says, or mend the path", "the image %q of the tileset %q cannot be opened: %v", e.Attr("source"), s.key, err)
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
	bare := gid & (1<<flagShift - 1)
	for _, s := range slices.Backward(sets) {
		if id := int(bare) - int(s.first); id >= 0 && (id < s.count || s.tiles[id] != nil) {
			return s, stack.Part{Tileset: s.key, ID: id, Flags: uint8(gid >> flagShift)}
		} else if id >= 0 {
			break
		}
	}
	return nil, stack.Part{}
}

// explain adds what a tileset says of its tiles: by class, by properties and by collision shapes.
func (s *tileset) explain(m *format.Meanings) {
	for _, tile := range children(s.element, "tile") {
		key := stack.Part{Tileset: s.key, ID: whole(tile, "id")}.Key()
		explainProperties(m, key, tile, "tile properties")
		settled := func(tag string) bool { return m.Has(key, tag) }
		if !settled(format.Passable) {
			m.Add(key, format.Tag(classOf(tile)), "tile class")
		}
		if tile.Child("objectgroup").Child("object") != nil && !slices.ContainsFunc([]string{format.Passable, tilemap.SolidTop, tilemap.Climbable, tilemap.Hazard, tilemap.Start, tilemap.Goal, tilemap.Collectable}, settled) {
			m.Add(key, tilemap.Solid, "a collision shape, however small")
		}
	}
}

func explainProperties(m *format.Meanings, key string, e *element, reason string) {
	opposite := map[string]string{tilemap.Solid: format.Passable, format.Passable: tilemap.Solid}
	for _, p := range children(e.Child("properties"), "property") {
		switch tag := format.Tag(p.Attr("name")); strings.ToLower(strings.TrimSpace(cmp.Or(p.Attr("value"), p.Text))) {
		case "true", "1", "yes":
			m.Add(key, tag, reason)
		case "false", "0", "no":
			m.Add(key, opposite[tag], reason)
		}
	}
}
