package mapfile_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

func ExampleOptions_Read() {
	m, err := mapfile.Options{SolidLayers: []string{"Walls"}}.Read("../examples/tiled/crypt.tmx")
	if err != nil {
		log.Fatal(err)
	}
	start := m.Find(tilemap.Start)[0]
	fmt.Println(start, m.At(start))
	// Output: 4,25 Floor/Stone:0 + Places/@start
}

// Bad input says where it is wrong.
func ExampleParse() {
	_, err := mapfile.Parse("cave.txt", []byte("####\n#..#\n###\n"))
	if bad := (*tilemap.InputError)(nil); errors.As(err, &bad) {
		fmt.Println(bad.File, bad.Line)
	}
	// Output: cave.txt 3
}

// The name chooses the format.
func ExampleEncode() {
	m, err := mapfile.Parse("room.txt", []byte("#..\n..#\n"))
	if err != nil {
		log.Fatal(err)
	}
	data, err := mapfile.Encode("room.map", m)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(data))
	// Output:
	// type octile
	// height 2
	// width 3
	// map
	// @..
	// ..@
}
