package text

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/internal/advice"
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
	isJSON := jsonStart.Match(head) && (strings.EqualFold(filepath.Ext(file), ".json") || json.Valid(data))
	switch {
	case isJSON && modelKind.Match(head):
		return "this is a model, not a map", advice.UseModel
	case isJSON:
		return "this is JSON, not a map that Quarry reads", advice.PassLegend + ", or " + rows
	case xmlStart.Match(head):
		return "this is XML, not a map that Quarry reads", rows
	}
	return "", ""
}

var (
	noteName  = regexp.MustCompile(`(?i)^((read[ _-]?me|licen[cs]e)([ ._-].*)?|copying|authors|credits|notes?|todo|changelog|legend)$`)
	noteStart = regexp.MustCompile(`(?i)^(copying|authors|credits|notes?|todo|changelog|legend)[ ._-]`)
)

// IsNote reports whether a file is one of the texts that people keep among their levels: one with a
// name such as README, a list of Tiled's automapping rules, or words in lines that make no map.
func IsNote(path string) bool {
	return isNote(path, headOf(path), func() []byte {
		data, _ := textio.ReadFile(path) // reading it as a map will say what is wrong
		return data
	})
}

// IsNoteData is [IsNote] for a file that has been read.
func IsNoteData(name string, data []byte) bool {
	return isNote(name, head(bytes.NewReader(data)), func() []byte { return data })
}

func isNote(path string, head []byte, whole func() []byte) bool {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if noteName.MatchString(stem) {
		return true
	}
	if bytes.IndexByte(head, ' ') < 0 && !bytes.Contains(bytes.ToLower(head), []byte(".tm")) {
		return false // true of most maps, and quick to see
	}
	if ruleFile.Match(head) {
		return true
	}
	hasWords := hasSentence(string(head)) || noteStart.MatchString(stem) && twoWords.Match(head)
	if !hasWords {
		return false
	}
	s, err := Parse(format.Source{Context: context.Background(), File: path, Data: whole()})
	return err != nil || s.Height == 1
}

// headOf returns the start of a plain file, which is enough to tell what it is.
func headOf(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }() // only read
	return head(f)
}

func head(r io.Reader) []byte {
	start := make([]byte, 1024)
	n, _ := io.ReadFull(textio.NewReader(r), start) // a shorter file is no fault
	return start[:n]
}

var (
	twoWords = regexp.MustCompile(`\S +\pL\pL`)
	ruleFile = regexp.MustCompile(`(?im)^[^\n#]*\w\.(tmx|tmj)\s*$`)
	wordLike = regexp.MustCompile(`^\pL\p{Ll}+[,.:;!?]?$`)
)

// hasSentence reports whether some text has three different words in a row, as no map has.
func hasSentence(text string) bool {
	var run []string
	for field := range strings.SplitSeq(strings.ReplaceAll(text, "\n", "  "), " ") {
		if field == "a" {
			continue
		}
		if !wordLike.MatchString(field) || slices.Contains(run, field) || strings.Count(field, field[:1]) == len(field) {
			run = nil
			continue
		}
		run = append(run, field)
		if len(run) == 3 {
			return true
		}
	}
	return false
}

var numberRow = regexp.MustCompile(`^-?\d+(?:(?:[,;] ?-?\d+)+[,;]?|(?: -?\d+){2,})$`)

// looksLikeNumbers reports whether some rows seem to hold a number for each tile, with separators between them.
func looksLikeNumbers(rows []string) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(row string) bool { return !numberRow.MatchString(row) })
}
