package mapfile

import (
	"context"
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
	encode    encoder
	legend    *tilemap.Legend // what its tiles mean without a legend; may be nil

	// In a folder, only the files of the least rank are maps: a PNG beside a Tiled map is its art.
	rank int
}

type encoder func(ctx context.Context, to format.Target, m *tilemap.Map) ([]byte, error)

// quick makes an encoder of a function that is too quick to need cancelling.
func quick(encode func(file string, m *tilemap.Map) ([]byte, error)) encoder {
	return func(_ context.Context, to format.Target, m *tilemap.Map) ([]byte, error) { return encode(to.File, m) }
}

func encodeLevel(ctx context.Context, to format.Target, m *tilemap.Map) ([]byte, error) {
	return ldtk.Encode(ctx, to, m)
}

// kinds lists every format. The first is for files that no other claims.
var kinds = []kind{
	{extension: "txt", parse: text.Parse, encode: quick(text.Encode), legend: text.Legend},
	{extension: "map", parse: movingai.Parse, encode: quick(movingai.Encode), legend: movingai.Legend},
	{extension: "tmx", parse: tiled.Parse, encode: tiled.Encode},
	{extension: "tmj", parse: tiled.Parse, encode: tiled.Encode},
	{extension: "ldtk", parse: ldtk.Parse, encode: encodeLevel},
	{extension: "csv", parse: numbers.Parse, encode: quick(numbers.Encode), rank: 1},
	{extension: "png", parse: pixels.Parse, encode: pixels.Encode, rank: 2},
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

// signatures tell a format by its content, for a file whose extension names none, or only text.
var signatures = []struct {
	extension string
	pattern   *regexp.Regexp
}{
	{"map", regexp.MustCompile(`^\s*type octile\s+(height|width) `)},
	{"tmx", regexp.MustCompile(`^\s*(<[?!][^>]*>\s*)*<map\s`)},
	{"tmj", jsonWith(`"tilesets"\s*:`, `"type"\s*:\s*"map"`)},
	{"ldtk", regexp.MustCompile(`(?s)^\s*\{.*"jsonVersion"\s*:`)},
	{"tmj", jsonWith(`"tilesets"\s*:`, `"orientation"\s*:`)}, // before Tiled 1.0, a map did not say that it is one
}

// jsonWith matches a JSON object that holds two patterns, in either order.
func jsonWith(a, b string) *regexp.Regexp {
	return regexp.MustCompile(`(?s)^\s*\{.*(` + a + `.*` + b + `|` + b + `.*` + a + `)`)
}

func kindOf(name string, data []byte) kind {
	if i := slices.Index(Formats(), extensionOf(name)); i > 0 {
		return kinds[i]
	}
	content, _ := textio.Decode(data) // reading it as text will report any fault
	for _, signature := range signatures {
		if signature.pattern.Match(content) {
			return kinds[slices.Index(Formats(), signature.extension)]
		}
	}
	return kinds[0]
}
