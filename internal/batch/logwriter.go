package batch

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A LogWriter adds lines to a log. While it is open, no other can be made for that log.
type LogWriter struct {
	Items   int // that it held when opened
	Version int // of its format, which a log keeps when it is resumed

	file *os.File
	cut  int64 // the length to cut the file to before it is added to, or 0 once that is done
}

// ErrLogInUse says that a log has a writer already.
var ErrLogInUse = errors.New("another run is still writing this log")

// CreateLog begins a log. If resume is set it goes on with one that is there, after
// showing visit each line of its whole items. That log is unchanged until it is added to.
func CreateLog(path string, h Header, resume bool, visit func(line []byte, sums Sums)) (*LogWriter, error) {
	h.Kind, h.Version = logKind, logVersion
	file, err := openAlone(path)
	if errors.Is(err, ErrLogInUse) {
		return nil, err
	}
	if !resume || errors.Is(err, fs.ErrNotExist) {
		if err == nil {
			_ = file.Close() // nothing was written
		}
		line, _ := json.Marshal(h) // text and numbers cannot fail
		err = WriteFile(filepath.Clean(path), append(line, '\n'), true)
		if err == nil {
			file, err = openAlone(path)
		}
	}
	if err != nil {
		return nil, err
	}
	w := &LogWriter{file: file}
	if err := w.catchUp(h, visit); err != nil {
		return nil, cmp.Or(err, file.Close())
	}
	return w, nil
}

func openAlone(path string) (*os.File, error) {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil && !claim(f) {
		return nil, cmp.Or(ErrLogInUse, f.Close())
	}
	return f, err
}

// catchUp reads the log to the end of its last whole item.
func (w *LogWriter) catchUp(h Header, visit func(line []byte, sums Sums)) error {
	r, err := OpenLog(w.file.Name())
	if err != nil {
		return err
	}
	defer r.Close()
	h.Version = r.Version
	w.Version = r.Version
	if r.Header != h {
		return errors.New("the log is of another command, shard or set of flags")
	}
	for lines, err := r.Next(); lines != nil || err != nil; lines, err = r.Next() {
		if err != nil {
			return err
		}
		for _, line := range lines {
			visit(cutSums(line))
		}
		w.Items++
	}
	w.cut = r.offset
	return nil
}

// Write adds lines after the last whole item.
func (w *LogWriter) Write(lines []byte) (int, error) {
	if w.cut > 0 {
		if err := os.Truncate(w.file.Name(), w.cut); err != nil {
			return 0, err
		}
		w.cut = 0
	}
	return w.file.Write(lines)
}

// Finish closes the log, and marks it as whole if it is.
func (w *LogWriter) Finish(whole bool) (err error) {
	if whole {
		_, err = w.Write(lastLine)
	}
	return cmp.Or(err, w.file.Close())
}
