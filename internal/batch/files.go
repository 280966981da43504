package batch

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// WriteFile makes path hold data, whole or not at all, and makes its folder if
// need be. Unless replace is set it fails with [fs.ErrExist] if path exists.
func WriteFile(path string, data []byte, replace bool) error {
	files := Files{Replace: replace}
	defer files.Discard()
	if err := files.Add(path, Bytes(data)); err != nil {
		return err
	}
	return files.Commit()
}

// Bytes returns a function for [Files.Add] that writes data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Files is a set of files that appear together, each of them whole, or not at all. Its
// errors are of the type [*fs.PathError].
type Files struct {
	Replace bool // without it, Commit fails with [fs.ErrExist] if one of the files exists

	added []addedFile
}

type addedFile struct {
	path   string // as it was given
	target string // where any links lead
	draft  *draft
}

// Add writes a file under a hidden name beside its own, and makes its folder if need be.
// A device or a pipe, which must not be replaced, is written at once. A file that is replaced
// keeps its permissions, and a link to it stays a link.
func (f *Files) Add(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	replaces := err == nil && !old.IsDir()
	if replaces && !old.Mode().IsRegular() {
		return pathError(path, fill(path, write))
	}
	target := path
	if followed, err := filepath.EvalSymlinks(path); err == nil && replaces {
		target = followed
	}
	d, err := newDraft(target)
	if err != nil {
		return pathError(path, err)
	}
	if replaces {
		_ = os.Chmod(d.path, old.Mode().Perm()|0o200) // some file systems have no permissions
	}
	if err := fill(d.path, write); err != nil {
		d.remove()
		return pathError(path, err)
	}
	f.added = append(f.added, addedFile{path, target, d})
	return nil
}

// Commit gives the files their names. If one fails, it puts back what the others replaced.
func (f *Files) Commit() error {
	defer f.Discard()
	committing.RLock()
	defer committing.RUnlock()
	var undos []func()
	for i, file := range f.added {
		undo := func() {}
		if i < len(f.added)-1 { // nothing can fail after the last
			var forget func()
			undo, forget = backUp(file.target)
			defer forget()
		}
		if err := publish(file.draft.path, file.target, f.Replace); err != nil {
			for _, undo := range slices.Backward(undos) {
				undo()
			}
			return pathError(file.path, err)
		}
		undos = append(undos, undo)
	}
	return nil
}

// Discard removes the files that have been added and not committed.
func (f *Files) Discard() {
	for _, file := range f.added {
		file.draft.remove()
	}
	f.added = nil
}

// backUp returns a function that restores what a path holds now, and one that drops the means
// to do so. On a file system without hard links, a file that is replaced cannot be restored.
func backUp(path string) (undo, forget func()) {
	if _, err := os.Lstat(path); err != nil {
		return func() { _ = os.Remove(path) }, func() {}
	}
	old := draftName(path)
	_ = os.Link(path, old) // if this fails, so do both functions, harmlessly
	return func() { _ = os.Rename(old, path) }, func() { _ = os.Remove(old) }
}

func fill(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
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

func pathError(path string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: path, Err: rootCause(err)}
}

// rootCause drops the wrappers that name the draft.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
