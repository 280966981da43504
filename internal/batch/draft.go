package batch

import (
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

// A draft is a hidden file that is being written. Its run holds a lock on it, which ends when
// the run does. So the next run to write in that folder can tell which drafts a killed run left.
type draft struct {
	path   string
	unlock func()
}

// drafts holds the paths of this process's drafts, and sweptFolders the folders that it has swept.
var drafts, sweptFolders sync.Map

// machine is part of a draft's name, since a lock may not be seen from another machine.
var machine = sync.OnceValue(func() string {
	name, _ := os.Hostname() // machines without one count as the same
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(name)))
})

var draftPattern = regexp.MustCompile(`^\.quarry-(?:([0-9a-f]{8})-)?\w+\.tmp$`)

func draftName(target string) string {
	return filepath.Join(filepath.Dir(target), ".quarry-"+machine()+"-"+rand.Text()[:12]+".tmp")
}

// newDraft makes an empty draft beside a target.
func newDraft(target string) (*draft, error) {
	dir := filepath.Dir(target)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if _, swept := sweptFolders.LoadOrStore(dir, true); !swept {
		sweep(dir)
	}
	for {
		path := draftName(target)
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, err
		}
		drafts.Store(path, true)
		d := &draft{path, hold(f)}
		if _, err := os.Lstat(path); !os.IsNotExist(err) {
			return d, nil
		}
		d.remove() // another run swept it away before it was locked
	}
}

func (d *draft) remove() {
	_ = os.Remove(d.path) // it is gone already after a rename
	d.unlock()
	drafts.Delete(d.path)
}

// committing is held by each set of files while it takes its names.
var committing sync.RWMutex

// Abandon makes it safe for the process to exit at once. It lets the sets of files that are being
// committed finish, blocks all later ones for ever, and removes the drafts.
func Abandon() {
	committing.Lock()
	for path := range drafts.Range {
		_ = os.Remove(path.(string)) // failing that, the next run sweeps it away
	}
}

// sweep removes from a folder the drafts of runs that have ended. Where a lock cannot tell,
// a draft counts as such after a day without a change.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir) // what cannot be listed is left
	for _, entry := range entries {
		parts := draftPattern.FindStringSubmatch(entry.Name())
		if parts == nil || !entry.Type().IsRegular() {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		local := parts[1] == "" || parts[1] == machine()
		if local && removeUnlessHeld(path) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.Remove(path) // it may be another user's
		}
	}
}
