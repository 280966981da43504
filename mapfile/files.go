package mapfile

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/format/ldtk"
	"github.com/quarry-maps/quarry/internal/format/text"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/tilemap"
)

func readFile(path string) ([]byte, error) {
	if err := format.CheckRoomFor(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	data, fault := textio.ReadFile(path)
	if fault != nil {
		return nil, &tilemap.InputError{File: path, Cause: fault.Cause, Mend: fault.Mend}
	}
	return data, nil
}

var levelName = regexp.MustCompile(`(?is)^(.*\.(?:ldtk|json))#([^/\\.]+)$`)

func cutLevel(path string) (file, level string) {
	if match := levelName.FindStringSubmatch(path); match != nil {
		return match[1], match[2]
	}
	return path, ""
}

// levels returns a file, or each of its levels if it is a project with several.
func levels(file string) []string {
	if extensionOf(file) != "ldtk" && extensionOf(file) != "json" {
		return []string{file}
	}
	data, _ := format.OpenFile(file) // reading it as a map will say what is wrong
	names, err := ldtk.Levels(file, data)
	if err != nil || len(names) < 2 {
		return []string{file}
	}
	for i := range names {
		names[i] = file + "#" + names[i]
	}
	return names
}

// noMap is the rank of a file that is not a map.
const noMap = math.MaxInt

// rankOf returns the rank of a file's format.
func rankOf(file string) int {
	if extensionOf(file) == "json" {
		data, _ := format.OpenFile(file) // one that cannot be read is passed over
		if kindOf(file, data).extension == "txt" {
			return noMap
		}
		return 0
	}
	i := slices.Index(Formats(), extensionOf(file))
	if i < 0 || kinds[i].extension == "txt" && text.IsNote(file) {
		return noMap
	}
	return kinds[i].rank
}

// List returns the maps that a path stands for. A file stands for itself, or for
// each of its levels, and a Tiled world for its maps. A folder stands for the maps directly in it,
// sorted by name. CSV files count only if it has no other maps, and PNG files only if it has no CSV
// either. Notes and Tiled's automapping rules are not maps. The files that it passes over, hidden
// ones aside, are returned as skipped.
func List(path string) (maps, skipped []string, err error) {
	file, level := cutLevel(path)
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, nil, unreadable(file, err)
	case level != "":
		return []string{path}, nil, nil
	case info.IsDir():
		return listFolder(path)
	case extensionOf(path) == "world":
		places, err := Options{}.tiledPlaces(context.Background(), path)
		for _, place := range places {
			maps = append(maps, place.Path)
		}
		return maps, nil, err
	}
	return levels(path), nil, nil
}

func listFolder(dir string) (maps, skipped []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, unreadable(dir, err)
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
	ruleMaps := automappingRules(dir)
	ranks := make([]int, len(entries))
	least := noMap
	for i, entry := range entries {
		ranks[i] = noMap
		if !entry.IsDir() && !slices.Contains(ruleMaps, entry.Name()) {
			ranks[i] = rankOf(filepath.Join(dir, entry.Name()))
		}
		least = min(least, ranks[i])
	}
	for i, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		if ranks[i] == least && least != noMap {
			maps = append(maps, levels(file)...)
		} else {
			skipped = append(skipped, file)
		}
	}
	if len(maps) == 0 {
		mend := fmt.Sprintf("put in it files that end in .%s, or name the files themselves", strings.Join(Formats(), ", ."))
		return nil, skipped, format.Fail(dir, 0, mend, "the folder holds no maps")
	}
	return maps, skipped, nil
}

// automappingRules returns the files that a folder's rules.txt lists. They are Tiled maps, but no levels.
func automappingRules(dir string) (names []string) {
	data, _ := format.OpenFile(filepath.Join(dir, "rules.txt")) // most folders have none
	decoded, _ := textio.Decode(data)
	for line := range strings.Lines(string(decoded)) {
		names = append(names, filepath.Clean(strings.TrimSpace(line)))
	}
	return names
}

func unreadable(path string, err error) error {
	fault := textio.Unreadable(err)
	return &tilemap.InputError{File: path, Cause: fault.Cause, Mend: fault.Mend}
}
