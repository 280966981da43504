package cli

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"os"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/words"
	"github.com/quarry-maps/quarry/tilemap"
)

// A runLog is what --log names, once it is open.
type runLog struct {
	*batch.LogWriter
	path   string
	header batch.Header

	// The items that an earlier run logged, and those that this one has passed over. Only
	// the second and edited change during the work, on the goroutine that reads the items.
	earlier, passed roll

	written time.Time // when the earlier run last added to it
	edited  string    // the first file of its items that has changed since
}

// A roll stands for a list of names, in constant memory.
type roll struct {
	count int
	sum   uint64
}

var rollSeed = maphash.MakeSeed()

func (r *roll) add(name string) {
	if !utf8.ValidString(name) {
		name = string([]rune(name)) // as JSON has it
	}
	r.count, r.sum = r.count+1, r.sum*0x9e3779b97f4a7c15+maphash.String(rollSeed, name)
}

// logged gives a command --log and --resume. Each of its items prints some JSON lines.
// The command calls openLog when it has found no fault with its flags.
func (a *app) logged(cmd *cobra.Command, lines int) {
	var path string
	cmd.Flags().StringVar(&path, "log", "", "write the JSON lines to `FILE`, which report can merge with the other shards'")
	cmd.Flags().BoolVar(&a.resume, "resume", false, "go on from where --log stopped")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if path == "" && a.resume {
			return usage("add --log FILE", "--resume needs a log to go on with")
		} else if path == "" {
			return run(cmd, args)
		}
		a.json, a.log.path = true, path
		a.log.header = batch.Header{Command: cmd.Name(), Run: signature(cmd, args), Shard: [2]int{a.shard.Index, max(1, a.shard.Count)}, Lines: lines}
		err := run(cmd, args)
		if a.log.LogWriter == nil {
			return err
		}
		if err == nil && a.log.edited != "" {
			a.say("warning: %s has changed since the log's earlier lines were written; if it was edited, run again with --force in place of --resume", a.log.edited)
		}
		return cmp.Or(err, a.log.Finish(err == nil))
	}
}

// openLog sends the results to the log, if there is one, and takes the items that it holds
// out of the shard. Picture is what else the command is to draw, if anything.
func (a *app) openLog(inputs []string, picture string) (err error) {
	l := &a.log
	if l.path == "" {
		return nil
	}
	if a.protect(inputs, l.path); !a.resume {
		if err := a.mayWrite(l.path); err != nil {
			return err
		}
	}
	l.written = modified(l.path)
	if l.LogWriter, err = batch.CreateLog(l.path, l.header, a.resume, a.recall); errors.Is(err, batch.ErrLogInUse) {
		return &tilemap.InputError{File: l.path, Cause: err.Error(), Mend: "let it end or stop it, or name another log"}
	} else if err != nil {
		return &tilemap.InputError{File: l.path, Cause: err.Error(), Mend: "repeat the first command with --resume, or name another log"}
	}
	if l.Items > 0 {
		l.watch(a.legendFile)
	}
	if a.stdout, a.shard.Done = l, l.Items; picture != "" && l.Items > 0 {
		a.say("warning: %s leaves out the %s that the log holds already", picture, words.Count(l.Items, "item"))
	}
	return nil
}

// modified returns when a file last changed, or the zero time if that is unknown.
func modified(path string) time.Time {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info.ModTime()
	}
	return time.Time{}
}

// watch notes a file that logged items came from, if it is newer than the log. That earns
// a warning and no refusal, since copying a file also makes it new.
func (l *runLog) watch(file string) {
	if l.edited == "" && modified(file).After(l.written) {
		l.edited = file
	}
}

// sameItems refuses to go on with a log whose items are not those that were passed over.
func (l *runLog) sameItems() error {
	if l.passed == l.earlier {
		return nil
	}
	return &tilemap.InputError{File: l.path, Cause: "the log is of other maps or graphs than these", Mend: "give the same ones in the same order, or name another log"}
}

// itemName returns the file or name that a logged line begins with.
func itemName(line []byte) (name string) {
	_, rest, _ := bytes.Cut(line, []byte(":"))
	if len(rest) > 0 {
		if plain, _, _ := bytes.Cut(rest[1:], []byte(`"`)); !bytes.Contains(plain, []byte(`\`)) {
			return string(plain)
		}
	}
	_ = json.NewDecoder(bytes.NewReader(rest)).Decode(&name) // a damaged line matches no item
	return name
}

// signature returns a text that is the same for the shards of one run.
func signature(cmd *cobra.Command, args []string) string {
	words := append([]string{cmd.Name()}, args...)
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains([]string{"shard", "log", "resume", "jobs", "json", "force"}, f.Name) {
			words = append(words, f.Name+"="+f.Value.String())
		}
	})
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", words)))
}

// recall notes the item of a logged line, and raises the status that it stands for.
func (a *app) recall(line []byte) {
	a.log.earlier.add(itemName(line))
	has := func(text string) bool { return bytes.Contains(line, []byte(text)) }
	switch {
	case has(`"capture":null`) || has(`,"status":3}`) || has(`"playable":false`) && has(`"simulated":true`):
		a.raise(api.StatusUnknown)
	case has(`,"error":`):
		a.raise(api.StatusBadInput)
	case has(`"playable":false`):
		a.raise(api.StatusNo)
	}
}

// sharedSeed is theSeed for a batch, whose shards and resumed runs must all have the same.
func (a *app) sharedSeed() (uint64, error) {
	if !a.seed.set && (a.shard.Count > 1 || a.resume) {
		return 0, usage("add --seed N", "shards, and a run that is resumed, must share one seed")
	}
	return a.theSeed(), nil
}
