package film

import (
	"fmt"
	"slices"

	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// Panel returns a map with its art and, if it was judged, its verdict on top.
func Panel(m *tilemap.Map, title string, side bool, j *rulebook.Judgement) (p render.Panel, err error) {
	p = render.Panel{Map: m, Title: title, Side: side}
	if p.Scene, err = scenery.Of(m); j == nil {
		return p, err
	}
	v := j.Verdict
	v.Problems = slices.DeleteFunc(slices.Clone(v.Problems), func(p tilemap.Problem) bool { return p.Steer })
	if p.Title += ": " + j.Headline(); j.Chase == nil {
		v.Playable = len(v.Problems) == 0
		if j.Platformer != nil {
			return withRun(p, v, j.Platformer), err
		}
		return p.WithProof(v), err
	}
	if j.Chase.Capture {
		p.Title += fmt.Sprintf(", %d turns", j.Chase.Figure)
	}
	p.Overlay = func(picture *render.Picture, l render.Layout) { heat(picture, l, m.Width(), j.Chase) }
	return p, err
}
