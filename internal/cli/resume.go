package cli

import (
	"bytes"
	"encoding/json"
	"hash/maphash"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/tilemap"
)

// A resumed is what a run knows of the earlier run whose log it goes on with.
type resumed struct {
	// The items that the earlier run logged, and those that this one has passed over. Only
	// passed and newer change during the work, on the goroutine that reads the items.
	earlier, passed nameHash

	edited string // the first file whose checksum is not the one in the log

	// A log of version 1 has no checksums, so the times of files are compared with its own.
	written time.Time
	newer   string
}

// A nameHash stands for a list of names, in constant memory.
type nameHash struct {
	count int
	sum   uint64
}

var nameSeed = maphash.MakeSeed()

func (h *nameHash) add(name string) {
	if !utf8.ValidString(name) {
		name = string([]rune(name)) // as JSON has it
	}
	h.count++
	h.sum = h.sum*0x9e3779b97f4a7c15 + maphash.String(nameSeed, name)
}

// recall notes the item of a logged line, checks its files, and raises the status that it stands for.
func (a *app) recall(line []byte, sums batch.Sums) {
	a.log.earlier.add(itemName(line))
	for file, sum := range sums {
		garbled := strings.ContainsRune(file, utf8.RuneError) // JSON could not hold its name
		if a.log.edited == "" && !garbled && batch.Sum(file) != sum {
			a.log.edited = file
		}
	}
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

// modified returns when a file last changed, or the zero time if that is unknown.
func modified(path string) time.Time {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info.ModTime()
	}
	return time.Time{}
}

// watch notes a file that logged items came from, if it is newer than a log of version 1. That
// earns a warning and no refusal, since copying a file also makes it new.
func (l *runLog) watch(file string) {
	if l.writer.Version == 1 && l.newer == "" && modified(fileOf(file)).After(l.written) {
		l.newer = file
	}
}

// sameItems refuses to go on with a log whose items are not those that were passed over.
func (l *runLog) sameItems() error {
	if l.passed == l.earlier {
		return nil
	}
	return &tilemap.InputError{
		File:  l.path,
		Cause: "the log is of other maps or graphs than these",
		Mend:  "give the same ones in the same order, or name another log",
	}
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

// sharedSeed is theSeed for a batch, whose shards and resumed runs must all have the same.
func (a *app) sharedSeed() (uint64, error) {
	if !a.seed.set && (a.shard.Count > 1 || a.resume) {
		return 0, usage("add --seed N", "shards, and a run that is resumed, must share one seed")
	}
	return a.theSeed(), nil
}
