package format_test

import (
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestFieldsThatNameAMapOrAScript(t *testing.T) {
	for field, want := range map[string]bool{
		"dest_map=011-4": true, "dest_x=73": true, "level=forest-2": true, "to=main": true, "NextLevel=2": true,
		"north=cotton_town": true, "act1=teleport town.tmx,21,39": true, "onTouch=traps/pit.lua": true, "cutscene=welcome": true,

		"level=3": false, "north=true": false, "script=": false, "description=A sign": false, "map_type=route": false,
		"music=cave.ogg": false, "minimap=cave.png": false, "speed=1.5": false,
	} {
		name, value, _ := strings.Cut(field, "=")
		if got := format.NamesMapOrScript(tilemap.Property{Name: name, Value: value}); got != want {
			t.Errorf("%s: got %t, want %t", field, got, want)
		}
	}
}
