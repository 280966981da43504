package format

import (
	"os"
	"sync"
	"time"
)

// A listing is the files of a folder, as they were when it was last changed.
type listing struct {
	changed time.Time
	names   []string
}

// listings spares a batch from listing a large folder again for each of its maps.
var listings struct {
	sync.Mutex
	byFolder map[string]listing
}

// Smaller folders are listed every time, so a change to one is never missed.
const (
	minCachedFiles   = 256
	maxCachedFolders = 64
)

// ListFolder is the usual [Lister]. Do not change what it returns.
func ListFolder(dir string) []string {
	info, err := os.Stat(dir)
	if err != nil {
		return nil
	}
	listings.Lock()
	defer listings.Unlock()
	if known, found := listings.byFolder[dir]; found && known.changed.Equal(info.ModTime()) {
		return known.names
	}
	entries, _ := os.ReadDir(dir) // what cannot be listed holds nothing of use
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	if len(entries) >= minCachedFiles {
		if listings.byFolder == nil || len(listings.byFolder) >= maxCachedFolders {
			listings.byFolder = map[string]listing{}
		}
		listings.byFolder[dir] = listing{info.ModTime(), names}
	}
	return names
}
