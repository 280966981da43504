package mapfile

import (
	"fmt"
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

// rankOf returns the rank of a file's format, or -1 if it is no map.
func rankOf(file string) int {
	i := slices.Index(Formats(), extensionOf(file))
	if extensionOf(file) == "json" {
		data, _ := format.OpenFile(file) // one that cannot be read is passed over
		return min(0, slices.Index(Formats(), kindOf(file, data).extension)-1)
	} else if i < 0 || i == 0 && text.IsNote(file) {
		return -1
	}
	return kinds[i].rank
}

// List returns the maps that a path stands for. A file stands for itself, or for
// each of its levels. A folder stands for the maps directly in it, sorted by name.
// CSV files count only if it has no other maps, and PNG files only if it has no CSV
// either. The files that it passes over, hidden ones aside, are returned as skipped.
func List(path string) (maps, skipped []string, err error) {
	file, level := cutLevel(path)
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, nil, unreadable(file, err)
	case level != "":
		return []string{path}, nil, nil
	case !info.IsDir():
		return levels(path), nil, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, nil, unreadable(path, err)
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
	ranks, least := make([]int, len(entries)), len(kinds)
	for i, entry := range entries {
		if ranks[i] = -1; !entry.IsDir() {
			ranks[i] = rankOf(filepath.Join(path, entry.Name()))
		}
		if ranks[i] >= 0 {
			least = min(least, ranks[i])
		}
	}
	for i, entry := range entries {
		if file := filepath.Join(path, entry.Name()); ranks[i] == least {
			maps = append(maps, levels(file)...)
		} else {
			skipped = append(skipped, file)
		}
	}
	if len(maps) == 0 {
		return nil, skipped, &tilemap.InputError{
			File: path, Cause: "the folder holds no maps",
			Mend: fmt.Sprintf("put in it files that end in .%s, or name the files themselves", strings.Join(Formats(), ", .")),
		}
	}
	return maps, skipped, nil
}

func unreadable(path string, err error) error {
	fault := textio.Unreadable(err)
	return &tilemap.InputError{File: path, Cause: fault.Cause, Mend: fault.Mend}
}
