package mapfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// List returns the maps that a path stands for. A file stands for itself. A
// folder stands for the files directly in it that have a format's extension,
// sorted by name, less notes such as a README; the files that it passes over,
// hidden ones aside, are returned as skipped.
func List(path string) (maps, skipped []string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, unreadable(path, err)
	}
	if !info.IsDir() {
		return []string{path}, nil, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, nil, unreadable(path, err)
	}
	for _, entry := range entries {
		name := entry.Name()
		switch file := filepath.Join(path, name); {
		case strings.HasPrefix(name, "."):
		case entry.IsDir() || !slices.Contains(Formats(), extensionOf(name)) || extensionOf(name) == "txt" && text.IsNote(file):
			skipped = append(skipped, file)
		default:
			maps = append(maps, file)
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
