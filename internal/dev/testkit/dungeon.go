package testkit

import (
	"fmt"
	"slices"
	"testing"

	"github.com/quarry-maps/quarry/internal/rng"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Dungeon describes a map of 128×128 cells with 8×8 rooms, for trying keys and locks. Its doors
// form a random tree, with some loops. The start and the goal are in opposite corners.
type Dungeon struct {
	Named          bool // each key and each lock has a name, and there is a key for each name
	Collectables   int
	Keys, Locks    int
	Loops, Ledges  int  // doors beyond those of the tree, and how many doors are one-way
	KeysAtTheStart bool // and not in random rooms
}

// Map returns the dungeon for a seed.
func (d Dungeon) Map(t testing.TB, seed uint64) *tilemap.Map {
	t.Helper()
	const side, room = 128, 16
	r := rng.New(seed, "dungeon", 0)
	names := make([]string, side*side)
	for i := range names {
		names[i] = "floor"
		if i%room == 0 || i/side%room == 0 {
			names[i] = "solid"
		}
	}
	doors := d.doors(r)
	for i, door := range doors {
		at := (door[0]/8+door[1]/8+1)*room/2*side + (door[0]%8+door[1]%8+1)*room/2
		switch {
		case i < d.Locks:
			names[at] = d.tag("lock", i)
		case i < d.Locks+d.Ledges && door[1] == door[0]+1:
			names[at] = "oneway:right"
		case i < d.Locks+d.Ledges:
			names[at] = "oneway:down"
		default:
			names[at] = "floor"
		}
	}
	for i := range d.Keys {
		in := r.Intn(64)
		if d.KeysAtTheStart {
			in = 0
		}
		names[(in/8*room+4+i/6*2)*side+in%8*room+2+i%6*2] = d.tag("key", i)
	}
	for range d.Collectables {
		in := r.Intn(64)
		names[(in/8*room+2)*side+in%8*room+2] = "collectable"
	}
	names[side+1] = "start"
	names[len(names)-1] = "goal"
	return mapOfTags(t, side, names)
}

func (d Dungeon) tag(what string, i int) string {
	if d.Named {
		return fmt.Sprint(what, ":", i%d.Keys)
	}
	return what
}

// doors returns the pairs of rooms that are joined, in a random order.
func (d Dungeon) doors(r *rng.Stream) [][2]int {
	var walls, doors [][2]int
	for room := range 64 {
		if room%8 < 7 {
			walls = append(walls, [2]int{room, room + 1})
		}
		if room < 56 {
			walls = append(walls, [2]int{room, room + 8})
		}
	}
	rng.Shuffle(r, walls)
	var part [64]int
	for room := range part {
		part[room] = room
	}
	loops := d.Loops
	for _, wall := range walls {
		a, b := part[wall[0]], part[wall[1]]
		if a == b {
			loops--
		}
		if a != b || loops >= 0 {
			doors = append(doors, wall)
		}
		for room := range part {
			if part[room] == a {
				part[room] = b
			}
		}
	}
	rng.Shuffle(r, doors)
	return doors
}

// mapOfTags returns a square map in which each tile's name is its one tag.
func mapOfTags(t testing.TB, side int, cells []string) *tilemap.Map {
	t.Helper()
	s := tilemap.Spec{Width: side, Height: side, Names: slices.Compact(slices.Sorted(slices.Values(cells)))}
	tags := map[string][]string{}
	for _, name := range s.Names {
		tags[name] = []string{name}
	}
	s.Legend = tilemap.NewLegend(tags)
	for _, name := range cells {
		tile, _ := slices.BinarySearch(s.Names, name)
		s.Tiles = append(s.Tiles, tilemap.Tile(tile))
	}
	return Must(tilemap.New(s))(t)
}
