package batch

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// A log is a shard's results as JSON lines, after a line that says whose they are, and
// before one that says that they are all there. Lines are only ever added, so a run that
// is killed leaves at worst half of its last item.

const logKind, logVersion = "quarry-log", 1

// A Header is a log's first line.
type Header struct {
	Kind    string `json:"kind"`
	Version int    `json:"version"`
	Command string `json:"command"`
	Run     string `json:"run"` // the same in each shard of a run
	Shard   [2]int `json:"shard"`
	Lines   int    `json:"lines"` // for each item
}

var lastLine = []byte(`{"kind":"` + logKind + `","done":true}` + "\n")

// A LogReader reads a log, an item at a time.
type LogReader struct {
	Header
	Done bool // the last line has been read

	file   *os.File
	in     *bufio.Reader
	offset int64 // of the end of the last whole item
}

// ErrNoLog says that a file is not a log.
var ErrNoLog = errors.New("this is not a log that --log wrote")

// OpenLog opens a log to read.
func OpenLog(path string) (*LogReader, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &LogReader{file: f, in: bufio.NewReader(f)}
	line, _ := r.in.ReadSlice('\n') // a line that is cut short or too long is no header
	if r.offset = int64(len(line)); json.Unmarshal(line, &r.Header) != nil || r.Kind != logKind || r.Lines < 1 || r.Shard[0] < 0 || r.Shard[0] >= r.Shard[1] {
		err = ErrNoLog
	} else if r.Version > logVersion {
		err = fmt.Errorf("the log has version %d, and this release reads up to %d", r.Version, logVersion)
	}
	if err != nil {
		return nil, cmp.Or(err, f.Close())
	}
	return r, nil
}

// IsLog reports whether a file is a log, of any version.
func IsLog(path string) bool {
	r, err := OpenLog(path)
	if err == nil {
		r.Close()
	}
	return !errors.Is(err, ErrNoLog) && !errors.As(err, new(*fs.PathError))
}

// Next returns the lines of the next item, or nil if there is no further whole one.
func (r *LogReader) Next() (lines [][]byte, err error) {
	size := 0
	for len(lines) < r.Lines && !r.Done {
		line, err := r.in.ReadBytes('\n')
		if errors.Is(err, io.EOF) || bytes.IndexByte(line, 0) >= 0 { // a crash can leave zeros
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		r.Done, lines, size = bytes.Equal(line, lastLine), append(lines, line), size+len(line)
	}
	if r.Done {
		return nil, nil
	}
	r.offset += int64(size)
	return lines, nil
}

// Close closes the file.
func (r *LogReader) Close() { _ = r.file.Close() } // it was only read

// Merge shows visit the lines of a run's logs, in the order of the run without shards.
func Merge(paths []string, visit func(line []byte) error) (Header, error) {
	logs := make([]*LogReader, len(paths))
	var first Header
	for i, path := range paths {
		r, err := OpenLog(path)
		if err != nil {
			return first, fmt.Errorf("%s: %w", path, rootCause(err))
		}
		defer r.Close()
		if i == 0 {
			first = r.Header
		}
		switch {
		case r.Run != first.Run || r.Shard[1] != first.Shard[1]:
			return first, fmt.Errorf("%s: it is of another run than %s", path, paths[0])
		case r.Shard[1] != len(paths):
			return first, fmt.Errorf("%s: the run has %d shards, and %d logs are given", path, r.Shard[1], len(paths))
		case logs[r.Shard[0]] != nil:
			return first, fmt.Errorf("%s: shard %d is given twice", path, r.Shard[0])
		}
		logs[r.Shard[0]] = r
	}
	for i, ended := 0, 0; ended < len(logs); i = (i + 1) % len(logs) {
		lines, err := logs[i].Next()
		if lines == nil && err == nil && !logs[i].Done {
			err = fmt.Errorf("%s: the shard has not finished, so run it again with --resume", logs[i].file.Name())
		} else if lines != nil && ended > 0 {
			err = fmt.Errorf("%s: it has more items than the shards before it, so their inputs differed", logs[i].file.Name())
		} else if lines == nil {
			ended++
		}
		for _, line := range lines {
			err = cmp.Or(err, visit(line))
		}
		if err != nil {
			return first, err
		}
	}
	return first, nil
}
