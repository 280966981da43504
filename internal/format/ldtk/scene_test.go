package ldtk_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/draw/scenery"
	"github.com/quarry-maps/quarry/tilemap"
)

// The player's box is 16 by 16, and moves to 32,16. Its art is 32 by 8, with the pivot at the middle of its foot.
func TestAnEntitysArtIsFittedAsItsKindSays(t *testing.T) {
	for mode, want := range map[string]string{
		"Stretch":           "(0,0)-(32,8) at (32,16)-(48,32)",
		"FitInside":         "(0,0)-(32,8) at (32,28)-(48,32)",
		"Cover":             "(12,0)-(20,8) at (32,16)-(48,32)",
		"FullSizeCropped":   "(8,0)-(24,8) at (32,24)-(48,32)",
		"FullSizeUncropped": "(0,0)-(32,8) at (24,24)-(56,32)",
		"Repeat":            "(0,0)-(16,8) at (32,16)-(48,24), (0,0)-(16,8) at (32,24)-(48,32)",
	} {
		m := example(t, "toc",
			`"exportToToc": true`, fmt.Sprintf(`"tileRenderMode": %q, "tileOpacity": 1, "pivotX": 0.5, "pivotY": 1`, mode),
			`"__pivot": [0, 0]`, `"__pivot": [0.5, 1], "__tile": {"tilesetUid": 9, "x": 16, "y": 0, "w": 32, "h": 8}`,
			`"px": [16, 16]`, `"px": [24, 32]`)
		scene := testkit.Must(scenery.Of(testkit.Shifted(t, m, 9, 6, tilemap.Cell{X: 1})))(t)
		var got []string
		for _, sprite := range scene.Layers[len(scene.Layers)-1].Loose {
			got = append(got, fmt.Sprint(sprite.Image.Bounds(), " at ", sprite.At))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %s, want %s", mode, got, want)
		}
	}
}
