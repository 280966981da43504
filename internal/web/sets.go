package web

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/quarry-maps/quarry/examples"
	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A set is the files of some examples: built in, named on the command line, or opened in the page.
type set struct {
	files      []exampleFile
	legend     *tilemap.Legend // nil if it has none
	legendText []byte
	options    mapfile.Options // with which its maps are read, but for the legend
	open       format.Opener   // of those maps and of all that they refer to
	stamp      string          // changes when the files do
	notes      []string        // on files that were passed over

	paths      []string // that name it in a command; nil if none can
	legendFile string   // the same for its legend
	art        []string // the files that a built-in set's maps refer to
}

// An exampleFile is one map of a set.
type exampleFile struct {
	path   string
	name   string // in the page; no other map of the set has it
	output bool   // it looks like a map that Quarry wrote beside the examples
}

const ownID = "files"

var builtIn = []string{"village", "dungeon", "keep", "meadow", "island", "arena"}

func (s *Server) set(id string) (*set, error) {
	switch {
	case slices.Contains(builtIn, id):
		return builtInSet(id)
	case id == ownID && len(s.Paths) > 0:
		return s.ownSet()
	}
	return s.uploads.get(id, func() (*set, error) { return nil, lostError(id) })
}

// A lostError names a set that was opened in the page, and that the server does not hold.
type lostError string

func (lostError) Error() string { return "the workshop no longer has these files; open them again" }

// add adds a map, under its file's name if that is not taken.
func (s *set) add(path string, output bool) {
	taken := func(name string) bool {
		return slices.ContainsFunc(s.files, func(f exampleFile) bool { return f.name == name })
	}
	s.files = append(s.files, exampleFile{path, unused(filepath.Base(path), taken), output})
}

func builtInSet(id string) (_ *set, err error) {
	s := &set{open: func(file string) ([]byte, error) { return examples.FS.ReadFile(path.Join(id, filepath.Base(file))) }}
	s.options.Open = s.open
	entries, _ := fs.ReadDir(examples.FS, id) // it is embedded
	for _, entry := range entries {
		switch path.Ext(entry.Name()) {
		case ".txt", ".tmx":
			s.add(entry.Name(), false)
		case ".tsx", ".png":
			s.art = append(s.art, entry.Name())
		}
	}
	s.legendText, _ = s.open("legend.json") // as above
	s.legend, err = tilemap.ParseLegend("legend.json", s.legendText)
	return s, err
}

type setList struct {
	IDs   []string `json:"ids"`
	Home  string   `json:"home"`  // tells these files from those of another workshop at this address
	Stamp string   `json:"stamp"` // of the user's files
	Error string   `json:"error"` // in reading them

	// FormerHomes are the homes under which the first release may have kept work on these files.
	FormerHomes []string `json:"formerHomes"`
}

func (s *Server) listSets(context.Context, struct{}) (setList, error) {
	if len(s.Paths) == 0 {
		return setList{IDs: builtIn}, nil
	}
	list := setList{IDs: append([]string{ownID}, builtIn...), Home: homeOf(s.Paths), FormerHomes: formerHomes(s.Paths)}
	if own, err := s.ownSet(); err != nil {
		list.Error = plain(err.Error())
	} else {
		list.Stamp = own.stamp
	}
	return list, nil
}
