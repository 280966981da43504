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
	switch {
	case s.err != nil:
		return nil, s.err
	case s.kind == graph.Six:
		return s.readLine()
	case s.kind == graph.List:
		return chase.ParseGraph(s.file, s.text)
	}
	m, err := s.readMap(ctx, o)
	if err != nil {
		return nil, err
	}
	return chase.NewBoard(m)
}

func (s *source) readMap(ctx context.Context, o *mapfile.Options) (*tilemap.Map, error) {
	switch {
	case s.given != nil:
		return s.given, nil
	case s.unread:
		return o.ReadContext(ctx, s.file)
	}
	return o.ParseContext(ctx, s.file, []byte(s.text))
}

// readLine reads a line of graph6 or sparse6. Alone, a line that is neither could pass for a graph in another format.
func (s *source) readLine() (b *chase.Board, err error) {
	if s.text[0] < ':' || strings.ContainsAny(s.text[1:min(2, len(s.text))], " \t") {
		_, err = graph.ParseSix(s.text, nil)
	} else {
		b, err = chase.ParseGraph(s.file, s.text)
	}
	if err != nil {
		s.locate(err)
	}
	return b, err
}

func (s *source) locate(err error) {
	var bad *tilemap.InputError
	if errors.As(err, &bad) {
		bad.File = s.file
		bad.Line = s.line
	}
}

// listBoards is listMaps, and also takes "-" and the graphs in a folder.
func (a *app) listBoards(args []string) (files []string, err error) {
	for _, arg := range args {
		if graphs := graphsIn(arg); len(graphs) > 0 {
			maps, _, _ := mapfile.List(arg) // There need be no maps.
			files = append(files, slices.Sorted(slices.Values(slices.Concat(maps, graphs)))...)
			continue
		}
		if len(args) > 1 && regularFile(arg) && (a.isLegend(arg) || looksLikeLegend(arg) || isNote(arg)) {
			continue
		}
		maps, err := a.listMaps([]string{arg})
		if err != nil {
			return nil, err
		}
		files = append(files, maps...)
	}
	return files, nil
}

// graphsIn returns the files of a folder that are named as graphs.
func graphsIn(folder string) (files []string) {
	entries, _ := os.ReadDir(folder) // What is not a folder has none.
	for _, e := range entries {
		if !e.IsDir() && graph.ByName(e.Name()) != graph.None {
			files = append(files, filepath.Join(folder, e.Name()))
		}
	}
	return files
}

var (
	editorsFile = regexp.MustCompile(`(?i)\.(tmx|tmj|png|ldtk|(ldtk|json)#[^/\\.]+)$`)
	drawnRows   = regexp.MustCompile(`(?i)^\s*(type octile|<|(\S*[#.]\S*\s*\n){2})`) // graph6 has no # or .
	wideRow     = regexp.MustCompile(`(?m)^("?-?\d+"?\s?[,;\t]\s?){3}"?-?\d`)
)

// sources returns the boards of a file, or of standard input for "-", some at a time.
func (a *app) sources(file string) iter.Seq[[]source] {
	return func(yield func([]source) bool) {
		name := file
		if file == "-" {
			name = "standard input"
		}
		if err := a.readSources(file, name, yield); err != nil {
			fault := textio.Unreadable(err)
			yield([]source{{file: name, err: &tilemap.InputError{File: name, Cause: fault.Cause, Mend: fault.Mend}}})
		}
	}
}

func (a *app) readSources(file, name string, yield func([]source) bool) error {
	if editorsFile.MatchString(file) {
		yield([]source{{file: file, unread: true}})
		return nil
	}
	in := a.stdin
	if file != "-" {
		f, err := os.Open(file)
		if err != nil {
			return err
		}
		defer func() { _ = f.Close() }() // It was only read.
		in = f
	}
	buffered := bufio.NewReaderSize(in, 32<<10)
	kind := a.kindOf(file, buffered)
	if kind == graph.Six {
		return graphLines(name, buffered, yield)
	}
	data, err := io.ReadAll(io.LimitReader(buffered, textio.MaxFileSize+1))
	if err != nil {
		return err
	}
	if len(data) > textio.MaxFileSize {
		return fmt.Errorf("it is past the limit of %d MiB", textio.MaxFileSize>>20)
	}
	yield([]source{{file: name, kind: kind, text: string(data)}})
	return nil
}

// kindOf tells graphs from maps: by the extension, then by whether the flags speak
// of a map, then by the first lines. Standard input is otherwise graphs.
func (a *app) kindOf(file string, r *bufio.Reader) graph.Kind {
	if kind := graph.ByName(file); kind != graph.None || a.legendFile != "" || a.gridName != "" {
		return kind
	}
	start := peekText(r)
	if strings.EqualFold(filepath.Ext(file), ".csv") && wideRow.MatchString(start) {
		return graph.None
	}
	kind := graph.ByContent(start)
	if kind == graph.None && file == "-" && !drawnRows.MatchString(start) {
		return graph.Six
	}
	return kind
}

// peekText returns as much of a text as has arrived, and leaves it to be read.
func peekText(r *bufio.Reader) string {
	_, _ = r.Peek(1) // Reading reports any fault.
	head, _ := r.Peek(r.Buffered())
	var text strings.Builder
	for chunk := range graph.Chunks(bytes.NewReader(head)) {
		text.WriteString(chunk)
	}
	return text.String()
}

// graphLines yields the lines of graph6 or sparse6 that have arrived, up to some at a time.
func graphLines(file string, r io.Reader, yield func([]source) bool) error {
	const most = 1024
	var some []source
	found := false
	flush := func() bool {
		full := some
		some = spareSources.get()
		found = found || len(full) > 0
		return len(full) == 0 || yield(full)
	}
	number := 0
	for chunk, err := range graph.Chunks(r) {
		if err != nil {
			return err
		}
		for line := range strings.Lines(chunk) {
			number++
			if text := graph.Bare(line); text != "" {
				some = append(some, source{file: file, kind: graph.Six, text: text, line: number})
			}
			if len(some) == most && !flush() {
				return nil
			}
		}
		if !flush() {
			return nil
		}
	}
	if !found {
		err := &tilemap.InputError{File: file, Cause: "there are no graphs", Mend: "give one a line, as graph6 or sparse6"}
		yield([]source{{file: file, err: err}})
	}
	return nil
}

// oneSource returns the only board in a file.
func (a *app) oneSource(file string) (source, error) {
	var all []source
	a.remember(file)
	for some := range a.sources(file) {
		all = append(all, some...)
		if len(all) > 1 {
			const cause = "this is a second graph, and a chase is on one board"
			return source{}, &tilemap.InputError{File: all[1].file, Line: all[1].line, Cause: cause, Mend: "give just one"}
		}
	}
	return all[0], all[0].err
}
