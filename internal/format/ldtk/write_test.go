package ldtk_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// The editor's own files are the truth for places, neighbours, entities, references and the table of contents.
func TestAWorldThatWasReadIsWrittenAsItWas(t *testing.T) {
	for _, file := range samples(t) {
		again, original := rewritten(t, file)
		ours := decode[project](t, again)
		theirs := decode[project](t, original)
		for i := range theirs.Levels {
			for j := range theirs.Levels[i].LayerInstances {
				ours.Levels[i].LayerInstances[j].AutoLayerTiles = nil
				theirs.Levels[i].LayerInstances[j].AutoLayerTiles = nil
			}
			if !reflect.DeepEqual(ours.Levels[i], theirs.Levels[i]) {
				t.Errorf("%s: got %+v, want %+v", filepath.Base(file), ours.Levels[i], theirs.Levels[i])
			}
		}
		if !reflect.DeepEqual(ours.Toc, theirs.Toc) {
			t.Errorf("%s: the contents are %+v, want %+v", filepath.Base(file), ours.Toc, theirs.Toc)
		}
	}
}

func TestALayersColumnsFollowFromTheLevelsWidth(t *testing.T) {
	m := example(t, "layer-offset")
	for _, width := range []int{8, 5, 20} {
		lv := written(t, "out.ldtk", generated(t, m, width, 6)).Levels[0]
		l := lv.LayerInstances[0]
		if derived := (lv.PxWid - l.PxOffsetX + 15) / 16; derived != width || l.Columns != width || len(l.IntGridCsv) != 6*width {
			t.Errorf("for %d columns LDtk derives %d, and the file has %d with %d values", width, derived, l.Columns, len(l.IntGridCsv))
		}
	}
}

// The image is 64 by 16, and the level 320 by 240.
func TestTheBackgroundIsFittedAgain(t *testing.T) {
	for fit, want := range map[string]string{
		`"Cover", "bgPivotX": 0, "bgPivotY": 0`:          "[0 0] [15 15] [0 0 21.3 16]",
		`"Cover", "bgPivotX": 1, "bgPivotY": 1`:          "[0 0] [15 15] [42.7 0 21.3 16]",
		`"Contain", "bgPivotX": 0.5, "bgPivotY": 0.5`:    "[0 80] [5 5] [0 0 64 16]",
		`"CoverDirty", "bgPivotX": 0.5, "bgPivotY": 0.5`: "[0 0] [5 15] [0 0 64 16]",
		`"Unscaled", "bgPivotX": 0.5, "bgPivotY": 1`:     "[128 224] [1 1] [0 0 64 16]",
	} {
		m := example(t, "gridvania-bg", `"Cover", "bgPivotX": 0, "bgPivotY": 0`, fit)
		placed := written(t, "out.ldtk", testkit.Shifted(t, m, 20, 15, tilemap.Cell{})).Levels[0].BgPos
		if got := fmt.Sprintf("%v %v %.3g", placed.TopLeftPx, placed.Scale, placed.CropRect); got != want {
			t.Errorf("%s: got %s, want %s", fit, got, want)
		}
	}
}

func TestALevelOffTheWorldsGridGetsAWarning(t *testing.T) {
	m := example(t, "gridvania-bg")
	got := fmt.Sprint(mapfile.EditorWarnings(generated(t, m, 20, 15)))
	if !strings.Contains(got, "no multiple of the 128x96 world grid") || !strings.Contains(got, "8x6 cells") {
		t.Errorf("got %s", got)
	}
	if got := mapfile.EditorWarnings(testkit.Shifted(t, m, 16, 6, tilemap.Cell{})); got != nil {
		t.Errorf("a level that fits gets %v", got)
	}
}

func TestAGeneratedLevelHasANameOfItsOwn(t *testing.T) {
	const fields = `"fieldInstances": [{"__identifier": "Title", "__type": "String", "__value": "The hall"},
		{"__identifier": "nextLevel", "__type": "String", "__value": "Cellar"}]`
	m := testkit.Shifted(t, example(t, "gridvania-bg", `"fieldInstances": []`, fields), 8, 6, tilemap.Cell{})
	ids := map[string]bool{}
	for file, want := range map[string]string{
		"out.ldtk": "Map_0001", "map-0002.ldtk": "Map_0002", "chunk_-1_2.ldtk": "Chunk_m1_2", "7 é.ldtk": "_7_",
	} {
		lv := written(t, file, m).Levels[0]
		title := lv.FieldInstances[0]
		if lv.Identifier != want || title.Value != want || title.RealEditorValues[0].Params[0] != want || ids[lv.Iid] {
			t.Errorf("%s holds %s, with the title %v and the id %s", file, lv.Identifier, title.Value, lv.Iid)
		}
		ids[lv.Iid] = true
	}
	if got := fmt.Sprint(mapfile.FieldsToFill(m)); got != `["nextLevel" of the map]` {
		t.Errorf("the fields to fill are %s", got)
	}
}

