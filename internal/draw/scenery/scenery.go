// Package scenery finds the art of a map that came from an editor.
package scenery

import (
	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/format/tiled"
	"github.com/quarry-maps/quarry/tilemap"
)

// Of returns a map's scene, or nil if it has no art, or its tiles were merged into others.
func Of(m *tilemap.Map) (*art.Scene, error) { return (&Catalog{}).Of(m) }

// A Catalog shows tiles one by one, and decodes their images once. The zero value is ready.
type Catalog struct {
	Open format.Opener // nil for the file system
	Bare bool          // shows tiles whose layers are hidden or faint
	cuts art.Cutter
}

// Of is like the function [Of].
func (c *Catalog) Of(m *tilemap.Map) (*art.Scene, error) {
	open := c.Open
	if open == nil {
		open = format.OpenFile
	}
	if !hasArt(m) {
		return nil, nil // such a map is drawn by its legend
	} else if detail.First(m.Origin().Details).Kind == ldtk.Kind {
		return ldtk.Scene(m, open, &c.cuts, c.Bare)
	}
	return tiled.Scene(m, open, &c.cuts, c.Bare)
}

// Find opens the files that hold a map's art, if it has any, and reports the first fault.
func Find(m *tilemap.Map, open format.Opener) error {
	if !hasArt(m) {
		return nil
	} else if detail.First(m.Origin().Details).Kind == ldtk.Kind {
		return ldtk.FindArt(m, open)
	}
	return tiled.FindArt(m, open)
}

func hasArt(m *tilemap.Map) bool {
	_, err := format.PartsOf(m, "")
	return err == nil && m.Origin().Details != nil
}
