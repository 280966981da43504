package web

import (
	"context"
	"errors"
	"slices"

	"github.com/quarry-maps/quarry/internal/rules/hand"
	"github.com/quarry-maps/quarry/internal/rules/walk"
	"github.com/quarry-maps/quarry/tilemap"
)

// A groundQuestion asks for a map to walk, or for all the examples as one world.
type groundQuestion struct {
	question
	World bool
	Level int // the example to begin in
}

// A ground is ready to be walked. The maps of a world lie one below another, and its cells count on through them.
type ground struct {
	Field   string            `json:"field"` // names it for the steps
	Tops    []int             `json:"tops"`  // the first row of each map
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

func (g *games) ground(ctx context.Context, q groundQuestion) (*ground, error) {
	b, m, err := g.ask(q.question)
	if err != nil {
		return nil, err
	}
	var field *walk.Field
	var verdict *judged
	if q.World {
		field, verdict, err = b.walkWorld(ctx)
	} else {
		field, verdict, err = b.walkMap(ctx, m, b.onMapOrFile(q.Map))
	}
	out := &ground{Field: keyOf(q, b.stamp), Verdict: verdict}
	if field != nil && errors.As(err, new(*tilemap.LimitError)) {
		out.Note = plain(err.Error())
	} else if err != nil {
		return nil, err
	}
	g.fields.put(out.Field, field)
	return out, out.lay(field, q.Level)
}

// walkMap returns the field of a map and its verdict. It may return the field together with an error.
func (b *bench) walkMap(ctx context.Context, m *tilemap.Map, onMap []string) (*walk.Field, *judged, error) {
	field, err := walk.NewField(ctx, m)
	if err != nil {
		return nil, nil, err
	}
	book, _ := bookOf("walk") // there is such a rule
	verdict, err := b.judge(ctx, book, m, onMap)
	return field, verdict, err
}

// lay fills in what a field holds. The walk begins where the proof does, if that is in the given level and has
// a goal or an exit to lead to. Any other proof only crosses the map, and need not pass its start.
func (out *ground) lay(field *walk.Field, level int) error {
	out.Tops = field.Tops()
	level = min(max(level, 0), len(out.Tops)-1)
	start, found := field.Entrance(level)
	if !found {
		return bad("make some tiles open in Set up", "the map has no cell to stand in")
	}
	out.Start = start
	if v := out.Verdict; v != nil && v.Tour != nil {
		out.Proof = field.Standing(v.Tour)
	} else if v != nil {
		out.Proof = field.Standing(v.Path)
	}
	if len(out.Proof) > 0 && slices.ContainsFunc(field.Things(), isEnd) {
		if first, _ := field.Locate(out.Proof[0]); first == level {
			out.Start = out.Proof[0]
		}
	}
	out.Things = []thing{}
	for _, t := range field.Things() {
		if isEnd(t) {
			out.Things = append(out.Things, thing{hand.End, "the " + t.Words, t.Cells})
		} else {
			out.Things = append(out.Things, thing{t.Tag, t.Value, t.Cells})
		}
	}
	out.OneWays, out.Leaps = field.OneWays()
	return nil
}

func isEnd(t walk.Thing) bool { return t.Tag == tilemap.Goal || t.Tag == tilemap.Exit }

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
