// Game is a small stealth game on Quarry. Steal through a generated dungeon to its goal, past three
// guards who see only what is in front of them. Type keys, and then Enter:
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
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

//go:embed cellar.txt
var cellar []byte

func main() {
	seed := flag.Uint64("seed", 1, "chooses the dungeon")
	difficulty := flag.Int("difficulty", 3, "from 1 to 5")
	flag.Parse()
	level, err := newLevel(context.Background(), *seed)
	if err == nil {
		err = play(context.Background(), level, chase.PlayerOptions{Seed: *seed, Difficulty: *difficulty}, os.Stdin, os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// newLevel returns a dungeon like the cellar, with every room in reach.
func newLevel(ctx context.Context, seed uint64) (*tilemap.Map, error) {
	legend := tilemap.NewLegend(map[string][]string{"#": {tilemap.Solid}, "S": {tilemap.Start}, "G": {tilemap.Goal}})
	example, err := mapfile.Options{Legend: legend}.Parse("cellar.txt", cellar)
	if err != nil {
		return nil, err
	}
	model, err := generate.Learn(ctx, []*tilemap.Map{example}, generate.LearnOptions{Symmetry: generate.SymmetryAll})
	if err != nil {
		return nil, err
	}
	whole := playable.Walk(playable.WalkOptions{Whole: true})
	return model.Generate(ctx, generate.Request{Width: 48, Height: 20, Seed: seed, Rules: []tilemap.Rule{whole}})
}

func play(ctx context.Context, level *tilemap.Map, o chase.PlayerOptions, in io.Reader, out io.Writer) error {
	h, err := newHeist(level, o)
	if err != nil {
		return err
	}
	keys := bufio.NewScanner(in)
	keys.Split(bufio.ScanRunes)
	for !h.match.Over() {
		if h.match.ToMove() == chase.Pursuers {
			err = h.moveGuards(ctx)
			_, _ = fmt.Fprintln(out, h.picture()) // the last line reports a failure
		} else if keys.Scan() {
			err = h.press(keys.Text())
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
