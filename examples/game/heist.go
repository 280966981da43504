package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/tilemap"
)

const guardCount = 3

// A heist is the game in play. The match holds everything about it but the scene.
type heist struct {
	world  *generate.World
	match  *chase.Match
	guards chase.Player
	random *rand.Rand
	goal   tilemap.Cell // in the world

	scene
	kept      []byte
	keptScene scene
}

// A scene is where the match is, and what the game has added to it.
type scene struct {
	window
	shadows []tilemap.Cell // on the board
	behind  tilemap.Cell   // where in the world the thief last came from
	bar     []tilemap.Cell // the cell of the world that the thief has closed, if any
}

func newHeist(ctx context.Context, world *generate.World, goal tilemap.Cell, o chase.PlayerOptions) (h *heist, err error) {
	h = &heist{world: world, goal: goal, random: newRandom(o.Seed), scene: scene{behind: start}}
	if h.guards, err = chase.NewPlayer(chase.LG, o); err != nil {
		return nil, err
	}
	return h, h.enter(ctx, window{}, start)
}

func (h *heist) onBoard(cells []tilemap.Cell) (moved []tilemap.Cell) {
	for _, c := range cells {
		moved = append(moved, h.toBoard(c))
	}
	return moved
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
func (h *heist) press(ctx context.Context, key string) (err error) {
	step, isStep := steps[strings.ToLower(key)]
	switch {
	case isStep && key == strings.ToLower(key):
		return h.walk(ctx, step)
	case isStep:
		return h.throw(ctx, step)
	case key == "b" && h.match.Edit(chase.CloseCells(h.toBoard(h.behind))) == nil:
		old := h.bar
		h.bar = []tilemap.Cell{h.behind}
		return h.match.Edit(chase.OpenCells(h.onBoard(old)...), chase.CloseCells(h.onBoard(h.bar)...))
	case key == "k":
		h.kept, h.keptScene = h.match.Save(), h.scene
	case key == "l" && h.kept != nil:
		h.scene = h.keptScene
		h.match, err = chase.ParseReplay("the kept game", h.kept)
	}
	return err
}

func (h *heist) thief() tilemap.Cell { return h.match.Status(chase.Evaders, 0).At }

// walk moves the thief. Guards would stand on an exit that they knew of, so the goal becomes one only
// as the thief steps onto it.
func (h *heist) walk(ctx context.Context, step tilemap.Cell) error {
	from := h.thief()
	to := tilemap.Cell{X: from.X + step.X, Y: from.Y + step.Y}
	if h.toWorld(to) == h.goal {
		if err := h.match.Edit(chase.SetExit(true, to)); err != nil {
			return err
		}
	}
	if h.match.Play([]tilemap.Cell{to}) != nil || to == from || h.match.Over() {
		return nil //nolint:nilerr // a move that is refused changes nothing
	}
	h.behind = h.toWorld(from)
	if next := h.following(to); next != h.window {
		return h.enter(ctx, next, h.toWorld(to))
	}
	return nil
}

// throw makes a noise where a stone lands, and uses up the thief's move.
func (h *heist) throw(ctx context.Context, step tilemap.Cell) error {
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
	return h.walk(ctx, tilemap.Cell{})
}

// picture draws the dungeon round the thief, with what the guards see as dots, shadows as colons and the bar as a plus sign.
func (h *heist) picture() string {
	const width, height = 45, 21
	board := h.match.Board()
	thief := h.thief()
	text := bytes.Repeat([]byte(strings.Repeat("#", width)+"\n"), height)
	mark := func(symbol byte, cells ...tilemap.Cell) {
		for _, c := range cells {
			x, y := c.X-thief.X+width/2, c.Y-thief.Y+height/2
			if c != chase.Gone && x >= 0 && x < width && y >= 0 && y < height {
				text[y*(width+1)+x] = symbol
			}
		}
	}
	mark(' ', board.Cells()...)
	mark(':', h.shadows...)
	for i := range h.match.Count(chase.Pursuers) {
		mark('.', h.match.AppendSeen(nil, chase.Pursuers, i)...)
	}
	mark('+', h.onBoard(h.bar)...)
	mark('G', h.toBoard(h.goal))
	mark('@', thief)
	for i := range h.match.Count(chase.Pursuers) {
		guard := h.match.Status(chase.Pursuers, i)
		mark('1'+byte(i), guard.At)
		text = fmt.Appendf(text, "%d: %-9s", i+1, guard.Intent)
	}
	at := h.toWorld(thief)
	return fmt.Sprintf("%s\nyou are at %v, and the way out is at %v", text, at, h.goal)
}
