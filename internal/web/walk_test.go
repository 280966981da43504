package web

import (
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestAWalkBeginsAtTheStart(t *testing.T) {
	const legend = `{"version": 2, "tiles": {"#": ["solid"], ".": [], "S": ["start"], "G": ["goal"]}}`
	for rows, want := range map[string]tilemap.Cell{
		"#....\n..S.G\n": {X: 2, Y: 1},
		"#....\n..S..\n": {X: 2, Y: 1},
		"#....\n.....\n": {X: 1, Y: 0},
	} {
		s, _ := serve(t, map[string]string{"a.txt": rows, "legend.json": legend})
		p := project{Set: ownID}
		o := testkit.Must(s.open(t.Context(), opening{project: p}))(t)
		p.Names = o.Names
		g := &games{Server: s}
		q := groundQuestion{question: question{Project: p, Map: o.Examples[0]}}
		if got := testkit.Must(g.ground(t.Context(), q))(t).Start; got != want {
			t.Errorf("the walk begins at %v, want %v, in\n%s", got, want, rows)
		}
	}
}
