package cli

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A runLog is what --log names. The results are written to it in place of standard output.
type runLog struct {
	writer *batch.LogWriter // nil until it is open
	path   string
	header batch.Header
	resumed

	unsummed map[string]bool // the batch's files whose checksums are not in the log yet

	mu   sync.Mutex
	read []string // other files, such as tilesets, that were read since the last line
}

// logged gives a command --log and --resume. Each of its items prints some JSON lines.
// The command calls openLog when it has found no fault with its flags.
func (a *app) logged(cmd *cobra.Command, lines int) {
	var path string
	cmd.Flags().StringVar(&path, "log", "", "write the JSON lines to `FILE`, which report can merge with the logs of other shards")
	cmd.Flags().BoolVar(&a.resume, "resume", false, "go on from where --log stopped")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if path == "" && a.resume {
			return usage("add --log FILE", "--resume needs a log to go on with")
		}
		if path == "" {
			return run(cmd, args)
		}
		a.json = true
		a.log.path = path
		a.log.header = batch.Header{
			Command: cmd.Name(),
			Run:     signature(cmd, args),
			Shard:   [2]int{a.shard.Index, max(1, a.shard.Count)},
			Lines:   lines,
		}
		err := run(cmd, args)
		if a.log.writer == nil {
			return err
		}
		if err == nil && a.log.newer != "" {
			a.say("warning: %s is newer than the log; if it was edited, run again with --force in place of --resume", a.log.newer)
		}
		return cmp.Or(err, writeFault(a.log.writer.Finish(err == nil)))
	}
}

// openLog sends the results to the log, if there is one, and takes the items that it holds
// out of the shard. Picture is what else the command is to draw, if anything.
func (a *app) openLog(inputs []string, picture string) (err error) {
	l := &a.log
	a.protect(inputs, l.path)
	if l.path == "" {
		return nil
	}
	if err := a.mayLog(inputs, picture); err != nil {
		return err
	}
	l.written = modified(l.path)
	l.writer, err = batch.CreateLog(l.path, l.header, a.resume, a.recall)
	if errors.Is(err, batch.ErrLogInUse) {
		return &tilemap.InputError{File: l.path, Cause: err.Error(), Mend: "let it end or stop it, or name another log"}
	} else if err != nil {
		return &tilemap.InputError{File: l.path, Cause: err.Error(), Mend: "repeat the first command with --resume, or name another log"}
	}
	if l.edited != "" {
		cause := fmt.Sprintf("this file has changed since %s got its result", l.path)
		return &tilemap.InputError{File: l.edited, Cause: cause, Mend: "run again with --force in place of --resume, or undo the change"}
	}
	l.unsummed = map[string]bool{}
	for _, file := range inputs {
		if file != "-" {
			l.unsummed[fileOf(file)] = true
		}
	}
	a.stdout = l
	a.shard.Done = l.writer.Items
	if l.writer.Items > 0 {
		l.watch(a.legendFile)
	}
	if picture != "" && l.writer.Items > 0 {
		a.say("warning: %s leaves out the %s that the log holds already", picture, words.Count(l.writer.Items, "item"))
	}
	return nil
}

// mayLog refuses a log that would overwrite an input, or be overwritten by the picture.
func (a *app) mayLog(inputs []string, picture string) error {
	path := a.log.path
	if err := distinctOutputs(path, picture); err != nil {
		return err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil //nolint:nilerr // it is free, or the write will say why not
	case !info.Mode().IsRegular():
		return &tilemap.InputError{File: path, Cause: "a log must be a plain file", Mend: "name one, or use --json to print the lines"}
	case a.isInput(info):
		return overwritesInput(path)
	case a.resume:
		return nil
	case !a.force:
		return exists(path)
	case info.Size() == 0 || batch.IsLog(path):
		return nil
	}
	return a.mayLogOverOtherFile(inputs)
}

// mayLogOverOtherFile makes sure that a file which is no log is not an input either. A log is
// begun before the work, so the files that the maps refer to, such as tilesets, are not known yet.
func (a *app) mayLogOverOtherFile(inputs []string) error {
	options, err := a.mapOptions()
	if err != nil {
		return err
	}
	for _, file := range inputs {
		if file == "-" && fileBehind(a.stdin) == nil {
			const cause = "this is not a log, and may be what is piped in"
			return &tilemap.InputError{File: a.log.path, Cause: cause, Mend: "name another log, or delete this file first"}
		}
		if regularFile(fileOf(file)) {
			_, _ = options.ReadWorld(a.ctx, file) // a fault is reported when the file's turn comes
		}
	}
	return cmp.Or(a.ctx.Err(), a.mayWrite(a.log.path))
}

// noteRead has the checksum of a file logged with the next result.
func (l *runLog) noteRead(path string) {
	if l.path == "" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.read = append(l.read, path)
}

// Write adds whole lines to the log, each with the checksums of the files that it rests on.
func (l *runLog) Write(lines []byte) (int, error) {
	out := lines
	if l.writer.Version > 1 {
		out = nil
		for line := range bytes.Lines(lines) {
			out = append(out, batch.WithSums(line, l.newSums(line))...)
		}
	}
	if _, err := l.writer.Write(out); err != nil {
		return 0, writeFault(err)
	}
	return len(lines), nil
}

// newSums returns the checksums that belong with a line and are not in the log yet.
func (l *runLog) newSums(line []byte) batch.Sums {
	l.mu.Lock()
	files := l.read
	l.read = nil
	l.mu.Unlock()
	if len(l.unsummed) > 0 {
		if file := fileOf(itemName(line)); l.unsummed[file] {
			delete(l.unsummed, file)
			files = append(files, file)
		}
	}
	if files == nil {
		return nil
	}
	sums := batch.Sums{}
	for _, file := range files {
		sums[file] = batch.Sum(file)
	}
	return sums
}

// signature returns a text that is the same for the shards of one run.
func signature(cmd *cobra.Command, args []string) string {
	parts := append([]string{cmd.Name()}, args...)
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains([]string{"shard", "log", "resume", "jobs", "json", "force"}, f.Name) {
			parts = append(parts, f.Name+"="+f.Value.String())
		}
	})
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}
