package api

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/detail"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/internal/valid"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// Sides say how a map grows.
type Sides struct {
	Left    int `json:"left,omitempty"`    // how many columns are added there
	Top     int `json:"top,omitempty"`     // how many rows
	Right   int `json:"right,omitempty"`   // how many columns
	Bottom  int `json:"bottom,omitempty"`  // how many rows
	Overlap int `json:"overlap,omitempty"` // how many of the map's own may be drawn again on those sides, to open its border
}

// A GrowRequest asks for a map to be extended. It takes no size, pins, mask or wrap.
type GrowRequest struct {
	GenerateRequest
	Sides
	Map *tilemap.Map
}

// A Grown is a map that has been extended.
type Grown struct {
	Seed  uint64       `json:"seed"`
	At    tilemap.Cell `json:"at"`    // where the old map's top left cell now is
	Notes []string     `json:"notes"` // what is left for the designer to do

	Map *tilemap.Map `json:"-"`
}

// Grow extends a map, and keeps every cell and object of it.
func Grow(ctx context.Context, r GrowRequest) (*Grown, error) {
	if err := valid.Maps(r.Map); err != nil {
		return nil, err
	}
	if err := r.checkOldMap(ctx); err != nil {
		return nil, err
	}
	request := r.GenerateRequest
	request.Grow = &generate.Growth{Map: r.Map, Left: r.Left, Top: r.Top, Right: r.Right, Bottom: r.Bottom, Overlap: r.Overlap}
	batch, err := Generate(ctx, request)
	if err != nil {
		return nil, err
	}
	m, err := batch.Generator.Map(ctx, 0)
	if err != nil {
		return nil, err
	}
	return &Grown{Seed: r.Seed, At: tilemap.Cell{X: r.Left, Y: r.Top}, Notes: notNil(r.notes(m)), Map: m}, nil
}

// checkOldMap refuses a map that fails the rules already, since its cells are not to change.
func (r GrowRequest) checkOldMap(ctx context.Context) error {
	book, err := r.Rules.Book(Generating)
	if err != nil {
		return err
	}
	j, err := book.ForExamples().Judge(ctx, r.Map)
	if err != nil || j.Playable {
		return err
	}
	return &tilemap.InputError{
		File:  r.Map.Origin().File,
		Cause: "it fails the rule before it grows: " + j.Problems[0].Cause,
		Mend:  "mend that first, or leave the rule out",
	}
}

func (r GrowRequest) notes(grown *tilemap.Map) (notes []string) {
	for _, w := range slices.Concat(grown.Origin().Warnings[len(r.Map.Origin().Warnings):], mapfile.EditorWarnings(grown)) {
		notes = append(notes, "warning: "+w.String())
	}
	if r.Left+r.Top > 0 && marks.Find(r.Map, "teleport") != nil {
		const moved = "the old cells have moved by %d,%d, and a teleport that names one by its numbers, here or on another map, has not"
		notes = append(notes, fmt.Sprintf(moved, r.Left, r.Top))
	}
	if r.keepsAPlatformersGoal() {
		notes = append(notes, "the goal stays where it was, so the level may end before the new ground; the player can get there, if you move it")
	}
	if inland := r.inlandExits(); inland != nil {
		notes = append(notes, "these were on the border, and now lie inside the map: "+words.Some(inland, 4, ", "))
	}
	if fields := r.fieldsOfNewObjects(grown); fields != nil {
		notes = append(notes, "fill in by hand on the new objects: "+words.Some(fields, 2*mostListed, ", "))
	}
	return notes
}

func (r GrowRequest) keepsAPlatformersGoal() bool {
	book, err := r.Rules.Book(Generating)
	return err == nil && book.Platformer != nil && r.Map.Find(tilemap.Goal) != nil
}

// inlandExits names the exits that lay on a side that has grown.
func (r GrowRequest) inlandExits() (names []string) {
	onGrownSide := func(c tilemap.Cell) bool {
		return r.Left > 0 && c.X == 0 || r.Top > 0 && c.Y == 0 ||
			r.Right > 0 && c.X == r.Map.Width()-1 || r.Bottom > 0 && c.Y == r.Map.Height()-1
	}
	for _, k := range marks.Find(r.Map, tilemap.Exit) {
		if k.Object != nil && slices.ContainsFunc(k.Cells, onGrownSide) {
			k.Cells = []tilemap.Cell{{X: k.Cells[0].X + r.Left, Y: k.Cells[0].Y + r.Top}}
			names = append(names, "the "+k.String())
		}
	}
	return names
}

func (r GrowRequest) fieldsOfNewObjects(grown *tilemap.Map) []string {
	spec := grown.Spec()
	spec.Origin = tilemap.Origin{} // the map's own properties are as they were
	spec.Objects = slices.Clone(spec.Objects)
	for i, o := range spec.Objects {
		if !strings.HasPrefix(o.ID, detail.NewID) {
			spec.Objects[i].Properties = nil
		}
	}
	added, _ := tilemap.New(spec) // it was a map before
	return mapfile.FieldsToFill(added)
}
