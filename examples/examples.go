// Package examples embeds the maps that Quarry ships with.
package examples

import "embed"

// FS holds folders of text maps, each with a legend.json: meadow (side views), dungeon,
// island (hex terrain), arena (hex boards for a chase) and paper (the 9×9 example of
// Allahyari and Masehian). The folder village holds layered Tiled maps with props,
// roads and objects, and their legend. The folder tiled holds Tiled maps with their tileset, pins a
// partial dungeon, and legends one for levels that are not here.
//
//go:embed village meadow dungeon island arena paper tiled pins legends keep sokoban/puzzles
var FS embed.FS
