// Package examples embeds the maps that Quarry ships with. Each folder is a set
// of text maps with a legend.json.
package examples

import "embed"

// FS holds the folders meadow (side views), dungeon, island (hex terrain) and
// arena (hex boards for a chase).
//
//go:embed meadow dungeon island arena
var FS embed.FS
