package api

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/words"
)

// generatedName matches the names that generate gives its maps.
var generatedName = regexp.MustCompile(`^(map-\d{4,}|chunk_-?\d+_-?\d+)\.\w+(#.*)?$`)

// ChooseExamples returns the files to learn from, of those that some paths stand for. In a folder that has
// other maps, it passes over those that Quarry generated there earlier, and says so in a note.
func ChooseExamples(paths, files []string) (examples, notes []string) {
	isOutput := func(file string) bool { return generatedName.MatchString(filepath.Base(file)) }
	isNamed := func(file string) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return file == path || strings.HasPrefix(file, path+"#") })
	}
	hasExamples := map[string]bool{}
	for _, file := range files {
		if !isOutput(file) {
			hasExamples[filepath.Dir(file)] = true
		}
	}
	var earlier []string
	for _, file := range files {
		if isOutput(file) && !isNamed(file) && hasExamples[filepath.Dir(file)] {
			earlier = append(earlier, file)
		} else {
			examples = append(examples, file)
		}
	}
	if earlier != nil {
		const note = "skipped what looks like earlier output: %s; to learn from those too, name the files"
		notes = append(notes, fmt.Sprintf(note, words.Some(earlier, 3, ", ")))
	}
	return examples, notes
}
