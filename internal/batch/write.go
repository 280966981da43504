package batch

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile makes path hold data, whole or not at all, and makes its folder if
// need be. Unless replace is set it fails with [fs.ErrExist] if path exists.
func WriteFile(path string, data []byte, replace bool) error {
	return Stream(path, replace, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream is [WriteFile] for what is too large to hold.
func Stream(path string, replace bool, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return fill(path, write) // a device or a pipe, which must not be replaced
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	draft := filepath.Join(dir, ".quarry-"+rand.Text()[:12]+".tmp")
	defer func() { _ = os.Remove(draft) }() // gone already after a rename
	err := fill(draft, write)
	if err == nil {
		err = publish(draft, path, replace)
	}
	if err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: rootCause(err)}
	}
	return nil
}

func fill(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(write(f), f.Close())
}

func publish(draft, path string, replace bool) error {
	if replace {
		return os.Rename(draft, path)
	}
	// A link fails if the name is taken, where a rename would replace the file.
	err := os.Link(draft, path)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	if _, err := os.Lstat(path); err == nil { // this file system has no links
		return fs.ErrExist
	}
	return os.Rename(draft, path)
}

// rootCause drops the wrappers that name the draft.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
