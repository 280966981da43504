package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/quarry-maps/quarry/tilemap"
)

// A question is a map as the program reads it.
type question struct {
	ID      int            `json:"id"`
	Name    string         `json:"name"`
	Width   int            `json:"width"`
	Height  int            `json:"height"`
	Grid    tilemap.Grid   `json:"grid"`
	Wrap    tilemap.Wrap   `json:"wrap,omitempty"`
	Rows    []string       `json:"rows,omitempty"` // if every tile is named by one character
	Names   []string       `json:"names"`
	Tags    [][]string     `json:"tags"`  // of each name
	Tiles   []tilemap.Tile `json:"tiles"` // indices into the names, row by row
	Objects []object       `json:"objects"`
}

type object struct {
	ID         string            `json:"id"`
	Layer      string            `json:"layer"`
	Class      string            `json:"class"`
	Name       string            `json:"name"`
	At         tilemap.Cell      `json:"at"`
	Cells      []tilemap.Cell    `json:"cells"`
	Tags       []string          `json:"tags"`
	Properties map[string]string `json:"properties"`
}

func encodeQuestion(id int, m *tilemap.Map) ([]byte, error) {
	q := question{
		ID:      id,
		Name:    m.Origin().File,
		Width:   m.Width(),
		Height:  m.Height(),
		Grid:    m.Grid(),
		Wrap:    m.Wrap(),
		Rows:    rowsOf(m),
		Names:   m.Names(),
		Tiles:   m.Tiles(),
		Objects: []object{},
	}
	for _, name := range m.Names() {
		tags, _ := m.Legend().Tags(name)
		q.Tags = append(q.Tags, append([]string{}, tags...))
	}
	for _, o := range m.Objects() {
		q.Objects = append(q.Objects, objectOf(o))
	}
	line, err := json.Marshal(q)
	return append(line, '\n'), err
}

func objectOf(o tilemap.Object) object {
	properties := map[string]string{}
	for _, p := range o.Properties {
		properties[p.Name] = p.Value
	}
	return object{
		ID:         o.ID,
		Layer:      o.Layer,
		Class:      o.Class,
		Name:       o.Name,
		At:         o.At,
		Cells:      append([]tilemap.Cell{}, o.Cells...),
		Tags:       append([]string{}, o.Tags...),
		Properties: properties,
	}
}

// rowsOf returns a map as text, or nil if a tile's name is not one character.
func rowsOf(m *tilemap.Map) []string {
	if slices.ContainsFunc(m.Names(), func(name string) bool { return uniseg.GraphemeClusterCount(name) != 1 }) {
		return nil
	}
	var rows []string
	for tiles := range slices.Chunk(m.Tiles(), m.Width()) {
		var row strings.Builder
		for _, t := range tiles {
			row.WriteString(m.Names()[t])
		}
		rows = append(rows, row.String())
	}
	return rows
}

// An answer is a line that the program prints. It may have other fields too.
type answer struct {
	ID       *int           `json:"id"`
	Playable *bool          `json:"playable"`
	Score    *float64       `json:"score"`
	Cause    string         `json:"cause"`
	Cells    []tilemap.Cell `json:"cells"`
	Path     []tilemap.Cell `json:"path"`
	Error    string         `json:"error"`
}

// decodeAnswer reads the answer to the question with an id. Its error goes on from "printed LINE, ".
func decodeAnswer(line []byte, id int) (tilemap.Answer, error) {
	switch strings.ToLower(strings.Trim(string(line), `"`)) {
	case "yes", "true":
		return tilemap.Answer{Playable: true}, nil
	case "no", "false":
		return tilemap.Answer{}, nil
	}
	var a answer
	var wrongType *json.UnmarshalTypeError
	err := json.Unmarshal(line, &a)
	switch {
	case errors.As(err, &wrongType) && wrongType.Field != "":
		err = fmt.Errorf("in which %q cannot be a %s", wrongType.Field, wrongType.Value)
	case wrongType != nil || !json.Valid(line):
		err = errors.New("which is not yes, no or a JSON object")
	case err != nil:
		err = fmt.Errorf("in which %w", err)
	case a.Error != "":
		err = errors.New("which says that it could not judge the map")
	case a.Playable == nil:
		err = errors.New(`which lacks "playable"`)
	case a.ID != nil && *a.ID != id:
		err = fmt.Errorf("but the map had the id %d", id)
	}
	if err != nil {
		return tilemap.Answer{}, err
	}
	return tilemap.Answer{Playable: *a.Playable, Score: a.Score, Cause: a.Cause, Cells: a.Cells, Path: a.Path}, nil
}
