package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/color"
	"io"
	"math"
	"testing"

	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/tilemap"
)

func TestCellsAreDrawnBesideTheirNeighboursInTheirColours(t *testing.T) {
	for _, g := range testkit.Grids {
		m := testkit.Text(t, `{"grid": "`+string(g)+`", "tiles": {}, "colors": {"a": "#ff0000", "b": "#0000ff"}}`, "aba bba aab")
		var layout Layout
		p := testkit.Must(Sheet([]Panel{{Map: m, Overlay: func(_ *Picture, l Layout) { layout = l }}}, 20))(t)
		pixels := p.Image()
		for _, c := range testkit.Cells(m) {
			at := layout.Middle(c)
			want := map[string]color.RGBA{"a": {255, 0, 0, 255}, "b": {0, 0, 255, 255}}[m.At(c)]
			if got := pixels.RGBAAt(int(at.X), int(at.Y)); got != want {
				t.Errorf("%s: %v is %v, want %v", g, c, got, want)
			}
			for _, n := range g.Neighbors(c)[:4] {
				if to := layout.Middle(n); math.Abs(math.Hypot(to.X-at.X, to.Y-at.Y)-20) > 1 {
					t.Errorf("%s: %v is not drawn beside %v", g, n, c)
				}
			}
		}
	}
}

func TestUsersTextStaysTextInSVG(t *testing.T) {
	const title = `<script>&"`
	panel := Panel{Map: testkit.Text(t, "", "..< &.."), Title: title}
	panel = panel.WithProof(tilemap.Verdict{Path: []tilemap.Cell{{}, {Y: -1}}, Traps: []tilemap.Cell{{X: 1}}})
	texts := map[string]bool{}
	for d := xml.NewDecoder(bytes.NewReader(testkit.Must(Sheet([]Panel{panel}, 0))(t).SVG())); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts[string(text)] = true
		}
	}
	if !texts[title] || !texts["<"] || !texts["&"] {
		t.Errorf("the texts are %v", texts)
	}
}

func TestAHugePictureIsRefused(t *testing.T) {
	m := testkit.Must(tilemap.New(tilemap.Spec{Width: 1000, Height: 1000, Names: []string{"."}, Tiles: make([]tilemap.Tile, 1e6)}))(t)
	if _, err := Sheet([]Panel{{Map: m}}, 64); !errors.As(err, new(*tilemap.LimitError)) {
		t.Errorf("got %v", err)
	}
}
