// Game is a small game loop on Quarry: steal through a generated dungeon to its goal, while
// three guards who see four cells hunt you together. Type w, a, s or d, and then Enter.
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
	flag.Parse()
	level, err := newLevel(context.Background(), *seed)
	if err == nil {
		err = play(context.Background(), level, *seed, os.Stdin, os.Stdout)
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

var steps = map[string]tilemap.Cell{"w": {Y: -1}, "a": {X: -1}, "s": {Y: 1}, "d": {X: 1}}

func play(ctx context.Context, level *tilemap.Map, seed uint64, in io.Reader, out io.Writer) error {
	board, err := chase.NewBoard(level)
	if err != nil {
		return err
	}
	thief, goal := level.Find(tilemap.Start)[0], level.Find(tilemap.Goal)[0]
	match, err := chase.NewMatch(board, chase.Rules{
		Pursuers: make([]chase.Piece, 3), // with no starts, they are placed at random
		Evaders:  []chase.Piece{chase.At(thief.X, thief.Y)},
		Sight:    4, Occlusion: true, Seed: seed,
	})
	if err != nil {
		return err
	}
	guards, err := chase.NewPlayer(chase.LG, chase.PlayerOptions{Seed: seed})
	if err != nil {
		return err
	}
	keys := bufio.NewScanner(in)
	keys.Split(bufio.ScanRunes)
	for !match.Over() && thief != goal {
		if match.ToMove() == chase.Pursuers {
			if err := match.Step(ctx, guards); err != nil {
				return err
			}
			draw(out, level, match.State())
		} else if !keys.Scan() {
			return keys.Err()
		} else if step, known := steps[keys.Text()]; known {
			to := tilemap.Cell{X: thief.X + step.X, Y: thief.Y + step.Y}
			if match.Play([]tilemap.Cell{to}) == nil { // a move into a wall is refused
				thief = to
			}
		}
	}
	_, err = fmt.Fprintln(out, map[bool]string{true: "Caught!", false: "You got away!"}[match.Over()])
	return err
}

func draw(out io.Writer, level *tilemap.Map, state chase.State) {
	text, _ := mapfile.Encode("level.txt", level) // it came from text
	for mark, cells := range [][]tilemap.Cell{state.Evaders, state.Pursuers} {
		for _, c := range cells {
			if c != chase.Gone {
				text[c.Y*(level.Width()+1)+c.X] = "@&"[mark]
			}
		}
	}
	_, _ = fmt.Fprintf(out, "%s\n", text) // the last line reports a failure
}
