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

func sceneOf(m *tilemap.Map, cuts *art.Cutter, bare bool) (*art.Scene, error) {
	if _, err := format.PartsOf(m, ""); err != nil || len(m.Origin().Details) == 0 {
		return nil, nil //nolint:nilerr // such a map is drawn by its legend
	} else if m.Origin().Details[0].Kind == ldtk.Kind {
		return ldtk.Scene(m, format.OpenFile, cuts, bare)
	}
	return tiled.Scene(m, format.OpenFile, cuts, bare)
}
