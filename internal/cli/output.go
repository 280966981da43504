package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/draw/render"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// printable keeps control characters in users' text from acting on a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// say writes a message to standard error.
func (a *app) say(format string, args ...any) {
	a.bar.clear()
	_, _ = fmt.Fprintln(a.stderr, "quarry: "+printable(fmt.Sprintf(format, args...))) // there is nowhere left to complain
}

// result writes a result to standard output: fields with --json, and otherwise text.
func (a *app) result(fields any, text string) error {
	a.bar.clear()
	if !a.json {
		_, err := fmt.Fprintln(a.stdout, printable(text))
		return err
	}
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(fields)
}

// failItem reports an item of a batch that failed, so that the rest can go on.
func (a *app) failItem(name string, err error) error {
	if api.StatusOf(err) == api.StatusInterrupted {
		return err
	}
	a.raise(api.StatusOf(err))
	if text := err.Error(); strings.HasPrefix(text, name) {
		a.say("%s", text)
	} else {
		a.say("%s: %s", name, text)
	}
	if !a.json {
		return nil
	}
	return a.result(struct {
		Name   string `json:"name"`
		Error  string `json:"error"`
		Status int    `json:"status"`
	}{name, err.Error(), api.StatusOf(err)}, "")
}

// shardSize returns how many of n items are this run's, and says so if none is.
func (a *app) shardSize(n int) int {
	size := a.shard.Size(n)
	if size == 0 && a.shard.Done == 0 {
		a.say("shard %d/%d is empty, since the batch has only %s", a.shard.Index, a.shard.Count, words.Count(n, "item"))
	}
	return size
}

// mayWrite refuses a path before any work is spent on what would go there.
func (a *app) mayWrite(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil //nolint:nilerr // it is free, or the write will say why not
	case info.IsDir():
		return &tilemap.InputError{File: path, Cause: "this is a folder", Mend: "name a file to write"}
	case !info.Mode().IsRegular():
		return nil
	case a.isInput(info):
		return &tilemap.InputError{File: path, Cause: "this is one of the inputs, which are never overwritten", Mend: "write somewhere else"}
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

func (a *app) write(path string, data []byte) error {
	if err := a.mayWrite(path); err != nil {
		return err
	}
	return writeFault(path, batch.WriteFile(path, data, a.force))
}

// writeFault words the failure to write a file, if there was one.
func writeFault(path string, err error) error {
	var failed *fs.PathError
	switch {
	case errors.Is(err, context.Canceled):
		return context.Canceled
	case errors.Is(err, fs.ErrExist):
		return exists(path)
	case errors.As(err, &failed):
		return &tilemap.InputError{File: path, Cause: "it cannot be written: " + failed.Err.Error(), Mend: "check the path, its permissions and the free space"}
	default:
		return err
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

// orEmpty makes a nil list print as [] in JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// tabulate lines up rows whose columns are parted by tabs.
func tabulate(rows []string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, strings.Join(rows, "\n")) // a builder takes any write
	_ = table.Flush()
	return text.String()
}
