package tilemap_test

import (
	"fmt"
	"log"

	"github.com/quarry-maps/quarry/tilemap"
)

// A game's own array becomes a map without a file.
func ExampleNew() {
	m, err := tilemap.New(tilemap.Spec{
		Width: 3, Height: 2,
		Names:  []string{"grass", "rock"},
		Tiles:  []tilemap.Tile{0, 1, 0, 0, 0, 1},
		Legend: tilemap.NewLegend(map[string][]string{"rock": {tilemap.Solid}}),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.At(tilemap.Cell{X: 1}), m.Find(tilemap.Solid))
	// Output: rock [1,0 2,1]
}

func ExampleParseLegend() {
	legend, err := tilemap.ParseLegend("legend.json", []byte(`{"tiles": {"~": ["hazard"]}, "grid": "hex-odd-r"}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(legend.Open("~"), legend.Grid())
	// Output: false hex-odd-r
}

func ExampleGrid_Neighbors() {
	fmt.Println(tilemap.HexOddR.Neighbors(tilemap.Cell{X: 1, Y: 1}))
	// Output: [2,1 2,2 1,2 0,1 1,0 2,0]
}
