// Package scenery finds the art of a map that came from an editor.
package scenery

import (
	"context"

	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/format/tiled"
	"github.com/quarry-maps/quarry/tilemap"
)

// Of returns a map's scene, with its objects. It is nil if the map has no art, or if its tiles were merged
// into others. Such a map is drawn by its legend.
func Of(m *tilemap.Map) (*art.Scene, error) { return Whole(context.Background(), m, nil) }

// Whole is like [Of], but can be cancelled. It reads the art with open, or from the disk if that is nil.
func Whole(ctx context.Context, m *tilemap.Map, open format.Opener) (*art.Scene, error) {
	return (&Catalog{Open: open}).scene(ctx, m, art.Whole)
}

// A Catalog shows tiles one by one, and decodes their images once. The zero value is ready.
type Catalog struct {
	Open format.Opener // nil for the file system
	Bare bool          // shows tiles whose layers are hidden or faint
	cuts art.Cutter
}

// Of is like the function [Of], but leaves out objects and backdrops.
func (c *Catalog) Of(m *tilemap.Map) (*art.Scene, error) {
	view := art.Tiles
	if c.Bare {
		view = art.Bare
	}
	return c.scene(context.Background(), m, view)
}

// Whole is like the function [Whole]. Scenes of one catalog share their images.
func (c *Catalog) Whole(ctx context.Context, m *tilemap.Map) (*art.Scene, error) {
	return c.scene(ctx, m, art.Whole)
}

func (c *Catalog) scene(ctx context.Context, m *tilemap.Map, view art.View) (*art.Scene, error) {
	open := c.Open
	if open == nil {
		open = format.OpenFile
	}
	switch editorOf(m) {
	case ldtk.Kind:
		return ldtk.Scene(ctx, m, open, &c.cuts, view)
	case tiled.Kind:
		return tiled.Scene(ctx, m, open, &c.cuts, view)
	}
	return nil, nil
}

// Find opens the files that hold a map's art, if it has any, and reports the first fault.
func Find(m *tilemap.Map, open format.Opener) error {
	switch editorOf(m) {
	case ldtk.Kind:
		return ldtk.FindArt(m, open)
	case tiled.Kind:
		return tiled.FindArt(m, open)
	}
	return nil
}

// editorOf returns the kind of a map's details, or "" if its tiles have no art.
func editorOf(m *tilemap.Map) string {
	if _, err := format.PartsOf(m, ""); err != nil {
		return ""
	}
	return detail.First(m.Origin().Details).Kind
}
