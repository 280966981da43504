// Game is a small stealth game on Quarry. Steal through an endless dungeon to the way out, past
// guards who see only what is in front of them. The dungeon is made as you walk. Type keys, and then Enter:
//
//	w a s d   walk
//	W A S D   throw a stone that way; a guard who hears it goes to look
//	.         wait
//	b         bar the way that you came by, and lift the bar that you set before
//	k l       keep the game, and load what was kept
package main

import (
	"bufio"
	"context"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

//go:embed cellar.txt
var cellar []byte

// hall is drawn by hand. One copy of it has the start in its middle, and another the way out.
const hall = `
####.####
#.......#
#.#...#.#
.........
#.#...#.#
#.......#
####.####`

var start = tilemap.Cell{X: 4, Y: 3}

func main() {
	seed := flag.Uint64("seed", 1, "chooses the dungeon")
	difficulty := flag.Int("difficulty", 3, "from 1 to 5")
	distance := flag.Uint("distance", 100, "how many cells to the right the way out is, from 10")
	flag.Parse()
	ctx := context.Background()
	goal := tilemap.Cell{X: start.X + int(min(max(*distance, 10), 1<<30)), Y: start.Y}
	world, err := newWorld(ctx, *seed, goal)
	if err != nil {
		log.Fatal(err)
	}
	h, err := newHeist(ctx, world, goal, chase.PlayerOptions{Seed: *seed, Difficulty: *difficulty})
	if err == nil {
		err = play(ctx, h, os.Stdin, os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// newWorld returns an endless dungeon like the cellar, with every room in reach.
func newWorld(ctx context.Context, seed uint64, goal tilemap.Cell) (*generate.World, error) {
	read := mapfile.Options{Legend: tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}})}
	example, err := read.Parse("cellar.txt", cellar)
	if err != nil {
		return nil, err
	}
	authored, err := read.Parse("hall.txt", []byte(hall[1:]))
	if err != nil {
		return nil, err
	}
	model, err := generate.Learn(ctx, []*tilemap.Map{example}, generate.LearnOptions{Symmetry: generate.SymmetryAll})
	if err != nil {
		return nil, err
	}
	places := []generate.Place{{Map: authored}, {Map: authored, X: int64(goal.X - start.X), Y: int64(goal.Y - start.Y)}}
	return model.World(ctx, generate.WorldRequest{Width: chunkWidth, Height: chunkHeight, Seed: seed, Joined: true, Places: places})
}

func play(ctx context.Context, h *heist, in io.Reader, out io.Writer) (err error) {
	keys := bufio.NewScanner(in)
	keys.Split(bufio.ScanRunes)
	for !h.match.Over() {
		if h.match.ToMove() == chase.Pursuers {
			err = h.moveGuards(ctx)
			_, _ = fmt.Fprintln(out, h.picture()) // the last line reports a failure
		} else if keys.Scan() {
			err = h.press(ctx, keys.Text())
		} else {
			return keys.Err()
		}
		if err != nil {
			return err
		}
	}
	ending := "Caught!"
	if h.match.Escaped() > 0 {
		ending = "You got away!"
	}
	_, err = fmt.Fprintln(out, ending)
	return err
}
