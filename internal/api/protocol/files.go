package protocol

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A File is a name and its content, as text or as bytes. In a request, a file with neither is read from the disk.
type File struct {
	Name  string  `json:"name,omitempty"` // its extension tells the format
	Text  *string `json:"text,omitempty"`
	Bytes []byte  `json:"bytes,omitempty"` // JSON carries them in base64
}

// fileOf returns a file with its content as text if it is that, and otherwise as bytes.
func fileOf(name string, data []byte) File {
	if utf8.Valid(data) {
		return File{Name: name, Text: new(string(data))}
	}
	return File{Name: name, Bytes: data}
}

// given reports whether the file's content is in the request.
func (f File) given() bool { return f.Text != nil || f.Bytes != nil }

func (f File) content() ([]byte, error) {
	switch {
	case f.Text != nil && f.Bytes != nil:
		return nil, &tilemap.InputError{File: f.Name, Cause: `the file has both "text" and "bytes"`, Mend: "give one of them"}
	case f.Text != nil:
		return []byte(*f.Text), nil
	case f.Bytes != nil:
		return f.Bytes, nil
	case f.Name == "":
		return nil, bad(`give its "name", and its "text" or "bytes"`, "a file is missing from the request")
	}
	data, err := format.OpenFile(f.Name)
	if err != nil {
		return nil, &tilemap.InputError{File: f.Name, Cause: err.Error(), Mend: `mend the path, or give the file's "text" or "bytes"`}
	}
	return data, nil
}

// A fileSet holds the files that came with a request, by their whole paths.
type fileSet map[string][]byte

func fileSetOf(files []File) (fileSet, error) {
	set := fileSet{}
	for _, f := range files {
		data, err := f.content()
		if err != nil {
			return nil, err
		}
		set[textio.Resolve("", f.Name)] = data
	}
	return set, nil
}

// open returns a file of the set, or else one from the disk.
func (s fileSet) open(path string) ([]byte, error) {
	if data, found := s[textio.Resolve("", path)]; found {
		return data, nil
	}
	return format.OpenFile(path)
}

// list returns the names of the set's files in a folder.
func (s fileSet) list(folder string) (names []string) {
	folder = textio.Resolve("", folder)
	for _, path := range slices.Sorted(maps.Keys(s)) {
		if filepath.Dir(path) == folder {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

// Reading says how the maps of a request are to be understood.
type Reading struct {
	// Legend is a legend as its file has it: the JSON object, or a string with that text.
	Legend json.RawMessage `json:"legend,omitempty"`

	// LegendFile gives the legend as a file instead, so that an error in it has the file's name.
	LegendFile *File `json:"legend_file,omitempty"`

	Grid        string   `json:"grid,omitempty"`
	SolidLayers []string `json:"solid_layers,omitempty"`

	// Files are those that the maps refer to, such as tilesets and images, under the paths that
	// the maps' own names lead to. Any other is read from the disk.
	Files []File `json:"files,omitempty"`
}

func (r Reading) options() (o mapfile.Options, err error) {
	o.SolidLayers = r.SolidLayers
	if o.Legend, err = r.legend(); err != nil {
		return o, err
	}
	if r.Grid != "" {
		if o.Grid, err = tilemap.ParseGrid(r.Grid); err != nil {
			return o, err
		}
	}
	if len(r.Files) == 0 {
		return o, nil
	}
	files, err := fileSetOf(r.Files)
	o.Open = files.open
	o.ListFolder = files.list
	return o, err
}

func (r Reading) legend() (*tilemap.Legend, error) {
	if r.LegendFile == nil {
		return parseLegend(r.Legend)
	}
	if r.Legend != nil {
		return nil, bad("give one of them", `the request has both "legend" and "legend_file"`)
	}
	data, err := r.LegendFile.content()
	if err != nil {
		return nil, err
	}
	return tilemap.ParseLegend(cmp.Or(r.LegendFile.Name, "legend"), data)
}

// parseLegend reads a legend that is given as an object or as text. None gives nil.
func parseLegend(given json.RawMessage) (*tilemap.Legend, error) {
	if given == nil || string(given) == "null" {
		return nil, nil
	}
	var text string
	if json.Unmarshal(given, &text) != nil {
		return tilemap.ParseLegend("legend", given)
	}
	if strings.EqualFold(filepath.Ext(text), ".json") {
		return nil, bad(`give its content, or name it in "legend_file": {"name": ...}`, "the legend %.80q is a file's name", text)
	}
	return tilemap.ParseLegend("legend", []byte(text))
}
