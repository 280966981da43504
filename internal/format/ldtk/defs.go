package ldtk

import "slices"

// definitions are what a project says about all its levels. Only the fields that are read are listed.
type definitions struct {
	Layers      []layerDef
	Tilesets    []tileset
	Entities    []entityDef
	LevelFields []fieldDef
}

type layerDef struct {
	UID                    int
	IntGridValues          []intValue
	TilePivotX, TilePivotY float64

	AutoRuleGroups                 []ruleGroup
	AutoSourceLayerDefUID          *int
	AutoTilesKilledByOtherLayerUID *int
	BiomeFieldUID                  *int
}

type intValue struct {
	Value, GroupUID   int
	Identifier, Color string
}

type tileset struct {
	UID                            int
	Identifier, RelPath            string
	Columns                        int `json:"__cWid"`
	TileGridSize, Spacing, Padding int
	EnumTags                       []struct {
		EnumValueID string
		TileIDs     []int
	}
	CachedPixelData struct {
		OpaqueTiles string // a 0 or a 1 for each tile
	}
}

// source returns where a tile is in the image.
func (t *tileset) source(id int) [2]int {
	columns := max(1, t.Columns)
	pitch := t.TileGridSize + t.Spacing
	return [2]int{t.Padding + id%columns*pitch, t.Padding + id/columns*pitch}
}

func (t *tileset) isOpaque(id int) bool {
	flags := t.CachedPixelData.OpaqueTiles
	return id >= 0 && id < len(flags) && flags[id] == '1'
}

type entityDef struct {
	UID            int
	Identifier     string
	Tags           []string
	ExportToToc    bool
	Width, Height  int
	PivotX, PivotY float64
	FieldDefs      []fieldDef

	Color, RenderMode, TileRenderMode string
	Hollow                            bool
	FillOpacity, LineOpacity          float64
	TileOpacity                       float64
	TileRect                          *tileRect
	NineSliceBorders                  []int // top, right, bottom, left
}

type fieldDef struct {
	UID                    int
	Identifier             string
	Type                   string `json:"__type"`
	CanBeNull, ExportToToc bool
	DefaultOverride        *struct{ Params []any }
}

// A tileRect is a part of a tileset's image.
type tileRect struct {
	TilesetUID int `json:"tilesetUid"`
	X          int `json:"x"`
	Y          int `json:"y"`
	W          int `json:"w"`
	H          int `json:"h"`
}

// find returns the first item that passes a test, or nil.
func find[T any](items []T, test func(T) bool) *T {
	if i := slices.IndexFunc(items, test); i >= 0 {
		return &items[i]
	}
	return nil
}

func (p *project) tileset(uid int) *tileset {
	return find(p.Defs.Tilesets, func(t tileset) bool { return t.UID == uid })
}

// layerDef returns a layer's definition, or an empty one if the project has none.
func (p *project) layerDef(uid int) layerDef {
	if def := find(p.Defs.Layers, func(d layerDef) bool { return d.UID == uid }); def != nil {
		return *def
	}
	return layerDef{}
}
