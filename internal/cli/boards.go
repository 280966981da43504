package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/quarry-maps/quarry/chase"
	"github.com/quarry-maps/quarry/internal/format/graph"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// A source is one board that is yet to be read, or a fault in reading.
type source struct {
	file string
	kind graph.Kind
	text string // the graph's line, or the whole file
	line int
	err  error

	given  *tilemap.Map // one that is built in
	unread bool         // it is a map, by its name, and text is empty
}

// name returns the file, or a graph's own line.
func (s *source) name() string {
	if s.kind == graph.Six && s.err == nil {
		return s.text
	}
	return s.file
}

func (s *source) board(o mapfile.Options) (*chase.Board, error) {
	return s.readBoard(context.Background(), &o)
}

func (s *source) readBoard(ctx context.Context, o *mapfile.Options) (*chase.Board, error) {
	if s.err != nil {
		return nil, s.err
	}
	if s.given != nil {
		return chase.NewBoard(s.given)
	}
	if s.kind == graph.None {
		m, err := s.readMap(ctx, o)
		if err != nil {
			return nil, err
		}
		return chase.NewBoard(m)
	}
	if s.kind == graph.Six && s.text[0] < ':' { // it would be read as a list of edges
		_, err := graph.ParseSix(s.text, nil)
		return nil, s.locate(err)
	}
	b, err := chase.ParseGraph(s.file, s.text)
	if err != nil && s.kind == graph.Six {
		err = s.locate(err)
	}
	return b, err
}

func (s *source) readMap(ctx context.Context, o *mapfile.Options) (*tilemap.Map, error) {
	if s.unread {
		return o.ReadContext(ctx, s.file)
	}
	return o.ParseContext(ctx, s.file, []byte(s.text))
}

func (s *source) locate(err error) error {
	if bad := (*tilemap.InputError)(nil); errors.As(err, &bad) {
		bad.File, bad.Line = s.file, s.line
	}
	return err
}

// listBoards is listMaps, and also takes "-" and the graphs in a folder.
func (a *app) listBoards(args []string) (files []string, err error) {
	for _, arg := range args {
		entries, _ := os.ReadDir(arg)
		graphs := slices.DeleteFunc(entries, func(e os.DirEntry) bool { return e.IsDir() || graph.ByName(e.Name()) == graph.None })
		if len(graphs) == 0 {
			if len(args) == 1 || !regularFile(arg) || !a.isLegend(arg) && !looksLikeLegend(arg) && !isNote(arg) {
				maps, err := a.listMaps([]string{arg})
				if files = append(files, maps...); err != nil {
					return nil, err
				}
			}
			continue
		}
		found, _, _ := mapfile.List(arg) // there need be no maps
		for _, e := range graphs {
			found = append(found, filepath.Join(arg, e.Name()))
		}
		slices.Sort(found)
		files = append(files, found...)
	}
	return files, nil
}

var (
	editorsFile = regexp.MustCompile(`(?i)\.(tmx|tmj|png|ldtk|(ldtk|json)#[^/\\.]+)$`)
	drawnRows   = regexp.MustCompile(`^\s*(type octile|<|(\S*[#.]\S*\s*\n){2})`) // graph6 has no # or .
	wideRow     = regexp.MustCompile(`(?m)^("?-?\d+"?\s?[,;\t]\s?){3}"?-?\d`)
)

// sources returns the boards of a file, or of standard input for "-", some at a time.
func (a *app) sources(file string) iter.Seq[[]source] {
	return func(yield func([]source) bool) {
		in, name := a.stdin, "standard input"
		fail := func(err error) {
			fault := textio.Unreadable(err)
			yield([]source{{file: name, err: &tilemap.InputError{File: name, Cause: fault.Cause, Mend: fault.Mend}}})
		}
		if editorsFile.MatchString(file) {
			yield([]source{{file: file, unread: true}})
			return
		} else if file != "-" {
			f, err := os.Open(file)
			if name = file; err != nil {
				fail(err)
				return
			}
			defer func() { _ = f.Close() }() // only read
			in = f
		}
		raw := bufio.NewReaderSize(in, 32<<10)
		if kind := a.kindOf(file, raw); kind != graph.Six {
			if data, err := io.ReadAll(io.LimitReader(raw, textio.MaxFileSize+1)); err != nil {
				fail(err)
			} else if len(data) > textio.MaxFileSize {
				fail(fmt.Errorf("it is past the limit of %d MiB", textio.MaxFileSize>>20))
			} else {
				yield([]source{{file: name, kind: kind, text: string(data)}})
			}
		} else if err := graphLines(name, raw, yield); err != nil {
			fail(err)
		}
	}
}

// kindOf tells graphs from maps: by the extension, then by whether the flags speak
// of a map, then by the first lines. Standard input is otherwise graphs.
func (a *app) kindOf(file string, r *bufio.Reader) graph.Kind {
	if kind := graph.ByName(file); kind != graph.None || a.legendFile != "" || a.gridName != "" {
		return kind
	}
	_, _ = r.Peek(1) // reading reports any fault
	head, _ := r.Peek(r.Buffered())
	start := ""
	for chunk := range graph.Chunks(graph.Decoded(bytes.NewReader(head))) {
		start += chunk
	}
	if strings.EqualFold(filepath.Ext(file), ".csv") && wideRow.MatchString(start) {
		return graph.None
	} else if kind := graph.ByContent(start); kind != graph.None || file != "-" || drawnRows.MatchString(start) {
		return kind
	}
	return graph.Six
}

func graphLines(file string, r io.Reader, yield func([]source) bool) error {
	const perChunk = 1024
	number, found := 0, false
	for chunk, err := range graph.Chunks(graph.Decoded(r)) {
		if err != nil {
			return err
		}
		list := make([]source, 0, strings.Count(chunk, "\n")+1)
		for line := range strings.Lines(chunk) {
			if number, line = number+1, graph.Bare(line); line != "" {
				list, found = append(list, source{file: file, kind: graph.Six, text: line, line: number}), true
			}
		}
		for some := range slices.Chunk(list, perChunk) {
			if !yield(some) {
				return nil
			}
		}
	}
	if !found {
		yield([]source{{file: file, err: &tilemap.InputError{File: file, Cause: "there are no graphs", Mend: "give one a line, as graph6 or sparse6"}}})
	}
	return nil
}

// oneSource returns the only board in a file.
func (a *app) oneSource(file string) (source, error) {
	var all []source
	a.remember(file)
	for some := range a.sources(file) {
		if all = append(all, some...); len(all) > 1 {
			return source{}, &tilemap.InputError{File: all[1].file, Line: all[1].line, Cause: "this is a second graph, and a chase is on one board", Mend: "give just one"}
		}
	}
	return all[0], all[0].err
}