func TestTheContentsListTheNewEntities(t *testing.T) {
	m := generated(t, example(t, "toc"), 8, 6)
	p := written(t, "out.ldtk", m, m)
	if len(p.Toc) != 1 || len(p.Toc[0].InstancesData) != 2 {
		t.Fatalf("got %+v, want a Player in each level", p.Toc)
	}
	for i, lv := range p.Levels {
		player := lv.entities()[0]
		entry := p.Toc[0].InstancesData[i]
		want := reference{LevelIid: lv.Iid, LayerIid: lv.LayerInstances[0].Iid, EntityIid: player.Iid}
		if entry.Iids != want || entry.WorldX != lv.WorldX+player.Px[0] || entry.WorldX != *player.WorldX {
			t.Errorf("got %+v for %+v", entry, player)
		}
	}
}

// The player is at 1,1 and looks at 6,4.
func TestAPointMovesWithItsEntity(t *testing.T) {
	const required = `"exportToToc": true, "fieldDefs": [{"identifier": "lookAt", "__type": "Point", "canBeNull": false}]`
	for _, tt := range []struct {
		changes       []string
		width, height int
		by            tilemap.Cell
		want          string
	}{
		{nil, 12, 9, tilemap.Cell{X: 3, Y: 2}, "map[cx:9 cy:6] [9,6]"},
		{nil, 5, 4, tilemap.Cell{}, "<nil>"},
		{[]string{`"exportToToc": true`, required}, 5, 4, tilemap.Cell{}, "map[cx:4 cy:3] [4,3]"},
	} {
		m := testkit.Shifted(t, example(t, "point-field", tt.changes...), tt.width, tt.height, tt.by)
		f := written(t, "out.ldtk", m).Levels[0].entities()[0].FieldInstances[0]
		got := fmt.Sprint(f.Value)
		for _, v := range f.RealEditorValues {
			got += fmt.Sprint(" ", v.Params)
		}
		if got != tt.want {
			t.Errorf("moved by %v on %dx%d: got %s, want %s", tt.by, tt.width, tt.height, got, tt.want)
		}
	}
}

func TestWritingStopsWhenCancelled(t *testing.T) {
	m := testkit.Shifted(t, example(t, "opaque"), 200, 200, tilemap.Cell{})
	for _, checks := range []int{1, 15, 30} {
		ctx := &cancelledAfter{Context: t.Context(), checks: checks}
		if _, err := (mapfile.EncodeOptions{}).Encode(ctx, "out.ldtk", m); !errors.Is(err, context.Canceled) {
			t.Errorf("after %d checks: got %v", checks, err)
		}
	}
}

// cancelledAfter is a context that is cancelled once it has been looked at some times.
type cancelledAfter struct {
	context.Context
	checks int
}

func (c *cancelledAfter) Err() error {
	c.checks--
	if c.checks < 0 {
		return context.Canceled
	}
	return nil
}

func TestALayerOfLargerCellsTakesTheValuesUnderItsMiddles(t *testing.T) {
	const rooms = `{"__identifier": "Rooms", "__type": "IntGrid", "__cWid": 4, "__cHei": 3, "__gridSize": 32, "layerDefUid": 5,
		"intGridCsv": [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0]}`
	m := example(t, "opaque", `"entityInstances": []}`, `"entityInstances": []}, `+rooms)
	aligned := testkit.Shifted(t, m, 8, 6, tilemap.Cell{X: 2})
	got := fmt.Sprint(written(t, "out.ldtk", aligned).Levels[0].LayerInstances[1].IntGridCsv, mapfile.EditorWarnings(aligned))
	if got != "[1 1 0 0 0 0 2 0 0 0 0 0] []" {
		t.Errorf("got %s", got)
	}
	if got := fmt.Sprint(mapfile.EditorWarnings(testkit.Shifted(t, m, 8, 6, tilemap.Cell{X: 1}))); !strings.Contains(got, `"Rooms"`) {
		t.Errorf("a level that splits the layer's cells gets %s", got)
	}
}
