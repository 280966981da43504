package art_test

import (
	"errors"
	"image"
	"image/color"
	"runtime"
	"strings"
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
	decodes := 0
	source := func() image.Image {
		return testkit.Must(c.Image("a", func() (image.Image, error) {
			decodes++
			return image.NewGray(image.Rect(0, 0, 4, 4)), nil
		}))(t)
	}
	huge := image.Rect(0, 0, art.MaxSide, art.MaxSide)
	bytes := allocated(func() {
		for i := 1; i < 50; i++ {
			tile := testkit.Must(c.Tile(source(), art.Cut{From: huge.Add(image.Pt(0, i*art.MaxSide))}))(t)
			if _, _, _, alpha := tile.At(0, 0).RGBA(); alpha != 0 {
				t.Error("a tile off the image is not clear")
			}
		}
	})
	if decodes != 1 || bytes > 1<<20 {
		t.Errorf("%d decodes and %d bytes", decodes, bytes)
	}
	if _, err := c.Tile(source(), art.Cut{From: huge.Inset(-art.MaxSide)}); !errors.As(err, new(*tilemap.LimitError)) {
		t.Errorf("got %v, want a limit", err)
	}
}

// paint draws some sprites on one cell of some size, enlarged by a factor.
func paint(t *testing.T, sprites []art.Sprite, cell image.Point, factor int) *image.RGBA {
	scene := &art.Scene{Geometry: art.Geometry{Cell: cell}, Layers: []art.Layer{{Opacity: 1, Loose: sprites}}}
	dst := image.NewRGBA(image.Rectangle{Max: cell.Mul(factor)})
	scene.Paint(dst, testkit.Open(t, tilemap.Square4, 1, 1), cell.X*factor, image.Point{})
	return dst
}

func TestASpriteFarLargerThanTheMapIsClipped(t *testing.T) {
	sprites := []art.Sprite{{Image: art.Dot(color.NRGBA{R: 255, A: 255}), At: image.Rect(0, 0, art.MaxSide, art.MaxSide)}}
	var dst *image.RGBA
	bytes := allocated(func() { dst = paint(t, sprites, image.Pt(1, 1), 32) })
	if bytes > 1<<20 || dst.RGBAAt(31, 31) != (color.RGBA{R: 255, A: 255}) {
		t.Errorf("%d bytes, and the corner is %v", bytes, dst.RGBAAt(31, 31))
	}
}

// lettered returns an image whose pixels are the letters of some rows, as their red.
func lettered(rows string) image.Image {
	lines := strings.Fields(rows)
	picture := image.NewNRGBA(image.Rect(0, 0, len(lines[0]), len(lines)))
	for y, line := range lines {
		for x := range line {
			picture.SetNRGBA(x, y, color.NRGBA{R: line[x], A: 255})
		}
	}
	return picture
}

func lettersOf(picture *image.RGBA) string {
	var rows []string
	for y := range picture.Rect.Dy() {
		var row []byte
		for x := range picture.Rect.Dx() {
			row = append(row, max('.', picture.RGBAAt(x, y).R))
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

func TestAThinFrameSurvivesShrinking(t *testing.T) {
	frame := art.Frame(image.Rect(0, 0, 16, 16), color.NRGBA{}, color.NRGBA{R: 'o', A: 255})
	scene := &art.Scene{Geometry: art.Geometry{Cell: image.Pt(16, 16)}, Layers: []art.Layer{{Opacity: 1, Loose: frame}}}
	dst := image.NewRGBA(image.Rect(0, 0, 4, 4))
	scene.Paint(dst, testkit.Open(t, tilemap.Square4, 1, 1), 4, image.Point{})
	if got := lettersOf(dst); got != "oooo o..o o..o oooo" {
		t.Errorf("got %s", got)
	}
}

func TestImagesFillTheirBoxes(t *testing.T) {
	box := image.Rect(0, 0, 5, 4)
	one := image.Pt(1, 1)
	turned := testkit.Must(new(art.Cutter).Turn(art.Sprite{Image: lettered("abc def"), At: image.Rect(3, 1, 6, 3)}, image.Pt(3, 1), 90))(t)
	for want, sprites := range map[string][]art.Sprite{
		"ababa cdcdc ababa cdcdc": art.Repeat(lettered("ab cd"), box, [2]float64{}),
		"babab dcdcd babab dcdcd": art.Repeat(lettered("ab cd"), box, [2]float64{1, 1}),
		"abcbd efgfh efgfh ijkjl": art.NineSlice(lettered("abcd efgh ijkl"), box, one, one),
		"ooooo oxxxo oxxxo ooooo": art.Frame(box, color.NRGBA{R: 'x', A: 255}, color.NRGBA{R: 'o', A: 255}),
		"..... .da.. .eb.. .fc..": {turned},
	} {
		if got := lettersOf(paint(t, sprites, box.Size(), 1)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
