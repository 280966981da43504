package web

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/api/builtin"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A set is some examples: built in, named on the command line, or opened in the page.
type set struct {
	examples []*tilemap.Map
	paths    []string // that name it in a command; nil if none can
	flags    []string // with which a command is to read them
	open     format.Opener
	watched  watch  // the files and folders that it was read from
	stamp    string // changes when they do
}

const ownID = "files"

var builtIn = []string{"dungeon", "meadow", "island", "arena"}

func (s *Server) set(id string) (*set, error) {
	switch {
	case slices.Contains(builtIn, id):
		examples, err := builtin.Maps(id)
		return &set{examples: examples}, err
	case id == ownID && len(s.Paths) > 0:
		return s.ownSet()
	}
	return s.uploads.get(id, func() (*set, error) { return nil, lostError(id) })
}

// A lostError names a set that was opened in the page, and that the server does not hold.
type lostError string

func (lostError) Error() string { return "the workshop no longer has these files; open them again" }

// A watch holds the state of some files and folders, by their paths.
type watch map[string]string

func stateOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// add must come before a file is read, or a save during the reading would be missed.
func (w watch) add(paths ...string) {
	for _, path := range paths {
		if _, known := w[path]; !known {
			w[path] = stateOf(path)
		}
	}
}

func (w watch) changed() bool {
	for path, state := range w {
		if stateOf(path) != state {
			return true
		}
	}
	return false
}

// ownSet returns the user's files, and reads them again if any has changed.
func (s *Server) ownSet() (_ *set, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.own != nil && !s.own.watched.changed() {
		return s.own, nil
	}
	own := &set{open: format.OpenFile, paths: s.Paths, watched: watch{}}
	read := s.Read
	read.CoarseGrid = true
	own.watched.add(s.Paths...)
	own.watched.add(s.LegendFile)
	read.Open = func(path string) ([]byte, error) {
		own.watched.add(path)
		return format.OpenFile(path)
	}
	if _, absent := os.Stat(s.LegendFile); absent == nil {
		if read.Legend, err = mapfile.ReadLegend(s.LegendFile); err != nil {
			return nil, err
		}
		own.flags = append(own.flags, "--legend", s.LegendFile)
	}
	for _, path := range s.Paths {
		files, _, err := mapfile.List(path)
		for i := 0; i < len(files) && err == nil; i++ {
			var m *tilemap.Map
			own.watched.add(files[i], files[i][:max(0, strings.LastIndex(files[i], "#"))]) // an LDtk level is project#level
			m, err = read.Read(files[i])
			own.examples = append(own.examples, m)
		}
		if err != nil {
			return nil, err
		}
	}
	if read.Grid != "" {
		own.flags = append(own.flags, "--grid", string(read.Grid))
	}
	for _, layer := range read.SolidLayers {
		own.flags = append(own.flags, "--solid-layer", layer)
	}
	own.stamp = keyOf(own.watched)
	s.own = own
	return own, nil
}

type setList struct {
	IDs   []string `json:"ids"`
	Home  string   `json:"home"`  // tells these files from those of another workshop at this address
	Stamp string   `json:"stamp"` // of the user's files
	Error string   `json:"error"` // in reading them
}

func (s *Server) listSets(context.Context, struct{}) (setList, error) {
	if len(s.Paths) == 0 {
		return setList{IDs: builtIn}, nil
	}
	folder, _ := os.Getwd() // without it, the paths must do
	list := setList{IDs: append([]string{ownID}, builtIn...), Home: keyOf(folder, s.Paths)}
	if own, err := s.ownSet(); err != nil {
		list.Error = err.Error()
	} else {
		list.Stamp = own.stamp
	}
	return list, nil
}

// upload makes a set of files that the page has read. They can refer only to each other, by name.
func (s *Server) upload(_ context.Context, files map[string][]byte) (id string, err error) {
	up := &set{open: func(path string) ([]byte, error) {
		if data, found := files[filepath.Base(path)]; found {
			return data, nil
		}
		return nil, errors.New("it was not opened together with the map")
	}}
	names := slices.Sorted(maps.Keys(files))
	read := mapfile.Options{Open: up.open, ListFolder: func(string) []string { return names }, CoarseGrid: true}
	for _, name := range names {
		if legend, err := tilemap.ParseLegend(name, files[name]); err == nil && strings.EqualFold(filepath.Ext(name), ".json") {
			read.Legend = legend
		}
	}
	for _, kinds := range []string{".tmx .tmj .ldtk .txt .map", ".csv", ".png"} {
		for _, name := range names {
			if slices.Contains(strings.Fields(kinds), strings.ToLower(filepath.Ext(name))) {
				if up.examples, err = appendLevels(up.examples, read, filepath.Base(name), files[name]); err != nil {
					return "", err
				}
			}
		}
		id = keyOf(files)
		if up.examples != nil {
			s.uploads.put(id, up)
			return id, nil
		}
	}
	return "", bad("choose maps, together with their tilesets, images and legend", "none of these files is a map")
}

func appendLevels(list []*tilemap.Map, read mapfile.Options, name string, data []byte) ([]*tilemap.Map, error) {
	names := []string{name}
	if levels, err := ldtk.Levels(name, data); err == nil && len(levels) > 1 {
		names = levels
		for i := range names {
			names[i] = name + "#" + names[i]
		}
	}
	for _, name := range names {
		m, err := read.Parse(name, data)
		list = append(list, m)
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}
