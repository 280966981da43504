package mapfile

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/format/movingai"
	"github.com/quarry-maps/quarry/internal/format/numbers"
	"github.com/quarry-maps/quarry/internal/format/pixels"
	"github.com/quarry-maps/quarry/internal/format/text"
	"github.com/quarry-maps/quarry/internal/format/tiled"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

// A kind is one format of map file.
type kind struct {
	extension string
	parse     func(format.Source) (tilemap.Spec, error)
	encode    func(file string, m *tilemap.Map) ([]byte, error)
	legend    *tilemap.Legend // what its tiles mean without a legend; may be nil

	// In a folder, only the files of the least rank are maps: a PNG beside a Tiled map is its art.
	rank int
}

// kinds lists every format. The first is for files that no other claims.
var kinds = []kind{
	{"txt", text.Parse, text.Encode, text.Legend, 0},
	{"map", movingai.Parse, movingai.Encode, movingai.Legend, 0},
	{"tmx", tiled.Parse, tiled.Encode, nil, 0},
	{"tmj", tiled.Parse, tiled.Encode, nil, 0},
	{"ldtk", ldtk.Parse, func(file string, m *tilemap.Map) ([]byte, error) { return ldtk.Encode(file, m) }, nil, 0},
	{"csv", numbers.Parse, numbers.Encode, nil, 1},
	{"png", pixels.Parse, pixels.Encode, nil, 2},
}

// Formats returns the extensions, without dots, of the formats that this
// package reads and writes.
func Formats() []string {
	var extensions []string
	for _, k := range kinds {
		extensions = append(extensions, k.extension)
	}
	return extensions
}

func extensionOf(name string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
}

// signs tell a format by its content, for a file whose extension names none, or only text.
var signs = []struct {
	extension string
	pattern   *regexp.Regexp
}{
	{"map", regexp.MustCompile(`^\s*type octile\s+(height|width) `)},
	{"tmx", regexp.MustCompile(`^\s*(<[?!][^>]*>\s*)*<map\s`)},
	{"tmj", regexp.MustCompile(`(?s)^\s*\{.*"tilesets"\s*:.*"type"\s*:\s*"map"|^\s*\{.*"type"\s*:\s*"map".*"tilesets"\s*:`)},
	{"ldtk", regexp.MustCompile(`(?s)^\s*\{.*"jsonVersion"\s*:`)},
}

func kindOf(name string, data []byte) kind {
	i := slices.Index(Formats(), extensionOf(name))
	if i <= 0 {
		text, _ := textio.Decode(data)
		for _, sign := range signs {
			if sign.pattern.Match(text) {
				return kinds[slices.Index(Formats(), sign.extension)]
			}
		}
	}
	return kinds[max(0, i)]
}
