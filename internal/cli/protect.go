package cli

import (
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/quarry-maps/quarry/internal/format"
	"github.com/quarry-maps/quarry/tilemap"
)

// This file keeps the inputs of a command from being overwritten. Files are compared by what
// they are on the disk, so links and other spellings of a path make no difference.

// A protection knows the inputs of a run.
type protection struct {
	inputs sync.Map // of each path, its os.FileInfo

	appendedTo    os.FileInfo // the file that standard output is added to, or nil
	printsToInput atomic.Bool // that file has turned out to be an input
}

// remember marks a file as an input, never to be overwritten.
func (a *app) remember(path string) {
	path = fileOf(path)
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	if _, known := a.inputs.LoadOrStore(path, info); !known {
		a.log.noteRead(path)
	}
	if out := a.appendedTo; out != nil && os.SameFile(out, info) {
		a.printsToInput.Store(true)
	}
}

// protect marks as inputs those of a batch's files that standard output or some others would change.
// It remembers no others, since a batch may have millions.
func (a *app) protect(files []string, outputs ...string) {
	var targets []os.FileInfo
	if a.appendedTo != nil {
		targets = append(targets, a.appendedTo)
	}
	for _, output := range outputs {
		if target, err := os.Stat(output); err == nil {
			targets = append(targets, target)
		}
	}
	for _, target := range targets {
		for _, file := range files {
			if isFile(file, target) {
				a.remember(file)
			}
		}
	}
}

// protectStreams marks the file that standard input comes from as an input. It refuses to go on
// if standard output is added to that file, or to one that an argument names.
func (a *app) protectStreams(args []string) error {
	if in := fileBehind(a.stdin); in != nil {
		a.inputs.Store("standard input", in)
	}
	out := fileBehind(a.stdout)
	if out == nil {
		return nil
	}
	if a.isInput(out) {
		return overwritesInput("standard output")
	}
	for _, file := range append([]string{a.legendFile}, args...) {
		if isFile(file, out) {
			return overwritesInput(file)
		}
	}
	if out.Size() > 0 { // an empty file has nothing to lose, and the shell may have just made it in a folder of maps
		a.appendedTo = out
		a.stdout = guardedOutput{a.stdout, &a.printsToInput}
	}
	return nil
}

// A guardedOutput takes no more writes once its file has turned out to be an input.
type guardedOutput struct {
	to      io.Writer
	isInput *atomic.Bool
}

func (g guardedOutput) Write(data []byte) (int, error) {
	if g.isInput.Load() {
		return 0, overwritesInput("standard output")
	}
	return g.to.Write(data)
}

// fileBehind returns the plain file that a stream is redirected to, or nil.
func fileBehind(stream any) os.FileInfo {
	f, ok := stream.(*os.File)
	if !ok {
		return nil
	}
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}

// isFile reports whether the map or file at a path lies in the given file.
func isFile(path string, file os.FileInfo) bool {
	info, err := os.Stat(fileOf(path))
	return err == nil && os.SameFile(info, file)
}

func overwritesInput(path string) error {
	return &tilemap.InputError{File: path, Cause: "this is one of the inputs, which are never overwritten", Mend: "write somewhere else"}
}

// fileOf returns the file that holds a map.
func fileOf(path string) string {
	if project, _, isLevel := strings.Cut(path, ".ldtk#"); isLevel {
		return project + ".ldtk"
	}
	return path
}

// openReferred reads a file that a map refers to, which is then an input too.
func (a *app) openReferred(path string) ([]byte, error) {
	a.remember(path)
	return format.OpenFile(path)
}

// isInput reports whether a file has been read.
func (a *app) isInput(info os.FileInfo) bool {
	for _, input := range a.inputs.Range {
		if os.SameFile(input.(os.FileInfo), info) {
			return true
		}
	}
	return false
}
