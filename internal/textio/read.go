package textio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxFileSize is the most that Quarry reads from one file, in bytes.
const MaxFileSize = 256 << 20

// ReadFile returns the bytes of a file of up to [MaxFileSize].
func ReadFile(path string) ([]byte, *Fault) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(err)
	}
	defer func() { _ = f.Close() }() // only read
	tooLarge := &Fault{Cause: fmt.Sprintf("the file is past the limit of %d MiB", MaxFileSize>>20), Mend: "use a smaller one"}
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, Unreadable(err)
	case info.IsDir():
		return nil, &Fault{Cause: "this is a folder", Mend: "name a file in it"}
	case info.Size() > MaxFileSize:
		return nil, tooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, MaxFileSize+1)); err != nil { // a pipe has no size
		return nil, Unreadable(err)
	}
	if data.Len() > MaxFileSize {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

// Unreadable words the failure to open or read a file.
func Unreadable(err error) *Fault {
	if errors.Is(err, fs.ErrNotExist) {
		return &Fault{Cause: "there is no such file or folder", Mend: "check the path"}
	}
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	return &Fault{Cause: "it cannot be read: " + err.Error(), Mend: "check the path and its permissions"}
}
