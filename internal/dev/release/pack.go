package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"io/fs"
	"path"
	"time"
)

// epoch dates every file, so that the same source gives the same archive.
var epoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// copyFiles writes each file to where create says.
func copyFiles(files fs.FS, create func(name string, size int) (io.Writer, error)) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, unread := fs.ReadFile(files, name)
		w, err := create(name, len(data))
		err = cmp.Or(unread, err)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
}

func packTar(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	w := tar.NewWriter(packed)
	err := copyFiles(files, func(name string, size int) (io.Writer, error) {
		h := &tar.Header{Name: name, Size: int64(size), Mode: 0o644, ModTime: epoch}
		if path.Base(name) == "quarry" {
			h.Mode = 0o755
		}
		return w, w.WriteHeader(h)
	})
	err = cmp.Or(err, w.Close(), packed.Close())
	return out.Bytes(), err
}

func packZip(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	err := copyFiles(files, func(name string, _ int) (io.Writer, error) {
		return w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: epoch})
	})
	err = cmp.Or(err, w.Close())
	return out.Bytes(), err
}
