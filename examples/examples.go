// Package examples embeds the maps that Quarry ships with. Each folder is a set
// of text maps with a legend.json.
package examples

import "embed"

// FS holds the folders meadow (side views), dungeon, island (hex terrain), arena (hex
// boards for a chase) and paper (the 9×9 example of Allahyari and Masehian).
//
//go:embed meadow dungeon island arena paper
var FS embed.FS
