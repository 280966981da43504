package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/playable"
	"github.com/quarry-maps/quarry/tilemap"
)

// town returns a Tiled map of 200x200 cells, with four layers, some 2,000 distinct tiles and 400 objects.
func town() []byte {
	const side = 200
	var text strings.Builder
	fmt.Fprintf(&text, `<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="64"><image source="art.png"/></tileset>`, side)
	for _, layer := range []struct {
		name         string
		every, tiles int
	}{{"Ground", 1, 41}, {"Plants", 3, 29}, {"Roofs", 7, 5}, {"Collision", 11, 1}} {
		fmt.Fprintf(&text, `<layer name=%q><data encoding="csv">`, layer.name)
		for i := range side * side {
			gid := 0
			if i%layer.every == 0 {
				gid = 1 + i%layer.tiles
			}
			fmt.Fprintf(&text, "%d,", gid)
		}
		text.WriteString("</data></layer>")
	}
	text.WriteString(`<objectgroup name="Things">`)
	for i := range 400 {
		class := []string{"warp", "sign", "crate", "crate"}[i%4]
		fmt.Fprintf(&text, `<object type=%q x="%d" y="%d" width="32" height="32"/>`, class, i%20*160, i/20*160)
	}
	text.WriteString("</objectgroup></map>")
	return []byte(text.String())
}

func BenchmarkReadAndJudgeATiledMap(b *testing.B) {
	const legend = `{"version": 2, "tiles": {"Collision/*": ["solid"]}, "objects": {"warp": ["exit"], "crate": ["solid"]}}`
	o := mapfile.Options{
		Legend: testkit.Must(tilemap.ParseLegend("", []byte(legend)))(b),
		Open:   func(string) ([]byte, error) { return nil, nil }, // no art is needed
	}
	data := town()
	rule := playable.Walk(playable.WalkOptions{})
	for b.Loop() {
		m := testkit.Must(o.ParseContext(b.Context(), "town.tmx", data))(b)
		if !testkit.Must(rule(b.Context(), m))(b).Playable {
			b.Fatal("the exits are not joined")
		}
	}
}
