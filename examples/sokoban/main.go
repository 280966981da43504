// Sokoban is a judge for quarry's --judge. It passes a puzzle if the player can push every box onto
// a target. It needs nothing of Quarry, and shows all that a judge in any language has to do: read a
// line of JSON, print a line of JSON, and do that again until the input ends.
//
//	go build -o sokoban ./examples/sokoban
//	quarry check examples/sokoban/puzzles --legend examples/sokoban/puzzles/legend.json --judge ./sokoban
//
// It reads the tags "solid", "start", "box" and "target" of the legend.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"os"
)

// A question holds the fields of a map that this judge needs.
type question struct {
	Width int        `json:"width"`
	Tiles []int      `json:"tiles"` // row by row
	Tags  [][]string `json:"tags"`  // of each kind of tile
}

type answer struct {
	Playable bool     `json:"playable"`
	Score    int      `json:"score"`
	Cause    string   `json:"cause,omitempty"`
	Cells    [][2]int `json:"cells,omitempty"`
	Path     [][2]int `json:"path,omitempty"`
}

func main() {
	pushes := flag.Int("pushes", 1, "fail a puzzle that can be solved in fewer than `N` pushes")
	flag.Parse()
	if err := serve(os.Stdin, os.Stdout, *pushes); err != nil {
		log.Fatal(err)
	}
}

// serve answers each question. Its output is not buffered, so each answer is sent at once.
func serve(in io.Reader, out io.Writer, leastPushes int) error {
	questions := json.NewDecoder(bufio.NewReader(in))
	answers := json.NewEncoder(out)
	for {
		var q question
		err := questions.Decode(&q)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := answers.Encode(newPuzzle(q).judge(leastPushes)); err != nil {
			return err
		}
	}
}
