package protocol

import (
	"sync"
)

// A Handle stands for a model, a world or a match that the server holds until it is freed. No
// number is given out twice, so a stale handle is always an error.
type Handle int64

// A resource is what a handle stands for.
type resource interface {
	kind() string
}

// A closer is a resource that has something to stop when it is freed.
type closer interface{ close() }

type handles struct {
	mu   sync.Mutex
	last Handle
	held map[Handle]resource
}

func (h *handles) add(r resource) Handle {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.held == nil {
		h.held = map[Handle]resource{}
	}
	h.last++
	h.held[h.last] = r
	return h.last
}

func (h *handles) find(handle Handle, wanted string) (resource, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r, found := h.held[handle]
	switch {
	case found:
		return r, nil
	case handle == 0:
		return nil, bad("give the number that came back when it was made", "the request names no %s", wanted)
	case handle > 0 && handle <= h.last:
		return nil, bad("make the "+wanted+" again", "the handle %d has been freed", handle)
	}
	return nil, bad("give the number that came back when it was made", "there is no handle %d", handle)
}

// lookUp returns the resource of a handle, which must be of one kind.
func lookUp[R resource](h *handles, handle Handle) (R, error) {
	var none R
	found, err := h.find(handle, none.kind())
	if err != nil {
		return none, err
	}
	r, ok := found.(R)
	if !ok {
		return none, bad("give the handle of a "+none.kind(), "the handle %d is that of a %s", handle, found.kind())
	}
	return r, nil
}

// A FreeRequest gives up a handle. Work that is using it goes on to its end.
type FreeRequest struct {
	Envelope
	Handle Handle `json:"handle"`
}

// A FreeResult tells how many handles are still held.
type FreeResult struct {
	Held int `json:"held"`
}

func (j *job) free(r *FreeRequest) (*FreeResult, error) {
	h := &j.handles
	found, err := h.find(r.Handle, "handle")
	if err != nil {
		return nil, err
	}
	if c, ok := found.(closer); ok {
		c.close()
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.held, r.Handle)
	return &FreeResult{Held: len(h.held)}, nil
}
