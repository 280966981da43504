package web

import (
	"context"
	"errors"

	"github.com/quarry-maps/quarry/internal/rules/hand"
	"github.com/quarry-maps/quarry/internal/rules/walk"
	"github.com/quarry-maps/quarry/tilemap"
)

// A ground is a map that is ready to be walked.
type ground struct {
	Field   string            `json:"field"` // names it for the steps
	Start   tilemap.Cell      `json:"start"`
	Things  []thing           `json:"things"`
	OneWays [][2]tilemap.Cell `json:"oneWays"`
	Leaps   [][2]tilemap.Cell `json:"leaps"` // of the teleports

	Verdict *judged        `json:"verdict"` // null if the answer is unknown
	Note    string         `json:"note"`    // and why it is
	Proof   []tilemap.Cell `json:"proof"`   // the verdict's tour or path, as it is walked
}

// A stroll asks where a path has led on a ground.
type stroll struct {
	Field string
	Path  []tilemap.Cell
}

// A standing is [walk.Stroll] for the page.
type standing struct {
	Lost   bool           `json:"lost"` // the server no longer has the ground, so the page is to ask for it again
	Moves  []tilemap.Cell `json:"moves"`
	Shut   []tilemap.Cell `json:"shut"`
	Moving bool           `json:"moving"`
	Done   []bool         `json:"done"`
	Spare  int            `json:"spare"`
}

func (g *games) ground(ctx context.Context, q question) (*ground, error) {
	b, m, err := g.ask(q)
	if err != nil {
		return nil, err
	}
	book, _ := bookOf("walk") // there is such a rule
	out := &ground{Field: keyOf(q.Project, b.stamp, q.Map), Things: []thing{}}
	out.Verdict, err = b.judge(ctx, book, m, q.Map.Name)
	if errors.As(err, new(*tilemap.LimitError)) {
		out.Note = plain(err.Error())
	} else if err != nil {
		return nil, err
	}
	field, err := g.fields.get(out.Field, func() (*walk.Field, error) { return walk.NewField(ctx, m) })
	if err != nil {
		return nil, err
	}
	start, found := field.Entrance()
	if !found {
		return nil, bad("make some tiles open in Set up", "the map has no cell to stand in")
	}
	out.Start = start
	if v := out.Verdict; v != nil {
		out.Proof = field.Standing(v.Path)
		if v.Tour != nil {
			out.Proof = field.Standing(v.Tour)
		}
	}
	if len(out.Proof) > 0 {
		out.Start = out.Proof[0]
	}
	for _, mark := range field.Things() {
		t := thing{mark.Tag, mark.Value, mark.Cells}
		if mark.Tag == tilemap.Goal || mark.Tag == tilemap.Exit {
			mark.Value = ""
			t = thing{hand.End, "the " + mark.String(), mark.Cells}
		}
		out.Things = append(out.Things, t)
	}
	out.OneWays, out.Leaps = field.OneWays()
	return out, nil
}

func (g *games) stroll(_ context.Context, q stroll) (standing, error) {
	field, kept := g.fields.find(q.Field)
	if !kept {
		return standing{Lost: true}, nil
	}
	now, err := field.Stroll(q.Path)
	if err != nil {
		return standing{}, err
	}
	return standing{Moves: now.Moves, Shut: now.Shut, Moving: now.Moving, Done: now.Done, Spare: now.Spare}, nil
}
