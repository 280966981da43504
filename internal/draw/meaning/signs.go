package meaning

import (
	"fmt"
	"image/color"
)

// A Sign is how one of the [Kinds] looks, for another program to draw. Colours are written as #rrggbbaa.
type Sign struct {
	Name   string      `json:"name"`
	Tint   string      `json:"tint"` // over the whole cell
	Shapes []SignShape `json:"shapes"`
}

// A SignShape is a filled polygon or, if it has a width, a line. It lies in a square from 0 to 1.
type SignShape struct {
	Points [][2]float64 `json:"points"`
	Color  string       `json:"color"`
	Width  float64      `json:"width"`
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }

// Signs returns the sign of each of the [Kinds].
func Signs() []Sign {
	signs := make([]Sign, len(Kinds))
	for i, kind := range Kinds {
		tint := kind.Color
		tint.A = kind.tint
		signs[i] = Sign{Name: kind.Name, Tint: hex(tint), Shapes: []SignShape{}}
		for _, shape := range kind.shape {
			own := SignShape{Color: hex(shape.Color), Width: shape.Width}
			for _, p := range shape.Points {
				own.Points = append(own.Points, [2]float64{p.X, p.Y})
			}
			signs[i].Shapes = append(signs[i].Shapes, own)
		}
	}
	return signs
}

// OfTags returns the kinds that a tile or an object with some tags is.
func OfTags(list []string) Set { return setOf(list) }
