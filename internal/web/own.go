package web

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/mapfile"
)

// This file follows the files that were named on the command line.

// A watch holds the state of some files and folders, by their paths. Goroutines may share it.
type watch struct {
	mu     sync.Mutex
	states map[string]string
}

func stateOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// add must come before a file is read, or a save during the reading would be missed.
func (w *watch) add(paths ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, path := range paths {
		if _, known := w.states[path]; !known {
			w.states[path] = stateOf(path)
		}
	}
}

func (w *watch) snapshot() map[string]string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.states)
}

func (w *watch) changed() bool {
	for path, state := range w.snapshot() {
		if stateOf(path) != state {
			return true
		}
	}
	return false
}

// ownSet returns the user's files, and reads them again if any has changed.
func (s *Server) ownSet() (*set, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.watched == nil || s.watched.changed() {
		s.watched = &watch{states: map[string]string{}}
		s.own, s.ownFault = s.readOwn(s.watched)
	}
	return s.own, s.ownFault
}

func (s *Server) readOwn(watched *watch) (own *set, err error) {
	own = &set{options: s.Read, legend: s.Read.Legend, paths: s.Paths}
	own.open = func(path string) ([]byte, error) {
		watched.add(path)
		return format.OpenFile(path)
	}
	own.options.Open = own.open
	watched.add(s.Paths...)
	watched.add(s.LegendFile)
	if _, absent := os.Stat(s.LegendFile); absent == nil {
		if own.legend, err = mapfile.ReadLegend(s.LegendFile); err != nil {
			return nil, err
		}
		own.legendText, _ = own.open(s.LegendFile) // it has just been read
		own.legendFile = s.LegendFile
	}
	for _, path := range s.Paths {
		files, _, err := mapfile.List(path)
		if err != nil {
			return nil, err
		}
		hasExamples := slices.ContainsFunc(files, func(file string) bool { return !looksWritten(file) })
		for _, file := range files {
			own.add(file, hasExamples && looksWritten(file) && fileOfLevel(file) != path)
		}
	}
	r, err := own.read(project{})
	if err != nil {
		return nil, err
	}
	states := watched.snapshot()
	for _, path := range s.Paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			delete(states, path) // of a folder, only the list of its maps matters
		}
	}
	own.stamp = keyOf(states, fmt.Sprint(own.files))
	s.readings.put(project{Set: ownID}.readingKey(own), r)
	return own, nil
}

// writtenName matches the names under which the workshop and quarry generate write maps. A browser adds
// " (1)" to a name that is taken.
var writtenName = regexp.MustCompile(`^(map-\d{4,}|chunk_-?\d+_-?\d+|pins|reroll-map|.*-copy)( ?\(\d+\))?\.\w+$`)

func looksWritten(file string) bool { return writtenName.MatchString(filepath.Base(fileOfLevel(file))) }

var levelOfProject = regexp.MustCompile(`(?is)^(.*\.(?:ldtk|json))#[^/\\.]+$`)

// fileOfLevel returns the file that holds a map. A level of an LDtk project is named as "world.ldtk#Level_1".
func fileOfLevel(path string) string {
	if match := levelOfProject.FindStringSubmatch(path); match != nil {
		return match[1]
	}
	return path
}

// homeOf returns a text that is the same however some paths are spelt, and from whichever folder.
func homeOf(paths []string) string {
	var places []string
	for _, path := range paths {
		whole, _ := filepath.Abs(path) // without a working folder, it stays as it is
		file := fileOfLevel(whole)
		if target, err := filepath.EvalSymlinks(file); err == nil {
			whole = target + strings.TrimPrefix(whole, file)
		}
		places = append(places, whole)
	}
	slices.Sort(places)
	return keyOf(places)
}

// formerHomes returns the homes that the first release gave some paths. They depended on the working folder
// and on the spelling, so the usual spellings are tried.
func formerHomes(paths []string) (homes []string) {
	folder, _ := os.Getwd() // as above
	absolute := func(path string) string {
		whole, _ := filepath.Abs(path) // as above
		return whole
	}
	separator := string(filepath.Separator)
	homes = append(homes, keyOf(folder, paths))
	for _, spell := range []func(string) string{filepath.Clean, absolute} {
		for _, around := range [][2]string{{"", ""}, {"", separator}, {"." + separator, ""}, {"." + separator, separator}} {
			spelt := make([]string, len(paths))
			for i, path := range paths {
				spelt[i] = around[0] + spell(path) + around[1]
			}
			homes = append(homes, keyOf(folder, spelt))
		}
	}
	return homes
}
