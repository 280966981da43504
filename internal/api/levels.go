package api

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// A Layout says how many levels a finite world has.
type Layout struct {
	Columns int `json:"columns"` // of levels
	Rows    int `json:"rows"`
}

// A LevelsRequest asks for a finite world. Without rules it takes walk, or platformer for a side view.
type LevelsRequest struct {
	GenerateRequest // of each level
	Layout
	Name     string // the levels are NAME_COLUMN_ROW
	Progress func(done, total int)
}

// A LevelsResult is a finite world, with its proof.
type LevelsResult struct {
	Seed  uint64       `json:"seed"`
	Proof *WorldResult `json:"proof,omitempty"`
	Notes []string     `json:"notes"` // what is left for the designer to do

	World *tilemap.World `json:"-"`
}

// Levels makes a finite world.
func Levels(ctx context.Context, r LevelsRequest) (*LevelsResult, error) {
	request, book, err := r.parse()
	if err == nil && len(r.Rules) == 0 {
		book, err = rulebook.Default(ctx, r.Model.Examples()...)
	}
	if err != nil {
		return nil, err
	}
	o := rulebook.LevelsOptions{Columns: r.Columns, Rows: r.Rows, Name: r.Name, Progress: r.Progress}
	o.DeadEnds = r.DeadEnds
	world, err := book.Levels(ctx, r.Model, request, o)
	if err != nil {
		return nil, err
	}
	result := &LevelsResult{Seed: r.Seed, World: world, Notes: notNil(worldNotes(world))}
	rule := Rule{Rule: "platformer"}
	if book.Walk != nil {
		rule = Rule{Rule: "walk", WalkSettings: WalkSettings{KeyBudget: book.Walk.Budget}}
	}
	result.Proof, err = CheckWorld(ctx, WorldRequest{World: world, Rules: Rules{rule}})
	if err != nil {
		return nil, err
	}
	// What was given up is among the notes, and casts no doubt on the proof.
	isNoted := func(w tilemap.Warning) bool { return slices.Contains(result.Notes, "warning: "+w.String()) }
	result.Proof.Warnings = slices.DeleteFunc(result.Proof.Warnings, isNoted)
	return result, nil
}

// worldNotes says what was given up, what is amiss in the editor, and which fields still lead out of the world.
func worldNotes(world *tilemap.World) []string {
	var review Review
	var notes []string
	for _, l := range world.Levels {
		for _, w := range l.Map.Origin().Warnings {
			notes = append(notes, "warning: "+w.String())
		}
		review.previous = nil
		review.Add(&Generated{Map: l.Map, Fill: mapfile.FieldsToFill(withoutLinkedWarps(l.Map, world))})
	}
	return append(notes, review.Notes()...)
}

// withoutLinkedWarps returns a level without the properties that name a level of the world, nor the others of such a teleport.
func withoutLinkedWarps(m *tilemap.Map, world *tilemap.World) *tilemap.Map {
	namesLevel := func(p tilemap.Property) bool {
		return slices.ContainsFunc(world.Levels, func(l tilemap.Level) bool { return strings.Contains(p.Value, l.Name) })
	}
	spec := m.Spec()
	spec.Objects = slices.Clone(spec.Objects)
	for i, o := range spec.Objects {
		spec.Objects[i].Properties = slices.DeleteFunc(slices.Clone(o.Properties), namesLevel)
		if slices.ContainsFunc(o.Properties, namesLevel) && marks.Values(o.Tags, "teleport") != nil {
			spec.Objects[i].Properties = nil
		}
	}
	without, _ := tilemap.New(spec) // it was a map before
	return without
}

// LevelName returns what the levels of a world's file are named after: the file, in letters and digits.
// LDtk begins a name with a capital.
func LevelName(file string) string {
	name := strings.Trim(notInName.ReplaceAllString(format.Stem(file), "_"), "_")
	if name == "" || name[0] <= '9' {
		name = "level" + name
	}
	if strings.EqualFold(filepath.Ext(file), ".ldtk") {
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

var notInName = regexp.MustCompile(`\W+`)

// CheckWorldFile returns an error unless a world of some model's maps can be written to a file.
func CheckWorldFile(file string, model *generate.Model) error {
	want := ".world"
	if model.Format() == "ldtk" {
		want = ".ldtk"
	}
	if strings.EqualFold(filepath.Ext(file), want) {
		return nil
	}
	return &tilemap.InputError{File: file, Cause: "a world of these examples cannot be written so", Mend: "end its name in " + want}
}
