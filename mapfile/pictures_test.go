package mapfile_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/stack"
	"github.com/quarry-maps/quarry/tilemap"
)

// objectsAndPicture has tile objects that are flipped, stretched, turned, hidden and overlapping, and a picture under them.
const objectsAndPicture = `<imagelayer name="Sky" offsetx="3" offsety="2"><image source="art/a+b.png"/></imagelayer>
<objectgroup name="Props" offsetx="1">
<object gid="2147483650" x="16" y="20" width="8" height="8"/><object gid="3" x="12" y="16" width="8" height="8"/>
<object gid="4" x="8" y="8" width="8" height="8" rotation="90"/><object gid="1" x="16" y="16" width="8" height="8" visible="0"/>
<object gid="1" x="12" y="12" width="16" height="8"/></objectgroup>`

func TestOurPictureIsTileds(t *testing.T) {
	for _, layout := range []string{`"orthogonal"`, `"isometric"`, `"staggered" staggeraxis="x" staggerindex="even"`} {
		file := sampleFile(t, `"orthogonal"`, layout, "</map>", objectsAndPicture+"</map>",
			`backgroundcolor="#102030"`, "", "25,0", "0,0", "Player Start", "", `"exit"`, `"x"`)
		want := rasterize(t, file, "--hide-layer", "Things")
		got := painted(t, mustRead(t, file))
		if n := differing(got, cropped{want, got.Bounds()}); n > 0 {
			t.Errorf("%s: %d pixels differ", layout, n)
		}
	}
}

// cropped is the top left of an image.
type cropped struct {
	image.Image
	to image.Rectangle
}

func (c cropped) Bounds() image.Rectangle { return c.Image.Bounds().Intersect(c.to) }

func TestTintsOfGroupsAndLayersMultiply(t *testing.T) {
	const file = "testdata/faults/tiled-nested-tint/in.tmx"
	got := painted(t, mustRead(t, file))
	if c := got.At(60, 50); c != (color.RGBA{110, 0, 0, 255}) {
		t.Errorf("got %v, want grey 220 times half times red", c)
	}
	if n := differing(got, rasterize(t, file)); n > 0 {
		t.Errorf("%d pixels differ from Tiled's", n)
	}
}

func TestMirroredStacksAreDrawnMirrored(t *testing.T) {
	origin := mustRead(t, sampleFile(t)).Origin()
	origin.File = ""
	tile := func(name string) image.Image {
		spec := tilemap.Spec{Width: 1, Height: 1, Names: []string{name}, Tiles: []tilemap.Tile{0}, Origin: origin}
		return painted(t, testkit.Must(tilemap.New(spec))(t))
	}
	for flags := range uint8(8) {
		name := stack.Name([]stack.Part{{Layer: "Ground", Tileset: "a+b", Flags: flags << 1}})
		plain := tile(name)
		mirrored := tile(stack.Mirrored(name))
		turned := tile(stack.Rotated(name))
		for i := range 64 {
			x, y := i%8, i/8
			if plain.At(x, y) != mirrored.At(7-x, y) || plain.At(x, y) != turned.At(7-y, x) {
				t.Fatalf("%s, pixel %d,%d", name, x, y)
			}
		}
	}
}
