package tilemap

import (
	"sync"
	"sync/atomic"
)

// A tagCache remembers the tags of stacks. Finding those means parsing the name and matching each part, and
// a rule asks for every tile of every map that it judges. Goroutines may share it.
type tagCache struct {
	byName sync.Map // of cachedTags
	count  atomic.Int32
}

type cachedTags struct {
	tags   []string
	listed bool
}

// get returns what find does for a name. Backdrops can make stacks without end, so a full cache is emptied.
func (c *tagCache) get(name string, find func(string) ([]string, bool)) ([]string, bool) {
	if known, found := c.byName.Load(name); found {
		return known.(cachedTags).tags, known.(cachedTags).listed
	}
	tags, listed := find(name)
	if c.count.Add(1) > 4*MaxTiles {
		c.byName.Clear()
		c.count.Store(0)
	}
	c.byName.Store(name, cachedTags{tags, listed})
	return tags, listed
}
