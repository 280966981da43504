package art_test

import (
	"errors"
	"image"
	"image/color"
	"runtime"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/internal/draw/art"
	"github.com/quarry-maps/quarry/tilemap"
)

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestHugeTilesOfASmallImageCostLittle(t *testing.T) {
	var c art.Cutter
	decodes, huge := 0, image.Rect(0, 0, art.MaxSide, art.MaxSide)
	bytes := allocated(func() {
		for i := 1; i < 50; i++ {
			source := testkit.Must(c.Image("a", func() (image.Image, error) { decodes++; return image.NewGray(image.Rect(0, 0, 4, 4)), nil }))(t)
			if _, _, _, alpha := testkit.Must(c.Tile(source, art.Cut{From: huge.Add(image.Pt(0, i*art.MaxSide))}))(t).At(0, 0).RGBA(); alpha != 0 {
				t.Error("a tile off the image is not clear")
			}
		}
	})
	if decodes != 1 || bytes > 1<<20 {
		t.Errorf("%d decodes and %d bytes", decodes, bytes)
	}
	if _, err := c.Tile(testkit.Must(c.Image("a", nil))(t), art.Cut{From: huge.Inset(-art.MaxSide)}); !errors.As(err, new(*tilemap.LimitError)) {
		t.Errorf("got %v, want a limit", err)
	}
}

func TestASpriteFarLargerThanTheMapIsClipped(t *testing.T) {
	dot, red := image.NewRGBA(image.Rect(0, 0, 1, 1)), color.RGBA{R: 255, A: 255}
	dot.SetRGBA(0, 0, red)
	scene := &art.Scene{Geometry: art.Geometry{Cell: image.Pt(1, 1)}, Layers: []art.Layer{{Opacity: 1, Loose: []art.Sprite{{Image: dot, At: image.Rect(0, 0, art.MaxSide, art.MaxSide)}}}}}
	m, dst := testkit.Must(tilemap.New(tilemap.Spec{Width: 1, Height: 1, Names: []string{"."}, Tiles: []tilemap.Tile{0}}))(t), image.NewRGBA(image.Rect(0, 0, 32, 32))
	if bytes := allocated(func() { scene.Paint(dst, m, 32, image.Point{}) }); bytes > 1<<20 || dst.RGBAAt(31, 31) != red {
		t.Errorf("%d bytes, and the corner is %v", bytes, dst.RGBAAt(31, 31))
	}
}
