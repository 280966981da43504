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

// A log holds a shard's results as JSON lines. Its first line says which run they belong to,
// and its last that they are all there. Lines are only ever added, so a run that is killed
// leaves at worst half of its last item.
//
// From version 2, a line may end in the field "inputs_read": the checksums of the files that the run
// has read since the line before.

const (
	logKind    = "quarry-log"
	logVersion = 2
)

// A Header is a log's first line.
type Header struct {
	Kind    string `json:"kind"`
	Version int    `json:"version"`
	Command string `json:"command"`
	Run     string `json:"run"` // the same in each shard of a run
	Shard   [2]int `json:"shard"`
	Lines   int    `json:"lines"` // for each item
}

func (h Header) valid() bool {
	return h.Kind == logKind && h.Lines >= 1 && h.Shard[0] >= 0 && h.Shard[0] < h.Shard[1]
}

var lastLine = []byte(`{"kind":"` + logKind + `","done":true}` + "\n")

func isLastLine(line []byte) bool {
	if !bytes.Contains(line, []byte(logKind)) {
		return false // this spares decoding each result
	}
	var fields struct {
		Kind string
		Done bool
	}
	return json.Unmarshal(line, &fields) == nil && fields.Kind == logKind && fields.Done
}

// A LogReader reads a log, an item at a time.
type LogReader struct {
	Header
	Done bool // the last line has been read

	file   *os.File
	in     *bufio.Reader
	offset int64 // of the end of the last whole item
	line   int   // the number of the last line that was read
}

// ErrNoLog says that a file is not a log.
var ErrNoLog = errors.New("this is not a log that --log wrote")

// OpenLog opens a log to read.
func OpenLog(path string) (*LogReader, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &LogReader{file: f, in: bufio.NewReader(f), line: 1}
	line, _ := r.in.ReadSlice('\n') // a line that is cut short or too long is no header
	r.offset = int64(len(line))
	if json.Unmarshal(line, &r.Header) != nil || !r.valid() {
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
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		r.line++
		size += len(line)
		text := bytes.TrimSpace(line) // a copy made on Windows may end its lines in CR LF
		r.Done = isLastLine(text)
		if err != nil || bytes.IndexByte(line, 0) >= 0 { // a crash can leave zeros
			return nil, nil //nolint:nilerr // the end of the file is no fault
		}
		if len(text) > 0 {
			lines = append(lines, append(text, '\n'))
		}
	}
	if r.Done {
		return nil, nil
	}
	r.offset += int64(size)
	return lines, nil
}

// Close closes the file.
func (r *LogReader) Close() { _ = r.file.Close() } // it was only read
