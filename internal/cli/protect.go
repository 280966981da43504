package cli

import (
	"os"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
)

// This file keeps the inputs of a command from being overwritten.

// remember marks a file as an input, never to be overwritten.
func (a *app) remember(path string) {
	path = fileOf(path)
	if info, err := os.Stat(path); err == nil {
		a.inputs.LoadOrStore(path, info)
	}
}

// protect marks as inputs those of a batch's files that writing some outputs would replace.
// It remembers no others, since a batch may have millions.
func (a *app) protect(files []string, outputs ...string) {
	for _, output := range outputs {
		target, err := os.Stat(output)
		for i := 0; err == nil && i < len(files); i++ {
			if info, err := os.Stat(fileOf(files[i])); err == nil && os.SameFile(info, target) {
				a.remember(files[i])
			}
		}
	}
}

// fileOf returns the file that holds a map.
func fileOf(path string) string {
	if project, _, isLevel := strings.Cut(path, ".ldtk#"); isLevel {
		return project + ".ldtk"
	}
	return path
}

// openReferred reads a file that a map refers to, which is then an input too.
func (a *app) openReferred(path string) ([]byte, error) {
	a.remember(path)
	return format.OpenFile(path)
}

// isInput reports whether a file has been read.
func (a *app) isInput(info os.FileInfo) (found bool) {
	a.inputs.Range(func(_, input any) bool {
		found = os.SameFile(input.(os.FileInfo), info)
		return !found
	})
	return found
}
