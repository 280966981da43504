package web

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/draw/meaning"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/marks"
	"github.com/quarry-maps/quarry/tilemap"
)

// An opening asks for a project to be opened. It may say what the page has already.
type opening struct {
	project
	Look    string // of the atlas that the page holds
	HasRule bool   // the page needs no default rule, for which an example has to be judged
}

// meanings lists some tiles, with what each means.
type meanings struct {
	Names []string      `json:"names"`
	Tags  [][]string    `json:"tags"`
	Kinds []meaning.Set `json:"kinds"` // bit i stands for the sign i
}

func (b *bench) meaningsOf(names []string) meanings {
	all := meanings{Names: names}
	for _, name := range names {
		tags, _ := b.spec.Legend.Tags(name)
		all.Tags = append(all.Tags, orEmpty(tags))
		all.Kinds = append(all.Kinds, meaning.OfTags(marks.TileTags(b.spec.Legend, name)))
	}
	return all
}

// An opened is what the page needs in order to show a project.
type opened struct {
	meanings
	Signs  []meaning.Sign  `json:"signs"`
	Legend *tilemap.Legend `json:"legend"` // with the project's changes, and without what the maps' own files say

	Grid    tilemap.Grid `json:"grid"`
	Side    bool         `json:"side"`
	Rule    string       `json:"rule"`
	HasArt  bool         `json:"hasArt"`
	Format  string       `json:"format"`
	Notes   []string     `json:"notes"`
	Art     []string     `json:"art"`     // files that can be exported, without which the maps have no art
	SavesTo string       `json:"savesTo"` // the file that the legend is saved in, if any

	Stamp    string   `json:"stamp"`
	Examples []grid   `json:"examples"`
	LeftOut  []string `json:"leftOut"`

	Look       string        `json:"look"` // changes with the atlas
	Atlas      *render.Atlas `json:"atlas"`
	Image      []byte        `json:"image"` // left out if the page has it
	Background string        `json:"background"`
}

func (s *Server) open(ctx context.Context, in opening) (*opened, error) {
	b, err := s.bench(in.project)
	if err != nil {
		return nil, err
	}
	b.learnNames(b.common.Names) // some may have been painted in the editor since
	o := &opened{
		meanings: b.meaningsOf(b.spec.Names),
		Signs:    meaning.Signs(),
		Legend:   cmp.Or(b.reader.Legend, tilemap.NewLegend(nil)),
		Grid:     b.spec.Grid,
		Side:     markov.SeenFromSide(b.maps),
		HasArt:   b.spec.Origin.Details != nil,
		Format:   b.spec.Origin.Format,
		Notes:    b.allNotes(),
		Art:      orEmpty(b.art),
		Stamp:    b.stamp,
		LeftOut:  []string{},
	}
	if b.Set == ownID {
		o.SavesTo = s.LegendFile
	}
	if !in.HasRule {
		o.Rule = b.defaultRule(ctx)
	}
	for i, m := range b.maps {
		g, _ := b.gridOf(m) // every name has just been listed
		if b.Examples == nil {
			g.Name = b.chosen[i].name
		}
		o.Examples = append(o.Examples, g)
	}
	for _, f := range b.files {
		if !b.learnsFrom(f) {
			o.LeftOut = append(o.LeftOut, f.name)
		}
	}
	look, err := s.lookOf(b, o.Side)
	if err != nil {
		return nil, err
	}
	o.Look = look.key
	o.Atlas = look.atlas
	o.Background = look.background
	if in.Look != look.key {
		o.Image = look.image
	}
	return o, ctx.Err()
}

// allNotes returns what was assumed, doubted or left out in reading the examples.
func (b *bench) allNotes() []string {
	notes := slices.Concat(b.notes, b.spec.Origin.Assumed)
	for _, warning := range slices.Concat(b.doubts, b.unusedKeys) {
		if strings.HasPrefix(warning.Mend, `add "`) { // a line for the legend's file
			warning.Mend = "say what it is in Set up"
		}
		warning.File = warning.File[strings.LastIndexAny(warning.File, `/\#`)+1:]
		notes = append(notes, plain(warning.String()))
	}
	for _, m := range b.maps {
		if m.Origin().Lost != nil {
			notes = append(notes, "not carried over: "+m.Origin().Lost[0])
		}
	}
	return orEmpty(notes)
}
