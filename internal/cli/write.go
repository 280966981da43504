package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/textio"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file writes the files that commands make.

// mayWrite refuses a path before any work is spent on what would go there.
func (a *app) mayWrite(path string) error {
	info, err := os.Stat(path)
	switch {
	case a.printsToInput.Load():
		return overwritesInput("standard output")
	case err != nil:
		return nil //nolint:nilerr // it is free, or the write will say why not
	case info.IsDir():
		return &tilemap.InputError{File: path, Cause: "this is a folder", Mend: "name a file to write"}
	case !info.Mode().IsRegular():
		return nil
	case a.isInput(info):
		return overwritesInput(path)
	case !a.force:
		return exists(path)
	}
	return nil
}

// freeName returns a name that is not taken, by adding a number if need be.
func (a *app) freeName(base, ext string) string {
	for name, n := base+ext, 2; ; name, n = fmt.Sprint(base, "-", n, ext), n+1 {
		if _, err := os.Lstat(name); err != nil || a.force {
			return name
		}
	}
}

func exists(path string) error {
	return &tilemap.InputError{File: path, Cause: "the file exists", Mend: "write somewhere else, or pass --force to overwrite it"}
}

// write writes a file, whole or not at all.
func (a *app) write(path string, data []byte) error { return a.stream(path, batch.Bytes(data)) }

// stream is write for what is too large to hold.
func (a *app) stream(path string, write func(io.Writer) error) error {
	return a.together(func() error {
		if err := a.mayWrite(path); err != nil {
			return err
		}
		var fault error // of the work, which is passed on as it is
		err := a.pending.Add(path, func(w io.Writer) error {
			fault = write(w)
			return fault
		})
		if fault != nil && !errors.As(fault, new(*fs.PathError)) {
			return fault
		}
		return writeFault(err)
	})
}

// together makes all the files that work writes appear at once when it ends, or none if it fails.
func (a *app) together(work func() error) error {
	if a.pending != nil {
		return work()
	}
	a.pending = &batch.Files{Replace: a.force}
	defer func() {
		a.pending.Discard()
		a.pending = nil
	}()
	if err := work(); err != nil {
		return err
	}
	return writeFault(a.pending.Commit())
}

// writeFault words the failure to write a file, if there was one.
func writeFault(err error) error {
	var failed *fs.PathError
	switch {
	case !errors.As(err, &failed):
		return err
	case errors.Is(err, fs.ErrExist):
		return exists(failed.Path)
	}
	return &tilemap.InputError{
		File:  failed.Path,
		Cause: "it cannot be written: " + failed.Err.Error(),
		Mend:  "check the path, its permissions and the free space",
	}
}

// mayDraw is mayWrite for a picture.
func (a *app) mayDraw(path string) error {
	if ext := strings.ToLower(filepath.Ext(path)); ext != ".png" && ext != ".svg" {
		return &tilemap.InputError{File: path, Cause: "this is not the name of a picture", Mend: "end it in .png or .svg"}
	}
	return a.mayWrite(path)
}

func (a *app) writePicture(path string, p *render.Picture) error {
	if strings.EqualFold(filepath.Ext(path), ".svg") {
		return a.write(path, p.SVG())
	}
	data, err := p.PNG()
	if err != nil {
		return err
	}
	return a.write(path, data)
}

// distinctOutputs refuses two outputs that name one file. Those that are "" are not asked for.
func distinctOutputs(paths ...string) error {
	seen := map[string]bool{}
	for _, path := range paths {
		whole := textio.Resolve("", path)
		if path != "" && seen[whole] {
			return &tilemap.InputError{File: path, Cause: "two outputs have this name", Mend: "give each its own"}
		}
		seen[whole] = path != ""
	}
	return nil
}

// writeWithSideFiles writes a file and those that it needs beside it, all or none. A tileset's image is named by
// its content, so one that is there already is left.
func (a *app) writeWithSideFiles(path string, encode func(mapfile.EncodeOptions) ([]byte, error)) error {
	return a.together(func() error {
		saved := map[string]bool{}
		data, err := encode(mapfile.EncodeOptions{Save: func(side string, data []byte) error {
			if saved[side] || hasExtension(side, ".png") && regularFile(side) {
				return nil
			}
			saved[side] = true
			return a.write(side, data)
		}})
		if err != nil {
			return err
		}
		return a.write(path, data)
	})
}
