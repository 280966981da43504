// Package scenery finds the art of a map that came from an editor.
package scenery

import (
	"github.com/quarry-maps/quarry/internal/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/format/tiled"
	"github.com/quarry-maps/quarry/tilemap"
)

// Of returns a map's scene, or nil if it has no art, or its tiles were merged into others.
func Of(m *tilemap.Map) (*art.Scene, error) { return sceneOf(m, &art.Cutter{}, false) }

// A Catalog shows tiles one by one, and decodes their images once. The zero value is ready.
type Catalog struct{ cuts art.Cutter }

// Of is like the function [Of], but shows tiles whose layers are hidden or faint.
func (c *Catalog) Of(m *tilemap.Map) (*art.Scene, error) { return sceneOf(m, &c.cuts, true) }

// Find opens the files that hold a map's art, if it has any, and reports the first fault.
func Find(m *tilemap.Map, open format.Opener) error {
	if !hasArt(m) {
		return nil
	} else if m.Origin().Details[0].Kind == ldtk.Kind {
		return ldtk.FindArt(m, open)
	}
	return tiled.FindArt(m, open)
}

func hasArt(m *tilemap.Map) bool {
	_, err := format.PartsOf(m, "")
	return err == nil && len(m.Origin().Details) > 0
}

func sceneOf(m *tilemap.Map, cuts *art.Cutter, bare bool) (*art.Scene, error) {
	if !hasArt(m) {
		return nil, nil // such a map is drawn by its legend
	} else if m.Origin().Details[0].Kind == ldtk.Kind {
		return ldtk.Scene(m, format.OpenFile, cuts, bare)
	}
	return tiled.Scene(m, format.OpenFile, cuts, bare)
}
