package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/format/text"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A fileKind is what a file that was opened in the page is taken for. Of the kinds of map, only the first that
// is there counts: a PNG beside a Tiled map is its art.
type fileKind int

const (
	editorMap fileKind = iota
	textMap
	numberMap
	pictureMap
	legendKind
	companion // such as a tileset
	stray
)

var kindByExtension = map[string]fileKind{
	".tmx": editorMap, ".tmj": editorMap, ".ldtk": editorMap, ".txt": textMap, ".map": textMap, ".csv": numberMap, ".png": pictureMap,
	".tsx": companion, ".tsj": companion, ".tx": companion, ".tj": companion, ".ldtkl": companion, ".xml": companion,
	".tiled-project": companion, ".jpg": companion, ".jpeg": companion, ".gif": companion, ".bmp": companion, ".webp": companion,
}

func kindOfFile(name string, data []byte) fileKind {
	extension := strings.ToLower(filepath.Ext(name))
	kind, known := kindByExtension[extension]
	switch {
	case extension == ".json":
		return kindOfJSON(data)
	case !known || extension == ".txt" && text.IsNoteData(name, data):
		return stray
	}
	return kind
}

// kindOfJSON takes a file that is damaged for a map or a legend, so that reading it says what is wrong.
func kindOfJSON(data []byte) fileKind {
	decoded, _ := textio.Decode(data) // as above
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return bytes.Contains(decoded, []byte(`"`+key+`"`)) })
	}
	switch {
	case has("jsonVersion") || has("tilesets"):
		return editorMap
	case has("tilewidth", "template", "members", "properties", "layerInstances"):
		return companion
	case has("tiles", "objects", "movement", "solid") || !json.Valid(decoded):
		return legendKind
	}
	return stray
}

// notOpened is said of a file that is missing from those that were opened in the page.
const notOpened = "was not opened together with the map"

// upload makes a set of files that the page has read. They can refer only to each other, by name.
func (s *Server) upload(_ context.Context, files map[string][]byte) (id string, err error) {
	names := slices.Sorted(maps.Keys(files))
	up := &set{open: func(path string) ([]byte, error) {
		if data, found := files[filepath.Base(path)]; found {
			return data, nil
		}
		return nil, fmt.Errorf("%q %s", filepath.Base(path), notOpened)
	}}
	up.options.Open = up.open
	up.options.ListFolder = func(string) []string { return names }

	byKind := make([][]string, stray+1)
	for _, name := range names {
		kind := kindOfFile(name, files[name])
		byKind[kind] = append(byKind[kind], name)
	}
	if err := up.takeLegend(byKind[legendKind]); err != nil {
		return "", err
	}
	first := slices.IndexFunc(byKind[:legendKind], func(list []string) bool { return list != nil })
	if first < 0 {
		return "", bad("choose maps, together with their tilesets, images and legend", "none of these files is a map")
	}
	for _, name := range byKind[first] {
		up.addLevels(filepath.Base(name), files[name])
	}
	passed := byKind[stray]
	for kind := fileKind(first) + 1; kind < pictureMap; kind++ {
		passed = append(passed, byKind[kind]...)
	}
	if passed != nil {
		up.notes = append(up.notes, "passed over: "+words.Some(passed, 5, ", "))
	}
	if _, err := up.read(project{}); err != nil {
		return "", err
	}
	id = keyOf(files)
	s.uploads.put(id, up)
	return id, nil
}

func (s *set) takeLegend(names []string) (err error) {
	if len(names) > 1 {
		return bad("open just one with the maps", "there are several legends: %s", words.Some(names, 5, ", "))
	}
	if len(names) == 1 {
		s.legendText, _ = s.open(names[0]) // it is among the files
		s.legend, err = tilemap.ParseLegend(names[0], s.legendText)
	}
	return err
}

// addLevels adds a map, or each level of an LDtk project that has several.
func (s *set) addLevels(name string, data []byte) {
	levels, err := ldtk.Levels(name, data)
	if err != nil || len(levels) < 2 {
		s.add(name, false)
		return
	}
	for _, level := range levels {
		s.add(name+"#"+level, false)
	}
}
