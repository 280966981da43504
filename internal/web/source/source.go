// Package source names what the workshop's embedded files are built from.
package source

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// patterns match the sources and the built files.
var patterns = []string{
	"page/src/*.*", "page/src/*/*.*", "page/package.json", "body/*.go", "build/*.go", "dist/*.*",
	"../rules/hand/*.go", "../rules/motion/*.go", "../rules/physics/*.go", "../rules/runner/*.go",
}

// Stamp returns a text that changes whenever the sources or the built files do. The
// folder is that of package web.
func Stamp(dir string) (string, error) {
	hash := sha256.New()
	for _, pattern := range patterns {
		files, _ := filepath.Glob(filepath.Join(dir, pattern)) // the patterns are sound
		for _, file := range files {
			data, err := os.ReadFile(file)
			if err != nil {
				return "", err
			}
			if !strings.HasSuffix(file, "_test.go") {
				hash.Write(fmt.Appendf(nil, "%s %x\n", filepath.Base(file), sha256.Sum256(data)))
			}
		}
	}
	return fmt.Sprintf("%x\n", hash.Sum(nil)), nil
}
