//go:build wasm

// Body is the platformer's physics for the workshop's page, as WebAssembly.
package main

import "github.com/quarry-maps/quarry/internal/rules/physics"

var (
	cells  []physics.Flags
	level  physics.Level
	player physics.Player
)

// reserve makes room for a level's cells, and returns where the page is to write them.
//
//go:wasmexport reserve
func reserve(count int32) *uint8 {
	cells = make([]physics.Flags, count)
	return (*uint8)(&cells[0])
}

//go:wasmexport begin
func begin(width, edges, jumpHeight, jumpGap, x, y int32) {
	level.Reset(physics.MovesFor(int(jumpHeight), int(jumpGap)), int(width), len(cells)/int(width), cells, int(edges))
	player = physics.Player{Body: physics.Stand(int(x), int(y)), Level: &level}
	player.Resting = level.LedgeAt(int(x), int(y)) >= 0
}

//go:wasmexport advance
func advance(run, climb, jump int32) int32 {
	return int32(player.Advance(physics.Input{Run: int(run), Climb: int(climb), Jump: jump != 0}))
}

// place returns the body's middle across, or with an axis of 1 its feet, in cells.
//
//go:wasmexport place
func place(axis int32) float64 { return float64([]int{player.X, player.Y}[axis]) / physics.Tile }

func main() {}
