package testkit

import (
	"testing"

	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A RealGame is some maps of a shipped game that are learned from together.
type RealGame struct {
	Name, Legend, Rule string
	Files              []string
}

// RealGames are those on which generating is measured.
var RealGames = []RealGame{
	{"town", "phaser-town", "walk", []string{"games/phaser/post-1/assets/tilemaps/tuxemon-town.json"}},
	{"post-5", "phaser-lava", "platformer", []string{"games/phaser/post-5/assets/tilemaps/level.json"}},
	{"manaworld", "manaworld", "walk", []string{"games/manaworld/maps/010-1.tmx", "games/manaworld/maps/011-1.tmx"}},
	{"tuxemon", "tuxemon", "walk", []string{"games/tuxemon/maps"}},
	{"hawkthorne", "hawkthorne", "platformer", []string{"games/hawkthorne/maps/forest-2.tmx", "games/hawkthorne/maps/treeline.tmx"}},
	{"ldtk-platformer", "ldtk-platformer", "platformer", []string{"ldtk/Typical_2D_platformer_example.ldtk"}},
	{"ldtk-topdown", "ldtk-topdown", "walk", []string{"ldtk/Typical_TopDown_example.ldtk"}},
	{"gridvania", "ldtk-gridvania", "platformer", []string{"ldtk/WorldMap_GridVania_layout.ldtk"}},
}

// Examples returns the game's maps, and the options that they were read with.
func (g RealGame) Examples(t testing.TB) (examples []*tilemap.Map, read mapfile.Options) {
	t.Helper()
	read.Legend = GameLegend(t, g.Legend)
	for _, file := range g.Files {
		examples = append(examples, Maps(t, Data(t, file), read.Legend)...)
	}
	return examples, read
}
