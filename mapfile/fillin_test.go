package mapfile_test

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestEveryLineOfAScriptIsListedToFillIn(t *testing.T) {
	event := tilemap.Object{ID: "1", Class: "event", Properties: []tilemap.Property{
		{Name: "do1", Value: "freeze"}, {Name: "do2", Value: "spawn guard,22,9"}, {Name: "do3"},
		{Name: "when", Value: "not has_met guard"}, {Name: "sprite1", Value: "old_man"}, {Name: "text", Value: "Halt, stranger"},
	}}
	m := testkit.WithObjects(t, testkit.Open(t, tilemap.Square4, 2, 2), event)
	const want = `"do1" of event; "do2" of event; "when" of event`
	if got := strings.Join(mapfile.FieldsToFill(m), "; "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
