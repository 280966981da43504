package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/tilemap"
)

// A heist is the game in play. The match holds everything about it but the bar.
type heist struct {
	match  *chase.Match
	guards chase.Player

	shadows []tilemap.Cell
	goal    tilemap.Cell
	behind  tilemap.Cell   // where the thief last came from
	bar     []tilemap.Cell // the cell that the thief has closed, if any

	kept    []byte
	keptBar []tilemap.Cell
}

func newHeist(level *tilemap.Map, o chase.PlayerOptions) (*heist, error) {
	board, err := chase.NewBoard(level)
	if err != nil {
		return nil, err
	}
	start := level.Find(tilemap.Start)[0]
	h := &heist{goal: level.Find(tilemap.Goal)[0], behind: start, shadows: corners(board)}
	guard := chase.Piece{Sight: 5, Cone: 120} // with no start, it is placed at random
	h.match, err = chase.NewMatch(board, chase.Rules{
		Pursuers:  []chase.Piece{guard, guard, guard},
		Evaders:   []chase.Piece{{Start: &start}},
		Hiding:    h.shadows,
		Occlusion: true,
		Exclusive: true,
		Seed:      o.Seed,
	})
	if err != nil {
		return nil, err
	}
	h.guards, err = chase.NewPlayer(chase.LG, o)
	return h, err
}

// corners returns the corners of the rooms, which are dark enough to hide in.
func corners(b *chase.Board) (found []tilemap.Cell) {
	for _, c := range b.Cells() {
		near := b.Neighbors(c)
		if len(near) == 2 && near[0].X != near[1].X && near[0].Y != near[1].Y {
			found = append(found, c)
		}
	}
	return found
}

// moveGuards thinks for two milliseconds at a time, as a game would in each of its frames.
func (h *heist) moveGuards(ctx context.Context) error {
	thought := h.match.Think(ctx, h.guards)
	for {
		if done, err := thought.Continue(2 * time.Millisecond); done {
			return err
		}
	}
}

var steps = map[string]tilemap.Cell{"w": {Y: -1}, "a": {X: -1}, "s": {Y: 1}, "d": {X: 1}, ".": {}}

// press carries out a key. What the match refuses, such as a step into a wall, changes nothing.
func (h *heist) press(key string) (err error) {
	step, isStep := steps[strings.ToLower(key)]
	switch {
	case isStep && key == strings.ToLower(key):
		return h.walk(step)
	case isStep:
		return h.throw(step)
	case key == "b" && h.match.Edit(chase.CloseCells(h.behind)) == nil:
		old := h.bar
		h.bar = []tilemap.Cell{h.behind}
		return h.match.Edit(chase.OpenCells(old...), chase.CloseCells(h.bar...))
	case key == "k":
		h.kept, h.keptBar = h.match.Save(), h.bar
	case key == "l" && h.kept != nil:
		h.bar = h.keptBar
		h.match, err = chase.ParseReplay("the kept game", h.kept)
	}
	return err
}

func (h *heist) thief() tilemap.Cell { return h.match.Status(chase.Evaders, 0).At }

// walk moves the thief. Guards would stand on an exit that they knew of, so the goal becomes one only
// as the thief steps onto it.
func (h *heist) walk(step tilemap.Cell) error {
	from := h.thief()
	to := tilemap.Cell{X: from.X + step.X, Y: from.Y + step.Y}
	if err := h.match.Edit(chase.SetExit(to == h.goal, h.goal)); err != nil {
		return err
	}
	if h.match.Play([]tilemap.Cell{to}) == nil && to != from {
		h.behind = from
	}
	return nil
}

// throw makes a noise where a stone lands, and uses up the thief's move.
func (h *heist) throw(step tilemap.Cell) error {
	const flight, loudness = 6, 12
	lands := h.thief()
	for range flight {
		next := tilemap.Cell{X: lands.X + step.X, Y: lands.Y + step.Y}
		if slices.Contains(h.match.Board().Neighbors(lands), next) {
			lands = next
		}
	}
	if err := h.match.Edit(chase.Noise(chase.Pursuers, lands, loudness)); err != nil {
		return err
	}
	return h.walk(tilemap.Cell{})
}

// picture draws the dungeon, with what the guards see as dots, shadows as colons and the bar as a plus sign.
func (h *heist) picture() string {
	board := h.match.Board()
	width := board.Map().Width() + 1
	text := bytes.Repeat([]byte(strings.Repeat("#", width-1)+"\n"), board.Map().Height())
	mark := func(symbol byte, cells ...tilemap.Cell) {
		for _, c := range cells {
			if c != chase.Gone {
				text[c.Y*width+c.X] = symbol
			}
		}
	}
	mark(' ', board.Cells()...)
	mark(':', h.shadows...)
	for i := range h.match.Count(chase.Pursuers) {
		mark('.', h.match.AppendSeen(nil, chase.Pursuers, i)...)
	}
	mark('+', h.bar...)
	mark('G', h.goal)
	mark('@', h.thief())
	for i := range h.match.Count(chase.Pursuers) {
		guard := h.match.Status(chase.Pursuers, i)
		mark('1'+byte(i), guard.At)
		text = fmt.Appendf(text, "%d: %-9s", i+1, guard.Intent)
	}
	return string(text)
}
