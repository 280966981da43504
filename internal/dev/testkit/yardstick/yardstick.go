// Package yardstick has the measures that only the tests of quality use.
package yardstick

import (
	"encoding/binary"
	"slices"

	"github.com/quarry-maps/quarry/internal/study/measure"
	"github.com/quarry-maps/quarry/tilemap"
)

// Gaps returns how many runs of cells in the bottom row are not solid.
func Gaps(m *tilemap.Map) int {
	gaps, inGap := 0, false
	for x := range m.Width() {
		open := !m.Legend().Has(m.At(tilemap.Cell{X: x, Y: m.Height() - 1}), tilemap.Solid)
		if open && !inGap {
			gaps++
		}
		inGap = open
	}
	return gaps
}

const (
	windowColumns = 16
	busyTiles     = 10
	copySlack     = 2 // cells in which a copy may differ
)

// A window is some whole columns of a level, column by column.
type window struct {
	level int
	tiles []uint16
}

// Copying looks at the levels' busy windows: 16 whole columns with 10 or more
// tiles that are not sky above the bottom row. It returns the part of them that
// is within two cells of a window of an example, and of another of the levels.
func Copying(levels, examples []*tilemap.Map, sky string) (ofExamples, ofEachOther float64) {
	p := palette{sky: 0}
	own := p.windows(levels)
	theirs := newWindowIndex(p.windows(examples))
	mine := newWindowIndex(own)
	busy := 0.0
	for _, w := range own {
		if w.filled() < busyTiles {
			continue
		}
		busy++
		if theirs.has(w, -1) {
			ofExamples++
		}
		if mine.has(w, w.level) {
			ofEachOther++
		}
	}
	return ofExamples / max(busy, 1), ofEachOther / max(busy, 1)
}

func (p palette) windows(levels []*tilemap.Map) []window {
	var all []window
	for level, m := range levels {
		rows := p.tilesOf(m)
		w := m.Width()
		h := m.Height()
		columns := make([]uint16, len(rows))
		for i, t := range rows {
			columns[i%w*h+i/w] = t
		}
		for x := 0; x+windowColumns <= w; x++ {
			if one := (window{level, columns[x*h:][:windowColumns*h]}); one.filled() >= busyTiles-copySlack {
				all = append(all, one)
			}
		}
	}
	return all
}

func (w window) filled() (n int) {
	h := len(w.tiles) / windowColumns
	for i, t := range w.tiles {
		if t != 0 && i%h != h-1 {
			n++
		}
	}
	return n
}

// keys deals the cells into three hands, of which a near copy leaves one the same.
func (w window) keys() (keys [copySlack + 1]string) {
	for hand := range keys {
		key := []byte{byte(hand)}
		for i := hand; i < len(w.tiles); i += len(keys) {
			key = binary.LittleEndian.AppendUint16(key, w.tiles[i])
		}
		keys[hand] = string(key)
	}
	return keys
}

type windowIndex map[string][]window

func newWindowIndex(windows []window) windowIndex {
	index := windowIndex{}
	for _, w := range windows {
		for _, key := range w.keys() {
			index[key] = append(index[key], w)
		}
	}
	return index
}

// has reports whether the index holds a near copy of w outside one level.
func (index windowIndex) has(w window, except int) bool {
	near := func(other window) bool {
		differ := 0
		for i := 0; i < len(w.tiles) && differ <= copySlack && len(other.tiles) == len(w.tiles); i++ {
			if w.tiles[i] != other.tiles[i] {
				differ++
			}
		}
		return other.level != except && len(other.tiles) == len(w.tiles) && differ <= copySlack
	}
	keys := w.keys()
	return slices.ContainsFunc(keys[:], func(key string) bool { return slices.ContainsFunc(index[key], near) })
}

// A palette numbers tiles by name across maps.
type palette map[string]uint16

func (p palette) tilesOf(m *tilemap.Map) []uint16 {
	into := make([]uint16, len(m.Names()))
	for t, name := range m.Names() {
		if _, known := p[name]; !known {
			p[name] = uint16(len(p))
		}
		into[t] = p[name]
	}
	tiles := make([]uint16, len(m.Tiles()))
	for i, t := range m.Tiles() {
		tiles[i] = into[t]
	}
	return tiles
}

// Likeness returns [measure.Patterns.JS] of two sets of maps.
func Likeness(a, b []*tilemap.Map) float64 {
	var both [2]measure.Patterns
	for i, maps := range [][]*tilemap.Map{a, b} {
		for _, m := range maps {
			both[i].Add(m)
		}
	}
	return both[0].JS(&both[1])
}
