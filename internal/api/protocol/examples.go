package protocol

import (
	"slices"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/textio"
)

// listExamples returns the single maps that a request's examples stand for. As the command does, it passes
// over earlier output in a folder. It also passes over a folder's file whose newer content is in the request.
func listExamples(list []*Map) (examples []*Map, notes []string, err error) {
	for _, given := range list {
		levels, err := given.levels()
		if err != nil {
			return nil, nil, err
		}
		if !given.onDisk() {
			examples = append(examples, levels...)
			continue
		}
		var files []string
		for _, level := range levels {
			files = append(files, level.Name)
		}
		chosen, said := api.ChooseExamples([]string{given.Name}, files)
		notes = append(notes, said...)
		for _, file := range chosen {
			if !hasContentOf(list, file) {
				examples = append(examples, &Map{File: File{Name: file}})
			}
		}
	}
	return examples, notes, nil
}

// hasContentOf reports whether one of some maps gives the content of a file.
func hasContentOf(list []*Map, file string) bool {
	return slices.ContainsFunc(list, func(m *Map) bool {
		return m != nil && m.given() && textio.Resolve("", m.Name) == textio.Resolve("", file)
	})
}
