package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/tilemap"
)

// The game holds only the chunk that the thief is in, and the eight round it. They are the board of
// the match. When the thief walks on, the next chunks are loaded, and the match moves to a new board.

const chunkWidth, chunkHeight = 24, 12

// A window is the nine chunks round one.
type window struct{ x, y int32 }

// corner returns the cell of the world that is the board's 0,0.
func (w window) corner() tilemap.Cell {
	return tilemap.Cell{X: int(w.x-1) * chunkWidth, Y: int(w.y-1) * chunkHeight}
}

func (w window) toBoard(c tilemap.Cell) tilemap.Cell {
	return tilemap.Cell{X: c.X - w.corner().X, Y: c.Y - w.corner().Y}
}

func (w window) toWorld(c tilemap.Cell) tilemap.Cell {
	return tilemap.Cell{X: c.X + w.corner().X, Y: c.Y + w.corner().Y}
}

// following returns the window for a thief in some cell of the board. It stays until the thief is a
// few cells into the next chunk, so that pacing over a seam loads nothing.
func (w window) following(thief tilemap.Cell) window {
	const slack = 2
	step := func(at, size int) int32 {
		switch {
		case at < size-slack:
			return -1
		case at >= 2*size+slack:
			return 1
		}
		return 0
	}
	return window{w.x + step(thief.X, chunkWidth), w.y + step(thief.Y, chunkHeight)}
}

// load returns the window's chunks as one map. The world still has the work for six of them at hand.
func (w window) load(ctx context.Context, world *generate.World) (*tilemap.Map, error) {
	var all tilemap.Spec
	tiles := make([]tilemap.Tile, 9*chunkWidth*chunkHeight)
	for i := range 9 {
		chunk, err := world.Chunk(ctx, w.x-1+int32(i%3), w.y-1+int32(i/3))
		if err != nil {
			return nil, err
		}
		for y := range chunkHeight {
			row := (i/3*chunkHeight+y)*3*chunkWidth + i%3*chunkWidth
			copy(tiles[row:], chunk.Tiles()[y*chunkWidth:][:chunkWidth])
		}
		all = chunk.Spec() // they all have the same names
	}
	all.Width, all.Height, all.Tiles = 3*chunkWidth, 3*chunkHeight, tiles
	return tilemap.New(all)
}

// enter starts a match in a window, with the thief in a cell of the world. The guards who are still on
// the board carry on, and others take the place of those who are left behind.
func (h *heist) enter(ctx context.Context, next window, thief tilemap.Cell) error {
	level, err := next.load(ctx, h.world)
	if err != nil {
		return err
	}
	board, err := chase.NewBoard(level)
	if err != nil {
		return err
	}
	thief = next.toBoard(thief)
	guards, chasing := h.guardsIn(next, level)
	posts := farCells(board, thief)
	for len(guards) < guardCount && len(posts) > 0 {
		post := posts[h.random.IntN(len(posts))]
		posts = slices.DeleteFunc(posts, func(c tilemap.Cell) bool { return c == post })
		if !slices.ContainsFunc(guards, func(g chase.Piece) bool { return *g.Start == post }) {
			guards = append(guards, chase.Piece{Start: &post, Sight: 5, Cone: 120})
		}
	}
	h.window = next
	h.shadows = corners(board)
	h.match, err = chase.NewMatch(board, chase.Rules{
		Pursuers:  guards,
		Evaders:   []chase.Piece{{Start: &thief}},
		Hiding:    h.shadows,
		Occlusion: true,
		Exclusive: true,
		Seed:      h.random.Uint64(),
	})
	if err != nil {
		return err
	}
	h.bar = slices.DeleteFunc(slices.Clone(h.bar), func(c tilemap.Cell) bool { return !level.Contains(next.toBoard(c)) })
	edits := []chase.Edit{chase.CloseCells(h.onBoard(h.bar)...)}
	if chasing {
		edits = append(edits, chase.Tip(chase.Pursuers, 0, thief, 1))
	}
	return h.match.Edit(edits...)
}

// guardsIn returns the guards who are in a window, and whether one of them is after the thief.
func (h *heist) guardsIn(next window, level *tilemap.Map) (guards []chase.Piece, chasing bool) {
	for i := 0; h.match != nil && i < h.match.Count(chase.Pursuers); i++ {
		guard := h.match.Status(chase.Pursuers, i)
		if at := next.toBoard(h.toWorld(guard.At)); level.Contains(at) {
			guard.Start = &at
			guards = append(guards, guard.Piece)
			chasing = chasing || guard.Intent == chase.IntentChase || guard.Intent == chase.IntentCutOff
		}
	}
	return guards, chasing
}

// farCells returns the farther half of the cells that can be walked to from one.
func farCells(b *chase.Board, from tilemap.Cell) []tilemap.Cell {
	found := []tilemap.Cell{from}
	seen := map[tilemap.Cell]bool{from: true}
	for i := 0; i < len(found); i++ { // the list grows
		for _, c := range b.Neighbors(found[i]) {
			if !seen[c] {
				seen[c] = true
				found = append(found, c)
			}
		}
	}
	return found[(len(found)+1)/2:]
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }
