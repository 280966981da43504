package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/words"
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
	defer a.bar.hide()()
	_, _ = fmt.Fprintln(a.stderr, "quarry: "+printable(fmt.Sprintf(format, args...))) // there is nowhere left to complain
}

// result writes a result to standard output: fields with --json, and otherwise text.
func (a *app) result(fields any, text string) error {
	defer a.bar.hide()()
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

// tabulate lines up rows whose columns are parted by tabs.
func tabulate(rows []string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, strings.Join(rows, "\n")) // a builder takes any write
	_ = table.Flush()
	return text.String()
}
