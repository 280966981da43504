// Package examples embeds the maps that Quarry ships with. Each folder is a set
// of text maps with a legend.json.
package examples

import "embed"

// FS holds the folders meadow (side views), dungeon and island (hex terrain).
//
//go:embed meadow dungeon island
var FS embed.FS
