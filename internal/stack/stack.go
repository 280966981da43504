// Package stack names the tiles of maps that have layers. Such a tile is all that is in
// a cell, and its name lists the parts, as in "Ground/Desert:29 + Top/Plants:3h".
//
// A part is a layer and what is on it: a tileset with a tile's id and flags, an IntGrid
// value, or a role such as @start. So equal names mean the same in any two maps.
package stack

import (
	"slices"
	"strconv"
	"strings"
)

// Empty names a cell with nothing on any layer.
const Empty = "(empty)"

// KeptEmpty stands for Empty among pins, where that itself marks a free cell. No file can hold it.
const KeptEmpty = "(kept empty)"

const separator = " + "

// The flags of a tile, as they are written: flipped left for right, top for bottom, and
// about the diagonal (on hex, turned 60°); and on hex, turned 120°.
const (
	Horizontal = 8 >> iota
	Vertical
	Diagonal
	Turned

	flagLetters = "hvdr"
)

// A Part is what one layer has in a cell.
type Part struct {
	Layer, Tileset string // an IntGrid value and a role have no tileset
	ID             int
	Flags          uint8
	Role           string
}

var (
	escape   = strings.NewReplacer("%", "%25", "/", "%2F", ":", "%3A", "+", "%2B").Replace
	unescape = strings.NewReplacer("%25", "%", "%2F", "/", "%3A", ":", "%2B", "+").Replace
)

// Key returns how a legend names the part, on any layer and however flipped.
func (p Part) Key() string {
	switch {
	case p.Role != "":
		return "@" + p.Role
	case p.Tileset == "":
		return escape(p.Layer) + "/" + strconv.Itoa(p.ID)
	}
	return escape(p.Tileset) + ":" + strconv.Itoa(p.ID)
}

// LayerKey returns how a legend names all that is on a layer.
func LayerKey(layer string) string { return escape(layer) + "/*" }

// ParseLayerKey undoes [LayerKey].
func ParseLayerKey(key string) (layer string, ok bool) {
	layer, ok = strings.CutSuffix(key, "/*")
	return unescape(layer), ok
}

func (p Part) String() string {
	if p.Tileset == "" && p.Role == "" {
		return p.Key()
	}
	text := escape(p.Layer) + "/" + p.Key()
	for i := range len(flagLetters) {
		if p.Flags&(Horizontal>>i) != 0 {
			text += flagLetters[i : i+1]
		}
	}
	return text
}

// Name returns the name of a stack. Parts on one layer keep their order.
func Name(parts []Part) string {
	if len(parts) == 0 {
		return Empty
	}
	byLayer := func(a, b Part) int { return strings.Compare(a.Layer, b.Layer) }
	var texts []string
	for _, p := range slices.SortedStableFunc(slices.Values(parts), byLayer) {
		texts = append(texts, p.String())
	}
	return strings.Join(texts, separator)
}

// Parse returns the parts of a name, and whether it is a stack's.
func Parse(name string) (parts []Part, ok bool) {
	if len(name) < 2 || !strings.Contains(name, "/") {
		return nil, name == Empty
	}
	for text := range strings.SplitSeq(name, separator) {
		layer, what, hasLayer := strings.Cut(text, "/")
		p, valid := parsePart(what)
		if !hasLayer || !valid {
			return nil, false
		}
		p.Layer = unescape(layer)
		parts = append(parts, p)
	}
	return parts, true
}

// ParseKey reads the [Part.Key] of a tileset's tile, such as "Desert:29". The part has no layer.
func ParseKey(key string) (p Part, ok bool) {
	if !strings.Contains(key, ":") || strings.Contains(key, "/") {
		return p, false
	}
	p, ok = parsePart(key)
	return p, ok && p.Tileset != ""
}

// parsePart reads what follows a part's layer.
func parsePart(text string) (p Part, ok bool) {
	if tileset, rest, isTile := strings.Cut(text, ":"); isTile {
		p.Tileset = unescape(tileset)
		text = strings.TrimRight(rest, flagLetters)
		for _, letter := range rest[len(text):] {
			p.Flags |= Horizontal >> strings.IndexRune(flagLetters, letter)
		}
	}
	if role, isRole := strings.CutPrefix(text, "@"); isRole && role != "" && p.Tileset == "" {
		p.Role = role
		return p, true
	}
	id, err := strconv.ParseUint(text, 10, 31)
	p.ID = int(id)
	return p, err == nil
}

// Keys returns the entries of a legend that bear on a stack, besides its own name.
func Keys(name string) (keys []string) {
	parts, _ := Parse(name)
	for _, p := range parts {
		keys = append(keys, p.Key(), p.String())
		if p.Role == "" {
			p.Flags = 0
			keys = append(keys, p.String(), LayerKey(p.Layer))
		}
	}
	return keys
}

// HasArt reports whether a name is of a stack with a tileset's tile in it.
func HasArt(name string) bool {
	parts, _ := Parse(name)
	return slices.ContainsFunc(parts, func(p Part) bool { return p.Tileset != "" })
}

// Mirrored returns a stack on a square grid, with left and right swapped. Any other name stays.
func Mirrored(name string) string { return reflag(name, func(f uint8) uint8 { return f ^ Horizontal }) }

// Rotated returns a stack on a square grid, turned a quarter of the way round clockwise.
func Rotated(name string) string {
	return reflag(name, func(f uint8) uint8 {
		turned := f&(Diagonal|Turned) ^ Diagonal
		if f&Vertical == 0 {
			turned |= Horizontal
		}
		if f&Horizontal != 0 {
			turned |= Vertical
		}
		return turned
	})
}

func reflag(name string, change func(uint8) uint8) string {
	parts, ok := Parse(name)
	if !ok {
		return name
	}
	for i, p := range parts {
		if p.Tileset != "" {
			parts[i].Flags = change(p.Flags)
		}
	}
	return Name(parts)
}
