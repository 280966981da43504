package web

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
)

// A cache keeps the few values that were last used. Its zero value is empty.
type cache[T any] struct {
	mu      sync.Mutex
	entries []entry[T] // the latest last
	claims  sync.Map   // for each key in use, a channel that is closed when it is free
}

type entry[T any] struct {
	key   string
	value T
}

const cached = 8

// keyOf returns a short text that differs for different values.
func keyOf(values ...any) string {
	data, _ := json.Marshal(values) // they all came from JSON
	return fmt.Sprintf("%.12x", sha256.Sum256(data))
}

// take removes a value, and returns it.
func (c *cache[T]) take(key string) (value T, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.entries, func(e entry[T]) bool { return e.key == key })
	if i >= 0 {
		value = c.entries[i].value
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	return value, i >= 0
}

func (c *cache[T]) put(key string, value T) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = slices.DeleteFunc(c.entries, func(e entry[T]) bool { return e.key == key })
	c.entries = append(c.entries[max(0, len(c.entries)+1-cached):], entry[T]{key, value})
}

// get returns a value, which it makes if need be. If another goroutine is making it, get waits for that one.
func (c *cache[T]) get(key string, create func() (T, error)) (value T, err error) {
	defer c.claim(key)()
	value, found := c.find(key)
	if found {
		return value, nil
	}
	value, err = create()
	if err == nil {
		c.put(key, value)
	}
	return value, err
}

// find returns a value, if the cache has it, and counts that as a use.
func (c *cache[T]) find(key string) (value T, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.entries, func(e entry[T]) bool { return e.key == key })
	if i < 0 {
		return value, false
	}
	e := c.entries[i]
	c.entries = append(slices.Delete(c.entries, i, i+1), e)
	return e.value, true
}

// claim waits until no other goroutine holds a key. It then holds it until release is called.
func (c *cache[T]) claim(key string) (release func()) {
	own := make(chan struct{})
	for {
		other, held := c.claims.LoadOrStore(key, own)
		if !held {
			break
		}
		<-other.(chan struct{})
	}
	return func() {
		c.claims.Delete(key)
		close(own)
	}
}
