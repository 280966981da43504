package textio

import (
	"path/filepath"
	"strings"
)

// Resolve returns the absolute form of a path that a file in a folder holds. The path
// may have either kind of slash.
func Resolve(dir, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// Relative returns a path as the named file should hold it.
func Relative(file, path string) string {
	if relative, err := filepath.Rel(Resolve("", filepath.Dir(file)), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
