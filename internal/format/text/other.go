package text

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
)

// This file knows the kinds of text that lie among maps and are not maps.

var (
	jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"[^"\n]+"\s*:`)
	xmlStart  = regexp.MustCompile(`^\s*<(\?xml\s|!DOCTYPE\s|[a-z]+\s+[a-z]+=")`)
	modelKind = regexp.MustCompile(`"kind"\s*:\s*"quarry-model"`)
)

// otherKind says what decoded text is, if it is plainly not a map.
func otherKind(file string, data []byte) (cause, mend string) {
	const rows = "name a map, with one row of tiles on each line"
	head := data[:min(len(data), 256)]
	switch isJSON := jsonStart.Match(head) && (strings.EqualFold(filepath.Ext(file), ".json") || json.Valid(data)); {
	case isJSON && modelKind.Match(head):
		return "this is a model, not a map", "make maps from it with quarry generate"
	case isJSON:
		return "this is JSON, not a map that Quarry reads", "pass a legend with --legend, or " + rows
	case xmlStart.Match(head):
		return "this is XML, not a map that Quarry reads", rows
	}
	return "", ""
}

var (
	noteName  = regexp.MustCompile(`(?i)^((read[ _-]?me|licen[cs]e)([ ._-].*)?|copying|authors|credits|notes?|todo|changelog|legend)$`)
	noteStart = regexp.MustCompile(`(?i)^(copying|authors|credits|notes?|todo|changelog|legend)[ ._-]`)
)

// IsNote reports whether a file is one of the notes that people keep among their
// levels. One whose name only begins like a note's, as legend-of-zelda.txt does,
// is judged by what it holds: words, in lines that make no map.
func IsNote(path string) bool {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if noteName.MatchString(stem) {
		return true
	} else if !noteStart.MatchString(stem) {
		return false
	}
	data, _ := textio.ReadFile(path) // reading it as a map will say what is wrong
	s, err := Parse(format.Source{File: path, Data: data})
	return (err != nil || s.Height == 1) && words.Match(data)
}

var words = regexp.MustCompile(`\S +\pL\pL`)
