//go:build wasm

// Body is package hand for the workshop's page, as WebAssembly. A level comes in as JSON, and a status goes out as JSON.
package main

import (
	"encoding/json"

	"github.com/quarry-maps/quarry/internal/rules/hand"
	"github.com/quarry-maps/quarry/internal/rules/motion"
	"github.com/quarry-maps/quarry/tilemap"
)

var (
	text   []byte
	level  *hand.Level
	player *hand.Player
)

// reserve makes room for the text of a level, and returns where the page is to write it.
//
//go:wasmexport reserve
func reserve(size int32) *byte {
	text = make([]byte, size)
	return &text[0]
}

// load reads that text, and reports whether it could.
//
//go:wasmexport load
func load() bool {
	level = new(hand.Level)
	return json.Unmarshal(text, level) == nil
}

//go:wasmexport begin
func begin(start int32) { player = hand.NewPlayer(level, int(start)) }

//go:wasmexport step
func step(buttons int32) { player.Step(motion.Buttons(buttons)) }

//go:wasmexport put
func put(x, y int32) bool { return player.Put(tilemap.Cell{X: int(x), Y: int(y)}) }

// status makes the text of the player's status, and returns its size.
//
//go:wasmexport status
func status() int32 {
	text, _ = json.Marshal(player.Status()) // its numbers are finite
	return int32(len(text))
}

// address returns where that text is.
//
//go:wasmexport address
func address() *byte { return &text[0] }

func main() {}
