package mapfile

import (
	"path/filepath"
	"strings"

	"github.com/quarry-maps/quarry/internal/format/movingai"
	"github.com/quarry-maps/quarry/internal/format/text"
	"github.com/quarry-maps/quarry/tilemap"
)

// A format is one kind of map file.
type format struct {
	extension string
	parse     func(file string, data []byte, legend *tilemap.Legend) (tilemap.Spec, error)
	encode    func(*tilemap.Map) ([]byte, error)
	legend    *tilemap.Legend // what its tiles mean without a legend; may be nil
}

// formats lists every format. The first is for files that no other claims.
var formats = []format{
	{"txt", text.Parse, text.Encode, text.Legend},
	{"map", movingai.Parse, movingai.Encode, movingai.Legend},
}

// Formats returns the extensions, without dots, of the formats that this
// package reads and writes.
func Formats() []string {
	var extensions []string
	for _, f := range formats {
		extensions = append(extensions, f.extension)
	}
	return extensions
}

func extensionOf(name string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
}

func formatOf(name string) format {
	for _, f := range formats {
		if f.extension == extensionOf(name) {
			return f
		}
	}
	return formats[0]
}
