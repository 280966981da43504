package tiled

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// A worldEntry is one map of a .world file. Its numbers are pixels.
type worldEntry struct {
	FileName string `json:"fileName"`
	X        int    `json:"x"`
	Y        int    `json:"y"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
}

// EncodeWorld returns a .world file, and saves each of its maps beside it.
func EncodeWorld(ctx context.Context, to format.Target, levels []tilemap.Level) ([]byte, error) {
	if to.Save == nil {
		return nil, format.Fail(to.File, 0, "give a function that saves them", "a .world file needs its maps in files of their own")
	}
	entries, err := worldEntries(to, levels)
	if err != nil {
		return nil, err
	}
	for i, level := range levels {
		own := to
		own.File = filepath.Join(filepath.Dir(to.File), entries[i].FileName)
		data, err := Encode(ctx, own, level.Map)
		if err != nil {
			return nil, err
		}
		if err := to.Save(own.File, data); err != nil {
			return nil, err
		}
	}
	data, err := json.MarshalIndent(map[string]any{"type": "world", "onlyShowAdjacentMaps": false, "maps": entries}, "", "    ")
	return append(data, '\n'), err
}

// worldEntries names and places each level. Those without a place go in a row to the right of the others.
func worldEntries(to format.Target, levels []tilemap.Level) ([]worldEntry, error) {
	entries := make([]worldEntry, len(levels))
	taken := map[string]bool{}
	right, gap := 0, 0
	for i, level := range levels {
		name := cmp.Or(level.Name, fmt.Sprintf("map-%04d", i+1))
		if strings.ContainsAny(name, `/\:`) || taken[strings.ToLower(name)] {
			return nil, format.Fail(to.File, 0, "give each level a name of its own, without slashes", "no file can be named after %q", name)
		}
		taken[strings.ToLower(name)] = true
		if level.Placed && level.Depth != 0 {
			return nil, format.Fail(to.File, 0, "write a world for each depth", "%q has a depth, which Tiled's worlds cannot hold", name)
		}
		w, err := newWriter(format.Target{File: to.File, Open: to.Open}, level.Map)
		if err != nil {
			return nil, err
		}
		entries[i] = w.entryAt(level.At)
		entries[i].FileName = name + ".tmx"
		if level.Map.Origin().Format == "tmj" {
			entries[i].FileName = name + ".tmj"
		}
		gap = max(gap, 2*w.geometry.Cell.X)
		if level.Placed {
			right = max(right, entries[i].X+entries[i].Width)
		}
	}
	for i, level := range levels {
		if !level.Placed {
			entries[i].X = right + gap
			entries[i].Y = 0
			right += gap + entries[i].Width
		}
	}
	return entries, nil
}

// entryAt returns the size of the map, and the place at which its first cell is some cell of the world.
func (w *writer) entryAt(at tilemap.Cell) worldEntry {
	g := w.geometry
	g.Skew = image.Point{}
	size := (&art.Scene{Geometry: g}).Bounds(w.Width(), w.Height()).Size()
	cell := image.Point(at).Sub(w.origin)
	twoCells := g.Box(tilemap.Cell{X: 2, Y: 2}).Min.Sub(g.Box(tilemap.Cell{}).Min)
	corner := image.Pt(cell.X*twoCells.X/2, cell.Y*twoCells.Y/2)
	if g.Isometric {
		if isInfinite(w.root) && w.wasRead {
			g.Rows = whole(w.root, "height")
		}
		corner = image.Pt((cell.X-cell.Y-g.Rows)*g.Cell.X/2, (cell.X+cell.Y)*g.Cell.Y/2)
	}
	return worldEntry{X: corner.X, Y: corner.Y, Width: size.X, Height: size.Y}
}
