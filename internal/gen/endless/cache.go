package endless

import "sync"

// A cache keeps the values that were used last, in two generations. Goroutines may share it.
type cache[K comparable, V any] struct {
	size int // it holds at least so many, and at most twice that

	mu         sync.Mutex
	young, old map[K]V
}

// get returns the value of a key, and computes it if need be. Two goroutines may both do that, and
// get the same.
func (c *cache[K, V]) get(key K, compute func() (V, error)) (V, error) {
	if value, found := c.find(key); found {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.put(key, value)
	}
	return value, err
}

func (c *cache[K, V]) find(key K) (value V, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if value, found = c.young[key]; found {
		return value, true
	}
	if value, found = c.old[key]; found {
		c.put(key, value)
	}
	return value, found
}

func (c *cache[K, V]) put(key K, value V) {
	if c.young == nil || len(c.young) >= c.size {
		c.old = c.young
		c.young = map[K]V{}
	}
	c.young[key] = value
}
