package synth

// cellUnit is the unlikeness of one cell that is in excess.
const cellUnit = 256

// sixteenths is the unit of a count that is aimed for.
const sixteenths = 16

// An aim is the counts that some things should have.
type aim struct {
	want    []int64 // in sixteenths
	weights []int64 // how many cells one of each counts for
	slack   int64   // in sixteenths; the more there is, the more freely rare things come and go
}

// A histogram counts things, and gives the χ² distance of the counts from an aim.
type histogram struct {
	aim
	counts []int

	// The distance is brought up to date only when it is asked for, since many changes cancel out.
	terms   []int64
	sum     int64
	changed []int32
	listed  []bool
}

// reset makes every count 0.
func (h *histogram) reset(a aim) {
	n := len(a.want)
	*h = histogram{aim: a, counts: make([]int, n), terms: make([]int64, n), changed: h.changed[:0], listed: make([]bool, n)}
	for i := range n {
		h.add(i, 0)
	}
}

func (h *histogram) add(i, n int) {
	h.counts[i] += n
	if !h.listed[i] {
		h.listed[i] = true
		h.changed = append(h.changed, int32(i))
	}
}

// distance returns half the χ² distance, in [cellUnit]s.
func (h *histogram) distance() int64 {
	for _, i := range h.changed {
		have := int64(h.counts[i]) * sixteenths
		off := have - h.want[i]
		term := off * off * (cellUnit / sixteenths / 2) / (have + h.want[i] + h.slack) * h.weights[i]
		h.sum += term - h.terms[i]
		h.terms[i] = term
		h.listed[i] = false
	}
	h.changed = h.changed[:0]
	return h.sum
}
