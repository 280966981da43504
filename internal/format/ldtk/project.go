// Package ldtk reads the levels of LDtk projects, and writes levels into a copy of one.
//
// A tile is a cell of all the IntGrid and Tiles layers together. Auto-layers are not
// learned: their rules are run again on each level that is written.
package ldtk

import (
	"bytes"
	"encoding/json"
	"image"
	"slices"

	"github.com/quarry-maps/quarry/internal/format"
)

// The kinds of a level's two details.
const (
	Kind      = "ldtk"
	levelKind = "ldtk level"
)

// worldKey is the field that a level's detail adds, for the place of its world. It is not written.
const worldKey = "quarryWorld"

// gridKey is the field that a level's detail adds for the size of the map's cells, where that is not
// the size of its first layer's. It is not written.
const gridKey = "quarryGrid"

// These types hold just the fields that are read. All others are carried as they came.

type project struct {
	JSONVersion, IID string
	Defs             definitions
	world            // a project with one world keeps it here
	Worlds           []world
}

type world struct {
	WorldLayout string
	Levels      []json.RawMessage
}

type level struct {
	Identifier, ExternalRelPath string
	Background                  string `json:"__bgColor"`
	PxWid, PxHei                int
	ChosenGrid                  int `json:"quarryGrid"`
	FieldInstances              json.RawMessage
	LayerInstances              []layer // the highest first
}

type layer struct {
	Name       string  `json:"__identifier"`
	Type       string  `json:"__type"`
	Width      int     `json:"__cWid"`
	Height     int     `json:"__cHei"`
	GridSize   int     `json:"__gridSize"`
	Opacity    float64 `json:"__opacity"`
	OffsetX    int     `json:"__pxTotalOffsetX"`
	OffsetY    int     `json:"__pxTotalOffsetY"`
	TilesetUID int     `json:"__tilesetDefUid"`

	LayerDefUID, Seed         int
	PxOffsetX, PxOffsetY      int // the part of the offset that is this level's own
	Visible                   bool
	OptionalRules, IntGridCsv []int
	GridTiles, AutoLayerTiles []tile
	EntityInstances           []entity
}

func (l *layer) learned() bool { return l.Type == "IntGrid" || l.Type == "Tiles" }

type tile struct {
	Px    [2]int  `json:"px"`
	Src   [2]int  `json:"src"`
	Flips uint8   `json:"f"`
	ID    int     `json:"t"`
	D     []int   `json:"d"` // the rule, if any, and the cell
	Alpha float64 `json:"a"`
}

type entity struct {
	Name          string     `json:"__identifier"`
	Tags          []string   `json:"__tags"`
	Pivot         [2]float64 `json:"__pivot"`
	Px            [2]int
	Width, Height int
	IID           string
	Fields        []fieldValue `json:"fieldInstances"`
}

// A fieldValue is one of an entity's fields.
type fieldValue struct {
	Name  string          `json:"__identifier"`
	Type  string          `json:"__type"`
	Value json.RawMessage `json:"__value"`
}

func (e *entity) role() string { return format.Role(append([]string{e.Name}, e.Tags...)...) }

// cell returns where an entity's middle is.
func (e *entity) cell(gridSize int) image.Point {
	middle := func(axis, size int) int { return (e.Px[axis] + int(float64(size)*(.5-e.Pivot[axis]))) / gridSize }
	return image.Pt(middle(0, e.Width), middle(1, e.Height))
}

// grid returns the layer whose cells are the map's: the first IntGrid, or else the first of Tiles.
// If a size was chosen, only the layers of that size count.
func (l *level) grid() *layer {
	for _, kind := range []string{"IntGrid", "Tiles"} {
		i := slices.IndexFunc(l.LayerInstances, func(one layer) bool {
			return one.Type == kind && (l.ChosenGrid == 0 || one.GridSize == l.ChosenGrid)
		})
		if i >= 0 {
			return &l.LayerInstances[i]
		}
	}
	return nil
}

// An object is any JSON object, with its numbers as they were written.
type object = map[string]any

func decodeObject(text []byte) object {
	var o object
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&o) != nil || o == nil {
		return object{}
	}
	return o
}

// objects returns the members of an array, with an empty one for any that is no object.
func objects(array any) (list []object) {
	members, _ := array.([]any)
	for _, member := range members {
		o, is := member.(object)
		if !is {
			o = object{}
		}
		list = append(list, o)
	}
	return list
}

func encode(v any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // it all came from JSON
	return out.Bytes()
}
