package tiled

import (
	"bytes"

	"github.com/quarry-maps/quarry/internal/detail"
)

// WithTilesetRenamed returns the record of an object after some tilesets were given new names. One that shows
// no tile of theirs is returned as it is.
func WithTilesetRenamed(record *detail.Object, names map[string]string) *detail.Object {
	if record.Kind != Kind || len(names) == 0 {
		return record
	}
	object, err := parse("", []byte(record.Data), "object")
	if err != nil || names[object.Attr(tilesetAttr)] == "" {
		return record // writing it will say if it is damaged
	}
	set(object, tilesetAttr, names[object.Attr(tilesetAttr)])
	var data bytes.Buffer
	appendXML(&data, object, 0)
	renamed := *record
	renamed.Data = data.String()
	return &renamed
}
